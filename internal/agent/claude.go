package agent

import (
	"bytes"
	"encoding/json"

	"github.com/git-sweep/git-sweep/internal/nofollow"
)

// Claude returns Claude Code.
func Claude() Host { return claude{} }

type claude struct{}

func (claude) Names() []string { return []string{"claude", "claude-code"} }

// file is the one that a team's hooks are in.
func (claude) file() settingsFile {
	return settingsFile{path: ".claude/settings.json", entries: []entry{
		{name: PostToolUse, event: "PostToolUse", matcher: "Write|Edit|Task"},
		{name: SessionStart, event: "SessionStart"},
		{name: SessionEnd, event: "SessionEnd"},
	}}
}

func (c claude) Inspect(root *nofollow.Dir) (Setup, error) {
	return c.file().edit(root, func(*settings) error { return nil })
}

func (c claude) Install(root *nofollow.Dir, sweepOnExit bool) (Setup, error) {
	return c.file().edit(root, func(s *settings) error { return s.install(sweepOnExit) })
}

func (c claude) Uninstall(root *nofollow.Dir) (Setup, error) {
	return c.file().edit(root, func(s *settings) error {
		s.uninstall()
		return nil
	})
}

func (claude) Reply(advice string) []byte {
	var reply struct {
		Output struct {
			Event   string `json:"hookEventName"`
			Context string `json:"additionalContext"` // reaches the model
		} `json:"hookSpecificOutput"`
		Message string `json:"systemMessage"` // reaches the user
	}
	reply.Output.Event = "PostToolUse"
	reply.Output.Context = advice
	reply.Message = advice
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // strings always encode
	return line.Bytes()
}

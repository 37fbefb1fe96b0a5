package hooks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/textfile"
)

// claudeSettings is the file, from the root, that a team's Claude Code hooks are in.
const claudeSettings = ".claude/settings.json"

// AgentHook names a subcommand of `git sweep hook` that an agent calls.
type AgentHook string

// The agent hooks.
const (
	PostToolUse  AgentHook = "post-tool-use"
	SessionStart AgentHook = "session-start"
	SessionEnd   AgentHook = "session-end"
)

func invalidSettings(why string) error {
	return fault.New(badSettings, "%s was left alone, because %s; correct it and try again", claudeSettings, why)
}

// settings is the file as it was read.
type settings struct {
	mark string // its byte order mark, if any
	text jsonText
	mode fs.FileMode // zero if there is no file
	// theirs is set once an entry has shown that the file is older than the hooks.
	theirs bool
}

const noSettings = "{}\n"

func readSettings(root *nofollow.Dir) (settings, error) {
	raw, info, err := root.ReadFile(claudeSettings, maxSettings)
	switch {
	case errors.Is(err, nofollow.ErrSymlink):
		return settings{}, invalidSettings("it is reached through a symlink, and may be shared")
	case nofollow.Missing(err):
		return settings{text: noSettings}, nil
	case nofollow.TooLarge(err):
		return settings{}, invalidSettings("it " + nofollow.Cause(err).Error())
	case err != nil:
		return settings{}, invalidSettings(fmt.Sprintf("it cannot be read (%v)", nofollow.Cause(err)))
	}
	s, err := parseSettings(string(raw))
	s.mode = info.Mode
	return s, err
}

func parseSettings(raw string) (settings, error) {
	text := textfile.TrimBOM(raw)
	s := settings{mark: raw[:len(raw)-len(text)], text: jsonText(text)}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		line := 1 + strings.Count(text[:max(0, min(int(bad.Offset), len(text))-1)], "\n")
		return s, invalidSettings(fmt.Sprintf("line %d is not valid JSON (%v)", line, bad))
	}
	if !s.text.isObject(s.text.root()) {
		return s, invalidSettings("it is not a JSON object")
	}
	return s, nil
}

// AgentSetup says which agent hooks the settings have.
type AgentSetup struct {
	Path    string      `json:"path"`
	Hooks   []AgentHook `json:"hooks"`
	Changed bool        `json:"changed"`
}

// InspectClaude reads Claude Code's settings for the project, and writes nothing.
func InspectClaude(root *nofollow.Dir) (AgentSetup, error) {
	return editSettings(root, func(*settings) error { return nil })
}

// InstallClaude adds the agent hooks that the settings lack; SessionEnd only with sweepOnExit.
func InstallClaude(root *nofollow.Dir, sweepOnExit bool) (AgentSetup, error) {
	return editSettings(root, func(s *settings) error { return s.install(sweepOnExit) })
}

// UninstallClaude removes what InstallClaude added, and the file if it made that too.
func UninstallClaude(root *nofollow.Dir) (AgentSetup, error) {
	return editSettings(root, func(s *settings) error { s.uninstall(); return nil })
}

func editSettings(root *nofollow.Dir, edit func(*settings) error) (AgentSetup, error) {
	result := AgentSetup{Path: claudeSettings, Hooks: []AgentHook{}}
	s, err := readSettings(root)
	if err != nil {
		return result, err
	}
	before := s.text
	if err := edit(&s); err != nil {
		return result, err
	}
	for _, h := range claudeHooks() {
		if h.present(s.text) {
			result.Hooks = append(result.Hooks, h.name)
		}
	}
	result.Changed = s.text != before
	if result.Changed {
		if err := s.write(root); err != nil {
			return result, fault.New(hookError, "cannot write %s: %w", claudeSettings, nofollow.Cause(err))
		}
	}
	return result, nil
}

func (s settings) write(root *nofollow.Dir) error {
	folder := path.Dir(claudeSettings)
	name := path.Base(claudeSettings)
	dir, err := root.MakeAll(folder, 0o777)
	if err != nil {
		return err
	}
	if s.theirs || s.mark != "" || s.text != noSettings {
		defer dir.Close()
		return textfile.Replace(dir, name, slices.Concat([]byte(s.mark), []byte(s.text)), s.mode)
	}
	err = dir.Remove(name)
	dir.Close()
	_ = root.RemoveDir(folder) // it stays if anything else is in it
	return err
}

// maxSettings is the largest settings file that is read.
const maxSettings = 1 << 20

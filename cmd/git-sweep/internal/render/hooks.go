package render

import (
	"os/exec"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/agent"
)

// HookResult is the JSON of install, uninstall and status.
type HookResult struct {
	Envelope
	Changed  bool         `json:"changed"`
	Git      *hooks.Setup `json:"git,omitempty"`
	Claude   *agent.Setup `json:"claude,omitempty"`
	Warnings []string     `json:"warnings"`
}

// ShowHooks prints the result, unless getting it ended in err.
func (s View) ShowHooks(r HookResult, err error) error {
	if err != nil {
		return err
	}
	gitUses := r.Git != nil && r.Git.State == hooks.Installed
	agentUses := r.Claude != nil && len(r.Claude.Hooks) > 0
	inUse := gitUses || agentUses
	if _, err := exec.LookPath("git-sweep"); err != nil && inUse {
		r.Warnings = append(r.Warnings, "git-sweep is not on the PATH, so its hooks do nothing; move it to a folder that is")
	}
	r.Warnings = append([]string{}, r.Warnings...)
	if s.JSON {
		return s.WriteJSON(r)
	}
	if r.Git != nil {
		s.showGitHook(r)
	}
	if r.Git != nil && r.Claude != nil {
		s.Text().Line()
	}
	if r.Claude != nil {
		s.showAgentHooks(r)
	}
	s.Warn(r.Warnings)
	return nil
}

func (s View) showAgentHooks(r HookResult) {
	p := s.Text()
	setup := r.Claude
	var have []string
	for _, hook := range setup.Hooks {
		have = append(have, string(hook))
	}
	list := strings.Join(have, ", ")
	switch {
	case r.Result == "uninstalled" && len(have) > 0:
		p.Text(0, ui.Plain, setup.Path+" still has entries that git-sweep did not write, which are yours to remove: "+list+".")
	case r.Result == "uninstalled" && r.Changed:
		p.Text(0, ui.Plain, "Removed the agent hooks from "+setup.Path+".")
	case r.Result == "uninstalled":
		p.Text(0, ui.Plain, "There is no agent hook to remove.")
	case r.Changed:
		p.Text(0, ui.Good, "Updated "+setup.Path+". From its next session, Claude Code runs "+list+".")
	case len(have) > 0:
		p.Text(0, ui.Good, "Claude Code runs "+list+", by "+setup.Path+".")
	default:
		p.Command("Claude Code has no hooks. To add them:", s.Command("hook install --agent claude"))
	}
}

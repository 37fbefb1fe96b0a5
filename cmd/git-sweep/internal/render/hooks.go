package render

import (
	"os/exec"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/agent"
	"github.com/git-sweep/git-sweep/internal/names"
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

func (s View) showGitHook(r HookResult) {
	p := s.Text()
	setup := *r.Git
	path := setup.Path
	if rel, inside := names.Relative(s.Project.Root, path); inside {
		path = rel
	}
	switch {
	case r.Result == "uninstalled" && r.Changed:
		p.Text(0, ui.Plain, "Removed git-sweep's pre-commit hook.")
	case r.Result == "uninstalled" && setup.State == hooks.Managed:
		p.Text(0, ui.Plain, "Nothing was changed: the check is run by "+setup.File+", which is not git-sweep's. Take it out there.")
	case r.Result == "uninstalled":
		p.Text(0, ui.Plain, "There is no hook of git-sweep's to remove.")
	case r.Changed:
		p.Text(0, ui.Good, "Installed "+path+". Every commit is now checked.")
	case setup.State == hooks.Installed:
		p.Text(0, ui.Good, "Commits are checked, by "+path+".")
	case setup.State == hooks.Managed:
		p.Text(0, ui.Good, "Commits are checked, through "+setup.File+".")
	case setup.State == hooks.Absent:
		p.Command("Commits are not checked. To change that:", s.Command("hook install"))
	default:
		p.Text(0, ui.Caution, "Commits are not checked yet.")
		s.showManualSetup(setup)
	}
}

// showManualSetup says what to add where the hook is someone else's.
func (s *Screen) showManualSetup(setup hooks.Setup) {
	p := s.Text()
	p.Text(0, ui.Plain, setup.Why)
	then := "Its configuration has the check already. To switch it on:"
	if setup.Lines != "" {
		where := " above its other commands"
		switch {
		case setup.Manager == hooks.PreCommit:
			where = ", under repos"
		case setup.Manager == hooks.Lefthook:
			where = ", merged with any pre-commit section that it has"
		case strings.HasPrefix(setup.Lines, "#!"):
			where = ", a new file"
		}
		p.Text(0, ui.Plain, "Add this to "+setup.File+where+":")
		p.Line()
		for line := range strings.Lines(setup.Lines) {
			p.Line(ui.Typed.Of(strings.TrimSuffix(line, "\n")))
		}
		then = "Then run:"
		if setup.Then != "" {
			p.Line()
		}
	}
	if setup.Then != "" {
		p.Command(then, setup.Then)
	}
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

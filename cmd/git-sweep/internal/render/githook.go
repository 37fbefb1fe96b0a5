package render

import (
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/names"
)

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

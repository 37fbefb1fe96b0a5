package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/internal/targets"
	"github.com/git-sweep/git-sweep/internal/targets/target"
	"github.com/git-sweep/git-sweep/internal/workflow"
	"github.com/git-sweep/git-sweep/sweep"
)

// statusTotals is the totals of status -r.
type statusTotals struct {
	Repositories int `json:"repositories"`
	sweep.Total
	Sweep sweep.Total `json:"sweep"` // what a bare apply would take
	Trash sweep.Total `json:"trash"`
}

// Status reports what each repository has.
func (s Overview) Status(flags StatusFlags) error {
	totals := statusTotals{Repositories: len(s.Many.Members)}
	var kinds []workflow.Kind
	for _, m := range s.Many.Sound() {
		for _, k := range m.Status.Kinds {
			totals.Total = workflow.Plus(totals.Total, k.Total)
		}
		totals.Sweep = workflow.Plus(totals.Sweep, m.Status.BareTakes())
		totals.Trash = workflow.Plus(totals.Trash, m.Status.Trash.Total)
		kinds = append(kinds, m.Status.Kinds...)
	}
	if s.JSON {
		return writeMany(s, "status", totals, func(view View, m *workflow.Member) error { return view.Status(m.Status, flags) })
	}
	if len(kinds) == 0 {
		s.showNone("Nothing to sweep")
	} else {
		s.showRepositories()
	}
	if totals.Trash.Items > 0 {
		s.Text().Line(ui.Plain.Of("Trash: " + ui.Amount(totals.Trash) + "."))
	}
	for _, m := range s.Many.Sound() {
		s.warn(m, m.Status.Warnings)
		for _, id := range m.Status.Trash.Interrupted {
			s.Text().Command("A sweep of "+quote.Shell(m.Name)+" was interrupted. To put it back:", s.of(m).Command("undo "+id))
		}
	}
	ending := s.End()
	s.showSteps(stepsForMany(kinds, totals.Sweep, flags))
	return ending
}

// showRepositories has a row for each repository with something in it. Files are counted
// apart from worktrees and branches, which are not measured.
func (s Overview) showRepositories() {
	rows := [][]ui.Span{headings("", "files", "size", "can go now", "also")}
	for _, m := range s.Many.Sound() {
		if len(m.Status.Kinds) == 0 {
			continue
		}
		var files sweep.Total
		counts := map[sweep.TargetName]int{}
		for _, k := range m.Status.Kinds {
			if slices.Contains(targets.Bare(), k.Target) {
				files = workflow.Plus(files, k.Total)
			} else {
				counts[k.Target] += k.Items
			}
		}
		var others []string
		for _, t := range targets.All() {
			if n := counts[t.Name]; n > 0 {
				others = append(others, phrase.Count(n, cmp.Or(t.Noun, "item")))
			}
		}
		now := ui.Faint.Of("none")
		if takes := m.Status.BareTakes(); takes.Items > 0 {
			bare := workflow.Kind{Takes: takes, Of: target.Kind{Rough: anyRough(bareKinds(m.Status.Kinds))}}
			now = outlook(bare)
		}
		rows = append(rows, []ui.Span{
			ui.Heading.Of(m.Name), ui.Plain.Of(strconv.Itoa(files.Items)), sizeOrDash(files), now, ui.Plain.Of(strings.Join(others, ", ")),
		})
	}
	out := s.Text()
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Left, ui.Left}, rows)
	out.Line()
	if tidy := len(s.Many.Sound()) - (len(rows) - 1); tidy > 0 {
		out.Line(ui.Plain.Of("Nothing was found in " + phrase.Count(tidy, "other repository") + "."))
	}
}

func bareKinds(kinds []workflow.Kind) []workflow.Kind {
	bare := targets.Bare()
	return slices.DeleteFunc(slices.Clone(kinds), func(k workflow.Kind) bool { return !slices.Contains(bare, k.Target) })
}

func stepsForMany(kinds []workflow.Kind, takes sweep.Total, flags StatusFlags) []step {
	kinds = slices.DeleteFunc(kinds, func(k workflow.Kind) bool { return len(k.Of.Items) == 0 })
	flags.Given = " -r" + flags.Given
	switch {
	case len(kinds) == 0:
		return nil
	case !flags.AsOf.IsZero():
		return []step{{arguments: "plan" + flags.Given + " --now " + flags.AsOf.Format(time.DateOnly), purpose: "see each item, with its reason"}}
	}
	steps := []step{{arguments: "pick" + flags.Given, purpose: "choose from all of it"}}
	if takes.Items > 0 {
		steps = append(steps, step{arguments: "apply" + flags.Given, purpose: "take " + takenAmount(takes, anyRough(bareKinds(kinds)))})
	}
	for _, k := range kinds {
		apart := !slices.Contains(targets.Bare(), k.Target) && k.Takes.Items > 0
		if next := stepFor(k, flags); apart && !slices.Contains(steps, next) {
			steps = append(steps, next)
		}
	}
	return steps
}

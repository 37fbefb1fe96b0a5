package render

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/target/worktrees"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// statusTotals is the totals of status -r.
type statusTotals struct {
	Repositories int `json:"repositories"`
	sweep.Total
	Sweep sweep.Total `json:"sweep"` // what `apply -r` would take
	Trash sweep.Total `json:"trash"`
}

func (s Report) statusTotals() statusTotals {
	var totals statusTotals
	for _, m := range s.Places.Members {
		if m.Role == workflow.Project {
			totals.Repositories++
		}
	}
	for _, m := range s.Places.Working() {
		totals.Total = totals.Plus(sumOf(m.Status.Kinds, nil))
		if m.Role != workflow.SearchedFolder {
			totals.Sweep = totals.Sweep.Plus(m.Status.BareTakes()).Plus(m.Status.WorktreesLitter)
		}
		totals.Trash = totals.Trash.Plus(m.Status.Trash.Total)
	}
	return totals
}

func (s Report) showEachStatus(flags StatusFlags) error {
	totals := s.statusTotals()
	takes := takings{bare: totals.Sweep}
	var kinds, inFolder []workflow.Kind
	for _, m := range s.Places.Working() {
		if m.Role == workflow.SearchedFolder {
			inFolder = m.Status.Kinds
			continue
		}
		takes.tidy = takes.tidy.Plus(m.Status.Tidy)
		takes.onlyBare = takes.onlyBare.Plus(m.Status.BeyondTidy())
		kinds = append(kinds, m.Status.Kinds...)
	}
	if len(kinds)+len(inFolder) > 0 {
		s.showRepositories(flags)
	}
	if !anyGoes(kinds) && !anyGoes(inFolder) {
		s.showNone("Nothing to sweep")
	}
	s.showOwnCommands()
	if totals.Trash.Items > 0 {
		s.Text().Line(ui.Plain.Of("Trash: " + ui.Amount(totals.Trash) + "."))
	}
	for _, m := range s.Places.Working() {
		s.warn(m, m.Status.Warnings)
		for _, id := range m.Status.Trash.Interrupted {
			s.Text().Command("A sweep of "+nameOf(m)+" was interrupted. To put it back:", s.of(m).Command("undo "+id))
		}
	}
	ending := s.End()
	s.showSteps(append(s.stepsForMany(kinds, takes, flags), s.stepsForFolder(flags)...))
	return ending
}

// sumOf totals the kinds that pass the test, or all of them if it is nil.
func sumOf(kinds []workflow.Kind, test func(workflow.Kind) bool) (total sweep.Total) {
	for _, k := range kinds {
		if test == nil || test(k) {
			total = total.Plus(k.Total)
		}
	}
	return total
}

func (s Report) stepsForMany(kinds []workflow.Kind, takes takings, flags StatusFlags) []step {
	atHome := func(k workflow.Kind) bool { return k.Target == sweep.Home }
	hasHome := slices.ContainsFunc(kinds, atHome)
	kinds = slices.DeleteFunc(slices.DeleteFunc(kinds, hasOwnCommands), atHome)
	if len(kinds) > 0 && !flags.AsOf.IsZero() {
		return []step{{arguments: "plan -r" + flags.Given + nowFlag(flags.AsOf), purpose: "see each item, with its reason"}}
	}
	steps := sweepSteps(kinds, takes, flags, " -r")
	if slices.ContainsFunc(s.Places.Working(), func(m *workflow.Member) bool { return m.Status.SuggestsPullRequest }) {
		steps = append(steps, pullRequestStep(" -r"))
	}
	if hasHome && flags.AsOf.IsZero() {
		steps = append(steps, step{arguments: "plan home", purpose: "see what agents keep in your home folder"})
	}
	members := slices.DeleteFunc(slices.Clone(s.Places.Members), func(m *workflow.Member) bool { return m.Role == workflow.HomeFolder })
	startsInOne := len(members) > 1 && slices.ContainsFunc(members, func(m *workflow.Member) bool { return m.Name == "." })
	if startsInOne && len(steps) > 0 && steps[0].arguments == "tidy" {
		steps[0].arguments += " ." // or it would stay in that one
	}
	return steps
}

// stepsForFolder leads to what lies in the folder of the repositories itself, which only a command without -r reaches.
func (s Report) stepsForFolder(flags StatusFlags) []step {
	m := s.Places.WithRole(workflow.SearchedFolder)
	if m == nil || len(m.Status.Targets) == 0 {
		return nil
	}
	next := step{arguments: nextCommand(m.Status, flags), purpose: "see what lies in this folder itself"}
	if applyComesNext(m.Status, flags) {
		next.purpose = "take " + takenAmount(m.Status.BareTakes(), anyRough(bareKinds(m.Status.Kinds))) + " from this folder itself"
	}
	return []step{next}
}

func hasOwnCommands(k workflow.Kind) bool { return len(k.Of.Items) == 0 }

// showOwnCommands has a line for each target with changes to propose that no command for many repositories reaches.
func (s Report) showOwnCommands() {
	for _, t := range target.All() {
		having := slices.DeleteFunc(s.Places.Repositories(), func(m *workflow.Member) bool {
			return !slices.ContainsFunc(m.Status.Kinds, func(k workflow.Kind) bool { return k.Target == t.Name && hasOwnCommands(k) && k.Takes.Items > 0 })
		})
		if len(having) > 0 {
			s.Text().Command(t.Title+" in "+repositoriesIn(len(having))+":", s.of(having[0]).Command("plan "+string(t.Name)))
		}
	}
}

// showRepositories has a row for each repository with something in it, the largest first. A name is cut to fit.
func (s Report) showRepositories(flags StatusFlags) {
	members := slices.DeleteFunc(s.Places.Working(), func(m *workflow.Member) bool { return len(m.Status.Kinds) == 0 })
	slices.SortStableFunc(members, func(a, b *workflow.Member) int {
		return cmp.Compare(sumOf(b.Status.Kinds, nil).Bytes, sumOf(a.Status.Kinds, nil).Bytes)
	})
	rows := [][]ui.Span{headings("", "size", "worktrees", "branches", "files", "tidy takes")}
	if !flags.AsTidy() {
		rows[0][5] = ui.Faint.Of("can go now")
	}
	for _, m := range members {
		rows = append(rows, repositoryRow(m, flags))
	}
	out := s.Text()
	room := out.Columns()
	for column := 1; column < len(rows[0]); column++ {
		room -= 2 + ui.Width(slices.MaxFunc(rows, func(a, b []ui.Span) int { return ui.Width(a[column].Text) - ui.Width(b[column].Text) })[column].Text)
	}
	for _, row := range rows {
		const narrowest = 12
		row[0].Text = ui.CutStart(row[0].Text, max(room, narrowest))
	}
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Right, ui.Right, ui.Left}, rows)
	if clean := len(slices.DeleteFunc(s.Places.Repositories(), func(m *workflow.Member) bool { return slices.Contains(members, m) })); clean > 0 {
		out.Line(ui.Faint.Of("Nothing was found in " + text.Count(clean, "other repository") + "."))
	}
	out.Line()
}

func repositoryRow(m *workflow.Member, flags StatusFlags) []ui.Span {
	kinds := m.Status.Kinds
	all := sumOf(kinds, nil)
	checkouts := sumOf(kinds, func(k workflow.Kind) bool { return k.Target == worktrees.WorktreesName }).Items
	branches := sumOf(kinds, func(k workflow.Kind) bool { return k.Target == worktrees.BranchesName }).Items
	going := workflow.Kind{Takes: m.Status.Tidy, Of: target.Kind{Rough: anyRough(litterKinds(kinds))}}
	if !flags.AsTidy() {
		going = workflow.Kind{Takes: m.Status.BareTakes().Plus(m.Status.WorktreesLitter), Of: target.Kind{Rough: anyRough(bareKinds(kinds))}}
	}
	now := ui.Faint.Of("-")
	if going.Takes.Items > 0 {
		now = canGoNow(going)
	}
	return []ui.Span{ui.Heading.Of(m.Name), sizeOrDash(all), countOrDash(checkouts), countOrDash(branches), countOrDash(all.Items - checkouts - branches), now}
}

func bareKinds(kinds []workflow.Kind) []workflow.Kind {
	bare := target.Bare()
	return slices.DeleteFunc(slices.Clone(kinds), func(k workflow.Kind) bool { return !slices.Contains(bare, k.Target) })
}

func countOrDash(n int) ui.Span {
	if n == 0 {
		return ui.Faint.Of("-")
	}
	return ui.Plain.Of(strconv.Itoa(n))
}

package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/target/worktrees"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// maxStranded is how many stranded paths are named. The JSON has them all.
const maxStranded = 5

func (s View) showStranded(all []trash.Stranded) {
	out := s.Text()
	for _, p := range all[:min(len(all), maxStranded)] {
		size := config.Size(p.Bytes).String()
		switch p.Reason {
		case trash.Unremovable:
			out.Command(size+" of the trash is files that you may not remove. To destroy it:", "sudo rm -rf "+text.ShellQuote(p.Path))
		case trash.Leftover:
			out.Command(size+" of the trash was left by a command that was cut off. To free it:", s.Command("trash empty"))
		case trash.Unreadable:
			out.Command("The trash contains files ("+size+") that no readable receipt lists. To look at them:", "ls -lR "+text.ShellQuote(p.Path))
		}
	}
	if more := len(all) - maxStranded; more > 0 {
		out.Command("To list "+text.Count(more, "more such path")+":", s.Command("trash --json"))
	}
}

func (s View) showTrashAlerts(t workflow.TrashState) {
	s.showStranded(t.Stranded)
	for _, id := range t.Interrupted {
		s.Text().Command("Sweep "+id+", or its undo, was interrupted. To put it all back:", s.Command("undo "+id))
	}
	if t.Old.Items > t.OldUnheld.Items {
		s.Text().Command(fmt.Sprintf("%s of the trash is over %d days old. To free what git holds of it:", config.Size(t.Old.Bytes), workflow.StaleTrashDays),
			s.Command(fmt.Sprintf("trash empty --older-than %d", workflow.StaleTrashDays)))
	} else if t.Old.Items > 0 {
		s.Text().Command(fmt.Sprintf("%s of the trash is only copies, over %d days old. To list them:", config.Size(t.Old.Bytes), workflow.StaleTrashDays),
			s.Command("trash"))
	}
}

// Trash lists what is in the trash, with a row for each sweep or, for a search, for each place.
func (s Report) Trash() error {
	var total sweep.Total
	for _, m := range s.Places.Working() {
		total = total.Plus(m.Trash.Total)
	}
	switch {
	case s.JSON:
		return writeEach(s, "trash", total, View.trash)
	case !s.Places.Recursive:
		return View.trash(s.sole())
	}
	out := s.Text()
	rows := [][]ui.Span{headings("", "sweeps", "items", "size", "only copy")}
	var unlistable, frees bool
	for _, m := range s.Places.Working() {
		t := m.Trash
		s.warn(m, t.Warnings)
		s.of(m).showStranded(t.Stranded)
		unlistable = unlistable || t.Unlistable
		frees = frees || mayFree(t)
		if t.Items > 0 {
			rows = append(rows, []ui.Span{ui.Heading.Of(m.Name), ui.Plain.Of(strconv.Itoa(len(t.Sweeps))), ui.Plain.Of(strconv.Itoa(t.Items)), sizeOrDash(t.Total), sizeOrDash(t.Unheld)})
		}
	}
	switch {
	case total.Items > 0:
		out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Right, ui.Right}, rows)
		showTrashTotal(out, total)
	case !unlistable:
		s.showNone("The trash is empty")
	}
	if frees {
		out.Command("To free what git holds:", s.Command("trash empty -r"))
	}
	return cmp.Or(s.End(), exitFor(unlistable))
}

func showTrashTotal(out *ui.Printer, total sweep.Total) {
	out.Line()
	out.Line(ui.Heading.Of("Total:"), ui.Plain.Of(" "+ui.Amount(total)+"."))
}

func (s View) trash(m *workflow.Member) error {
	t := m.Trash
	ending := exitFor(t.Unlistable)
	if s.JSON {
		return s.ended(s.WriteJSON(struct {
			Envelope
			Root     string               `json:"root"`
			Trash    workflow.TrashState  `json:"trash"`
			Sweeps   []workflow.SweepLine `json:"sweeps"`
			Warnings []string             `json:"warnings"`
		}{NewEnvelope("trash"), s.Place.Root, t, t.Sweeps, append([]string{}, t.Warnings...)}), ending)
	}
	defer s.Warn(t.Warnings)
	out := s.Text()
	if len(t.Sweeps) == 0 {
		out.Line(ui.Plain.Of(withoutSweeps(t)))
		s.showTrashAlerts(t)
		return ending
	}
	rows := [][]ui.Span{headings("sweep", "age", "items", "size", "only copy", "what")}
	for _, l := range t.Sweeps {
		rows = append(rows, []ui.Span{
			ui.Typed.Of(l.ID), ui.Plain.Of(fmt.Sprintf("%dd", sweep.DatedAt(l.Time, sweep.FromSweep, s.Place.Now()).Days)),
			ui.Plain.Of(fmt.Sprint(l.Trash.Items)), sizeOrDash(l.Trash), sizeOrDash(l.Unheld), ui.Plain.Of(describeSweep(l)),
		})
	}
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Right, ui.Right, ui.Left}, rows)
	showTrashTotal(out, t.Total)
	out.Command("To see a sweep's items:", s.Command("log "+t.Sweeps[0].ID))
	if mayFree(t) {
		out.Command("To free what git holds:", s.Command("trash empty"))
	}
	if t.Old.Items == t.OldUnheld.Items { // the alert about them would only lead back here
		t.Old = sweep.Total{}
		t.OldUnheld = sweep.Total{}
	}
	s.showTrashAlerts(t)
	return ending
}

// mayFree reports whether emptying the trash would free anything without destroying an only copy.
func mayFree(t workflow.TrashState) bool {
	return t.Unheld.Items < t.Items || slices.ContainsFunc(t.Sweeps, mayBeThinned)
}

// mayBeThinned reports whether a sweep took worktrees, and emptying has freed nothing of it yet.
func mayBeThinned(l workflow.SweepLine) bool {
	return slices.Contains(l.Targets, worktrees.WorktreesName) && l.Trash.Bytes == l.Taken.Bytes
}

// withoutSweeps describes a trash in which no sweep is known to have anything.
func withoutSweeps(t workflow.TrashState) string {
	switch {
	case t.Items > 0:
		return "The trash contains " + config.Size(t.Bytes).String() + ", which undo cannot put back."
	case t.Unlistable:
		return "The trash cannot be read."
	}
	return "The trash is empty."
}

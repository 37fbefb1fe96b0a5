package render

import (
	"fmt"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/workflow"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

func (s View) showTrashAlerts(t workflow.TrashState) {
	for _, id := range t.Interrupted {
		s.Text().Command("Sweep "+id+", or its undo, was interrupted. To put it all back:", s.Command("undo "+id))
	}
	if t.Old.Items > 0 {
		s.Text().Command(fmt.Sprintf("%s of the trash is over %d days old. To free it:", sweep.Size(t.Old.Bytes), workflow.StaleTrashDays),
			s.Command(fmt.Sprintf("trash empty --older-than %d%s", workflow.StaleTrashDays, allFlag(t.OldUnheld.Items > 0))))
	}
}

// Trash lists what is in the trash.
func (s View) Trash(t workflow.TrashState, warnings []string) error {
	if s.JSON {
		return s.WriteJSON(struct {
			Envelope
			Root     string               `json:"root"`
			Trash    workflow.TrashState  `json:"trash"`
			Sweeps   []workflow.SweepLine `json:"sweeps"`
			Warnings []string             `json:"warnings"`
		}{NewEnvelope("trash"), s.Project.Root, t, t.Sweeps, append([]string{}, warnings...)})
	}
	defer s.Warn(warnings)
	out := s.Text()
	if t.Items == 0 {
		out.Line(ui.Plain.Of("The trash is empty."))
		s.showTrashAlerts(t)
		return nil
	}
	rows := [][]ui.Span{headings("sweep", "age", "items", "size", "only copy", "what")}
	for _, l := range t.Sweeps {
		rows = append(rows, []ui.Span{
			ui.Typed.Of(l.ID), ui.Plain.Of(fmt.Sprintf("%dd", sweep.DatedAt(l.Time, sweep.FromSweep, s.Project.Now()).Days)),
			ui.Plain.Of(fmt.Sprint(l.Trash.Items)), sizeOrDash(l.Trash), sizeOrDash(l.Unheld), ui.Plain.Of(whatOf(l)),
		})
	}
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Right, ui.Right, ui.Left}, rows)
	out.Line()
	out.Line(ui.Heading.Of("Total:"), ui.Plain.Of(" "+ui.Amount(t.Total)+"."))
	out.Command("To see a sweep's items:", s.Command("log "+t.Sweeps[0].ID))
	if t.Unheld.Items < t.Items {
		out.Command("To free what git holds:", s.Command("trash empty"))
	}
	if t.Unheld.Items > 0 {
		out.Command("To destroy the only copies too:", s.Command("trash empty --all"))
	}
	s.showTrashAlerts(t)
	return nil
}

func onlyCopies(e *apply.Emptying, action sweep.Action) sweep.Total {
	return sweep.Sum(e.Items, func(it *sweep.Item) bool { return it.Action == action && it.Reason == apply.OnlyCopy })
}

// EmptyQuestion says which only copies are at stake, and returns the question that approves an emptying.
func (s View) EmptyQuestion(e *apply.Emptying) string {
	if only := onlyCopies(e, sweep.Delete); only.Items > 0 {
		s.Text().Text(0, ui.Danger, fmt.Sprintf("This destroys %s (%s) that git does not hold, for good.",
			phrase.Count(only.Items, "only copy"), sweep.Size(only.Bytes)))
	}
	going := sweep.Totals(e.Items)[sweep.Delete]
	return fmt.Sprintf("Destroy %s (%s) in the trash?", phrase.Count(going.Items, "item"), sweep.Size(going.Bytes))
}

// ShowEmptied reports an emptying.
func (s View) ShowEmptied(e *apply.Emptying, req apply.EmptyRequest) (ending error) {
	olderThan := ""
	if req.OlderThan > 0 {
		olderThan = " --older-than " + req.OlderThan.String()
	}
	switch out := s.Text(); {
	case e.Declined:
		return s.Declined(e.Items, e.Warnings)
	case s.JSON:
		return s.WriteResult(&e.Result)
	case len(e.Items) == 0 && req.OlderThan > 0:
		out.Line(ui.Plain.Of("Nothing in the trash is that old."))
		s.Warn(e.Warnings)
	case len(e.Items) == 0:
		out.Line(ui.Plain.Of("The trash is empty."))
		s.Warn(e.Warnings)
	case sweep.Totals(e.Items)[sweep.Delete].Items == 0:
		s.Warn(e.Warnings)
	default:
		ending = s.showOutcome(&e.Result, "Removed %s from the trash.")
	}
	if kept := onlyCopies(e, sweep.Keep); kept.Items > 0 {
		s.Text().Command(fmt.Sprintf("Kept %s (%s) that git does not hold. To empty the trash even so:", phrase.Count(kept.Items, "only copy"), sweep.Size(kept.Bytes)),
			s.Command("trash empty"+olderThan+" --all"))
	}
	return ending
}

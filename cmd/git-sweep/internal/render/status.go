package render

import (
	"fmt"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/targets/target"
	"github.com/git-sweep/git-sweep/internal/workflow"
	"github.com/git-sweep/git-sweep/sweep"
)

// StatusFlags is what the user typed after status, which the suggested command repeats.
type StatusFlags struct {
	Given   string // the selection's flags, each after a space
	AsOf    time.Time
	Verbose bool
}

// Status reports what is here.
func (s View) Status(r *workflow.Status, flags StatusFlags) error {
	var next *string
	if len(r.Targets) > 0 {
		next = new(s.Command(nextCommand(r, flags)))
	}
	if s.JSON {
		return s.WriteJSON(struct {
			Envelope
			*workflow.Status
			Next *string `json:"next"`
		}{NewEnvelope("status"), r, next})
	}
	s.showStatus(r, flags.Verbose)
	if next != nil {
		s.Text().Command("Next:", *next)
	}
	return nil
}

// nextCommand picks the one thing that is most worth typing.
func nextCommand(r *workflow.Status, flags StatusFlags) string {
	if !flags.AsOf.IsZero() {
		return "plan" + flags.Given + " --now " + flags.AsOf.Format(time.DateOnly)
	}
	takes := r.BareTakes().Items > 0
	other := slices.IndexFunc(r.Targets, func(row target.Row) bool { return row.Sweep.Items > 0 })
	switch {
	case takes && r.Plan.Token() != "":
		return "apply" + flags.Given
	case takes:
		return "plan" + flags.Given
	case other >= 0:
		return "plan " + string(r.Targets[other].Target)
	case len(r.Hints) > 0:
		return "plan " + string(r.Hints[0].Target) + flags.Given + " " + r.Hints[0].Flag
	case len(r.Plan.Items) == 0:
		return "plan " + string(r.Targets[0].Target)
	}
	return "plan" + flags.Given
}

func (s View) showStatus(r *workflow.Status, verbose bool) {
	out := s.Text()
	if len(r.Targets) == 0 {
		out.Line(ui.Plain.Of("Nothing to sweep: no agent artifacts were found here."))
	} else {
		s.showRows(r.Targets)
	}
	for _, h := range r.Hints {
		out.Text(0, ui.Plain, fmt.Sprintf("%s: %s would free another %s (%s).", h.Target, h.Flag, sweep.Size(h.Bytes), phrase.Count(h.Items, "item")))
	}
	if r.Trash.Items > 0 {
		out.Line(ui.Plain.Of("Trash: " + ui.Amount(r.Trash.Total) + "."))
	}
	s.showTrashAlerts(r.Trash)
	if verbose {
		out.Labelled(ui.Plain.Of("Root: "), ui.Plain, r.Root)
		if r.Engine == "" {
			out.Line(ui.Plain.Of("Engine: none (not a git repository)"))
		} else {
			out.Labelled(ui.Plain.Of("Engine: "), ui.Plain, fmt.Sprintf("%s (%s)", r.Engine, r.EngineReason))
		}
	}
	s.Warn(r.Warnings)
}

func (s View) showRows(targets []target.Row) {
	rows := [][]ui.Span{headings("target", "items", "size", "git holds", "", "a sweep takes")}
	for _, t := range targets {
		// By size, or by number where the files are empty.
		part := t.Held.Bytes
		whole := t.Bytes
		if whole == 0 {
			part = int64(t.Held.Items)
			whole = int64(t.Items)
		}
		share := fmt.Sprintf("%d%%", 100*part/whole)
		if part > 0 && 100*part < whole {
			share = "<1%"
		}
		takes := ui.Faint.Of("nothing")
		if t.Sweep.Items > 0 {
			takes = ui.Caution.Of(ui.Amount(t.Sweep))
		}
		rows = append(rows, []ui.Span{
			ui.Heading.Of(string(t.Target)), ui.Plain.Of(fmt.Sprint(t.Items)), sizeOrDash(t.Total),
			ui.Good.Of(ui.Bar(part, whole)), ui.Plain.Of(share), takes,
		})
	}
	out := s.Text()
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Left, ui.Right, ui.Left}, rows)
	out.Line()
	for _, t := range targets {
		if t.Note != "" {
			out.Text(0, ui.Plain, string(t.Target)+": "+t.Note)
		}
	}
}

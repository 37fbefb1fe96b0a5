package render

import (
	"context"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// WouldRemove reports on `rm --dry-run`.
func (s View) WouldRemove(plan *sweep.Plan) error {
	if s.JSON {
		return s.writePlan(plan, "")
	}
	s.showNamed(plan.Items, (*sweep.Item).Changes)
	s.Warn(plan.Warnings)
	s.Text().Text(0, ui.Heading, "Would move "+ui.Amount(plan.Changing())+" to the trash. Nothing was changed.")
	return nil
}

// removal is the SweepReport of `rm`.
type removal struct{ Report }

// Removal returns the report of `rm`.
func (s *Screen) Removal(places *workflow.Places) SweepReport {
	return removal{s.Report(places, PlanStyle{Unshown: true})}
}

func (r removal) Swept(ctx context.Context, purged bool) error {
	if view, m := r.sole(); !r.JSON {
		view.showNamed(m.Result.Items, isDone)
		if !disk.Exists(m.Place.Here) {
			view.Text().Command("The folder that you are in is gone. Before anything else:", "cd "+text.ShellQuote(m.Root))
		}
	}
	return r.Report.Swept(ctx, purged)
}

// showNamed lists the items that pass the test, each with what speaks against its going.
func (s View) showNamed(items []sweep.Item, listed func(*sweep.Item) bool) {
	out := s.Text()
	for i := range items {
		it := &items[i]
		if !listed(it) {
			continue
		}
		out.Row(it.Path, config.Size(it.Bytes).String())
		style := ui.Faint
		if len(it.LinkedFrom) > 0 || !it.Recovery.Satisfies(gitops.RequireCommitted) {
			style = ui.Caution
		}
		out.Text(4, style, it.Detail)
	}
	out.Line()
}

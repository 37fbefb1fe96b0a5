package main

import (
	"cmp"
	"context"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// approval is how a plan is agreed to.
type approval struct {
	yes   bool // the question has been answered
	seen  bool // the plan need not be shown
	purge bool
	// answeredBy names the flags that answer the question, for a run with no terminal.
	answeredBy string
	consents   map[string]*bool // by flag
	origin     trash.Origin
	// ask, if set, takes the place of the one question, and may narrow the plans. It reports whether to go on.
	ask func() (bool, error)
}

// sweep is how every sweep goes, once each place has its proposal: show it, get the consents, ask,
// apply and report.
func (a *app) sweep(ctx context.Context, places *workflow.Places, report render.SweepReport, ok approval) error {
	changes := places.Changes()
	if !ok.seen && a.showsPlan(!ok.yes && changes) {
		a.showPlans(ctx, report)
	}
	affirmed, agreed, err := a.affirm(ctx, places.Consents(), ok.consents)
	if agreed && changes {
		agreed, err = a.approve(ctx, report, ok)
	}
	switch {
	case err != nil:
		return err
	case !agreed:
		return report.Declined()
	}
	approved := workflow.Approval{Affirmed: affirmed, Purge: ok.purge, AtOnce: !a.waited, Origin: ok.origin}
	switch err := a.across(places, "Sweeping", func() error { return places.Apply(ctx, approved) }); {
	case err != nil:
		return err
	case !changes:
		return report.NothingToApply()
	}
	return report.Swept(ctx, ok.purge)
}

func (a *app) showPlans(ctx context.Context, report render.SweepReport) {
	defer a.listing(ctx)()
	report.ShowPlans()
}

// approve puts the question about the plans that were shown.
func (a *app) approve(ctx context.Context, report render.SweepReport, ok approval) (bool, error) {
	if ok.ask != nil {
		return ok.ask()
	}
	return a.confirm(ctx, ok.yes, report.SweepQuestion(ok.purge), cmp.Or(ok.answeredBy, "--yes"))
}

// propose gives the session's place its proposal, and returns the plan of that.
func (s *session) propose(ctx context.Context, plan func(*workflow.Place) (*workflow.Proposal, error)) (*sweep.Plan, error) {
	if err := s.look(ctx, s.places, "Looking", func() error { return s.places.Propose(ctx, plan) }); err != nil {
		return nil, err
	}
	return s.places.Members[0].Proposal.Plan, nil
}

package workflow

import (
	"context"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
	"github.com/git-sweep/git-sweep/sweep/litter"
)

// SweepOnExit takes what may go when an agent's session ends and nobody watches. It does
// nothing outside git, where an agent may have been started anywhere.
func (p *Project) SweepOnExit(ctx context.Context) (*apply.Result, error) {
	if p.Repo == nil {
		return &apply.Result{}, nil
	}
	proposal, err := p.PlanTarget(ctx, sweep.Options{Recovery: p.Config.Recovery}, litter.SessionEnd(p.Config))
	if err != nil {
		return nil, err
	}
	return proposal.Apply(ctx, Approval{AtOnce: true, Origin: apply.ByHook})
}

package workflow

import (
	"context"
	"fmt"
	"strings"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/internal/targets"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/drafts"
)

// PlanDrafts sorts the findings of the Forgeplan workspace that the user is in.
func (p *Project) PlanDrafts(ctx context.Context, sel Selection, noNative bool) (*drafts.Report, error) {
	o, err := p.options(sel)
	if err != nil {
		return nil, err
	}
	settings := targets.DraftsSettings(p.scope(o))
	settings.NoNative = noNative || !sel.AsOf.IsZero() // forgeplan knows only today
	return drafts.Plan(ctx, p.Project, o, settings)
}

// ProposeDrafts returns the proposal to carry out the approved findings. The report gets their outcomes.
func (p *Project) ProposeDrafts(r *drafts.Report, approved []*drafts.Finding) *Proposal {
	// A claim or a link in another file can overturn a finding.
	proposal := &Proposal{Plan: r.Plan, project: p, replan: r.Restrict(r.Findings), volatile: true}
	chosen := map[*sweep.Item]bool{}
	for _, f := range approved {
		chosen[f.Item] = true
	}
	proposal.Only(func(it *sweep.Item) bool { return chosen[it] })
	return proposal
}

// nothingToApprove is the category of an --approve whose id has no change.
const nothingToApprove fault.Category = "nothing-to-approve"

// DraftsApproval is the flags that answer the questions of apply drafts.
type DraftsApproval struct {
	Auto bool // the whole auto tier
	IDs  []string
}

// Given reports whether any question is answered.
func (ok DraftsApproval) Given() bool { return ok.Auto || len(ok.IDs) > 0 }

// Named returns the changes that the flags approve. An id that has none is an error.
func (ok DraftsApproval) Named(r *drafts.Report) ([]*drafts.Finding, error) {
	var approved []*drafts.Finding
	for _, f := range r.Findings {
		if ok.Auto && f.Tier == drafts.Auto && f.Changes() {
			approved = append(approved, f)
		}
	}
	for _, id := range ok.IDs {
		before := len(approved)
		why := "the plan has no finding with that id"
		for _, f := range r.Findings {
			switch {
			case id == "" || !strings.EqualFold(f.ID, id):
			case f.Changes():
				approved = append(approved, f)
			default:
				why = fmt.Sprintf("it is %s (%s)", f.Reason, f.Detail)
			}
		}
		if len(approved) == before {
			return nil, fault.New(nothingToApprove, "--approve %s has no change to approve, so nothing was changed: %s; see `git sweep plan drafts`",
				quote.Shell(id), why)
		}
	}
	return approved, nil
}

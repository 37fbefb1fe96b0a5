package apply

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// Request is an approved plan to carry out.
type Request struct {
	Plan *sweep.Plan
	// Replan makes the plan again, once the locks are held. Any difference in what
	// would change is an error of the category fault.Stale.
	Replan func(context.Context) (*sweep.Plan, error)
	// Fresh says that nothing was waited for since Plan was made, so that Replan is
	// needed only if a lock might have hidden something. Items are checked either way.
	Fresh  bool
	Purge  bool // destroy what would go to the trash
	Origin Origin
	Now    time.Time
}

// Result is what a sweep, an undo or a restore did.
type Result struct {
	ID       string       // of the sweep; empty when there was nothing to do
	Base     string       // for an undo or restore, where the sweep's paths start, if not at the root
	Items    []sweep.Item // each that was to change has its Outcome
	Warnings []string
}

// Partial reports whether an item was skipped or failed.
func (r *Result) Partial() bool {
	return slices.ContainsFunc(r.Items, func(it sweep.Item) bool { return it.Outcome == sweep.Skipped || it.Outcome == sweep.Failed })
}

// Apply carries out a plan. After an error nothing was changed; once changes have
// begun, trouble is reported item by item. When ctx ends, the rest are skipped.
func (s *Store) Apply(ctx context.Context, req Request) (result *Result, err error) {
	plan := req.Plan
	if repo := s.project.Repo; repo != nil && !repo.HasGit() && plan.Base == s.project.Root {
		return nil, fault.New(fault.MissingGit, "%w, and without it the index cannot be checked; install git", gitops.ErrMissingGit)
	}
	if plan.Changing().Items == 0 {
		return &Result{Items: plan.Items, Warnings: plan.Warnings}, nil
	}
	if err := s.checkUnsealed(plan.Base); err != nil {
		return nil, err
	}
	place, err := s.placeFor(plan.Base)
	if err != nil {
		return nil, err
	}
	unlock, waited, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var held []sweep.Held
	defer func() {
		for _, h := range held {
			if releaseErr := h.Release(); releaseErr != nil && result != nil {
				result.Warnings = append(result.Warnings, releaseErr.Error())
			}
		}
	}()
	for _, lock := range plan.Locks {
		h, err := lock.Acquire(req.Now)
		if err != nil {
			return nil, err
		}
		held = append(held, h)
	}
	base, err := nofollow.Open(plan.Base)
	if err != nil {
		return nil, fault.New(fault.InvalidRoot, "%w", err)
	}
	defer base.Close()
	if !req.Fresh || waited || len(held) > 0 || req.Replan != nil && overtaken(base, plan) {
		if plan, err = replan(ctx, req); err != nil {
			return nil, err
		}
	}
	r := &run{store: s, plan: plan, base: base, locks: held, purge: req.Purge, barred: map[*sweep.Item]error{}}
	if err := cmp.Or(r.confirmLocks(), ctx.Err()); err != nil {
		return nil, err
	}
	if r.bin, err = s.begin(place, req, r.describe()); err != nil {
		return nil, err
	}
	defer r.bin.close()
	return r.execute(ctx), nil
}

// overtaken reports whether the plan's first file is gone, as it is when another
// sweep began and ended between the plan and the lock.
func overtaken(base *nofollow.Dir, plan *sweep.Plan) bool {
	first := slices.IndexFunc(plan.Items, func(it sweep.Item) bool { return it.Changes() })
	rel, was := plan.Items[first].Ops[0].Subject()
	_, err := base.LstatPath(rel)
	return was != (walk.Stamp{}) && nofollow.Missing(err)
}

func replan(ctx context.Context, req Request) (*sweep.Plan, error) {
	plan, err := req.Replan(ctx)
	switch {
	case err != nil && fault.CategoryOf(err) == fault.UnknownPath:
		return nil, fault.New(fault.Stale, "%w", err)
	case err != nil:
		return nil, err
	case req.Purge && plan.Unheld().Items > req.Plan.Unheld().Items:
		return nil, fault.New(fault.Stale, "git holds less than when the plan was made, so nothing was done; plan again")
	}
	return plan, plan.Check(req.Plan.Digest())
}

package trash

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
)

// Request is an approved plan to carry out.
type Request struct {
	Plan *sweep.Plan
	// Replan makes the plan again, once the locks are held. Any difference in what
	// would change is an error of the category fault.Stale. It may be nil for a
	// list that a token of its own has fixed.
	Replan func(context.Context) (*sweep.Plan, error)
	// Fresh says that nothing was waited for since Plan was made, so that Replan is
	// needed only if a lock might have hidden something. Items are checked either way.
	Fresh  bool
	Purge  bool // destroy what would go to the trash
	Origin Origin
	Now    time.Time
	Round  string // see Header.Round
}

// Result is what a sweep, an undo or a restore did.
type Result struct {
	ID       string       // of the sweep; empty when there was nothing to do
	Along    []string     // for an undo, the other sweeps of its round that were reversed with it
	Base     string       // for an undo or restore, where the sweep's paths start, if not at the root
	Items    []sweep.Item // each that was to change has its Outcome
	Warnings []string
	Rebuild  []Rebuild // for an undo or restore
}

// Partial reports whether an item was skipped or failed.
func (r *Result) Partial() bool {
	return slices.ContainsFunc(r.Items, func(it sweep.Item) bool { return it.Outcome == sweep.Skipped || it.Outcome == sweep.Failed })
}

// Apply carries out a plan. After an error nothing was changed; once changes have
// begun, trouble is reported item by item. When ctx ends, the rest are skipped.
func (s *Store) Apply(ctx context.Context, req Request) (*Result, error) {
	if err := s.checkApplicable(req.Plan); err != nil {
		return nil, err
	}
	if req.Plan.Changing().Items == 0 {
		return &Result{Items: req.Plan.Items, Warnings: req.Plan.Warnings}, nil
	}
	trashDir, err := s.trashDirFor(req.Plan.Base)
	if err != nil {
		return nil, err
	}
	unlock, waited, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	s.NotePlace()
	if waited {
		req.Fresh = false
	}
	w := &sweeping{store: s, plan: req.Plan, purge: req.Purge, stop: ctx.Done(), refused: map[*sweep.Item]error{}}
	result, err := w.carryOut(ctx, req, trashDir)
	for _, lock := range w.locks {
		releaseErr := lock.Release()
		if releaseErr != nil && result != nil {
			result.Warnings = append(result.Warnings, releaseErr.Error())
		}
	}
	return result, err
}

// checkApplicable refuses a plan that cannot be carried out here.
func (s *Store) checkApplicable(plan *sweep.Plan) error {
	gitMissing := s.place.Repo != nil && !s.place.Repo.HasGit()
	if gitMissing && plan.Base == s.place.Root {
		return fault.New(fault.MissingGit, "%w, and without it the index cannot be checked; install git", gitops.ErrMissingGit)
	}
	if plan.Changing().Items == 0 {
		return nil
	}
	if err := checkKinds(plan); err != nil {
		return err
	}
	return s.checkOutsideGit(plan.Base)
}

func checkKinds(plan *sweep.Plan) error {
	for i := range plan.Items {
		for _, op := range plan.Items[i].Ops {
			if kindFor(op) == nil {
				return fmt.Errorf("the plan has an operation of the unknown type %T, so nothing was changed", op)
			}
		}
	}
	return nil
}

// carryOut does the sweep, under the writer's lock. The caller releases w.locks.
func (w *sweeping) carryOut(ctx context.Context, req Request, trashDir string) (*Result, error) {
	for _, lock := range w.plan.Locks {
		acquired, err := lock.Acquire(req.Now)
		if err != nil {
			return nil, err
		}
		w.locks = append(w.locks, acquired)
	}
	base, err := disk.Open(w.plan.Base)
	if err != nil {
		return nil, fault.New(fault.InvalidRoot, "%w", err)
	}
	defer base.Close()
	w.base = base
	if err := w.refresh(ctx, req); err != nil {
		return nil, err
	}
	if err := w.confirmLocks(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	records, err := w.describe(ctx)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(records, record.changesGit) { // a branch that goes may be the last to hold something
		if err := w.store.pinEarlier(ctx, &w.git); err != nil {
			return nil, err
		}
	}
	if w.sweep, err = begin(ctx, trashDir, w.store.headerFor(req, records), records); err != nil {
		return nil, err
	}
	defer w.sweep.close()
	return w.execute(ctx), nil
}

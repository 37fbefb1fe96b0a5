package apply

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// run is one sweep in progress.
type run struct {
	store *Store
	plan  *sweep.Plan
	items []*sweep.Item // those to change, in the order of the bin's records
	locks []sweep.Held
	purge bool
	base  *nofollow.Dir
	bin   *bin

	barred map[*sweep.Item]error // why an item must not be begun

	begun atomic.Int64
	done  map[string]bool       // the paths of the items carried out
	left  map[string]walk.Stamp // how this run left the files that it wrote

	mu       sync.Mutex // guards the rest
	lost     error      // a lock is no longer ours
	missed   []event
	warnings []string
}

// skip is a reason to leave an item alone, as opposed to a failure.
type skip string

func (s skip) Error() string { return string(s) }

const errInterrupted = skip("git-sweep was interrupted")

// settle records an item's outcome.
func settle(it *sweep.Item, err error) {
	_, skipped := errors.AsType[skip](err)
	switch {
	case err == nil:
		it.Outcome = sweep.Done
	case skipped || errors.Is(err, ErrChanged):
		it.Outcome = sweep.Skipped
		it.Problem = err.Error()
	default:
		it.Outcome = sweep.Failed
		it.Problem = err.Error()
		if p, ok := errors.AsType[*fs.PathError](err); ok && p.Error() == err.Error() {
			it.Problem = fmt.Sprintf("cannot %s it: %v", p.Op, p.Err)
		}
	}
}

// execute does the plain removals in parallel, then the other items in order.
func (r *run) execute(ctx context.Context) *Result {
	var plain, ordered []int
	for i, it := range r.items {
		if _, trash := it.Ops[0].(sweep.Trash); trash && len(it.Ops) == 1 && len(it.After) == 0 {
			plain = append(plain, i)
		} else {
			ordered = append(ordered, i)
		}
	}
	if r.purge {
		r.barUnsound(ctx)
	}
	// Every item must get an outcome, so the loop itself is never cancelled.
	_ = parallel.Each(context.WithoutCancel(ctx), len(plain), func(i int) { r.item(ctx, plain[i]) })
	if len(ordered) > 0 {
		r.done = map[string]bool{}
		r.left = map[string]walk.Stamp{}
		for _, i := range plain {
			r.done[r.items[i].Path] = r.items[i].Outcome == sweep.Done
		}
	}
	for _, i := range ordered {
		r.item(ctx, i)
		r.done[r.items[i].Path] = r.items[i].Outcome == sweep.Done
	}
	slices.SortFunc(r.missed, func(a, b event) int { return a.Step - b.Step })
	if err := errors.Join(r.bin.items.Sync(), r.bin.log(append(r.missed, event{Kind: finishedEvent})...)); err != nil {
		r.warn("the sweep is done and can be undone, but its end could not be recorded: %v", err)
	}
	if r.purge {
		r.purgeRewritten(ctx)
	}
	return &Result{ID: r.bin.ID, Items: r.plan.Items, Warnings: slices.Concat(r.plan.Warnings, r.warnings)}
}

func (r *run) warn(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (r *run) item(ctx context.Context, i int) {
	it := r.items[i]
	steps := r.bin.records[i].Steps
	err := r.ready(ctx, it)
	next := 0
	for ; err == nil && next < len(steps); next++ {
		if err = r.step(ctx, it.Ops[next], &steps[next]); err != nil {
			break
		}
	}
	settle(it, err)
	if err == nil {
		return
	}
	if next > 0 {
		it.Problem += "; it is partly done, which `git sweep undo` reverses"
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, st := range steps[next:] {
		r.missed = append(r.missed, event{Kind: missedEvent, Step: st.N, Outcome: it.Outcome, Problem: it.Problem})
	}
}

// lockInterval is how many items pass between two looks at the targets' locks.
const lockInterval = 128

// ready checks everything that an item rests on.
func (r *run) ready(ctx context.Context, it *sweep.Item) error {
	n := int(r.begun.Add(1))
	r.store.progress(n, len(r.items))
	r.mu.Lock()
	if r.lost == nil && n%lockInterval == 0 {
		r.lost = r.confirmLocks()
	}
	lost := r.lost
	r.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return errInterrupted
	case lost != nil:
		return skip(lost.Error())
	case r.barred[it] != nil:
		return r.barred[it]
	}
	for _, first := range it.After {
		if !r.done[first] {
			return skip("it can go only after " + first + ", which stays")
		}
	}
	for _, need := range it.Needs {
		if now := walk.At(r.base, need.Path, walk.Options{}); now.Hazard != nil || now.Stamp != need.Was {
			return skip("it rests on " + need.Path + ", which has changed")
		}
	}
	// An item of several steps is not begun if a later one is already known to fail.
	for _, op := range it.Ops[1:] {
		if path, was := r.expected(op); was != (walk.Stamp{}) && walk.At(r.base, path, walk.Options{}).Stamp != was {
			return ErrChanged
		}
	}
	return nil
}

// expected returns an operation's path with the stamp that it should have by now.
func (r *run) expected(op sweep.Op) (string, walk.Stamp) {
	path, was := op.Subject()
	if ours, ok := r.left[path]; ok {
		return path, ours
	}
	return path, was
}

func (r *run) confirmLocks() error {
	for _, h := range r.locks {
		if err := h.Confirm(); err != nil {
			return err
		}
	}
	return nil
}

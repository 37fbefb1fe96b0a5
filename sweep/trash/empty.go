package trash

import (
	"context"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// EmptyRequest says what to destroy in the trash.
type EmptyRequest struct {
	// Unless both are nil, only the sweeps with these whole IDs and the items at or below these paths count.
	Sweeps []string
	Paths  []Wanted

	OlderThan config.Age // only sweeps older than this; zero for all
	All       bool       // the only copies too
	// Rebuildable adds what a tool wrote and can write again, such as node_modules and agents' caches.
	Rebuildable bool
	Recovery    gitops.Requirement
	Now         time.Time
	// Approved, if set, is what Assess has shown. A branch may have been deleted since, so nothing
	// goes that was not shown to go, or that has become an only copy.
	Approved *Emptying
	// Disposable also destroys the only copies that a built-in disposable rule took, if they are of the tool's own making.
	Disposable bool
}

// Emptying is the content of the trash, with the decision about each item.
type Emptying struct {
	Result

	going map[storedKey]sweep.Reason
}

// storedKey finds a stored item again in a later look at the trash.
type storedKey struct {
	sweep string
	step  int
	part  part
}

func (p *stored) key() storedKey { return storedKey{sweep: p.sweep.ID, step: p.step.N, part: p.part} }

// OnlyCopy is the reason of an item in the trash that git does not hold whole. The
// others have sweep.InHistory or Rebuildable.
const OnlyCopy sweep.Reason = "only-copy"

// Assess returns what Empty would do, and destroys nothing that undo could use.
func (s *Store) Assess(ctx context.Context, req EmptyRequest) (*Emptying, error) {
	unlock, _, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	sweeps, warnings := s.pendingFor(req)
	e, _, err := s.decide(ctx, new(gitOnce), req, sweeps, warnings)
	return e, err
}

// Empty destroys what is in the trash, as far as git holds it. It asks git afresh,
// and reads each blob before it trusts it. The receipts stay, with what is needed
// to rebuild each item from history, and that history is pinned.
func (s *Store) Empty(ctx context.Context, req EmptyRequest) (*Emptying, error) {
	unlock, _, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	sweeps, warnings := s.pendingFor(req)
	var git gitOnce
	e, all, err := s.decide(ctx, &git, req, sweeps, warnings)
	if err != nil {
		return nil, err
	}
	sweep.AnnounceChange(ctx)
	if err := s.pinEarlier(ctx, &git); err != nil {
		e.Warnings = append(e.Warnings, err.Error())
	}
	s.destroyAll(ctx, &git, all, e.Items)
	if len(e.Warnings) == 0 { // or git may not have answered
		noteKept(all, e.Items)
	}
	for _, past := range sweeps {
		if err := s.releasePins(ctx, &git, past); err != nil && ctx.Err() == nil {
			e.Items = append(e.Items, pinsLeft(past, err))
		}
	}
	s.removeWithoutReceipt()
	return e, nil
}

// decide gives each stored item of the sweeps an item, with the verdict on it. The caller has the lock.
func (s *Store) decide(ctx context.Context, git *gitOnce, req EmptyRequest, sweeps []*Sweep, warnings []string) (*Emptying, []*stored, error) {
	e := &Emptying{Result: Result{Warnings: append([]string{}, warnings...)}, going: map[storedKey]sweep.Reason{}}
	var all []*stored
	for _, past := range sweeps {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if b, err := past.open(ctx); err == nil { // it clears the scratch folder; assessAll reports a failure
			b.close()
		}
		all = append(all, req.chosenIn(past)...)
	}
	if err := s.assessAll(ctx, git, req, all, e); err != nil {
		return nil, nil, err
	}
	all = withoutEmptyParts(all, e)
	for i, p := range all {
		it := &e.Items[i]
		if !req.approves(p, it) {
			it.Action = sweep.Keep
		}
		if it.Action == sweep.Delete {
			e.going[p.key()] = it.Reason
		}
	}
	return e, all, nil
}

func (req EmptyRequest) approves(p *stored, it *sweep.Item) bool {
	if req.Approved == nil {
		return true
	}
	shownAs, shown := req.Approved.going[p.key()]
	return shown && (shownAs == OnlyCopy || it.Reason != OnlyCopy)
}

// noteKept has the journals say which items turned out to be only copies, so that no hint
// offers to free them. Only hints rest on that, so a failure does not matter.
func noteKept(all []*stored, items []sweep.Item) {
	events := map[*openSweep][]event{}
	for i, p := range all {
		_, noted := p.sweep.journal.left[p.step.N]
		seemedFreeable := !p.step.traits().onFiles || p.rec.Recovery.Satisfies(gitops.RequireCommitted)
		it := &items[i]
		isOnlyCopy := it.Reason == OnlyCopy && !it.Recovery.Satisfies(gitops.RequireCommitted)
		if seemedFreeable && isOnlyCopy && it.Action == sweep.Keep && !noted {
			events[p.sweep] = append(events[p.sweep], event{Kind: keptEvent, Step: p.step.N, Left: p.bytesKept()})
		}
	}
	for b, list := range events {
		if b.attach() == nil {
			_ = b.log(list...)
			b.close()
		}
	}
}

func (p *stored) bytesKept() int64 {
	if p.thinning != nil {
		return p.thinning.all.Bytes
	}
	return p.tree.Bytes
}

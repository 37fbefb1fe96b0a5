package workflow

import (
	"context"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// StaleTrashDays is the age past which the trash is pointed out.
const StaleTrashDays = 30

// TrashState sums up the trash. What git holds is as of each sweep.
type TrashState struct {
	sweep.Total
	Unheld sweep.Total `json:"unheld"`
	// Old is the part that is more than 30 days old.
	Old       sweep.Total `json:"old"`
	OldUnheld sweep.Total `json:"old_unheld"`
	// Interrupted lists the sweeps that were cut off, or whose undo was.
	Interrupted []string `json:"interrupted"`
	// Stranded lists what needs the user's attention. The total includes it.
	Stranded []trash.Stranded `json:"stranded,omitempty"`

	Sweeps     []SweepLine `json:"-"`
	Cleared    int         `json:"-"` // logs whose trash went with a temporary folder
	Unlistable bool        `json:"-"` // a whole trash cannot be read
	Warnings   []string    `json:"-"`
}

// Trash reads the trash, less the sweep called except.
func (p *Place) Trash(now time.Time, except string) TrashState {
	t, _ := p.readTrash(context.Background(), now, except) // only a context makes it fail
	return t
}

func (p *Place) readTrash(ctx context.Context, now time.Time, except string) (TrashState, error) {
	t := TrashState{Interrupted: []string{}, Sweeps: []SweepLine{}}
	o, err := p.Store.Overview(ctx, except, false)
	if err != nil {
		return t, err
	}
	for _, past := range o.Sweeps {
		line := lineOf(past)
		if past.Unfinished() {
			t.Interrupted = append(t.Interrupted, past.ID)
		}
		t.Cleared += line.Cleared
		if line.Trash.Items == 0 {
			continue
		}
		t.Sweeps = append(t.Sweeps, line)
		t.Total = t.Plus(line.Trash)
		t.Unheld = t.Unheld.Plus(line.Unheld)
		if sweep.DatedAt(past.Time, sweep.FromSweep, now).OlderThan(StaleTrashDays, sweep.AfterTheDay) {
			t.Old = t.Old.Plus(line.Trash)
			t.OldUnheld = t.OldUnheld.Plus(line.Unheld)
		}
	}
	t.Stranded = o.Stranded
	t.Unlistable = o.Unlistable
	t.Warnings = o.Warnings
	for _, s := range t.Stranded {
		if !s.Listed {
			t.Add(s.Bytes)
		}
	}
	return t, nil
}

// noteStranded adds to an emptying, as failed, whatever it had to leave in the trash
// without listing it.
func (p *Place) noteStranded(e *trash.Emptying, req trash.EmptyRequest) {
	if req.Narrowed() {
		return
	}
	for _, s := range p.Trash(p.Now(), "").Stranded {
		mayBeYounger := req.OlderThan > 0 && s.Reason == trash.Leftover
		if s.Listed || mayBeYounger {
			continue
		}
		it := sweep.Item{Verdict: sweep.Kept(sweep.Unsafe, string(s.Reason)), Bytes: s.Bytes, Recovery: gitops.Uncommitted, Outcome: sweep.Failed}
		it.SetPath(s.Path)
		switch s.Reason {
		case trash.Unremovable:
			it.Problem = "it cannot be removed; to destroy it: sudo rm -rf " + text.ShellQuote(s.Path)
		case trash.Unreadable:
			it.Problem = "no receipt that can be read says what it is, so it stays; look at it, and remove it by hand"
		case trash.Leftover:
			it.Problem = "it was not wholly removed; run `git sweep trash empty` again"
		}
		e.Items = append(e.Items, it)
	}
}

// LitterInTrash lists the litter that sweeps of this work tree have left in the trash.
func (p *Place) LitterInTrash() []string {
	var paths []string
	pending, _ := p.Store.Pending("") // a sweep that cannot be read adds no entry
	for _, past := range pending {
		if past.Base != "" || !p.Store.Local(past) {
			continue
		}
		for _, it := range past.Contents() {
			if it.Target == sweep.Litter && it.Location == trash.InTrash {
				paths = append(paths, it.Path)
			}
		}
	}
	return paths
}

package workflow

import (
	"cmp"
	"context"
	"time"

	"github.com/git-sweep/git-sweep/sweep/trash"
)

// SweepLine is a past sweep in one line.
type SweepLine struct {
	ID       string       `json:"id"`
	Time     time.Time    `json:"time"`
	Origin   trash.Origin `json:"origin"`
	Worktree string       `json:"worktree"`
	Purged   bool         `json:"purged"`
	trash.Summary
}

// lineOf sums up a sweep that has been loaded, or is from an overview.
func lineOf(past *trash.Sweep) SweepLine {
	return SweepLine{ID: past.ID, Time: past.Time, Origin: past.Origin, Worktree: string(past.Worktree), Purged: past.Purged, Summary: past.Summary()}
}

// PastSweep is one sweep of a member, with where each of its items is now.
type PastSweep struct {
	Member   *Member
	Sweep    *trash.Sweep
	Line     SweepLine
	Contents []trash.Past
}

// Describe finds a sweep by its ID, and looks for its items.
func (places *Places) Describe(id string) (PastSweep, error) {
	m, past, err := places.Find(id)
	if err != nil {
		return PastSweep{}, err
	}
	return PastSweep{Member: m, Sweep: past, Line: lineOf(past), Contents: past.Contents()}, nil
}

// History is the past sweeps, newest first, with a warning for each that cannot be read.
type History struct {
	Sweeps     []SweepLine `json:"sweeps"`
	Warnings   []string    `json:"warnings"`
	Unlistable bool        `json:"-"` // a whole trash cannot be read
}

// Log gives each member its History.
func (places *Places) Log(ctx context.Context) error {
	return cmp.Or(places.each(ctx, func(m *Member) (err error) {
		m.History, err = m.Place.history(ctx)
		return err
	}), ctx.Err())
}

func (p *Place) history(ctx context.Context) (History, error) {
	o, err := p.Store.Overview(ctx, "", true)
	if err != nil {
		return History{}, err
	}
	h := History{Sweeps: make([]SweepLine, len(o.Sweeps)), Warnings: append([]string{}, o.Warnings...), Unlistable: o.Unlistable}
	for i, past := range o.Sweeps {
		h.Sweeps[i] = lineOf(past)
	}
	return h, nil
}

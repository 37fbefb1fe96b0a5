package workflow

import (
	"time"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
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

	Sweeps []SweepLine `json:"-"`
}

// Trash reads the trash, less the sweep called except.
func (p *Project) Trash(now time.Time, except string) (TrashState, []string) {
	t := TrashState{Interrupted: []string{}, Sweeps: []SweepLine{}}
	add := func(to *sweep.Total, more sweep.Total) {
		to.Items += more.Items
		to.Bytes += more.Bytes
	}
	pending, warnings := p.Store.Pending(except)
	for _, past := range pending {
		line := LineOf(past)
		if past.Unfinished() {
			t.Interrupted = append(t.Interrupted, past.ID)
		}
		if line.Trash.Items == 0 {
			continue
		}
		t.Sweeps = append(t.Sweeps, line)
		add(&t.Total, line.Trash)
		add(&t.Unheld, line.Unheld)
		if sweep.DatedAt(past.Time, sweep.FromSweep, now).Days > StaleTrashDays {
			add(&t.Old, line.Trash)
			add(&t.OldUnheld, line.Unheld)
		}
	}
	return t, warnings
}

// SweepLine is a past sweep in one line.
type SweepLine struct {
	ID       string       `json:"id"`
	Time     time.Time    `json:"time"`
	Origin   apply.Origin `json:"origin"`
	Worktree string       `json:"worktree"`
	Purged   bool         `json:"purged"`
	apply.Summary
}

// LineOf sums up a sweep that has been loaded.
func LineOf(past *apply.Sweep) SweepLine {
	return SweepLine{ID: past.ID, Time: past.Time, Origin: past.Origin, Worktree: string(past.Worktree), Purged: past.Purged, Summary: past.Summary()}
}

// Log returns the past sweeps, newest first, with a warning for each that cannot be read.
func (p *Project) Log() ([]SweepLine, []string) {
	sweeps, warnings := p.Store.List()
	lines := []SweepLine{}
	for _, past := range sweeps {
		if err := past.Load(); err != nil {
			warnings = append(warnings, err.Error())
			continue
		}
		lines = append(lines, LineOf(past))
	}
	return lines, warnings
}

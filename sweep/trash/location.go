package trash

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/sweep"
)

// Location is where an item of a past sweep is now.
type Location string

// The places.
const (
	InTrash   Location = "trash"
	InHistory Location = "history"   // emptied from the trash; git held all of it
	Destroyed Location = "destroyed" // emptied from the trash; git did not hold all of it
	Changed   Location = "changed"   // moved, created, or changed by another program
	Restored  Location = "restored"
	Untouched Location = "untouched"
)

// weight orders places by which one describes an item whose steps differ.
func (p Location) weight() int {
	return slices.Index([]Location{Untouched, Restored, Changed, InHistory, Destroyed, InTrash}, p)
}

// Past is an item of a past sweep.
type Past struct {
	sweep.Item
	Location Location `json:"place"`
	Cleared  bool     `json:"-"` // it is a log whose trash went with a temporary folder, as its Detail says
}

// Recoverable reports whether undo has anything of the item to bring back.
func (p Past) Recoverable() bool {
	inPlace := p.Location == Untouched || p.Location == Restored
	lost := p.Location == Destroyed && p.Commit == ""
	return !inPlace && !lost
}

// Contents returns the sweep's items with where each is now.
func (s *Sweep) Contents() []Past {
	contents := make([]Past, len(s.records))
	seen := s.observe()
	for i := range s.records {
		rec := &s.records[i]
		p := &contents[i]
		p.Item = rec.item()
		p.Location = Untouched
		if s.journal.finished {
			p.Outcome = sweep.Done
		}
		for j := range rec.Steps {
			st := &rec.Steps[j]
			if missed, ok := s.journal.missed[st.N]; ok && p.Problem == "" {
				p.Outcome = missed.Outcome
				p.Problem = missed.Problem
			}
			if s.cleared[st.N] {
				p.Detail = WhyCleared
				p.Cleared = true
			}
			place := cmp.Or(seen[st.N], s.locationOf(st))
			if place.weight() > p.Location.weight() {
				p.Location = place
			}
			if place == Destroyed && !st.traits().onFiles {
				p.Commit = "" // no commit stands in for a worktree or a reflog
			}
			if place == InHistory && st.Path == rec.Path && st.traits().onFiles {
				p.Commit = lastCommit(s.entries(st))
				if !p.Recovery.Satisfies(gitops.RequireCommitted) {
					p.Recovery = gitops.Committed
				}
			}
		}
	}
	return contents
}

func (s *Sweep) locationOf(st *step) Location {
	_, missed := s.journal.missed[st.N]
	emptying, emptied := s.journal.emptied[st.N]
	_, wrote := s.journal.wrote[st.N]
	notReached := !s.journal.finished && !wrote
	packEmptied := emptied && st.Kind == branchStep
	switch {
	case s.journal.restored[st.N]:
		return Restored
	case s.cleared[st.N]:
		return Destroyed
	case s.trashed[st.name()]:
		return InTrash
	case !emptied && (missed || notReached):
		return Untouched
	case !st.traits().keepsCopy:
		return Changed
	case (allHeld(s.entries(st)) || packEmptied) && !emptying.Unheld:
		return InHistory
	}
	return Destroyed
}

// entries returns the latest that is known of what git holds of a step's item.
func (s *Sweep) entries(st *step) []entry {
	if e := s.journal.emptied[st.N]; len(e.Entries) > 0 {
		return e.Entries
	}
	return st.Entries
}

func allHeld(entries []entry) bool {
	return len(entries) > 0 && !slices.ContainsFunc(entries, func(e entry) bool { return !e.Mode.IsDir() && e.Blob == "" })
}

// lastCommit returns a commit that has one of the entries, if any does.
func lastCommit(entries []entry) gitops.ID {
	for _, e := range slices.Backward(entries) {
		if e.Blob != "" {
			return e.Commit
		}
	}
	return ""
}

// mayHaveDone reports whether a step was carried out, or may have been before a kill.
func (s *Sweep) mayHaveDone(st *step) bool {
	if s.locationOf(st) != Untouched {
		return true
	}
	return !s.journal.finished && (st.kind().leavesNoTrace(s) || s.vanished(st))
}

// vanished reports whether what a step was to trash is gone from its path. If the trash
// and the journal know nothing of it either, they have lost it.
func (s *Sweep) vanished(st *step) bool {
	if st.Kind != trashStep {
		return false
	}
	_, err := os.Lstat(filepath.Join(s.base, string(st.Path)))
	return disk.Missing(err)
}

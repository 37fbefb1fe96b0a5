package render

import (
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// Undone reports an undo. to is the folder that it made copies in, if any.
func (s Report) Undone(to string) error {
	if s.JSON {
		return s.writeResults()
	}
	ending := s.showUndone(to)
	for _, m := range s.Places.Working() {
		if to == "" && m.Place.WorthRetrying(m.Result) {
			s.Text().Command("To try the rest again:", s.of(m).Command("undo "+m.Result.ID))
		}
	}
	return ending
}

func (s Report) showUndone(to string) error {
	undone := slices.DeleteFunc(s.Places.Working(), func(m *workflow.Member) bool { return m.Result.ID == "" })
	switch {
	case len(undone) == 0:
		s.showNothingToUndo()
		return s.showTrouble()
	case !s.hasItems():
		return s.showNothingToPutBack(undone)
	case slices.ContainsFunc(undone, undidPullRequest):
		return s.showBranchesDeleted(undone)
	}
	return s.showBroughtBack(s.amount(isDone), to, s.sweepName(" from"))
}

func (s Report) hasItems() bool {
	return slices.ContainsFunc(s.Places.Working(), func(m *workflow.Member) bool { return len(m.Result.Items) > 0 })
}

// showBroughtBack has the headline of an undo or a restore, which ends with the words in more.
func (s Report) showBroughtBack(amount, to, more string) error {
	if to != "" {
		return s.showResults("Copied " + amount + " to " + to + more + ".")
	}
	ending := s.showResults("Put back " + amount + more + ".")
	for _, m := range s.Places.Working() {
		if m.Result.Base != "" {
			s.showPath("In", m.Result.Base)
		}
	}
	return ending
}

func (s Report) showNothingToUndo() {
	if s.Places.Recursive {
		s.Text().Text(0, ui.Plain, "Nothing to undo in these repositories together.")
		s.Text().Command("To list every sweep:", s.Command("log -r"))
		return
	}
	s.Text().Line(ui.Plain.Of("Nothing to undo."))
	view, _ := s.sole()
	view.showPassedOver()
}

func (s Report) showNothingToPutBack(undone []*workflow.Member) error {
	ending := s.showTrouble()
	name := "that run"
	if len(undone) == 1 {
		name = "sweep " + undone[0].Result.ID
	}
	cameBack := func(m *workflow.Member) bool { return m.Place.CameBack(m.Result.ID) }
	wasDestroyed := func(m *workflow.Member) bool { return len(m.Result.Rebuild)+len(m.Result.Warnings) > 0 }
	var why string
	switch {
	case slices.ContainsFunc(undone, cameBack):
		why = "what " + name + " took has come back already."
	case slices.ContainsFunc(undone, wasDestroyed):
		why = "the trash has nothing of " + name + "."
	default:
		why = name + " has no record of having changed anything."
		defer s.showEarlierSweeps(undone)
	}
	s.Text().Text(0, ui.Plain, "Nothing to put back: "+why)
	s.showRebuild()
	return ending
}

// showEarlierSweeps points past sweeps that took nothing, of which a schedule may have left many.
func (s Report) showEarlierSweeps(undone []*workflow.Member) {
	for _, m := range undone {
		if past := m.Place.PassedOver(); past != nil {
			s.Text().Command("To undo the last sweep that took something:", s.of(m).Command("undo "+past.ID))
		}
	}
}

// Restored reports a restore, which may have had to find what was meant, and keeps it.
func (s Report) Restored(to string) error {
	switch {
	case s.JSON:
		return s.writeResults()
	case !s.hasItems():
		return s.showUndone(to)
	}
	for _, m := range s.Places.Working() {
		s.showRestored(m.Result, m.Name)
	}
	back := s.Places.Sum(isDone) // the rows have said where
	kept := ""
	if back.Items > 0 && to == "" {
		kept = ", to be kept from now on"
	}
	return s.showBroughtBack(ui.Sized(back), to, kept)
}

// showRestored names the first few items that came back, below the folder dir.
func (s *Screen) showRestored(r *trash.Result, dir string) {
	const few = 10
	done := slices.DeleteFunc(slices.Clone(r.Items), func(it sweep.Item) bool { return !isDone(&it) })
	for _, it := range done[:min(len(done), few)] {
		name := it.Path
		if !filepath.IsAbs(name) {
			name = paths.Join(dir, name)
		}
		s.Text().Row(name, config.Size(it.Bytes).String())
	}
	showMore(s.Text(), len(done)-few)
}

// showPassedOver names the newest sweep that only its id can undo.
func (s View) showPassedOver() {
	past := s.Place.PassedOver()
	if past == nil {
		return
	}
	why := "was made in another worktree"
	switch {
	case past.Origin == trash.ByHook:
		why = "was made by a hook"
	case past.Home && !past.UndoTried():
		why = "is what tidy did in your home folder"
	case s.Place.Store.Local(past):
		why = "is not wholly undone"
	}
	s.Text().Command("Sweep "+past.ID+" "+why+". To put it back:", s.Command("undo "+past.ID))
}

package apply

import (
	"context"

	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/sweep"
)

const trashStep stepKind = "trash"

// trashKind moves a file or folder to the trash.
type trashKind struct{ fileSubject }

func (trashKind) traits() traits {
	return traits{name: trashStep, format: 1, onFiles: true, parallel: true, keepsCopy: true}
}

func (trashKind) carries(op sweep.Op) bool { return is[sweep.Trash](op) }

func (trashKind) record(_ context.Context, _ *sweeping, op sweep.Op, st *step) error {
	trash := op.(sweep.Trash)
	st.Mode = trash.Mode
	st.ModTime = instantOf(trash.ModTime)
	st.Entries = entriesOf(trash.Entries)
	return nil
}

func (trashKind) validate(st *step) error { return st.checkPaths() }

func (k trashKind) do(_ context.Context, w *sweeping, op sweep.Op, st *step) error {
	file, err := w.reach(op)
	if err != nil {
		return err
	}
	defer file.parent.Close()
	err = file.parent.Rename(file.name, w.bin.items, st.name())
	if nofollow.CrossDevice(err) {
		return k.across(w, file, st)
	}
	if err == nil && w.purge {
		w.warnUnlessPurged(st, w.bin.destroy(st))
	}
	return err
}

// across serves a trash on another file system: copy, sync, verify, remove.
func (trashKind) across(w *sweeping, file reached, st *step) error {
	giveUp := func(err error) error {
		_ = w.bin.destroy(st) // the original is in place; undo also knows a copy that stays
		return err
	}
	if !w.purge {
		if err := w.bin.keepCopy(file.parent, file.name, st); err != nil {
			return giveUp(err)
		}
		if err := unchanged(file.parent, file.name, file.stamp); err != nil {
			return giveUp(err)
		}
	}
	// One rename takes it from its path, so that a kill never leaves half a folder there.
	temp := w.bin.tempName(st)
	err := file.parent.Rename(file.name, file.parent, temp)
	if nofollow.CrossDevice(err) {
		// An overlay file system, as in a container, cannot rename a folder of its
		// image at all. After a failure here the copy is the only whole one, and stays.
		return removeTree(file.parent, file.name)
	}
	if err != nil {
		return giveUp(err)
	}
	if err := removeTree(file.parent, temp); err != nil {
		w.warn("%s was swept, but its remains are still there as %s: %v", st.Path, temp, err)
	}
	return nil
}

func (trashKind) traceless(s *Sweep) bool { return s.Purged }

func (trashKind) observe(s *Sweep, base *nofollow.Dir, st *step) Place {
	info, err := base.LstatPath(string(st.Path))
	if err == nil && st.describes(info) {
		return s.asBefore(st)
	}
	purgeWasCutOff := s.Purged && !s.journal.finished && s.placeOf(st) == Untouched
	switch {
	case !purgeWasCutOff || !nofollow.Missing(err):
		return ""
	case allHeld(st.Entries):
		return InHistory
	}
	return Destroyed
}

func (trashKind) undo(ctx context.Context, u *undoing, rec *record, st *step) error {
	damage := u.damage(ctx, rec, st)
	if err := u.putBack(st); err != nil {
		return err
	}
	return damage
}

func (k trashKind) copyOut(ctx context.Context, u *undoing, rec *record, st *step) error {
	return k.undo(ctx, u, rec, st) // putBack copies, when u does
}

// describes reports whether info has the mode and mtime that a trashed item had.
// Something that was made anew at its path has another mtime.
func (st *step) describes(info nofollow.Info) bool {
	return info.Mode == st.Mode && instantOf(info.ModTime) == st.ModTime
}

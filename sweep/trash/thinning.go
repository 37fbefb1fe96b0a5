package trash

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// thinning is a worktree in the trash, as emptying sees it.
type thinning struct {
	checkout
	findings
	writing sync.Mutex // its parts are destroyed side by side, and share one note
}

// findings is what one look at the worktree found.
type findings struct {
	top         string      // its folder in the trash
	all         disk.Tree   // the sizes of all that the trash has of it
	left        int64       // what stays once the approved parts are destroyed
	note        thinned     // as it is to be written
	held        []thinnable // first those that git may hold, and then those that it does
	rebuildable []thinnable // what tools wrote
	toolFolders []paths.Raw // the folders that have it
	commands    []string    // that make it again
	recorded    bool        // the note is on the disk
	unplugged   bool        // its folder went to a trash on another device, and is not there now
}

// thinnable is a file or folder that thinning may destroy, provided that it stays as it was seen.
type thinnable struct {
	entry
	tree disk.Tree
}

// look measures the worktree and, with divide, finds what thinning could take.
func (t *thinning) look(ctx context.Context, repo *gitops.Repo, divide bool) error {
	t.findings = findings{}
	p, err := t.progress()
	if errors.Is(err, errCopiedTrash) {
		return nil
	}
	if err != nil {
		return err
	}
	t.top = p.files
	_, emptied := t.sweep.journal.emptied[t.st.N]
	t.unplugged = p.lost && !emptied && filepath.Dir(p.files) != t.kept()
	above, err := disk.Open(filepath.Dir(p.files))
	if err == nil {
		defer above.Close()
		// These were approved before a kill or an interrupt.
		_ = removeTreeUntil(ctx, above, destroyingDir)
		_ = removeTreeUntil(ctx, above, destroyingFiles)
	}
	t.all = t.measureBesideFiles(ctx)
	// One whose removal or undo was cut off is left whole, for undo to deal with.
	removed := p.filesInTrash && (p.recordInTrash || t.st.Worktree.Record == "")
	divide = divide && removed
	if divide && err == nil {
		if err = t.divide(ctx, repo, above); err == nil {
			return nil
		}
		t.held = nil
	}
	t.all.Add(disk.MeasurePath(ctx, p.files))
	if divide {
		return err
	}
	return nil
}

// measureBesideFiles measures git's record, the pack and the notes.
func (t *thinning) measureBesideFiles(ctx context.Context) (sum disk.Tree) {
	names, _ := namesIn(t.sweep.items, t.st.name()) // what cannot be read counts for nothing
	for _, name := range names {
		if name != filesDir {
			sum.Add(disk.MeasurePath(ctx, filepath.Join(t.kept(), name)))
		}
	}
	return sum
}

// record writes the note, once, with the files of earlier thinnings and those that git holds now.
func (t *thinning) record() error {
	t.writing.Lock()
	defer t.writing.Unlock()
	if t.recorded {
		return nil
	}
	note := t.note
	note.Files = nil
	again := map[paths.Raw]bool{}
	for _, f := range t.held {
		note.Files = append(note.Files, f.entry)
		again[f.Path] = true
	}
	for _, e := range t.note.Files {
		if !again[e.Path] {
			note.Files = append(note.Files, e)
		}
	}
	encoded, err := json.Marshal(note)
	if err != nil {
		return err
	}
	if len(encoded) > write.MaxText {
		return skip("it has too many files to list, so it stays whole")
	}
	for _, dir := range t.noteFolders() {
		if err := write.Note(dir, thinnedNote, string(encoded)); err != nil {
			return err
		}
	}
	t.recorded = true
	return nil
}

const errChangedInTrash = skip("some of it changed in the trash after git was asked, and stays")

// eachUnchanged calls destroy for all the things in a folder. It goes on past those that have changed or
// cannot be removed, and then returns the trouble with one of them.
func eachUnchanged(folder string, list []thinnable, destroy func(parent *disk.Dir, name string, was disk.Stamp) error) error {
	top, err := disk.Open(folder)
	if err != nil {
		return err
	}
	defer top.Close()
	var changed, refused error
	for len(list) > 0 {
		dir := path.Dir(string(list[0].Path))
		parent, err := top.Descend(dir)
		if err != nil {
			return err
		}
		var rel string
		for ; err == nil && len(list) > 0 && path.Dir(string(list[0].Path)) == dir; list = list[1:] {
			rel = string(list[0].Path)
			err = destroy(parent, path.Base(rel), list[0].tree.Stamp)
		}
		parent.Close()
		switch _, isRefusal := errors.AsType[unremovable](err); {
		case errors.Is(err, ErrChanged):
			changed = errChangedInTrash
		case isRefusal:
			refused = fmt.Errorf("%s: %w", rel, adviseSudo(err, filepath.Join(folder, rel)))
		case err != nil:
			return err
		}
	}
	return cmp.Or(refused, changed)
}

func (t *thinning) destroyHeld(ctx context.Context) error {
	if err := t.record(); err != nil {
		return err
	}
	return eachUnchanged(t.top, t.held, func(parent *disk.Dir, name string, was disk.Stamp) error {
		if ctx.Err() != nil {
			return errInterrupted
		}
		// A program that had it open when it was swept may still be writing to it.
		return Destroy(parent, name, was)
	})
}

func (t *thinning) destroyRebuildable(ctx context.Context) error {
	// Of a folder that goes whole the note has only the name, so a full disk does not stop it from making room.
	if err := t.record(); err != nil && len(t.note.Own) > 0 {
		return err
	}
	above, err := disk.Open(filepath.Dir(t.top))
	if err != nil {
		return err
	}
	defer above.Close()
	err = eachUnchanged(t.top, t.rebuildable, func(parent *disk.Dir, name string, was disk.Stamp) error {
		if err := checkDestroyable(ctx.Done(), parent, name, was); err != nil {
			return err
		}
		// One rename first, so that undo never brings back half a folder.
		if err := parent.Rename(name, above, destroyingDir); err != nil {
			return err
		}
		return removeTreeUntil(ctx, above, destroyingDir)
	})
	if err != nil {
		return err
	}
	return t.record()
}

// destroyAll also frees a record that a removal which was cut off has left locked.
func (t *thinning) destroyAll(ctx context.Context) error {
	inTrash, err := write.HasRecord(t.kept())
	if err == nil && !inTrash && t.git != nil {
		err = t.unlock()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return t.destroy(ctx)
}

// outOfReach is the warning about a worktree whose files emptying cannot destroy, or "".
func (p *stored) outOfReach() string {
	if p.thinning == nil || !p.thinning.unplugged {
		return ""
	}
	return fmt.Sprintf("the files of %s are not at %s; if that is on a disk that is unplugged, emptying the trash leaves them there",
		p.step.Path, p.thinning.top)
}

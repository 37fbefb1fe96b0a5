package apply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/gitwrite"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/rebuildable"
	"github.com/git-sweep/git-sweep/internal/walk"
)

// thinning is a worktree in the trash, as emptying sees it.
type thinning struct {
	checkout
	findings
	writing sync.Mutex // its parts are destroyed side by side, and share one note
}

// findings is what one look at the worktree found.
type findings struct {
	top       string // its folder in the trash
	bytes     int64  // of all that the trash has of it
	count     int
	left      int64       // what stays once the approved parts are destroyed
	note      thinned     // as it is to be written
	held      []thinnable // first those that git may hold, and then those that it does
	unbuilt   []thinnable // the rebuildable folders
	recorded  bool        // the note is on the disk
	unplugged bool        // its folder went to a trash on another device, and is not there now
}

// thinnable is a file or folder that thinning may destroy, provided that it stays as it was seen.
type thinnable struct {
	entry
	tree walk.Tree
}

// look measures the worktree and, with divide, finds what thinning could take.
func (t *thinning) look(ctx context.Context, repo *gitops.Repo, divide bool) error {
	t.findings = findings{}
	p, err := t.progress()
	if err != nil {
		return err
	}
	t.top = p.files
	_, emptied := t.bin.journal.emptied[t.st.N]
	t.unplugged = p.lost && !emptied && filepath.Dir(p.files) != t.kept()
	above, err := nofollow.Open(filepath.Dir(p.files))
	if err == nil {
		defer above.Close()
		// These were approved before a kill or an interrupt.
		_ = removeTreeUntil(ctx, above, doomedDir)
		_ = removeTreeUntil(ctx, above, doomedFiles)
	}
	all := walk.Measure(t.bin.items, t.st.name(), walk.Options{Until: ctx.Done()})
	if p.filesInTrash && err == nil && filepath.Dir(p.files) != t.kept() {
		aside := walk.Measure(above, filesDir, walk.Options{Until: ctx.Done()})
		all.Bytes += aside.Bytes
		all.Files += aside.Files
	}
	t.bytes = all.Bytes
	t.count = all.Files
	// One whose removal or undo was cut off is left whole, for undo to deal with.
	removed := p.filesInTrash && (p.recordInTrash || t.st.Worktree.Record == "")
	if !divide || !removed {
		return nil
	}
	if err != nil {
		return err
	}
	if err := t.divide(ctx, repo, above); err != nil {
		t.held = nil
		t.unbuilt = nil
		return err
	}
	return nil
}

func (t *thinning) divide(ctx context.Context, repo *gitops.Repo, above *nofollow.Dir) error {
	var known bool
	var err error
	if t.note, known, err = t.readThinned(); err != nil {
		return err
	}
	mayRebuild := func(_ *nofollow.Dir, rel string) bool { return slices.Contains(t.note.Rebuildable, names.Raw(rel)) }
	if !known {
		if mayRebuild, err = t.ignoredAndMarked(ctx); err != nil {
			return err
		}
	}
	d := divider{thinning: t, repo: repo, mayRebuild: mayRebuild, first: !known}
	return d.folder(ctx, above, filesDir, "", 0)
}

// ignoredAndMarked returns the test for a folder that is of a rebuildable kind, and holds
// nothing that git tracks or would add.
func (t *thinning) ignoredAndMarked(ctx context.Context) (func(*nofollow.Dir, string) bool, error) {
	paths, err := t.git.Unignored(ctx, t.top, t.kept())
	unignored := map[string]bool{}
	for _, rel := range paths {
		for ; rel != "." && !unignored[rel]; rel = path.Dir(rel) {
			unignored[rel] = true
		}
	}
	return func(parent *nofollow.Dir, rel string) bool {
		return !unignored[rel] && rebuildable.Marked(parent, path.Base(rel))
	}, err
}

// divider is one walk that sorts a worktree's files.
type divider struct {
	*thinning
	repo       *gitops.Repo
	mayRebuild func(parent *nofollow.Dir, rel string) bool
	first      bool // no emptying has written a note yet
}

// folder leaves alone what it cannot read, what it could not write again, and whatever is another repository's.
func (d divider) folder(ctx context.Context, parent *nofollow.Dir, name, rel string, depth int) error {
	dir, err := parent.Sub(name)
	if err != nil {
		return ctx.Err()
	}
	defer dir.Close()
	self, selfErr := dir.Lstat(".")
	children, listErr := dir.Entries()
	hasDotGit := slices.ContainsFunc(children, func(e nofollow.Entry) bool { return names.IsGit(e.Name) })
	foreign := rel != "" && (hasDotGit || walk.SealedListing(name, children) != "" || self.Mounted)
	if selfErr != nil || listErr != nil || foreign || self.Mode&0o200 == 0 || depth > walk.MaxDepth {
		return ctx.Err()
	}
	if d.first {
		d.note.Folders = append(d.note.Folders, entry{Path: names.Raw(rel), Mode: self.Mode, ModTime: instantOf(self.ModTime)})
	}
	for _, child := range children {
		childRel := names.Join(rel, child.Name)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case names.CheckInside(childRel) != nil:
		case child.Type.IsRegular():
			d.file(ctx, dir, childRel)
		case !child.Type.IsDir():
		case d.mayRebuild(dir, childRel) && !rebuildable.MayHoldRepository(ctx, dir, child.Name):
			tree := walk.Measure(dir, child.Name, walk.Options{Until: ctx.Done()})
			d.unbuilt = append(d.unbuilt, thinnable{entry: entry{Path: names.Raw(childRel)}, tree: tree})
			if d.first {
				d.note.Rebuildable = append(d.note.Rebuildable, names.Raw(childRel))
			}
		default:
			if err := d.folder(ctx, dir, child.Name, childRel, depth+1); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// file passes over one that is empty or has another name too, since destroying it frees nothing.
func (d divider) file(ctx context.Context, dir *nofollow.Dir, rel string) {
	f, err := dir.OpenFile(path.Base(rel))
	if err != nil {
		return
	}
	defer f.Close()
	if f.Info.Size == 0 || f.Info.Links > 1 {
		return
	}
	if content, err := d.repo.Hash(f.ReaderUntil(ctx)); err == nil {
		e := entry{Path: names.Raw(rel), Mode: f.Info.Mode, ModTime: instantOf(f.Info.ModTime), Blob: content.Raw}
		d.held = append(d.held, thinnable{entry: e, tree: walk.Single(f.Info)})
	}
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
	again := map[names.Raw]bool{}
	for _, f := range t.held {
		note.Files = append(note.Files, f.entry)
		again[f.Path] = true
	}
	for _, e := range t.note.Files {
		if !again[e.Path] {
			note.Files = append(note.Files, e)
		}
	}
	text, err := json.Marshal(note)
	if err != nil {
		return err
	}
	if len(text) > gitwrite.MaxText {
		return skip("it has too many files to list, so it stays whole")
	}
	err = gitwrite.Note(t.kept(), thinnedNote, string(text))
	t.recorded = err == nil
	return err
}

const errChangedInTrash = skip("some of it changed in the trash after git was asked, and stays")

// each calls destroy for all the things, and goes on past those that have changed.
func (t *thinning) each(things []thinnable, destroy func(parent *nofollow.Dir, name string, was walk.Stamp) error) error {
	top, err := nofollow.Open(t.top)
	if err != nil {
		return err
	}
	defer top.Close()
	var changed error
	for _, thing := range things {
		parent, name, err := top.Parent(string(thing.Path))
		if err != nil {
			return err
		}
		err = destroy(parent, name, thing.tree.Stamp)
		parent.Close()
		if errors.Is(err, ErrChanged) {
			changed = errChangedInTrash
		} else if err != nil {
			return err
		}
	}
	return changed
}

func (t *thinning) destroyHeld(ctx context.Context) error {
	if err := t.record(); err != nil {
		return err
	}
	return t.each(t.held, func(parent *nofollow.Dir, name string, was walk.Stamp) error {
		if ctx.Err() != nil {
			return errInterrupted
		}
		// A program that had it open when it was swept may still be writing to it.
		return Destroy(parent, name, was)
	})
}

func (t *thinning) destroyRebuildable(ctx context.Context) error {
	// The note only names these, so a full disk does not stop them from making room for it.
	_ = t.record()
	above, err := nofollow.Open(filepath.Dir(t.top))
	if err != nil {
		return err
	}
	defer above.Close()
	err = t.each(t.unbuilt, func(parent *nofollow.Dir, name string, _ walk.Stamp) error {
		holdsRepository := rebuildable.MayHoldRepository(ctx, parent, name)
		if ctx.Err() != nil {
			return errInterrupted
		}
		if holdsRepository {
			return ErrChanged
		}
		if err := checkRemovable(ctx, parent, name); err != nil {
			return fmt.Errorf("%s stays whole: %w", name, err)
		}
		// One rename first, so that undo never brings back half a folder.
		if err := parent.Rename(name, above, doomedDir); err != nil {
			return err
		}
		return removeTreeUntil(ctx, above, doomedDir)
	})
	if err != nil {
		return err
	}
	return t.record()
}

// destroyAll also frees a record that a removal which was cut off has left locked.
func (t *thinning) destroyAll(ctx context.Context) error {
	inTrash, err := gitwrite.HasRecord(t.kept())
	if err == nil && !inTrash && t.git != nil {
		err = t.unlock()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return t.destroy(ctx)
}

// outOfReach is the warning about a worktree whose files emptying cannot destroy, or "".
func (p *payload) outOfReach() string {
	if p.thinning == nil || !p.thinning.unplugged {
		return ""
	}
	return fmt.Sprintf("the files of %s are not at %s; if that is on a disk that is unplugged, emptying the trash leaves them there",
		p.step.Path, p.thinning.top)
}

package trash

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
)

// openSweep is a sweep that is open for change, under the writer's lock.
type openSweep struct {
	*Sweep
	dir, items, scratch *disk.Dir
}

// open prepares the sweep's folders, and clears away what a kill left half done.
func (s *Sweep) open(ctx context.Context) (*openSweep, error) {
	b := &openSweep{Sweep: s}
	if err := b.attach(); err != nil {
		return nil, err
	}
	// The folder itself stays: on a full disk it might not be made again.
	remains, _ := b.scratch.Names()
	for _, name := range remains {
		_ = removeTreeUntil(ctx, b.scratch, name) // whatever stays is reported as stranded
	}
	return b, nil
}

// attach opens the sweep's folders, for the first time or after close.
func (b *openSweep) attach() (err error) {
	if b.dir, err = disk.Open(b.path); err == nil {
		b.items, err = b.dir.MakeAll(itemsDir, 0o700)
	}
	if err == nil {
		b.scratch, err = b.dir.MakeAll(scratchDir, 0o700)
	}
	if err != nil {
		b.close()
		return fault.New(fault.TrashError, "cannot open the trash: %w%s", err, adviceOn(err, filepath.Dir(b.path)))
	}
	return nil
}

func (b *openSweep) close() {
	if b.logged && b.dir != nil {
		b.saveSummary()
		b.logged = false
	}
	for _, d := range []*disk.Dir{b.scratch, b.items, b.dir} {
		if d != nil {
			d.Close()
		}
	}
	*b = openSweep{Sweep: b.Sweep}
}

// tempName is what a step calls a file that it needs beside the user's own, where
// a rename is atomic. Undo removes one that a kill left.
func (b *openSweep) tempName(st *step) string { return fmt.Sprintf(".git-sweep-%s-%d.tmp", b.ID, st.N) }

// spareTempName stands in for tempName while that is taken by remains that cannot be removed.
func (b *openSweep) spareTempName(st *step) string {
	return fmt.Sprintf(".git-sweep-%s-back-%d.tmp", b.ID, st.N)
}

// removeTemp removes what a step left under its temporary names, which is never the only copy.
func (u *undoing) removeTemp(st *step) {
	dir := path.Dir(string(st.Path))
	parent, err := st.openFolder(u.base)
	if err != nil {
		return
	}
	defer parent.Close()
	temp := u.sweep.tempName(st)
	err = removeTree(parent, temp)
	if err == nil {
		return
	}
	_ = removeTree(parent, u.sweep.spareTempName(st))
	if _, statErr := parent.Lstat(temp); statErr == nil {
		u.warn("a spare part of %s is still there as %s (%v); remove it, perhaps with sudo", st.Path, path.Join(dir, temp), disk.Cause(err))
	}
}

// destroy removes a step's copy from the trash. A folder leaves by one rename
// first, so that what is in the items folder is always whole.
func (b *openSweep) destroy(st *step) error { return b.destroyUntil(context.Background(), st) }

// destroyUntil is destroy for a copy of any size: it stops once ctx is done.
func (b *openSweep) destroyUntil(ctx context.Context, st *step) error {
	if b.Version >= compressedFormat {
		if err := b.items.Remove(st.name() + archiveSuffix); err != nil && !disk.Missing(err) {
			return err
		}
	}
	if err := b.items.Remove(st.name()); err == nil || disk.Missing(err) {
		return nil
	}
	if err := checkRemovable(ctx, b.items, st.name()); err != nil {
		return adviseSudo(err, b.keptPath(st))
	}
	if err := b.items.Rename(st.name(), b.scratch, st.name()); err != nil {
		return err
	}
	return removeTreeUntil(ctx, b.scratch, st.name())
}

// keepCopy puts a verified copy of name in the trash.
func (b *openSweep) keepCopy(ctx context.Context, parent *disk.Dir, name string, st *step) error {
	err := copyTree(ctx, parent, name, b.scratch, st.name())
	if err == nil {
		err = b.scratch.Rename(st.name(), b.items, st.name())
	}
	if err != nil {
		return errors.Join(err, removeTree(b.scratch, st.name()))
	}
	return b.items.Sync()
}

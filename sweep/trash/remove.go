package trash

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

var errMountPoint = errors.New("it is a mount point")

// unremovable is a part of a tree that the user may not remove.
type unremovable struct {
	at    string // below the top
	cause error
}

func (e unremovable) Error() string {
	return fmt.Sprintf("%s in it cannot be removed (%v)", e.at, e.cause)
}

func (e unremovable) Unwrap() error { return e.cause }

// adviseSudo adds how to destroy the tree at path, if only a permission is in the way. Past a mount
// point, that command would destroy another disk's files.
func adviseSudo(err error, path string) error {
	if !errors.Is(err, fs.ErrPermission) {
		return err
	}
	return fmt.Errorf("%w, so it stays whole; to destroy it: sudo rm -rf %s", err, text.ShellQuote(path))
}

// checkRemovable fails if removeTree would stop halfway through name. A file needs no
// check, since it goes in one step or not at all.
func checkRemovable(ctx context.Context, parent *disk.Dir, name string) error {
	info, err := parent.Lstat(name)
	if err != nil || !info.Mode.IsDir() {
		return err
	}
	return checkFolder(ctx, parent, name, info, "")
}

func checkFolder(ctx context.Context, parent *disk.Dir, name string, self disk.Info, rel string) error {
	refuse := func(at string, err error) error {
		return unremovable{at: paths.Join(rel, at), cause: disk.Cause(err)}
	}
	dir, err := parent.Sub(name)
	if err != nil {
		return refuse("", err)
	}
	defer dir.Close()
	children, err := dir.Names()
	if err != nil {
		return refuse("", err)
	}
	for _, child := range children {
		if ctx.Err() != nil {
			return errInterrupted
		}
		info, err := dir.Lstat(child)
		if err != nil {
			return refuse(child, err)
		}
		if err := checkEntry(dir, self, info); err != nil {
			return refuse(child, err)
		}
		if !info.Mode.IsDir() {
			continue
		}
		if err := checkFolder(ctx, dir, child, info, paths.Join(rel, child)); err != nil {
			return err
		}
	}
	return nil
}

// checkEntry fails unless one entry can be taken out of dir, which self describes.
func checkEntry(dir *disk.Dir, self, entry disk.Info) error {
	if entry.Mounted || (entry.Mode.IsDir() && entry.Device != self.Device) {
		return errMountPoint
	}
	return dir.CheckUnlink(self, entry)
}

// removalCheck is checkRemovable as a part of another walk.
type removalCheck struct {
	dir     *disk.Dir // of the last entry
	self    disk.Info
	refusal error
}

func (c *removalCheck) visit(dir *disk.Dir, rel string, entry disk.Info) {
	var err error
	if dir != c.dir {
		c.dir = dir
		c.self, err = dir.Lstat(".")
	}
	if err == nil {
		err = checkEntry(dir, c.self, entry)
	}
	if err != nil && c.refusal == nil {
		c.refusal = unremovable{at: rel, cause: disk.Cause(err)}
	}
}

// removeTree removes name and everything in it. That it is not there is no error.
func removeTree(parent *disk.Dir, name string) error {
	return removeTreeUntil(context.Background(), parent, name)
}

// removeTreeUntil is removeTree for a tree of any size: it stops once ctx is done.
func removeTreeUntil(ctx context.Context, parent *disk.Dir, name string) error {
	err := parent.Remove(name)
	if err == nil || disk.Missing(err) {
		return nil
	}
	info, statErr := parent.Lstat(name)
	if statErr != nil || !info.Mode.IsDir() {
		return err
	}
	dir, err := parent.Sub(name)
	if err != nil {
		return err
	}
	defer dir.Close()
	above, err := parent.Lstat(".")
	sameMount := err == nil && above.Device == info.Device && !dir.BindMounted()
	if !sameMount {
		return fmt.Errorf("%s is a mount point", name)
	}
	if info.Mode&0o700 != 0o700 {
		_ = dir.Chmod(0o700) // if that is refused, so is what follows
	}
	children, err := dir.Names()
	for i := 0; i < len(children) && err == nil; i++ {
		if ctx.Err() != nil {
			return errInterrupted
		}
		err = removeTreeUntil(ctx, dir, children[i])
	}
	if err != nil {
		return err
	}
	return parent.RemoveDir(name)
}

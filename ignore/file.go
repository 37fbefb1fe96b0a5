package ignore

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
)

// file is one state of the ignore file.
type file struct {
	exists bool
	bytes  []byte
	nofollow.Attributes
}

// read returns the ignore file below root, or why it must be left alone.
func read(root *nofollow.Dir) (file, error) {
	absent := file{Attributes: nofollow.Attributes{Mode: 0o644}}
	switch info, err := root.Lstat(contextDir); {
	case errors.Is(err, fs.ErrNotExist):
		return absent, nil
	case err != nil:
		return file{}, refusal(contextDir, err)
	case info.Mode&fs.ModeSymlink != 0:
		return file{}, refusal(contextDir, nofollow.ErrSymlink)
	case !info.Mode.IsDir():
		return file{}, fault.New(symlinkRejected, "%s is not a folder; move it away", contextDir)
	}
	// A socket cannot be opened, and a device should not be.
	if info, err := root.LstatPath(File); err == nil && info.Mode&fs.ModeIrregular != 0 {
		return file{}, refusal(File, nofollow.ErrNotRegular)
	}
	content, info, err := root.ReadFile(File, maxSize)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return absent, nil
	case err != nil:
		return file{}, refusal(File, err)
	case wide(content):
		return file{}, fault.New(unsupportedEncoding, "%s is UTF-16 or binary, which git cannot read; save it as UTF-8", File)
	}
	return file{exists: true, bytes: content, Attributes: nofollow.Attributes{Mode: info.Mode, ModTime: info.ModTime}}, nil
}

// replace atomically turns the ignore file in dir from one state into another,
// unless someone else has changed it.
func replace(root, dir *nofollow.Dir, from, to file) error {
	temporary := fileName + "." + rand.Text() + ".tmp"
	if to.exists {
		if err := dir.WriteFile(temporary, to.Attributes, nofollow.Bytes(to.bytes)); err != nil {
			return refusal(File, err)
		}
		defer func() { _ = dir.Remove(temporary) }() // it is gone already, unless a step below failed
	}
	now, err := read(root)
	switch {
	case err != nil:
		return err
	case now.exists == to.exists && bytes.Equal(now.bytes, to.bytes):
		return nil // where there is no lock, a second run may have done the same
	case now.exists != from.exists || now.Mode != from.Mode || !bytes.Equal(now.bytes, from.bytes):
		err = fs.ErrExist
	case !to.exists:
		err = dir.Remove(fileName)
	default:
		err = dir.Replace(temporary, fileName)
	}
	if err != nil {
		return refusal(File, err)
	}
	_ = dir.Sync() // the change is made; after a crash the next run makes it again
	return nil
}

// lock keeps other runs from relying on an entry that may yet be taken back. It
// locks the folder itself, so it leaves no file behind. Where a folder cannot be
// locked the run goes on: runs that race write the same bytes. unlock may be called twice.
func lock(ctx context.Context, folder string) (unlock func(), err error) {
	patience, cancel := context.WithTimeout(ctx, 2*gitPatience)
	defer cancel()
	l := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	if _, err := l.TryLockContext(patience, 2*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, fault.New(writeConflict, "another program holds a lock on %s; try again when it has finished", contextDir)
	}
	return func() { _ = l.Unlock() }, nil // exiting releases it too
}

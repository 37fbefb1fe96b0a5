package apply

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/walk"
)

// Destroy removes the file or folder called name for good, provided that it still
// has the stamp. It follows no symlink. A changed one is left, with ErrChanged.
func Destroy(parent *nofollow.Dir, name string, was walk.Stamp) error {
	if err := unchanged(parent, name, was); err != nil {
		return err
	}
	return removeTree(parent, name)
}

// ErrChanged is in the chain of an error about a file that is not as the plan saw it.
var ErrChanged = errors.New("it changed since the plan was made")

func unchanged(parent *nofollow.Dir, name string, was walk.Stamp) error {
	if now := walk.Measure(parent, name, walk.Options{}); now.Hazard != nil || now.Stamp != was {
		return ErrChanged
	}
	return nil
}

// removeTree removes name and everything in it. That it is not there is no error.
func removeTree(parent *nofollow.Dir, name string) error {
	err := parent.Remove(name)
	if err == nil || nofollow.Missing(err) {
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
		err = removeTree(dir, children[i])
	}
	if err != nil {
		return err
	}
	return parent.RemoveDir(name)
}

// copyTree copies a file or folder with its modes and times, syncs the copy, and
// reads it back. The caller removes what a failure leaves.
func copyTree(from *nofollow.Dir, name string, to *nofollow.Dir, toName string) error {
	if err := copyEntry(from, name, to, toName); err != nil {
		return err
	}
	if !sameTree(from, name, to, toName) {
		return errors.New("the copy differs from the original")
	}
	return nil
}

func copyEntry(from *nofollow.Dir, name string, to *nofollow.Dir, toName string) error {
	info, err := from.Lstat(name)
	if err != nil {
		return err
	}
	attributes := nofollow.Attributes{Mode: info.Mode, ModTime: info.ModTime}
	if !info.Mode.IsDir() {
		f, err := from.OpenFile(name)
		if err != nil {
			return err
		}
		defer f.Close()
		return to.WriteFile(toName, attributes, func(w io.Writer) error {
			_, err := io.Copy(w, f.Reader())
			return err
		})
	}
	source, err := from.Sub(name)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := to.Mkdir(toName, 0o700); err != nil {
		return err
	}
	copied, err := to.Sub(toName)
	if err != nil {
		return err
	}
	defer copied.Close()
	children, err := source.Names()
	for i := 0; i < len(children) && err == nil; i++ {
		err = copyEntry(source, children[i], copied, children[i])
	}
	if err != nil {
		return err
	}
	return finishFolder(to, toName, attributes)
}

// finishFolder gives a folder its mode and time, once everything is in it.
func finishFolder(parent *nofollow.Dir, name string, a nofollow.Attributes) error {
	dir, err := parent.Sub(name)
	if err != nil {
		return err
	}
	defer dir.Close()
	timeErr := parent.SetModTime(name, a.ModTime)
	modeErr := dir.Chmod(a.Mode)
	return errors.Join(timeErr, modeErr, dir.Sync())
}

// sameTree reports whether two files or folders have the same names and bytes.
func sameTree(a *nofollow.Dir, aName string, b *nofollow.Dir, bName string) bool {
	first := contentDigest(a, aName)
	second := contentDigest(b, bName)
	return first != nil && bytes.Equal(first, second)
}

// contentDigest digests the names and bytes of a tree. It is nil if any cannot be read.
func contentDigest(parent *nofollow.Dir, name string) []byte {
	h := sha256.New()
	readable := true
	add := func(dir *nofollow.Dir, name, rel string, mode fs.FileMode) {
		sum := "folder"
		if !mode.IsDir() {
			var err error
			sum, err = fileDigest(dir, name)
			readable = readable && err == nil
		}
		h.Write([]byte(rel + "\x00" + sum + "\x00"))
	}
	tree := walk.Measure(parent, name, walk.Options{Visit: func(dir *nofollow.Dir, rel string, info nofollow.Info) {
		add(dir, path.Base(rel), rel, info.Mode)
	}})
	add(parent, name, "", tree.Mode)
	if tree.Hazard != nil || !readable {
		return nil
	}
	return h.Sum(nil)
}

// fileDigest returns the SHA-256 of a regular file, in hexadecimal.
func fileDigest(dir *nofollow.Dir, name string) (string, error) {
	f, err := dir.OpenFile(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	h := sha256.New()
	_, err = io.Copy(h, f.Reader())
	return hex.EncodeToString(h.Sum(nil)), err
}

func digestOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

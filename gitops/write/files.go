package write

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/disk"
)

// MaxText is the largest reflog, or other text file of git's, that is read. A worktree
// or branch with a larger one is not removed.
const MaxText = 64 << 20

// readOptional returns the text of a file, or "" if there is none.
func readOptional(path string) (string, error) {
	text, err := disk.ReadSmall(path, MaxText)
	switch {
	case disk.Missing(err), errors.Is(err, disk.ErrNotRegular):
		return "", nil
	case disk.TooLarge(err):
		return "", &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return string(text), err
}

// Exists reports whether anything is at path. Not knowing is an error.
func Exists(path string) (bool, error) {
	_, err := os.Lstat(path)
	if disk.Missing(err) {
		return false, nil
	}
	return err == nil, err
}

// writeNew makes a file and syncs it, in place of what an earlier try left.
func writeNew(path string, a disk.Attributes, write func(io.Writer) error) error {
	dir, err := disk.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	err = dir.WriteFile(filepath.Base(path), a, write)
	if errors.Is(err, fs.ErrExist) && dir.Remove(filepath.Base(path)) == nil {
		return dir.WriteFile(filepath.Base(path), a, write)
	}
	return err
}

// replaceFile gives path its whole text or leaves it as it is. scratch is a folder on the
// same device, where a kill may leave a file.
func replaceFile(path, text string, a disk.Attributes, scratch string) error {
	temp := filepath.Join(scratch, "replacement")
	if err := writeNew(temp, a, disk.Bytes([]byte(text))); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// Note writes a small file of the caller's, whole or not at all, and makes it last.
func Note(dir, name, text string) error {
	if err := replaceFile(filepath.Join(dir, name), text, disk.Attributes{Mode: 0o600}, dir); err != nil {
		return err
	}
	return syncFolder(dir)
}

// ReadNote returns what Note wrote, or "".
func ReadNote(dir, name string) (string, error) { return readOptional(filepath.Join(dir, name)) }

// makeFolder makes a folder and those above it, where they are missing.
func makeFolder(path string) error {
	dir, err := disk.MakePath(path, 0o777)
	if err == nil {
		dir.Close()
	}
	return err
}

func syncFolder(path string) error {
	dir, err := disk.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

// link gives the file from a second name, or copies it where there can be no link. The
// files are named by their content, so one that is there already will do.
func link(from, to string) error {
	if err := makeFolder(filepath.Dir(to)); err != nil {
		return err
	}
	err := os.Link(from, to)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	temp := filepath.Join(filepath.Dir(to), "tmp_"+filepath.Base(to)) // git collects what a kill leaves under this name
	err = writeNew(temp, disk.Attributes{Mode: 0o444}, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
	if err != nil {
		return err
	}
	return os.Rename(temp, to)
}

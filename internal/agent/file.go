package agent

import (
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/textfile"
)

// maxFile is the largest file of a host's that is read.
const maxFile = 1 << 20

// file is one of a host's files, as it was read.
type file struct {
	place
	text   string
	exists bool
	info   nofollow.Info
}

func (p place) invalid(why string) error {
	return fault.New(badSettings, "%s was left alone, because %s; correct it and try again", p, why)
}

func (p place) read() (file, error) {
	f := file{place: p}
	base, err := p.open()
	if err == nil {
		defer base.Close()
		var raw []byte
		raw, f.info, err = base.ReadFile(p.rel, maxFile)
		f.text = string(raw)
	}
	switch {
	case errors.Is(err, nofollow.ErrSymlink):
		return f, p.invalid("it is reached through a symlink, and may be shared")
	case nofollow.Missing(err):
		return file{place: p}, nil
	case nofollow.TooLarge(err), errors.Is(err, nofollow.ErrNotRegular):
		return f, p.invalid("it " + nofollow.Cause(err).Error())
	case err != nil:
		return f, p.invalid(fmt.Sprintf("it cannot be read (%v)", nofollow.Cause(err)))
	}
	f.exists = true
	return f, nil
}

// change is what a file is to become. Every change is worked out before the first is made,
// so that one bad file stops them all.
type change struct {
	old  file
	text string // "" with remove
	// remove takes the file away, with each folder above it that is then empty.
	remove bool
}

func (f file) unchanged() change          { return change{old: f, text: f.text, remove: !f.exists} }
func (f file) becomes(text string) change { return change{old: f, text: text} }
func (f file) removed() change            { return change{old: f, remove: true} }

func (c change) needed() bool { return c != c.old.unchanged() }

// check refuses a file that has a second name, which would keep the old text.
func (c change) check() error {
	if c.needed() && !c.remove && c.old.info.Links > 1 {
		return c.old.invalid("it has another hard link, and may be shared")
	}
	return nil
}

func (c change) make() error {
	if !c.needed() {
		return nil
	}
	if err := c.write(); err != nil {
		return fault.New(hookError, "cannot write %s: %w", c.old.place, nofollow.Cause(err))
	}
	return nil
}

func (c change) write() error {
	if c.old.root == nil {
		if err := os.MkdirAll(c.old.base, 0o777); err != nil {
			return err
		}
	}
	base, err := c.old.open()
	if err != nil {
		return err
	}
	defer base.Close()
	folder := path.Dir(c.old.rel)
	name := path.Base(c.old.rel)
	dir, err := base.MakeAll(folder, 0o777)
	if err != nil {
		return err
	}
	if !c.remove {
		defer dir.Close()
		return textfile.Replace(dir, name, []byte(c.text), c.old.info.Mode)
	}
	err = dir.Remove(name)
	dir.Close()
	removeIfEmpty(base, folder)
	return err
}

// removeIfEmpty removes the folder and those above it, until one has something in it.
func removeIfEmpty(base *nofollow.Dir, folder string) {
	for ; folder != "."; folder = path.Dir(folder) {
		parent, name, err := base.Parent(folder)
		if err != nil {
			return
		}
		err = parent.RemoveDir(name)
		parent.Close()
		if err != nil {
			return
		}
	}
}

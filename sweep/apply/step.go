package apply

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math"
	"path"

	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// step checks an operation's file once more, and changes it.
func (r *run) step(ctx context.Context, op sweep.Op, st *step) error {
	rel, was := r.expected(op)
	if create, ok := op.(sweep.Create); ok {
		return r.create(create, st)
	}
	parent, name, err := r.base.Parent(rel)
	if nofollow.Missing(err) || errors.Is(err, nofollow.ErrSymlink) {
		return ErrChanged
	}
	if err != nil {
		return err
	}
	defer parent.Close()
	if err := unchanged(parent, name, was); err != nil {
		return err
	}
	switch op := op.(type) {
	case sweep.Trash:
		return r.trash(parent, name, was, st)
	case sweep.Move:
		if err = moveTo(parent, name, r.base, op.To); err == nil {
			r.left[op.To] = walk.At(r.base, op.To, walk.Options{}).Stamp
		}
		return err
	case sweep.Rewrite:
		if err = r.rewrite(parent, name, was, op, st); err != nil {
			return err
		}
	case sweep.Run:
		if err = r.bin.log(event{Kind: wroteEvent, Step: st.N}); err == nil {
			err = op.Do(ctx)
		}
	}
	r.left[rel] = walk.Measure(parent, name, walk.Options{}).Stamp
	return err
}

func (r *run) trash(parent *nofollow.Dir, name string, was walk.Stamp, st *step) error {
	err := parent.Rename(name, r.bin.items, st.name())
	switch {
	case nofollow.CrossDevice(err):
		return r.trashAcross(parent, name, was, st)
	case err == nil && r.purge:
		r.purged(st, r.bin.destroy(st))
	}
	return err
}

// trashAcross serves a trash on another file system: copy, sync, verify, remove.
func (r *run) trashAcross(parent *nofollow.Dir, name string, was walk.Stamp, st *step) error {
	var err error
	if !r.purge {
		err = cmp.Or(r.bin.keepCopy(parent, name, st), unchanged(parent, name, was))
	}
	if err == nil {
		// One rename takes it from its place, so that a kill never leaves half a folder there.
		err = parent.Rename(name, parent, r.bin.tempName(st))
		if nofollow.CrossDevice(err) {
			// An overlay file system, as in a container, cannot rename a folder of its
			// image at all. After a failure here the copy is the only whole one, and stays.
			return removeTree(parent, name)
		}
	}
	if err != nil {
		_ = r.bin.destroy(st) // the original is in place; undo also knows a copy that stays
		return err
	}
	if err := removeTree(parent, r.bin.tempName(st)); err != nil {
		r.warn("%s was swept, but its remains are still there as %s: %v", st.Path, r.bin.tempName(st), err)
	}
	return nil
}

// moveTo renames name to the path rel below base, creating the folders on the way.
func moveTo(parent *nofollow.Dir, name string, base *nofollow.Dir, rel string) error {
	to, err := base.MakeAllSynced(path.Dir(rel), 0o777)
	if err != nil {
		return err
	}
	defer to.Close()
	return occupied(parent.Rename(name, to, path.Base(rel)), rel)
}

// occupied turns the error of a rename onto something that exists into a skip.
func occupied(err error, rel string) error {
	if errors.Is(err, fs.ErrExist) {
		return skip(rel + " exists, and is never overwritten")
	}
	return err
}

func (r *run) create(op sweep.Create, st *step) error {
	parent, err := r.base.MakeAllSynced(path.Dir(op.Path), 0o777)
	if err != nil {
		return err
	}
	defer parent.Close()
	name := path.Base(op.Path)
	temp := r.bin.tempName(st)
	if _, err := parent.Lstat(name); err == nil {
		return occupied(fs.ErrExist, op.Path)
	}
	if err := r.bin.log(event{Kind: wroteEvent, Step: st.N, After: digestOf(op.Content)}); err != nil {
		return err
	}
	attributes := nofollow.Attributes{Mode: cmp.Or(op.Mode, 0o644), ModTime: op.ModTime}
	if err := parent.WriteFile(temp, attributes, nofollow.Bytes(op.Content)); err != nil {
		return err
	}
	if err := parent.Rename(temp, parent, name); err != nil {
		_ = parent.Remove(temp) // undo removes it too
		return occupied(err, op.Path)
	}
	r.left[op.Path] = walk.Measure(parent, name, walk.Options{}).Stamp
	r.synced(parent, st)
	return nil
}

func (r *run) rewrite(parent *nofollow.Dir, name string, was walk.Stamp, op sweep.Rewrite, st *step) error {
	old, info, err := parent.ReadFile(name, math.MaxInt)
	if err != nil {
		return err
	}
	content, err := op.Edit(bytes.Clone(old), func(path string) bool { return r.done[path] })
	if err != nil {
		return err
	}
	temp := r.bin.tempName(st)
	err = r.bin.keepCopy(parent, name, st)
	if err == nil {
		err = r.bin.log(event{Kind: wroteEvent, Step: st.N, Before: digestOf(old), After: digestOf(content)})
	}
	if err == nil {
		err = parent.WriteFile(temp, nofollow.Attributes{Mode: info.Mode}, nofollow.Bytes(content))
	}
	if err == nil {
		err = unchanged(parent, name, was)
	}
	if err == nil {
		err = parent.Replace(temp, name)
	}
	if err != nil {
		// The original is in place. Undo clears away whichever of these stays.
		_, _ = parent.Remove(temp), r.bin.destroy(st)
		return err
	}
	r.synced(parent, st)
	return nil
}

// synced makes a new name last. The change is made by now, so a failure only warns.
func (r *run) synced(parent *nofollow.Dir, st *step) {
	if err := parent.Sync(); err != nil {
		r.warn("%s was written, but may not survive a power cut: %v", st.Path, err)
	}
}

package apply

import (
	"context"
	"fmt"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// damage compares a step's copy in the trash with the receipt, and says what it has
// lost, or is nil. A copy that has only grown gets a warning: a program that had the
// file open may have gone on writing.
func (u *undoing) damage(ctx context.Context, rec *record, st *step) error {
	tree := walk.Measure(u.bin.items, st.name(), walk.Options{})
	describesStep := st.Path == rec.Path && rec.Files > 0
	if !describesStep || tree.Hazard != nil {
		return nil
	}
	switch {
	case tree.Files < rec.Files:
		return fmt.Errorf("only %d of its %d files came back; something removed the rest from the trash", tree.Files, rec.Files)
	case tree.Bytes < rec.Bytes:
		return fmt.Errorf("only %d of its %d bytes came back; something changed it in the trash", tree.Bytes, rec.Bytes)
	case tree.Files > rec.Files || tree.Bytes > rec.Bytes:
		u.warn("%s grew while it was in the trash, from %s to %s", st.Path, sweep.Size(rec.Bytes), sweep.Size(tree.Bytes))
		return nil
	}
	if changed := u.changedFile(ctx, st); changed != "" {
		return fmt.Errorf("it came back, but something changed %s in the trash; git has the swept version in commit %s", changed, lastCommit(st.Entries).Short())
	}
	return nil
}

// changedFile returns a file of a step's copy that is not the blob which the receipt names, or "".
func (u *undoing) changedFile(ctx context.Context, st *step) string {
	repo := u.store.project.Repo
	for _, e := range st.Entries {
		if e.Blob == "" || repo == nil {
			continue
		}
		f, err := u.bin.items.OpenPath(names.Join(st.name(), string(e.Path)))
		if err != nil {
			continue // its number and size have been checked
		}
		content, err := repo.Hash(f.ReaderUntil(ctx))
		f.Close()
		if err == nil && !content.Is(e.Blob) {
			return names.Join(string(st.Path), string(e.Path))
		}
	}
	return ""
}

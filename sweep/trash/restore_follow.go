package trash

import (
	"bytes"
	"context"
	"math"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/sweep"
)

// follow lets the files that a sweep rewrote follow the records that a restore has brought back.
// It returns an item for each file that it changed, or could not. An undo changes no file that was
// edited since, and only says how to.
func (u *undoing) follow(ctx context.Context, restored []*record) []sweep.Item {
	if u.copying || u.store.Follow == nil || !u.sweep.anyStep(func(st *step) bool { return st.Kind == rewriteStep }) {
		return nil
	}
	u.note() // the journal says what is back
	c := sweep.Comeback{Base: u.basePath, Back: map[string]string{}, Earlier: map[string][]byte{}}
	for _, rec := range restored {
		if last := &rec.Steps[len(rec.Steps)-1]; u.sweep.journal.restored[last.N] {
			c.Back[string(rec.Path)] = string(last.To)
		}
	}
	rewritten := map[string]*record{}
	for i := range u.sweep.records {
		rec := &u.sweep.records[i]
		if st := &rec.Steps[0]; len(rec.Steps) == 1 && st.Kind == rewriteStep && u.due(st) {
			rewritten[string(rec.Path)] = rec
			c.Earlier[string(rec.Path)], _, _ = u.sweep.items.ReadFile(st.name(), math.MaxInt) // nil once it is destroyed
		}
	}
	if len(c.Back) == 0 || len(rewritten) == 0 {
		return nil
	}
	edits, err := u.store.Follow(ctx, restored[0].Target, c)
	if err != nil {
		u.warn("%v", err)
	}
	var items []sweep.Item
	for _, edit := range edits {
		if !u.byName {
			u.warn("%s lacks the entries or links of what came back; `git sweep restore PATH` adds those of one file", edit.Path)
			continue
		}
		it := rewritten[edit.Path].item()
		setOutcome(&it, u.amend(ctx, rewritten[edit.Path], edit, c.Earlier[edit.Path]))
		items = append(items, it)
	}
	return items
}

// amend takes back a part of a record's rewrite. Undo can still take back the rest, unless
// somebody has edited the file since the sweep.
func (u *undoing) amend(ctx context.Context, rec *record, edit sweep.Rewrite, earlier []byte) error {
	st := &rec.Steps[0]
	parent, name, err := u.base.Parent(edit.Path)
	if err != nil {
		return err
	}
	defer parent.Close()
	now, _, err := parent.ReadFile(name, math.MaxInt)
	if err != nil {
		return err
	}
	content, err := edit.Edit(now, nil)
	if err != nil {
		return err
	}
	wrote := u.sweep.journal.wrote[st.N]
	asWritten := digestOf(now) == wrote.After
	if asWritten && bytes.Equal(content, earlier) {
		return u.reverseItem(ctx, rec)
	}
	if err := replaceUnchanged(parent, name, u.sweep.tempName(st), edit.Was, content); err != nil {
		return err
	}
	if asWritten {
		wrote.After = digestOf(content)
		u.note(wrote)
	}
	return nil
}

// replaceUnchanged gives a file new content in one step, if it still has the stamp.
func replaceUnchanged(parent *disk.Dir, name, temp string, was disk.Stamp, content []byte) error {
	attributes, err := parent.AttributesOf(name)
	if err != nil {
		return err
	}
	attributes.ModTime = time.Time{}
	_ = parent.Remove(temp) // a kill may have left it
	if err := parent.WriteFile(temp, attributes, disk.Bytes(content)); err != nil {
		return err
	}
	if open, _ := parent.OpenForWriting(name); open {
		err = skip("another program has it open for writing")
	} else if err = unchanged(parent, name, was); err == nil {
		err = parent.Replace(temp, name)
	}
	if err != nil {
		_ = parent.Remove(temp) // undo removes it too
		return err
	}
	return parent.Sync()
}

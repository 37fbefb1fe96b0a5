package memory

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/locale"
	"github.com/git-sweep/git-sweep/internal/protection"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/sweep"
)

// Name implements sweep.Target.
func (*Table) Name() sweep.TargetName { return sweep.Memory }

// Scan implements sweep.Target. It reads the folder afresh, checks each row against
// it, and lists the index last, so that only the entries of notes that really went
// are dropped.
func (t *Table) Scan(ctx context.Context, _ *sweep.Project, o sweep.Options) (sweep.Findings, error) {
	found := sweep.Findings{Base: t.dir()}
	f, err := load(ctx, t.dir())
	if err != nil && fault.CategoryOf(err) != NoFolder {
		return found, err
	}
	if err != nil || f.path != t.dir() {
		return found, fault.New(fault.Stale, "%s is no longer the folder that was planned, so nothing was done; plan again", quote.Shell(t.dir()))
	}
	words := locale.English()
	changes := map[string]bool{}
	for _, r := range t.rows {
		if err := t.check(f, r, words); err != nil {
			return found, err
		}
		changes[r.file] = r.action != sweep.Keep
	}
	store := &archive{folder: f.path}
	going := map[*note]bool{}
	for _, r := range t.rows {
		n := f.byFile[r.file]
		it := n.item(r.verdict(n, words), r.replacement)
		it.SetAge(sweep.DatedAt(n.tree.ModTime, sweep.FromMtime, o.Now))
		switch pin, other := f.index.pin(n), r.restsOn(); {
		case leaves(r.action) && pin != nil:
			it.Hold(*pin)
		case changes[other]:
			it.Hold(sweep.Kept(sweep.Depends, "it rests on "+other+", which the table also changes"))
		case other != "":
			it.Needs = []sweep.Need{{Path: other, Was: f.byFile[other].tree.Stamp}}
		}
		if it.Action != r.action {
			found.Warnings = append(found.Warnings, fmt.Sprintf("%s stays: %s", n.file, it.Detail))
		}
		if err := operate(&it, n, store); err != nil {
			return found, err
		}
		going[n] = leaves(it.Action)
		found.Items = append(found.Items, it)
	}
	found.Warnings = append(found.Warnings, f.brokenLinks(going)...)
	if it := t.indexItem(f, going); it != nil {
		found.Items = append(found.Items, *it)
	}
	return found, nil
}

// restsOn returns the twin or successor behind a row that is as it was proposed.
func (r row) restsOn() string {
	if r.action != r.planned.Action {
		return ""
	}
	return string(r.planned.RestsOn)
}

func (r row) verdict(n *note, words *locale.Words) sweep.Verdict {
	v := sweep.Verdict{Action: r.action, Reason: r.planned.Reason, Detail: strings.TrimPrefix(r.detail, string(r.planned.Reason)+": ")}
	if r.action != r.planned.Action {
		v.Reason = edited
		v.Detail = "the plan had " + strings.ToUpper(string(r.planned.Action))
		if r.action == Distill {
			v.Detail = withOmissions(v.Detail, n.body, r.replacement, words)
		}
	}
	return v
}

func (t *Table) check(f *folder, r row, words *locale.Words) error {
	same := func(file, hash string) error {
		switch n := f.byFile[file]; {
		case n == nil:
			return t.errorAt(fault.Stale, r.line, "%s is no longer there, so nothing was done; plan again, or remove this row", quote.Shell(file))
		case n.hash != hash:
			return t.errorAt(fault.Stale, r.line, "%s has changed since the plan, so nothing was done; plan again, or remove this row", quote.Shell(file))
		}
		return nil
	}
	err := same(r.file, r.planned.Hash)
	if other := r.restsOn(); other != "" {
		err = cmp.Or(err, same(other, r.planned.RestsOnHash))
	}
	if err != nil || r.action == sweep.Keep {
		return err
	}
	if v := f.byFile[r.file].untouchable(words); v != nil {
		category := InvalidTable
		if v.Reason == userLocked {
			category = fault.Locked
		}
		return t.errorAt(category, r.line, "%s is never changed (%s); set its action to KEEP", quote.Shell(r.file), v.Detail)
	}
	return nil
}

// operate gives an item the operations of its action.
func operate(it *sweep.Item, n *note, store *archive) error {
	switch it.Action {
	case sweep.Keep:
		return nil
	case sweep.Delete:
		it.Ops = []sweep.Op{sweep.Trash{Path: n.file, Was: n.tree.Stamp, Mode: n.tree.Mode, ModTime: n.tree.ModTime}}
		return nil
	}
	to, err := store.place(n.file)
	if err != nil {
		return err
	}
	if to != archiveDir+"/"+n.file {
		it.Detail += "; archived as " + to + ", because its name is taken"
	}
	if it.Action == Archive {
		it.Ops = []sweep.Op{sweep.Move{Path: n.file, Was: n.tree.Stamp, To: to}}
		return nil
	}
	original, err := store.original(n)
	shorter := n.distilled(it.Replacement)
	it.Ops = []sweep.Op{
		sweep.Create{Path: to, Content: original, Mode: n.tree.Mode, ModTime: n.tree.ModTime},
		sweep.Rewrite{Path: n.file, Was: n.tree.Stamp, Edit: func([]byte, func(string) bool) ([]byte, error) { return shorter, nil }},
	}
	return err
}

// brokenLinks warns of the links between notes that the table cuts. The rules cut
// none, but an edit or a new note can.
func (f *folder) brokenLinks(going map[*note]bool) (warnings []string) {
	followed := map[string]bool{}
	for _, from := range f.notes {
		for _, key := range from.links {
			if going[from] || followed[key] {
				continue
			}
			followed[key] = true
			for _, to := range f.named(key) {
				if going[to] {
					warnings = append(warnings, fmt.Sprintf("%s links to %s, which goes", from.file, to.file))
				}
			}
		}
	}
	return warnings
}

// indexItem returns the change to the index, or nil if there is none.
func (t *Table) indexItem(f *folder, going map[*note]bool) *sweep.Item {
	x := f.index
	e := indexEdit{gone: func(n *note) bool { return going[n] }, dead: setOf(t.header.Dead)}
	detail := "it loses the entries of the notes that go"
	if t.header.FixIndex {
		detail += " and its dead ones, and gains the unlisted notes"
		for _, r := range t.rows {
			if n := f.byFile[r.file]; n.listable() {
				e.add = append(e.add, n)
			}
		}
	}
	after := x.edited(e)
	if after == x.text() {
		return nil
	}
	it := &sweep.Item{Path: indexFile, Bytes: x.tree.Bytes, Files: 1, Recovery: gitops.NoRepo}
	it.Verdict = sweep.Verdict{Action: update, Reason: indexed, Detail: detail}
	if !x.exists {
		it.Detail = "a new index of the notes that stay"
		it.Ops = []sweep.Op{sweep.Create{Path: indexFile, Content: []byte(after)}}
		return it
	}
	it.Ops = []sweep.Op{sweep.Rewrite{Path: indexFile, Was: x.tree.Stamp, Edit: func(_ []byte, done func(string) bool) ([]byte, error) {
		e.gone = func(n *note) bool { return going[n] && done(n.file) }
		return x.encoding.encode(x.mark + x.edited(e)), nil
	}}}
	return it
}

// exempt says that a project's settings have no say in a memory folder.
type exempt = protection.Exempt //nolint:unused // It is embedded.

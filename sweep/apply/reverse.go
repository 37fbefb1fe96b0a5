package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/sweep"
)

// undoing is one undo or restore in progress. It goes by what is on the disk, so
// that it is right after a kill at any instant, its own included.
type undoing struct {
	store   *Store
	bin     *bin
	base    *nofollow.Dir
	seals   seals
	copying bool         // base is another folder, and the sweep stays as it is
	unsure  bool         // a kill may have left an item both in place and in the trash
	chosen  map[int]bool // the steps of the records to reverse
	rebuilt map[int]rebuilt
	copied  map[names.Raw]bool // with copying, the paths that have been dealt with

	events     []event // not yet in the journal
	warnings   []string
	unrecorded error // why the journal could not be written
}

// errNothing says that a step has nothing to reverse.
var errNothing = errors.New("nothing to reverse")

const (
	errExists = skip("the path exists again; use --to DIR with `undo ID` or `restore` to get the swept version")
	errEdited = skip("it was edited since the sweep; use --to DIR with `undo ID` or `restore` to get the earlier version")
)

// note writes the events so far, and more, in the journal. The journal only reports
// on an undo, so a full disk does not stop one.
func (u *undoing) note(more ...event) {
	if u.copying {
		return
	}
	// What is recorded as restored must not be back in the trash after a power cut.
	var err error
	if len(u.events) > 0 {
		err = u.bin.items.Sync()
	}
	u.events = append(u.events, more...)
	u.unrecorded = err
	if err == nil {
		u.unrecorded = u.bin.log(u.events...)
	}
	if u.unrecorded == nil {
		u.events = nil
	}
}

// inOrder returns the indexes below n: last first to reverse them, and first first to
// copy, because a copy is of a file as it was before its first change.
func (u *undoing) inOrder(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	if !u.copying {
		slices.Reverse(order)
	}
	return order
}

// run reverses the records, and returns the items that had something to reverse.
func (u *undoing) run(ctx context.Context, records []*record) []sweep.Item {
	u.chosen = map[int]bool{}
	for _, rec := range records {
		for i := range rec.Steps {
			u.chosen[rec.Steps[i].N] = true
		}
	}
	u.rebuilt = u.rebuild(ctx, records)
	u.copied = map[names.Raw]bool{}
	defer func() {
		for _, r := range u.rebuilt {
			if r.name != "" {
				_ = removeTree(u.bin.scratch, r.name) // the next writer clears it away too
			}
		}
	}()
	var items []sweep.Item
	for n, i := range u.inOrder(len(records)) {
		u.store.progress(n+1, len(records))
		if err := u.record(ctx, records[i]); !errors.Is(err, errNothing) {
			items = append(items, records[i].item())
			settle(&items[len(items)-1], err)
		}
	}
	if !u.copying {
		slices.Reverse(items)
		u.removeMadeFolders(records)
	}
	return items
}

// record reverses an item's steps. After one that cannot be reversed it still brings
// files back, but takes none away: what the sweep wrote may now be the only copy.
func (u *undoing) record(ctx context.Context, rec *record) error {
	var problem error
	var stuck names.Raw
	result := errNothing
	for _, i := range u.inOrder(len(rec.Steps)) {
		st := &rec.Steps[i]
		if st.Kind != moveStep || u.copying {
			u.bin.removeTemp(u.base, st)
		}
		writes := st.Kind == createStep || st.Kind == rewriteStep
		if !u.due(st) || u.copied[st.Path] || problem != nil && !u.copying && (writes || st.To == stuck) {
			continue
		}
		if ctx.Err() != nil {
			return errInterrupted
		}
		if writes && len(u.events) > 0 {
			u.note()
		}
		err := u.step(ctx, rec, st)
		if u.copying {
			u.copied[st.Path] = true
		}
		if err != nil && !errors.Is(err, errNothing) {
			problem = cmp.Or(problem, err)
			stuck = st.Path
			continue
		}
		if err == nil || u.bin.placeOf(st) != Untouched {
			u.events = append(u.events, event{Kind: restoredEvent, Step: st.N})
		}
		// One path may have several versions, which the disk alone cannot put in order.
		if writes {
			u.note()
		}
		if err == nil {
			result = nil
		}
	}
	return cmp.Or(problem, result)
}

func (u *undoing) due(st *step) bool {
	return u.bin.mayHaveDone(st) && !u.bin.journal.restored[st.N]
}

func (u *undoing) step(ctx context.Context, rec *record, st *step) error {
	if err := u.seals.check(st); err != nil {
		return err
	}
	switch {
	case u.copying && (st.Kind == runStep || st.Kind == createStep):
		return errNothing
	case st.Kind == runStep:
		return skip("undo cannot reverse `" + strings.Join(st.Command, " ") + "`")
	case st.Kind == moveStep:
		return u.moveBack(st)
	case st.Kind == createStep:
		return u.uncreate(st)
	case st.Kind == rewriteStep && !u.copying:
		return u.unrewrite(st)
	}
	var damage error
	if st.Kind == trashStep {
		damage = u.damage(ctx, rec, st)
	}
	return cmp.Or(u.putBack(st), damage)
}

func (u *undoing) exists(rel string) bool {
	_, err := u.base.LstatPath(rel)
	return err == nil
}

// removeMadeFolders removes the folders that the sweep created, where they are empty again.
func (u *undoing) removeMadeFolders(records []*record) {
	for _, rec := range records {
		for _, st := range rec.Steps {
			for _, made := range slices.Backward(st.Makes) {
				parent, name, err := u.base.Parent(string(made))
				if err == nil {
					err = parent.RemoveDir(name) // refused unless it is empty
					parent.Close()
				}
				if err != nil && !nofollow.Missing(err) && !errors.Is(err, fs.ErrExist) {
					u.warnings = append(u.warnings, fmt.Sprintf("the sweep made the folder %s, which is still there: %v", made, nofollow.Cause(err)))
				}
			}
		}
	}
}

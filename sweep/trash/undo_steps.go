package trash

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
)

// undoing is one undo or restore in progress. It goes by what is on the disk, so
// that it is right after a kill at any instant, its own included.
type undoing struct {
	store       *Store
	sweep       *openSweep
	base        *disk.Dir
	basePath    string
	git         gitOnce
	blocked     bool // a lock file of git's was in the way, so the sweep does not count as tried
	gitFolders  gitFolderCheck
	byName      bool // it is a restore of single items
	copying     bool // base is another folder, and the sweep stays as it is
	unsure      bool // a kill may have left an item both in place and in the trash
	journalLost bool
	chosen      map[int]bool // the steps of the records to reverse
	rebuilt     map[int]rebuilt
	copied      map[paths.Raw]bool // with copying, the paths that have been dealt with
	codec       codec

	events          []event // not yet in the journal
	warnings        []string
	removedSessions []string // that were compressed, and have been removed since
	toRebuild       []Rebuild
	unrecorded      error // why the journal could not be written
}

// errNothing says that a step has nothing to reverse.
var errNothing = errors.New("nothing to reverse")

const (
	errExists = skip("the path exists again; use --to DIR with `undo ID` or `restore` to get the swept version")
	errEdited = skip("it was edited since the sweep; use --to DIR with `undo ID` or `restore` to get the earlier version")
)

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

func (u *undoing) due(st *step) bool {
	mayBeDone := u.sweep.mayHaveDone(st) || (u.journalLost && st.traits().keepsCopy && !st.traits().writes)
	noLoss := u.sweep.destroyedAsRebuildable(st) || (u.sweep.cleared[st.N] && !u.byName)
	return mayBeDone && !u.sweep.journal.restored[st.N] && !noLoss
}

func (u *undoing) exists(rel string) bool {
	if filepath.IsAbs(rel) {
		return disk.Exists(rel)
	}
	_, err := u.base.LstatPath(rel)
	return err == nil
}

// note writes the events so far, and more, in the journal. The journal only reports
// on an undo, so a full disk does not stop one.
func (u *undoing) note(more ...event) {
	if u.copying {
		return
	}
	u.unrecorded = nil
	if len(u.events) > 0 {
		// What is recorded as restored must not be back in the trash after a power cut.
		u.unrecorded = u.sweep.items.Sync()
	}
	u.events = append(u.events, more...)
	if u.unrecorded == nil {
		u.unrecorded = u.sweep.log(u.events...)
	}
	if u.unrecorded == nil {
		u.events = nil
	}
}

// reverseAll reverses the records, and returns the items that had something to reverse.
func (u *undoing) reverseAll(ctx context.Context, records []*record) []sweep.Item {
	u.chosen = map[int]bool{}
	for _, rec := range records {
		for i := range rec.Steps {
			u.chosen[rec.Steps[i].N] = true
		}
	}
	u.copied = map[paths.Raw]bool{}
	u.rebuilt = u.rebuild(ctx, records)
	defer u.removeRebuilt()
	u.nameRebuildable(records)
	u.nameCleared(records)
	items := make([]sweep.Item, 0, len(records))
	for n, i := range u.inOrder(len(records)) {
		u.store.progress(n+1, len(records))
		err := u.reverseItem(ctx, records[i])
		if errors.Is(err, errNothing) {
			continue
		}
		it := records[i].item()
		setOutcome(&it, err)
		items = append(items, it)
	}
	if len(u.removedSessions) > 0 {
		u.warn("cannot unpack what has been removed since it was compressed: %s", text.Some(u.removedSessions, 1))
	}
	if !u.copying {
		slices.Reverse(items)
		u.removeMadeFolders(records)
	}
	return items
}

// reverseItem reverses an item's steps. After one that cannot be reversed it still brings
// files back, but takes none away: what the sweep wrote may now be the only copy.
func (u *undoing) reverseItem(ctx context.Context, rec *record) error {
	var problem error
	var stuck paths.Raw // the path of the latest step that could not be reversed
	result := errNothing
	for _, i := range u.inOrder(len(rec.Steps)) {
		st := &rec.Steps[i]
		if st.traits().onFiles && ctx.Err() == nil {
			u.removeTemp(st)
		}
		if u.journalLost && st.traits().writes && u.sweep.locationOf(st) == Untouched {
			problem = cmp.Or(problem, errors.New("the sweep's journal is damaged, so undo cannot tell what it wrote to "+string(st.Path)))
		}
		problem = cmp.Or(problem, u.lockLeftBy(ctx, st))
		if !u.due(st) || u.copied[st.Path] {
			continue
		}
		takesAway := !u.copying && (st.traits().writes || st.To == stuck)
		if problem != nil && takesAway {
			continue
		}
		if ctx.Err() != nil {
			return errInterrupted
		}
		switch err := u.reverseStep(ctx, rec, st); {
		case err == nil:
			result = nil
		case !errors.Is(err, errNothing):
			problem = cmp.Or(problem, err)
			stuck = st.Path
		}
	}
	if problem != nil && result == nil {
		return fmt.Errorf("only a part of it is undone: %w", problem)
	}
	return cmp.Or(problem, result)
}

// lockLeftBy names the lock files that a killed git left in a step which was then rolled
// back. There is nothing to reverse, but git is not yet as it was.
func (u *undoing) lockLeftBy(ctx context.Context, st *step) error {
	failed := u.sweep.journal.missed[st.N].Outcome == sweep.Failed
	if st.traits().onFiles || u.copying || !failed || u.sweep.locationOf(st) != Untouched {
		return nil
	}
	_, err := u.gitForUndo(ctx, st)
	return err
}

// reverseStep undoes or copies out one step, and notes that for the journal.
func (u *undoing) reverseStep(ctx context.Context, rec *record, st *step) error {
	if err := cmp.Or(u.checkTrusted(st), u.gitFolders.check(st)); err != nil {
		return err
	}
	if err := u.sweep.expand(ctx, st); err != nil {
		return err
	}
	if u.copying {
		u.copied[st.Path] = true
		return st.kind().copyOut(ctx, u, rec, st)
	}
	// One path may have several versions, which the disk alone cannot put in order. So
	// the journal is brought up to date before and after each is put back.
	versioned := st.traits().writes
	if versioned && len(u.events) > 0 {
		u.note()
	}
	err := st.kind().undo(ctx, u, rec, st)
	if err != nil && !errors.Is(err, errNothing) {
		return err
	}
	if err == nil || u.sweep.locationOf(st) != Untouched {
		u.events = append(u.events, event{Kind: restoredEvent, Step: st.N})
	}
	if versioned {
		u.note()
	}
	return err
}

// removeMadeFolders removes the folders that the sweep created, where they are empty again.
func (u *undoing) removeMadeFolders(records []*record) {
	for _, rec := range records {
		for _, st := range rec.Steps {
			for _, made := range slices.Backward(st.Makes) {
				u.removeMadeFolder(made)
			}
		}
	}
}

func (u *undoing) removeMadeFolder(made paths.Raw) {
	parent, name, err := u.base.Parent(string(made))
	if err == nil {
		err = parent.RemoveDir(name) // refused unless it is empty
		parent.Close()
	}
	inUse := errors.Is(err, fs.ErrExist)
	if err != nil && !disk.Missing(err) && !inUse {
		u.warn("the sweep made the folder %s, which is still there: %v", made, disk.Cause(err))
	}
}

func (u *undoing) warn(format string, args ...any) {
	u.warnings = append(u.warnings, fmt.Sprintf(format, args...))
}

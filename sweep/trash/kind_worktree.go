package trash

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

const worktreeStep stepKind = "worktree"

// worktreeKind moves a linked worktree to the trash: its folder, git's record of it, a
// pack of its objects and, if asked, its branch.
type worktreeKind struct{ gitSubject }

func (worktreeKind) traits() traits {
	return traits{name: worktreeStep, format: 2, parallel: true, keepsCopy: true}
}

func (worktreeKind) carries(op sweep.Op) bool { return is[write.RemoveWorktree](op) }

// branchIn returns the branch that a worktree has checked out, or nil.
func branchIn(op write.RemoveWorktree) *write.Branch {
	if op.Branch == "" || op.Head == "" {
		return nil
	}
	return &write.Branch{Ref: paths.Raw(op.Branch), Tip: op.Head, Stays: !op.WithBranch}
}

func (k worktreeKind) record(ctx context.Context, w *sweeping, op sweep.Op, st *step) error {
	removal := op.(write.RemoveWorktree)
	st.Branch = branchIn(removal)
	st.Worktree = &write.Worktree{
		Folder: paths.Raw(removal.Folder), Missing: removal.Missing, Record: paths.Raw(removal.Record), Head: removal.Head,
	}
	if w.purge {
		return errNoPurge
	}
	git, err := w.git.open(ctx, w.store)
	if err != nil {
		return err
	}
	if err := w.checkRemovable(removal, st); err != nil {
		return err
	}
	if len(removal.Inner) > 0 {
		if err := k.checkStamp(ctx, w, removal); err != nil {
			return err
		}
	}
	st.Above = wrapperModes(removal)
	if st.Branch != nil {
		if err := w.readBranch(ctx, st.Branch); err != nil {
			return err
		}
	}
	err = git.ReadWorktree(st.Worktree)
	if disk.Missing(err) {
		return ErrChanged
	}
	return err
}

// checkRemovable refuses a folder that undo would not put back in its place, or that
// git-sweep itself stands in, whatever a plan says.
func (w *sweeping) checkRemovable(op write.RemoveWorktree, st *step) error {
	if folderOf(w.plan.Base, st) != op.Folder {
		return fmt.Errorf("the plan has it at both %s and %s", op.Path, op.Folder)
	}
	for _, needed := range []string{w.store.place.Root, w.store.place.Repo.CommonDir} {
		if _, inside := paths.Relative(op.Folder, needed); inside {
			return skip("it contains the current worktree or git's own folder")
		}
	}
	return nil
}

// folderOf returns where a step's worktree belongs, now that the project is at base.
func folderOf(base string, st *step) string { return paths.From(base, string(st.Path)) }

func (worktreeKind) validate(st *step) error {
	path := filepath.FromSlash(string(st.Path))
	isFolder := (filepath.IsAbs(path) || filepath.IsLocal(path)) && path == filepath.Clean(path) && path != filepath.Dir(path)
	if !isFolder || st.Worktree == nil || len(st.Makes) > 0 || len(st.Entries) > 0 {
		return fmt.Errorf("the step for %q does not describe a worktree", st.Path)
	}
	if st.Branch != nil {
		if err := st.Branch.Check(); err != nil {
			return err
		}
	}
	return st.Worktree.Check()
}

func (worktreeKind) gone(_ *sweeping, op sweep.Op) bool {
	removal := op.(write.RemoveWorktree)
	there, _ := write.Exists(removal.Folder)
	return !there && !removal.Missing
}

func (k worktreeKind) verify(ctx context.Context, w *sweeping, op sweep.Op) error {
	removal := op.(write.RemoveWorktree)
	if _, err := w.git.open(ctx, w.store); err != nil {
		return err
	}
	if branch := branchIn(removal); branch != nil {
		if err := w.readBranch(ctx, branch); err != nil {
			return err
		}
	}
	return k.checkStamp(ctx, w, removal)
}

func (worktreeKind) checkStamp(ctx context.Context, w *sweeping, op write.RemoveWorktree) error {
	var files disk.Tree
	if there, err := write.Exists(op.Folder); err != nil || there == op.Missing {
		return ErrChanged
	}
	if !op.Missing {
		parent, err := disk.Open(filepath.Dir(op.Folder))
		if err != nil {
			return err
		}
		defer parent.Close()
		files = disk.Measure(parent, filepath.Base(op.Folder), disk.WalkOptions{Until: ctx.Done()})
	}
	if ctx.Err() != nil {
		return errInterrupted
	}
	return w.checkRecord(op, files.Stamp)
}

// checkRecord fails unless git's record, with that stamp of the files, is as the plan saw it.
func (w *sweeping) checkRecord(op write.RemoveWorktree, files disk.Stamp) error {
	now, err := op.Stamp(w.store.place.Repo.CommonDir, files)
	if err != nil || now != op.Was {
		return ErrChanged
	}
	return nil
}

// checkAtItsTurn is the last look at a worktree before it goes.
func (k worktreeKind) checkAtItsTurn(ctx context.Context, w *sweeping, op write.RemoveWorktree) error {
	switch {
	case len(op.Inner) == 0:
		return k.checkStamp(ctx, w, op)
	case slices.ContainsFunc(op.Inner, disk.Exists):
		return skip("it still contains another worktree")
	}
	return w.checkRecord(op, op.Files)
}

func (k worktreeKind) do(ctx context.Context, w *sweeping, op sweep.Op, st *step) error {
	removal := op.(write.RemoveWorktree)
	if err := w.sweep.makeKept(st); err != nil {
		return err
	}
	if err := k.checkAtItsTurn(ctx, w, removal); err != nil {
		return rolledBack(err, w.sweep.destroy(st))
	}
	c := &checkout{sweep: w.sweep, st: st, git: w.git.repo, folder: removal.Folder, warn: w.warn}
	if err := c.remove(ctx, removal.Place); err != nil {
		return rolledBack(err, c.rollBack(ctx))
	}
	c.removeWrappers()
	return nil
}

// remove takes the steps in the order that leaves nothing to a `git gc` or a `git
// worktree prune` in between, or after a kill.
func (c *checkout) remove(ctx context.Context, place string) error {
	tree := c.st.Worktree
	orphan := tree.Record == ""
	if !orphan {
		if err := c.git.Lock(tree); err != nil {
			return err
		}
	}
	if !tree.Missing {
		files, err := c.takeFolder(place)
		if err != nil {
			return err
		}
		if err := keepingTime(files, func() error { return tree.Unlink(files) }); err != nil {
			return err
		}
	}
	if orphan {
		return nil
	}
	if err := c.git.Pack(ctx, c.st.Branch, tree, c.kept(), c.sweep.pinner(ctx, c.git)); err != nil {
		return err
	}
	if err := c.git.TakeRecord(tree, c.kept()); err != nil {
		return err
	}
	if c.st.Branch == nil || c.st.Branch.Stays {
		return nil
	}
	err := c.git.Delete(context.WithoutCancel(ctx), c.st.Branch)
	if errors.Is(err, write.ErrMoved) || errors.Is(err, write.ErrCheckedOut) {
		c.warn("%s was removed, but its branch %s stays, because it %v", c.st.Path, c.st.Branch.Name(), err)
		return nil
	}
	return err
}

func (worktreeKind) undo(ctx context.Context, u *undoing, _ *record, st *step) error {
	git, err := u.gitForUndo(ctx, st)
	if err != nil {
		return err
	}
	c := &checkout{sweep: u.sweep, st: st, git: git, folder: folderOf(u.basePath, st), warn: u.warn}
	if !u.sweep.trashed[st.name()] {
		return c.undoFromHistory(ctx, u)
	}
	return u.withLocks(ctx, st, c.undo(ctx, u))
}

func (worktreeKind) copyOut(ctx context.Context, u *undoing, _ *record, st *step) error {
	c := &checkout{sweep: u.sweep, st: st, warn: u.warn}
	return c.copyOut(ctx, u)
}

func (worktreeKind) discard(ctx context.Context, p *stored, _ *sweep.Item) error {
	switch p.part {
	case heldFiles:
		return p.thinning.destroyHeld(ctx)
	case rebuildableFolders:
		return p.thinning.destroyRebuildable(ctx)
	case whole:
	}
	return p.thinning.destroyAll(ctx)
}

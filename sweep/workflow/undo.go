package workflow

import (
	"context"
	"slices"

	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/target/worktrees"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// WorthRetrying reports whether a second undo could bring back more than r did. It
// cannot for what was destroyed, nor for what another program has changed.
func (p *Place) WorthRetrying(r *trash.Result) bool {
	open := map[string]bool{}
	for _, it := range r.Items {
		if it.Problem == sweep.NotReached { // after an interruption the receipt is not read again
			return true
		}
		t, _ := target.Named(it.Target)
		skippedForNow := it.Outcome == sweep.Skipped && !t.Irreversible
		if it.Outcome == sweep.Failed || skippedForNow {
			open[it.Path] = true
		}
	}
	if len(open) == 0 {
		return false
	}
	past, err := p.Store.Find(r.ID)
	if err != nil {
		return true
	}
	return slices.ContainsFunc(past.Contents(), func(it trash.Past) bool {
		return open[it.Path] && it.Location != trash.Destroyed && it.Location != trash.Restored
	})
}

// PassedOver returns, once undo has found nothing to do, the newest sweep that has something
// to put back, or nil.
func (p *Place) PassedOver() *trash.Sweep {
	sweeps, _ := p.Store.List() // undo has found them all readable
	for _, past := range sweeps {
		if past.Load() == nil && slices.ContainsFunc(past.Contents(), trash.Past.Recoverable) {
			return past
		}
	}
	return nil
}

// CameBack reports whether anything of the sweep with the id has been put back.
func (p *Place) CameBack(id string) bool {
	past, err := p.Store.Find(id)
	return err == nil && slices.ContainsFunc(past.Contents(), func(it trash.Past) bool { return it.Location == trash.Restored })
}

// warnOfUntracked names what an undo has put back after its removal was committed. to is the folder of its copies, if any.
func (p *Place) warnOfUntracked(ctx context.Context, r *trash.Result, to string) {
	if to != "" || r.Base != "" || !p.HasGit() {
		return
	}
	var back []string
	for i := range r.Items {
		it := &r.Items[i]
		ofGit := it.Target == worktrees.WorktreesName || it.Target == worktrees.BranchesName
		if it.Outcome == sweep.Done && it.Action == sweep.Delete && it.Commit != "" && !ofGit {
			back = append(back, it.Path)
		}
	}
	if len(back) == 0 {
		return
	}
	files, err := p.TrackedPaths(ctx)
	back = slices.DeleteFunc(back, sweep.NewPathSet(files).Touches)
	if len(back) > 0 && err == nil { // undo has done its work without the index
		r.Warnings = append(r.Warnings, "git no longer tracks "+text.Some(back, 3)+"; undo changes no commit, so use `git add --force` for what it should track again")
	}
}

// storeOf returns the project's store, whose undo honours the locks of the targets.
func storeOf(p *sweep.Place) *trash.Store {
	store := trash.NewStore(p)
	known := map[sweep.TargetName]target.Definition{}
	store.UndoLock = func(there *sweep.Place, name sweep.TargetName, path string) sweep.Lock {
		if _, looked := known[name]; !looked {
			known[name], _ = target.Named(name)
		}
		if lockOf := known[name].UndoLock; lockOf != nil {
			return lockOf(there, path)
		}
		return nil
	}
	store.Follow = func(ctx context.Context, name sweep.TargetName, c sweep.Comeback) ([]sweep.Rewrite, error) {
		if t, _ := target.Named(name); t.Follow != nil {
			return t.Follow(ctx, c)
		}
		return nil, nil
	}
	return store
}

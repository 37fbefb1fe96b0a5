package trash

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
)

// Undo reverses the sweep with the id. Without one it takes this worktree's newest
// sweep that the user started and has not tried to undo, if there is any.
//
// With to, it writes copies of what the sweep took below that folder instead, and
// leaves both the project and the sweep as they are.
func (s *Store) Undo(ctx context.Context, id, to string) (*Result, error) {
	s.adopt(id)
	unlock, _, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var past *Sweep
	if id != "" {
		past, err = s.Find(id)
	} else {
		past, err = s.Latest()
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	result := &Result{Items: []sweep.Item{}, Warnings: []string{}}
	if past == nil && s.homeErr != nil {
		return nil, s.homeErr
	}
	if past == nil {
		result.Warnings = s.movedAdvice()
		return result, nil
	}
	if id == "" && past.Round != "" {
		s.IncludeHome(past.Home) // the home folder's part is undone with the whole run, where that was started
		return result, s.reverseRound(ctx, past.Round, to, result)
	}
	return result, s.reverse(ctx, past, past.allRecords(), to, undoneEvent, result)
}

// Latest returns, loaded, the sweep that Undo takes when it is given no id, or nil. What tidy
// took in any worktree counts for them all.
func (s *Store) Latest() (*Sweep, error) {
	sweeps, warnings := s.List()
	if len(warnings) > 0 { // the unreadable one may be the newest
		return nil, fault.New(fault.TrashError, "%s; name the sweep to undo, from `git sweep log`", warnings[0])
	}
	for _, past := range sweeps {
		ours := past.Origin == ByTidy || (past.Origin == ByUser && s.Local(past))
		// What tidy took from the home folder is undone with its round, from the folder that tidy ran in.
		ofAnotherFolder := past.Home && past.Origin == ByTidy && (s.place.Home || past.base != s.place.Root)
		if !ours || ofAnotherFolder {
			continue
		}
		if err := past.readJournal(); err != nil {
			return nil, past.unreadable(err)
		}
		if !past.UndoTried() {
			return past, past.Load()
		}
	}
	return nil, nil
}

// destination returns the folder that a sweep is undone in, and says so if that is a surprise.
func (s *Store) destination(ctx context.Context, past *Sweep, result *Result) string {
	if past.Base != "" || s.Local(past) {
		return past.base
	}
	if past.NeedsRepair {
		result.Warnings = append(result.Warnings, "git has lost track of a worktree since the repository moved; run `git worktree repair "+
			text.ShellQuote(s.pathFromRoot(past.base))+"` in the repository")
		return past.base
	}
	other, err := gitops.OpenOther(ctx, past.base)
	stillThere := err == nil && !past.orphaned && other.CommonDir == s.place.Repo.CommonDir && other.WorktreeName() == string(past.Worktree)
	if stillThere {
		if past.Round == "" {
			result.Warnings = append(result.Warnings, fmt.Sprintf("sweep %s was made in the worktree %s, so that is where its files go", past.ID, other.Root))
		}
		return other.Root
	}
	result.Warnings = append(result.Warnings, fmt.Sprintf("the worktree of sweep %s is no longer at %s, so its files go here", past.ID, past.Root))
	return s.place.Root
}

// reverse puts the records back, last first, and adds their items to result. end is
// the event that marks an undo which was not interrupted.
func (s *Store) reverse(ctx context.Context, past *Sweep, records []*record, to string, end eventKind, result *Result) (err error) {
	sweep.AnnounceChange(ctx)
	askedByName := end == settledEvent
	u := &undoing{store: s, byName: askedByName, copying: to != "", unsure: past.Unfinished(), journalLost: past.lostJournal()}
	if !u.copying {
		to = s.destination(ctx, past, result)
	} else if err := s.checkOutsideGit(to); err != nil {
		return err
	}
	if u.base, err = disk.MakePath(to, 0o777); err != nil {
		return fault.New(fault.InvalidRoot, "cannot restore there: %w", err)
	}
	defer u.base.Close()
	u.basePath = to
	u.gitFolders = newGitFolderCheck(u.base)
	if u.sweep, err = past.open(ctx); err != nil {
		return err
	}
	defer u.sweep.close()
	release, err := u.takeTargetLocks(to, records)
	if err != nil {
		return err
	}
	restoredEarlier := u.alreadyRestored(records)
	u.note(event{Kind: undoingEvent})
	items := u.reverseAll(ctx, records)
	items = append(items, u.follow(ctx, records)...)
	result.Warnings = append(result.Warnings, release()...)
	if askedByName || len(items) == 0 {
		items = append(items, restoredEarlier...)
	}
	if err := u.releasePins(ctx); err != nil && ctx.Err() == nil {
		items = append(items, pinsLeft(past, err))
		u.blocked = true
	}
	if u.blocked {
		end = settledEvent
	}
	if ctx.Err() == nil {
		u.events = append(u.events, event{Kind: end}, event{Kind: settledEvent})
	}
	u.note()
	if u.unrecorded != nil {
		result.Warnings = append(result.Warnings, fmt.Sprintf("could not record this in the receipt: %v", u.unrecorded))
	}
	result.Warnings = append(result.Warnings, slices.Compact(u.warnings)...)
	if len(result.Items) > 0 { // the first sweep's items, which may be very many, need no copy
		items = append(result.Items, items...)
	}
	result.Items = items
	result.Rebuild = append(result.Rebuild, u.toRebuild...)
	if result.ID == "" {
		result.ID = past.ID
		result.Base = string(past.Base)
	}
	return nil
}

// releasePins deletes the sweep's pins if nothing is left to put back. The journal must say so first.
func (u *undoing) releasePins(ctx context.Context) error {
	if u.copying || !u.sweep.anyStep(u.sweep.mayNeedGit) {
		return nil
	}
	u.note()
	return u.store.releasePins(ctx, &u.git, u.sweep.Sweep)
}

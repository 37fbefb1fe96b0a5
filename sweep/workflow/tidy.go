package workflow

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/target/litter"
	"github.com/git-sweep/git-sweep/sweep/target/strays"
	"github.com/git-sweep/git-sweep/sweep/target/worktrees"
)

// Scope says where tidy works.
type Scope struct {
	Here string // the folder that the command runs in
	// Dirs are folders to search for repositories. With none, it is the repository at Here, or else all below it.
	Dirs []string
	// NoHome leaves out the home folder, which is no repository.
	NoHome bool
	// Scheduled says that nobody watches, and that Dirs may all have gone since they were named.
	// The home folder is then tidied all the same.
	Scheduled bool
}

// OpenScope opens the places of one tidy, as one round. The caller closes the list.
func OpenScope(ctx context.Context, scope Scope, now func() time.Time) (*Places, error) {
	places, err := openRepositories(ctx, scope, now)
	if err == nil && !scope.NoHome {
		places.AddHome()
	}
	return places, err
}

func openRepositories(ctx context.Context, scope Scope, now func() time.Time) (*Places, error) {
	if len(scope.Dirs) > 0 {
		return openBelow(ctx, scope, now)
	}
	if _, inGit := gitops.Locate(scope.Here); !inGit || IsFolderOfRepositories(scope.Here) {
		return OpenAll(ctx, scope.Here, Open, now)
	}
	places, err := OpenOne(ctx, scope.Here, Open, now)
	if err != nil {
		return nil, err
	}
	places.Recursive = true
	places.Members[0].Name = "."
	places.Members[0].Place.round = rand.Text()
	return places, nil
}

// openBelow opens the repositories at or below several folders. A folder that cannot be searched
// is a member that has dropped out, unless that leaves nothing to do.
func openBelow(ctx context.Context, scope Scope, now func() time.Time) (*Places, error) {
	here, err := resolveFolder(scope.Here)
	if err != nil {
		return nil, err
	}
	places := &Places{Recursive: true, here: here, now: now}
	var roots []string
	var failed []*Member
	for _, dir := range scope.Dirs {
		found, warnings, err := findBelow(ctx, dir)
		if err != nil {
			failed = append(failed, &Member{Root: dir, Name: filepath.Base(dir), Err: err})
		}
		roots = append(roots, found...)
		places.Warnings = append(places.Warnings, warnings...)
	}
	homeRemains := scope.Scheduled && !scope.NoHome && ctx.Err() == nil
	if len(failed) == len(scope.Dirs) && !homeRemains {
		return nil, failed[0].Err
	}
	slices.Sort(roots)
	places.openFound(ctx, gitops.OneForEach(slices.Compact(roots)), Open)
	places.Members = append(places.Members, failed...)
	return places, nil
}

func findBelow(ctx context.Context, dir string) (roots, warnings []string, err error) {
	if dir, err = resolveFolder(dir); err != nil {
		return nil, nil, err
	}
	roots, warnings, err = findProjects(ctx, dir)
	if err != nil || len(roots) > 0 {
		return roots, warnings, err
	}
	if around, inside := gitops.Locate(dir); inside {
		err = fault.New(fault.InvalidRoot, "%s is only a part of a repository; name its top, %s", dir, around)
	}
	return nil, warnings, err
}

// Fetch updates each repository's remote-tracking refs. A failure is a warning.
func (places *Places) Fetch(ctx context.Context) error {
	var warning sync.Mutex
	err := places.each(ctx, func(m *Member) error {
		if m.Role == HomeFolder {
			return nil
		}
		if err := write.Fetch(ctx, m.Place.Root, m.Place.Repo.GitDir); err != nil && ctx.Err() == nil {
			warning.Lock()
			defer warning.Unlock()
			places.Warnings = append(places.Warnings, fmt.Sprintf("%s was not fetched: %v", text.ShellQuote(m.Name), err))
		}
		return nil
	})
	slices.Sort(places.Warnings)
	return cmp.Or(err, ctx.Err())
}

// LastFetch returns how long ago the stalest repository was fetched. The date is unknown if none has a remote.
func (places *Places) LastFetch() sweep.Dated {
	var oldest sweep.Dated
	for _, m := range places.Repositories() {
		fetched := m.Place.Repo.LastFetch()
		staler := oldest.From == "" || fetched.Before(oldest.Time)
		if !fetched.IsZero() && staler {
			oldest = sweep.DatedAt(fetched, sweep.FromMtime, places.now())
		}
	}
	return oldest
}

// PlanTidy gives each member the proposal of tidy. The worktrees that stay become members too.
func (places *Places) PlanTidy(ctx context.Context) error {
	if err := places.Propose(ctx, func(p *Place) (*Proposal, error) { return p.planTidy(ctx) }); err != nil {
		return err
	}
	places.dropEmptyHome()
	places.measureOnlyCopies(ctx)
	return places.addWorktrees(ctx, func(*Member) bool { return true })
}

func (p *Place) planTidy(ctx context.Context) (*Proposal, error) {
	if err := p.CheckGit(); err != nil {
		return nil, err
	}
	o := sweep.Options{Purpose: sweep.ForTidy, Recovery: p.Config.Recovery, Now: p.Now()}
	scanners := p.tidyScanners
	if p.Home {
		o.Targets = []sweep.TargetName{sweep.Home}
		scanners = listedScanners
	}
	return p.propose(ctx, func(ctx context.Context) (*sweep.Plan, error) {
		plan, err := p.buildLimited(ctx, o, scanners)
		if err != nil {
			return nil, err
		}
		return plan, p.spareWhenUnattended(plan)
	})
}

func (p *Place) tidyScanners(settings *config.Config, _ sweep.Options) ([]sweep.Target, error) {
	chosen := []sweep.Target{litter.Untracked(settings), strays.Always(settings), worktrees.Branches(settings)}
	if p.hasWorktrees() {
		chosen = append(chosen, worktrees.Worktrees(settings))
	}
	return chosen, nil
}

func (p *Place) hasWorktrees() bool {
	return p.Repo != nil && len(gitops.Records(p.Repo.CommonDir)) > 0
}

// applyAndFree sweeps each repository, frees the space in its trash, and finds what the disk has gained:
// all that was taken, less what the trash has grown by.
func (places *Places) applyAndFree(ctx context.Context, apply func(*Member) error) {
	if err := places.noteRound(); err != nil {
		places.Warnings = append(places.Warnings, fmt.Sprintf("to undo this, you may have to run `git sweep undo` in each repository: %v", err))
		if home := places.WithRole(HomeFolder); home != nil && home.Proposal.Changes() { // only the note leads an undo there
			home.Err = fault.New(fault.TrashError, "it was left as it is, since undo would not find this run: %w", err)
		}
	}
	places.eachRepository(ctx, parallel.EachWaiting, func(worktrees []*Member) {
		store := worktrees[0].Place.Store
		before := store.Space(ctx)
		var taken []disk.Footprint
		var applied *Member
		for _, m := range worktrees {
			m.try(ctx, apply)
			if m.Err == nil {
				applied = cmp.Or(applied, m)
				taken = append(taken, footprints(m.Result.Items, func(it *sweep.Item) bool { return it.Outcome == sweep.Done })...)
			}
		}
		if applied == nil || ctx.Err() != nil {
			return
		}
		applied.Place.freeTidied(ctx, applied.Result)
		after := store.Space(ctx)
		if ctx.Err() == nil { // half a measure would be a wrong one
			applied.Freed = max(disk.Freed(taken...)+before-after-CompressedSize(applied.Result.Items), 0)
		}
	})
}

func footprints(items []sweep.Item, test func(*sweep.Item) bool) []disk.Footprint {
	var all []disk.Footprint
	for i := range items {
		if test(&items[i]) {
			all = append(all, items[i].Footprint)
		}
	}
	return all
}

// Freed returns what the disk gained by tidy.
func (places *Places) Freed() (bytes int64) {
	for _, m := range places.Members {
		bytes += m.Freed
	}
	return bytes
}

package workflow

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/rebuildable"
	"github.com/git-sweep/git-sweep/sweep/target/dependencies"
	"github.com/git-sweep/git-sweep/sweep/target/strays"
)

// Fate is what tidy does with an item. Each is a row of its plan, in this order.
type Fate int

// The fates.
const (
	Finished     Fate = iota // a worktree or a branch: what git or a tool can give back is destroyed
	Dependencies             // destroyed
	Compressed               // an idle session stays where it is, and shrinks
	Cache                    // destroyed
	Abandoned                // by an agent in the home folder; destroyed
	Disposable               // in the trash until it expires
	Kept                     // in the trash until the user empties it
	fates
)

// fateOf goes by an item's name. Emptying looks at each file of a folder, and may keep it after all.
func fateOf(it *sweep.Item) Fate {
	trashed, _ := it.Ops[0].(sweep.Trash)
	isFolder := trashed.Mode.IsDir()
	switch {
	case it.Branching != nil:
		return Finished
	case it.Target == dependencies.Name:
		return Dependencies
	case it.Action == sweep.Compress:
		return Compressed
	case it.Target == sweep.Home && it.Disposable:
		return Disposable
	case it.Target == sweep.Home && it.RebuiltBy != "":
		return Abandoned
	case !it.Disposable:
		return Kept
	case rebuildable.CacheCommand(it.Path) != "", isFolder && rebuildable.MayBeCache(it.Path):
		return Cache
	case isFolder, rebuildable.Disposable(it.Path, it.Path):
		return Disposable
	}
	return Kept
}

// freedAtOnce reports whether the space comes free in the same run.
func (f Fate) freedAtOnce() bool { return f < Disposable }

// Tidying sums up what tidy takes, or has taken.
type Tidying struct {
	// Rows have the sizes of the files, as a status and a plan do.
	Rows [fates]sweep.Total
	// Size and Space are those sizes and the room on the disk, of all that is freed at once.
	Size, Space int64
	// Frees is what the disk should gain at once.
	Frees int64
	// OnlyCopies are the files of worktrees that stay in the trash, by their paths there.
	OnlyCopies []string
	// Commands make the dependencies again.
	Commands []string
}

// Tidying sums up the members' results or, before they have any, their plans.
func (places *Places) Tidying() Tidying {
	var sum Tidying
	var taken [fates][]disk.Footprint
	var staying []disk.Footprint
	for _, m := range places.Working() {
		items := m.Items()
		for _, it := range tidied(items) {
			sum.Rows[fateOf(it)].Items++
		}
		for i := range items {
			it := &items[i]
			if !goes(it) {
				continue
			}
			fate := fateOf(it)
			sum.Rows[fate].Bytes += it.Bytes
			taken[fate] = append(taken[fate], it.Footprint)
			if it.Target == dependencies.Name && !slices.Contains(sum.Commands, it.RebuiltBy) {
				sum.Commands = append(sum.Commands, it.RebuiltBy)
			}
			sum.OnlyCopies = append(sum.OnlyCopies, it.OnlyCopies...)
			for _, file := range m.onlyCopiesOf(it) {
				staying = append(staying, places.onlyCopies[file])
			}
		}
	}
	for fate := range fates {
		if fate.freedAtOnce() {
			sum.Size += sum.Rows[fate].Bytes
			sum.Space += disk.Freed(taken[fate]...)
		}
	}
	stillCompressed := disk.Freed(taken[Compressed]...) / 2 // a cautious guess
	sum.Frees = max(sum.Space-stillCompressed-disk.Freed(staying...), 0)
	return sum
}

// measureOnlyCopies finds the room that the worktrees which are to go will still take up in the trash.
func (places *Places) measureOnlyCopies(ctx context.Context) {
	places.onlyCopies = map[string]disk.Footprint{}
	for _, m := range places.Working() {
		for _, it := range tidied(m.Items()) {
			for _, file := range m.onlyCopiesOf(it) {
				places.onlyCopies[file] = disk.FootprintAt(ctx, file)
			}
		}
	}
}

// onlyCopiesOf returns the absolute paths of a worktree's only copies.
func (m *Member) onlyCopiesOf(it *sweep.Item) (files []string) {
	for _, rel := range it.OnlyCopies {
		files = append(files, filepath.Join(paths.From(m.Root, it.Path), rel))
	}
	return files
}

// goes reports whether an item is to be taken, or has been.
func goes(it *sweep.Item) bool { return it.Changes() && (it.Outcome == "" || it.Outcome == sweep.Done) }

// tidied returns the items that go. One stands for all the parts of a folder of dependencies.
func tidied(items []sweep.Item) []*sweep.Item {
	var going []*sweep.Item
	counted := map[string]bool{}
	for i := range items {
		it := &items[i]
		isPart := it.Target == dependencies.Name
		if !goes(it) || (isPart && counted[it.ToolFolder]) {
			continue
		}
		counted[it.ToolFolder] = counted[it.ToolFolder] || isPart
		going = append(going, it)
	}
	return going
}

// Leftovers are files that look like litter, and that tidy leaves for the user to decide on.
type Leftovers struct {
	Files   int
	Members []*Member // that have any
}

func (l *Leftovers) add(m *Member, files int) {
	if files > 0 {
		l.Files += files
		l.Members = append(l.Members, m)
	}
}

// Leftovers returns the untracked strays that could go, and the committed files that pr would take. It
// passes over a repository in which they cannot be looked for.
func (places *Places) Leftovers(ctx context.Context) (untracked, tracked Leftovers) {
	repositories := places.Repositories()
	loose := make([]int, len(repositories))
	committed := make([]int, len(repositories))
	_ = parallel.Each(ctx, len(repositories), func(i int) { // the rest are passed over
		p := repositories[i].Place
		o := repositories[i].Proposal.Plan.Options
		o.Targets = []sweep.TargetName{strays.Name}
		o.Purpose = sweep.ForStatus
		if plan, err := p.build(ctx, o); err == nil {
			loose[i] = sweep.Sum(plan.Items, func(it *sweep.Item) bool { return it.Changes() && !it.Tracked }).Items
		}
		committed[i] = p.filesForPullRequest(ctx)
	})
	for i, m := range repositories {
		untracked.add(m, loose[i])
		tracked.add(m, committed[i])
	}
	return untracked, tracked
}

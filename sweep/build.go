package sweep

import (
	"cmp"
	"context"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// Build scans the targets and then applies the rules that hold across them.
func Build(ctx context.Context, p *Place, o Options, targets ...Target) (*Plan, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	scanned, err := p.forPlan(ctx)
	if err != nil {
		return nil, err
	}
	o.Recovery = cmp.Or(o.Recovery, gitops.RequireCommitted)
	o.Paths = slices.Compact(slices.Sorted(slices.Values(o.Paths)))
	o.Targets = nil
	plan := &Plan{Place: p, Base: p.Root, Items: []Item{}, Warnings: []string{}, Remarks: map[TargetName]string{}}
	locks := map[TargetName]Lock{}
	var parts []Findings
	for i, target := range targets {
		o.Targets = append(o.Targets, target.Name())
		found, err := target.Scan(ctx, scanned, o)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		base := cmp.Or(found.Base, p.Root)
		if i > 0 && base != plan.Base {
			return nil, fault.New(fault.InvalidArguments, "the targets %s and %s lie in different folders; plan each by itself", o.Targets[0], target.Name())
		}
		plan.Base = base
		if base == p.Root {
			scanned.Guard.keepGuarded(p.Root, target.Name(), found.Items)
		}
		parts = append(parts, plan.add(target.Name(), found, o))
		locks[target.Name()] = found.Lock
	}
	plan.gather(parts)
	plan.Options = o
	if err := plan.checkPaths(); err != nil {
		return nil, err
	}
	if plan.Base == p.Root && !p.Home {
		plan.keepStaged(ctx, scanned.Index)
		plan.warn(scanned.Guard.unmatchedKeeps(p.Dir, plan.Items, o.Purpose)...)
		plan.warnAboutGit()
	}
	plan.startSearch(ctx, scanned, parts)
	plan.settle(ctx, o.Offer)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	plan.finish(parts)
	plan.needLocks(locks)
	return plan, ctx.Err()
}

// forPlan returns the project as the targets of one plan see it: with its guard, and one
// reading of the index.
func (p *Place) forPlan(ctx context.Context) (*Place, error) {
	if p.Repo != nil {
		if err := p.Repo.CheckEngine(); err != nil {
			return nil, err
		}
	}
	if err := p.ReadSettings(); err != nil {
		return nil, err
	}
	scanned := *p
	if err := scanned.ReadAnswers(); err != nil { // the user may have kept something while a question waited
		return nil, err
	}
	if p.Head == nil {
		scanned.Index = NewIndex(ctx, p.Repo)
	}
	scanned.folders = new(folderList)
	return &scanned, nil
}

// add takes in what a target has to say, and returns its findings with the items that belong in the plan.
func (p *Plan) add(target TargetName, found Findings, o Options) Findings {
	// What explain says of one item depends on which of the others go.
	found.Items = slices.DeleteFunc(found.Items, func(it Item) bool { return !o.lists(&it) && o.Purpose != ForExplain })
	for i := range found.Items {
		it := &found.Items[i]
		it.Target = target
		it.SetPath(it.Path)
	}
	p.warn(found.Warnings...)
	p.Hints = append(p.Hints, found.Hints...)
	p.Remarks[target] = found.Remark
	p.Notes = append(p.Notes, found.Notes...)
	return found
}

// NewItems returns a list for a target that may have very many. It has some room to spare, in which the plan
// can gather those of the other targets.
func NewItems(n int) []Item { return parallel.Results[Item](n + n/32)[:n] }

// gather makes one list of the parts' items, of which each part then has its own stretch. There may be
// very many, so it uses the list of the largest part if that has room.
func (p *Plan) gather(parts []Findings) {
	starts := make([]int, len(parts))
	total := 0
	largest := 0
	for i, part := range parts {
		starts[i] = total
		total += len(part.Items)
		if len(part.Items) > len(parts[largest].Items) {
			largest = i
		}
	}
	if total == 0 {
		return
	}
	p.Items = parts[largest].Items
	if cap(p.Items) < total {
		p.Items = parallel.Results[Item](total)
	}
	p.Items = p.Items[:total]
	move := func(i int) {
		stretch := p.Items[starts[i]:][:len(parts[i].Items)]
		copy(stretch, parts[i].Items)
		parts[i].Items = stretch
	}
	move(largest) // out of the way of those before it
	for i := range parts {
		move(i)
	}
}

// finish lets each target see its settled items, and leaves only those that were asked for.
func (p *Plan) finish(parts []Findings) {
	p.reportLinks()
	for _, part := range parts {
		if part.Settled != nil {
			p.warn(part.Settled(part.Items)...)
		}
	}
	p.Items = slices.DeleteFunc(p.Items, func(it Item) bool { return it.Unlisted || !p.Options.lists(&it) })
}

// needLocks gives the plan the lock of each target that has something to change.
func (p *Plan) needLocks(locks map[TargetName]Lock) {
	for i := range p.Items {
		lock := locks[p.Items[i].Target]
		needed := lock != nil && p.Items[i].Changes()
		if needed && !slices.Contains(p.Locks, lock) {
			p.Locks = append(p.Locks, lock)
		}
	}
}

// warn adds the warnings that an earlier target has not given.
func (p *Plan) warn(warnings ...string) {
	earlier := p.Warnings
	for _, w := range warnings {
		if !slices.Contains(earlier, w) {
			p.Warnings = append(p.Warnings, w)
		}
	}
}

func (p *Plan) checkPaths() error {
	if len(p.Options.Paths) == 0 || p.Options.Purpose == ForExplain {
		return nil
	}
	listed := map[paths.Raw]bool{}
	for i := range p.Items {
		for _, name := range namesOf(p.Items[i].Path, p.Items[i].Group) {
			listed[paths.Raw(name)] = true
		}
	}
	for _, path := range p.Options.Paths {
		if !listed[path] {
			return fault.New(fault.UnknownPath, "%s is not an item of this plan; --path takes a literal name as `git sweep plan --verbose` lists it",
				text.ShellQuote(string(path)))
		}
	}
	return nil
}

func (p *Plan) warnAboutGit() {
	repo := p.Place.Repo
	switch {
	case repo == nil:
	case !repo.HasGit():
		p.warn("git is not on the PATH, so the index was not read and this plan cannot be applied; install git")
	case repo.Shallow() && len(p.Items) > 0:
		p.warn("this is a shallow clone, so files may look younger than they are and less is swept; `git fetch --unshallow` gets the rest")
	}
}

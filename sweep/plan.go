package sweep

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/names"
)

// Target is a kind of artifact. It looks and decides, and changes nothing.
type Target interface {
	Name() TargetName
	// Scan returns every item of the target, kept ones too, in a stable order.
	// With Options.Paths it must still decide as if it saw them all.
	Scan(ctx context.Context, p *Project, o Options) (Findings, error)
}

// Findings is what one target found.
type Findings struct {
	Items    []Item
	Warnings []string
	Hints    []Hint // for ForStatus
	Remark   string // for ForStatus: a sentence that goes under the table
	Notes    []Note // for ForExplain
	Lock     Lock   // to hold while the items are changed; may be nil
	// Base is the absolute folder that the paths start from, if it is not the
	// project's root. Such a target is planned alone, and git is not asked about it.
	Base string
}

// Hint says what more a flag would free.
type Hint struct {
	Target TargetName `json:"target"`
	Flag   string     `json:"flag"`
	Total
}

// Note is one piece of evidence about an explained item.
type Note struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// GitTrouble records that a question to git failed. The items concerned stay.
func (f *Findings) GitTrouble(err error) {
	if err == nil {
		return
	}
	if warning := fmt.Sprintf("git could not answer, so what depends on it stays: %v", err); !slices.Contains(f.Warnings, warning) {
		f.Warnings = append(f.Warnings, warning)
	}
}

// Plan is the decision about every item of some targets.
type Plan struct {
	Project  *Project
	Base     string // the absolute folder that the paths start from
	Options  Options
	Items    []Item
	Warnings []string
	Hints    []Hint
	Remarks  map[TargetName]string
	Notes    []Note
	Locks    []Lock // of the targets that have something to change
}

// Build scans the targets and then applies the rules that hold across them.
func Build(ctx context.Context, p *Project, o Options, targets ...Target) (*Plan, error) {
	if p.Repo != nil {
		if _, _, err := p.Repo.Engine(); err != nil {
			return nil, err
		}
	}
	p.reserveOwnFolders()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	p.index = readIndex(ctx, p.Repo)
	defer func() { p.index = nil }()
	o.Recovery = cmp.Or(o.Recovery, gitops.RequireCommitted)
	o.Paths = slices.Compact(slices.Sorted(slices.Values(o.Paths)))
	o.Targets = nil
	plan := &Plan{Project: p, Base: p.Root, Items: []Item{}, Warnings: []string{}, Remarks: map[TargetName]string{}}
	locks := map[TargetName]Lock{}
	for _, target := range targets {
		o.Targets = append(o.Targets, target.Name())
		found, err := target.Scan(ctx, p, o)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		plan.add(target.Name(), found, o)
		locks[target.Name()] = found.Lock
	}
	plan.Options = o
	if err := plan.checkPaths(); err != nil {
		return nil, err
	}
	if plan.Base == p.Root {
		plan.holdStaged(ctx)
		plan.warn(p.Guard.idlePins(p.Dir, plan.Items)...)
		plan.warnAboutGit()
	}
	plan.holdDependents()
	for i := range plan.Items {
		if it := &plan.Items[i]; it.Changes() && locks[it.Target] != nil && !slices.Contains(plan.Locks, locks[it.Target]) {
			plan.Locks = append(plan.Locks, locks[it.Target])
		}
	}
	return plan, ctx.Err()
}

func (p *Plan) add(target TargetName, found Findings, o Options) {
	items := slices.DeleteFunc(found.Items, func(it Item) bool { return !o.Selects(it.Path) })
	for i := range items {
		items[i].Target = target
		items[i].SetPath(items[i].Path)
	}
	if len(p.Items) == 0 && len(items) > 0 {
		p.Items = items
	} else {
		p.Items = append(p.Items, items...)
	}
	p.Base = cmp.Or(found.Base, p.Base)
	p.warn(found.Warnings...)
	p.Hints = append(p.Hints, found.Hints...)
	p.Remarks[target] = found.Remark
	p.Notes = append(p.Notes, found.Notes...)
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
	listed := map[names.Raw]bool{}
	for i := range p.Items {
		listed[names.Raw(p.Items[i].Path)] = true
	}
	for _, path := range p.Options.Paths {
		if !listed[path] {
			return fault.New(fault.UnknownPath, "%s is not an item of this plan; --path takes a literal name as `git sweep plan --verbose` lists it",
				names.Quote(string(path)))
		}
	}
	return nil
}

func (p *Plan) warnAboutGit() {
	repo := p.Project.Repo
	switch {
	case repo == nil:
	case !repo.HasGit():
		p.warn("git is not on the PATH, so the index was not read and this plan cannot be applied; install git")
	case repo.Shallow() && len(p.Items) > 0:
		p.warn("this is a shallow clone, so files may look younger than they are and less is swept; `git fetch --unshallow` gets the rest")
	}
}

// Changing totals the items that applying the plan would change.
func (p *Plan) Changing() Total { return Sum(p.Items, (*Item).Changes) }

// Unheld totals the items to be changed that git could not give back whole.
func (p *Plan) Unheld() Total {
	return Sum(p.Items, func(it *Item) bool { return it.Changes() && !it.Recovery.Satisfies(p.Options.Recovery) })
}

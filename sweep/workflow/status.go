package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/target/dependencies"
	"github.com/git-sweep/git-sweep/sweep/target/strays"
	"github.com/git-sweep/git-sweep/sweep/target/worktrees"
)

// Status is what a project has of each target, and in its trash.
type Status struct {
	Root     string        `json:"root"`
	Engine   gitops.Engine `json:"engine,omitempty"`
	Targets  []target.Row  `json:"targets"`
	Kinds    []Kind        `json:"kinds"`
	Hints    []sweep.Hint  `json:"hints"`
	Trash    TrashState    `json:"trash"`
	Warnings []string      `json:"warnings"`

	EngineReason string      `json:"-"`
	Plan         *sweep.Plan `json:"-"` // of the scanned targets; too rough to be applied
	Tidy         sweep.Total `json:"-"` // what tidy would take
	// WorktreesLitter is what can go of the litter in the other worktrees, which Plan does not have.
	WorktreesLitter sweep.Total `json:"-"`
	// SuggestsPullRequest is set by Places.SuggestPullRequest.
	SuggestsPullRequest bool `json:"-"`
}

// Kind is one line of the first screen.
type Kind struct {
	Name   string           `json:"name"`
	Title  string           `json:"title"`
	Target sweep.TargetName `json:"target"`
	sweep.Total

	Held  sweep.Total `json:"-"` // what git holds
	Takes sweep.Total `json:"-"` // what a sweep of its target would change
	// Of has its items, unless its target has commands of its own.
	Of target.Kind `json:"-"`
}

// statusKinds returns the kinds of the plan, and then one for each of the other rows.
func (p *Place) statusKinds(plan *sweep.Plan, rows []target.Row) []Kind {
	kinds := []Kind{}
	held := func(it *sweep.Item) bool { return it.Recovery.Satisfies(plan.Options.Recovery) }
	goes := func(it *sweep.Item) bool { return it.Action != sweep.Keep }
	for _, k := range p.Kinds(plan) {
		k.Rough = k.Rough || (plan.Unsearched && k.Target == sweep.Litter)
		if !k.Background {
			kinds = append(kinds, Kind{Name: k.Name, Title: k.Title, Target: k.Target, Total: k.Total(nil), Held: k.Total(held), Takes: k.Total(goes), Of: k})
		}
	}
	for _, row := range rows {
		if t, _ := target.Named(row.Target); t.Build == nil {
			kinds = append(kinds, Kind{Name: string(t.Name), Title: t.Title, Target: t.Name, Total: row.Total, Held: row.Held, Takes: row.Sweep})
		}
	}
	slices.SortStableFunc(kinds, func(a, b Kind) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return kinds
}

// Status looks quickly at every target, whichever the selection names.
func (p *Place) Status(ctx context.Context, sel Selection) (*Status, error) {
	o, err := p.options(sel)
	if err != nil {
		return nil, err
	}
	if p.Home {
		return p.homeStatus(ctx, o)
	}
	o.Targets = target.Scanned()
	o.Purpose = sweep.ForStatus
	// The search for links reads every file, which only a small repository has time for.
	searches := !o.Offer && p.Repo != nil && p.Repo.HasFewFiles()
	if searches {
		o.Purpose = sweep.ForTidy
	}
	plan, err := p.buildLimited(ctx, o, p.statusScanners)
	if err != nil {
		return nil, err
	}
	plan.Options.Purpose = sweep.ForStatus
	plan.Unsearched = !searches
	status := &Status{Root: p.Root, Targets: []target.Row{}, Hints: append([]sweep.Hint{}, plan.Hints...), Warnings: plan.Warnings, Plan: plan}
	for _, t := range target.All() {
		row, err := p.rowOf(ctx, t, plan)
		if err != nil { // one target's trouble does not hide the others
			status.Warnings = append(status.Warnings, fmt.Sprintf("%s: %v", t.Name, err))
		}
		if row != nil && row.Items > 0 {
			status.Targets = append(status.Targets, *row)
		}
	}
	shown := plan
	if !o.Offer {
		if shown, err = p.addTidy(ctx, status); err != nil {
			return nil, err
		}
	}
	status.Kinds = p.statusKinds(shown, status.Targets)
	status.Trash = p.Trash(o.Now, "")
	status.Warnings = append([]string{}, slices.Concat(status.Warnings, status.Trash.Warnings)...)
	if p.Repo != nil {
		status.Engine, status.EngineReason, _ = p.Repo.Engine() // build has checked it
	}
	return status, ctx.Err()
}

// statusScanners look into the worktrees as a plan does, since those are most of the space. The
// picker cannot wait for that, and makes a plan next anyway.
func (p *Place) statusScanners(settings *config.Config, o sweep.Options) ([]sweep.Target, error) {
	chosen, err := listedScanners(settings, o)
	for i, t := range chosen {
		measured := t.Name() == worktrees.WorktreesName && p.hasWorktrees()
		purpose := sweep.ForStatus
		if !o.Offer && (measured || t.Name() == worktrees.BranchesName) {
			purpose = sweep.ForTidy
		}
		chosen[i] = scanningFor{Target: t, purpose: purpose}
	}
	return chosen, err
}

// scanningFor is a target that looks with one purpose, whatever the plan is for.
type scanningFor struct {
	sweep.Target
	purpose sweep.Purpose
}

func (t scanningFor) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
	o.Purpose = t.purpose
	return t.Target.Scan(ctx, p, o)
}

// addTidy finds what tidy would take. It returns the status's plan with what can go inside the other
// worktrees, whose own sizes are that much smaller.
func (p *Place) addTidy(ctx context.Context, status *Status) (*sweep.Plan, error) {
	tidy := *status.Plan
	tidy.Items = slices.DeleteFunc(slices.Clone(tidy.Items), func(it sweep.Item) bool {
		loose := isTidysLitter(&it) || strays.GoesUnasked(&it)
		isTidys := it.Branching != nil || (loose && p.Repo != nil)
		return !isTidys
	})
	if err := p.spareWhenUnattended(&tidy); err != nil {
		return nil, err
	}
	tidy.Settle() // what only apply would take stays, and may link to these
	status.Tidy = tidy.Changing()
	proposals, warnings := p.proposeInWorktrees(ctx, &tidy)
	status.Warnings = append(status.Warnings, warnings...)
	if len(proposals) == 0 {
		return status.Plan, nil
	}
	shown := *status.Plan
	shown.Items = slices.Clone(shown.Items)
	for _, proposal := range proposals {
		proposal.place.Close()
		inside := proposal.Plan.Changing()
		status.Tidy = status.Tidy.Plus(sweep.Total{Items: len(tidied(proposal.Plan.Items)), Bytes: inside.Bytes})
		status.WorktreesLitter = status.WorktreesLitter.Plus(sweep.Sum(proposal.Plan.Items, func(it *sweep.Item) bool { return it.Changes() && it.Target == sweep.Litter }))
		isWorktree := func(it sweep.Item) bool {
			return it.Branching != nil && paths.From(p.Root, it.Path) == proposal.place.Root
		}
		if i := slices.IndexFunc(shown.Items, isWorktree); i >= 0 {
			shown.Items[i].Bytes = max(shown.Items[i].Bytes-inside.Bytes, 0)
		}
		shown.Items = append(shown.Items, p.shownOf(proposal.Plan)...)
	}
	return &shown, nil
}

// shownOf returns what goes in another worktree, with one item for each folder of dependencies.
func (p *Place) shownOf(plan *sweep.Plan) []sweep.Item {
	sizes := map[string]int64{}
	for i := range plan.Items {
		if it := &plan.Items[i]; it.Target == dependencies.Name && it.Changes() {
			sizes[it.ToolFolder] += it.Bytes
		}
	}
	var shown []sweep.Item
	rules := p.Config.Rules()
	for _, going := range tidied(plan.Items) {
		it := *going
		if it.Target == dependencies.Name {
			it.Bytes = sizes[it.ToolFolder]
		}
		ruleOfItsBranch := it.Target == sweep.Litter && rules.Named(it.Rule) == nil
		if !ruleOfItsBranch {
			shown = append(shown, it)
		}
	}
	return shown
}

func (p *Place) rowOf(ctx context.Context, t target.Definition, plan *sweep.Plan) (*target.Row, error) {
	if t.Status != nil {
		return t.Status(ctx, p.scope(plan.Options))
	}
	row := target.RowOf(t.Name, plan.Items, plan.Options.Recovery)
	row.Note = plan.Remarks[t.Name]
	return row, nil
}

// BareTakes totals what an `apply` that names no target would take.
func (s *Status) BareTakes() sweep.Total {
	bare := target.Bare()
	return sweep.Sum(s.Plan.Items, func(it *sweep.Item) bool { return it.Changes() && slices.Contains(bare, it.Target) })
}

// BeyondTidy totals the part of BareTakes that tidy leaves.
func (s *Status) BeyondTidy() sweep.Total {
	bare := target.Bare()
	return sweep.Sum(s.Plan.Items, func(it *sweep.Item) bool {
		return it.Changes() && slices.Contains(bare, it.Target) && !isTidysLitter(it)
	})
}

func isTidysLitter(it *sweep.Item) bool {
	return it.Target == sweep.Litter && !it.Tracked && it.Changes()
}

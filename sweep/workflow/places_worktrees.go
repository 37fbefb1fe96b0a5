package workflow

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/target/dependencies"
	"github.com/git-sweep/git-sweep/sweep/target/litter"
	"github.com/git-sweep/git-sweep/sweep/target/strays"
	"github.com/git-sweep/git-sweep/sweep/target/worktrees"
)

// PlanWorktreesLitter extends the proposals of a search to the untracked litter in each repository's other
// worktrees. Each worktree that has any becomes a member.
func (places *Places) PlanWorktreesLitter(ctx context.Context) error {
	return places.addWorktrees(ctx, func(m *Member) bool { return slices.Contains(m.Proposal.Plan.Options.Targets, sweep.Litter) })
}

// addWorktrees puts after each member that passes the test those of its other worktrees that have a proposal.
func (places *Places) addWorktrees(ctx context.Context, test func(*Member) bool) error {
	var adding sync.Mutex
	added := map[*Member][]*Proposal{}
	err := places.each(ctx, func(m *Member) error {
		if !test(m) {
			return nil
		}
		proposals, warnings := m.Place.proposeInWorktrees(ctx, m.Proposal.Plan)
		m.Proposal.Plan.Warnings = append(m.Proposal.Plan.Warnings, warnings...)
		adding.Lock()
		defer adding.Unlock()
		added[m] = proposals
		return nil
	})
	var all []*Member
	for _, m := range places.Members {
		all = append(all, m)
		for _, proposal := range added[m] {
			proposal.hypothetical = m.Proposal.hypothetical
			worktree := places.memberAt(proposal.place.Root)
			worktree.Of = m
			worktree.Place = proposal.place
			worktree.Proposal = proposal
			all = append(all, worktree)
		}
	}
	places.Members = all
	return cmp.Or(err, ctx.Err())
}

// proposeInWorktrees returns a proposal for each other worktree that the plan leaves, and in which something
// can go: its untracked litter and, if the plan shows it to be idle, its dependencies. The caller closes their places.
func (p *Place) proposeInWorktrees(ctx context.Context, plan *sweep.Plan) (proposals []*Proposal, warnings []string) {
	if !p.HasGit() {
		return nil, nil
	}
	verdicts := map[string]*sweep.Item{}
	for i := range plan.Items {
		if it := &plan.Items[i]; it.Target == worktrees.WorktreesName {
			verdicts[paths.From(p.Root, it.Path)] = it
		}
	}
	folders := slices.DeleteFunc(p.Repo.OtherWorktrees(), func(folder string) bool { return verdicts[folder] != nil && verdicts[folder].Changes() })
	proposals = make([]*Proposal, len(folders))
	problems := make([]error, len(folders))
	_ = parallel.Each(ctx, len(folders), func(i int) { // the caller looks at ctx
		proposals[i], problems[i] = p.proposeInWorktree(ctx, folders[i], plan.Options, verdicts[folders[i]])
	})
	for i, problem := range problems {
		if problem != nil && ctx.Err() == nil {
			warnings = append(warnings, fmt.Sprintf("did not look in the worktree %s: %v", folders[i], problem))
		}
	}
	return slices.DeleteFunc(proposals, func(proposal *Proposal) bool { return proposal == nil }), warnings
}

// proposeInWorktree returns nil where nothing can go, and no kept dependencies need explaining.
// verdict is the worktree's own item, if it has one.
func (p *Place) proposeInWorktree(ctx context.Context, folder string, o sweep.Options, verdict *sweep.Item) (*Proposal, error) {
	w, err := openRepository(gitops.OpenQuickly(ctx), folder, Open, p.Now)
	if err != nil {
		return nil, err
	}
	w.round = p.round
	w.searched = true // its settings came with a branch
	own := w.Guard.With(p.Guard.Written().Relative())
	plan := func(ctx context.Context, verdict *sweep.Item) (*sweep.Plan, error) {
		around, err := p.guardAround(folder)
		if err != nil {
			return nil, err
		}
		w.Guard = own.With(around.Frozen())
		return w.planWorktree(ctx, o, p.isIdle(verdict))
	}
	proposal := &Proposal{place: w, replan: func(ctx context.Context) (*sweep.Plan, error) {
		now, err := p.decideAgain(ctx, o, verdict)
		if err != nil {
			return nil, err
		}
		return plan(ctx, now)
	}}
	proposal.Plan, err = plan(ctx, verdict)
	if err != nil || (!proposal.Changes() && !slices.ContainsFunc(proposal.Plan.Items, dependencies.IsKeptWhole)) {
		w.Close()
		return nil, err
	}
	return proposal, nil
}

// guardAround returns what the user now keeps of another worktree's folder, as a part of each worktree around it.
func (p *Place) guardAround(folder string) (guard sweep.Guard, err error) {
	if rel, inside := paths.Relative(p.Root, folder); inside {
		now := *p.Place
		if err := now.ReadAnswers(); err != nil {
			return guard, err
		}
		guard = now.Guard.Below(rel)
	}
	for outer := folder; outer != filepath.Dir(outer); {
		outer = filepath.Dir(outer)
		record := gitops.PointsTo(outer)
		isLinked := record != "" && disk.Same(filepath.Dir(record), gitops.RecordsDir(p.Repo.CommonDir))
		if outer == p.Root || (outer != p.Repo.Home() && !isLinked) {
			continue
		}
		ofOuter, err := sweep.GuardAt(outer)
		if err != nil {
			return guard, err
		}
		rel, _ := paths.Relative(outer, folder)
		guard = guard.With(ofOuter.Below(rel))
	}
	return guard.Written(), nil
}

// decideAgain returns the item that an idle worktree has by now. Work in it may have begun while a question waited.
func (p *Place) decideAgain(ctx context.Context, o sweep.Options, worktree *sweep.Item) (*sweep.Item, error) {
	if !p.isIdle(worktree) {
		return worktree, nil
	}
	o.Targets = []sweep.TargetName{worktrees.WorktreesName}
	o.Paths = []paths.Raw{paths.Raw(worktree.Path)}
	plan, err := p.build(ctx, o)
	if err != nil {
		return nil, err
	}
	return &plan.Items[0], nil
}

// isIdle reports whether a linked worktree's item, which may be nil, shows that it is neither in use nor
// locked, and has been left alone for long. The reasons that it accepts all come after those in the order of rules.
func (p *Place) isIdle(worktree *sweep.Item) bool {
	if worktree == nil || worktree.AgeDays == nil || *worktree.AgeDays < int(dependencies.IdleAge) {
		return false
	}
	if worktree.Reason == sweep.Pinned { // in a bare repository, the one on a lasting branch stands for the main one
		return p.Repo.HasMainWorktree()
	}
	return slices.Contains([]sweep.Reason{worktrees.Dirty, worktrees.InProgress, worktrees.Unmerged, worktrees.Own}, worktree.Reason)
}

// planWorktree plans the place, as another worktree of a repository that is swept.
func (p *Place) planWorktree(ctx context.Context, o sweep.Options, idle bool) (*sweep.Plan, error) {
	unattended := o.Purpose != sweep.ForPlan
	o.Purpose = sweep.ForTidy
	plan, err := p.buildLimited(ctx, o, func(settings *config.Config, _ sweep.Options) ([]sweep.Target, error) {
		chosen := []sweep.Target{litter.Untracked(settings)}
		if unattended {
			chosen = append(chosen, strays.Always(settings))
		}
		if idle {
			chosen = append(chosen, dependencies.Target{})
		}
		return chosen, nil
	})
	if err != nil {
		return nil, err
	}
	plan.Warnings = nil // they are about the repository, whose own plan has them
	if unattended {
		err = p.spareWhenUnattended(plan)
	}
	return plan, err
}

package workflow

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/processes"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// Places is the list of places that one command works in. One repository is a list of length one.
type Places struct {
	Members []*Member
	// Recursive says that they were found by a search. Then one that fails drops out and the others go
	// on, and their sweeps make up one round, which Undo reverses together.
	Recursive bool
	Warnings  []string
	// Around is the repository that the searched folder lies in, if none lies at or below it.
	Around string
	// Progress, if set, is told how many members are done or, without Recursive, how many items. It must be safe for concurrent use.
	Progress func(done, total int)

	// implied says that Recursive was not asked for, but follows from a folder of repositories.
	implied bool
	here    string // the absolute folder that the command runs in
	now     func() time.Time
	// onlyCopies has, by absolute path, the room that each only copy in a worktree took up when tidy planned.
	onlyCopies map[string]disk.Footprint
}

// Member is one of the Places, with how far the command has got there.
type Member struct {
	Root  string
	Name  string // Root, as seen from the folder that was searched; "" without a search
	Place *Place // nil if it could not be opened
	// Of is set for another worktree of a repository that is a member. It follows that one in the list.
	Of   *Member
	Role Role
	// Err is why it dropped out. The others go on.
	Err error

	Status   *Status
	Proposal *Proposal
	Result   *trash.Result
	Emptying *trash.Emptying
	History  History
	Trash    TrashState
	// Freed is what the disk gained by tidy, in the member and its other worktrees.
	Freed int64
}

// Role is what a member is to the command.
type Role int

// The roles.
const (
	Project        Role = iota // a work tree or, without a search, any folder
	HomeFolder                 // what agents keep there
	SearchedFolder             // the folder of the repositories itself, which neither tidy nor -r covers
)

// WithRole returns the first working member that has the role, or nil.
func (places *Places) WithRole(role Role) *Member {
	for _, m := range places.Working() {
		if m.Role == role {
			return m
		}
	}
	return nil
}

// Close releases the places.
func (places *Places) Close() {
	for _, m := range places.Members {
		if m.Place != nil {
			m.Place.Close()
		}
	}
}

// Working returns the members that have not dropped out.
func (places *Places) Working() []*Member {
	return slices.DeleteFunc(slices.Clone(places.Members), func(m *Member) bool { return m.Err != nil })
}

// Repositories returns the working members, less those that are no repository, and the other worktrees of each.
func (places *Places) Repositories() []*Member {
	return slices.DeleteFunc(places.Working(), func(m *Member) bool { return m.Of != nil || m.Role != Project })
}

// each calls do for the places that opened. One for which it fails drops out. Without
// Recursive there is no other to go on, so its error is returned.
func (places *Places) each(ctx context.Context, do func(*Member) error) error {
	places.eachRepository(ctx, parallel.Each, func(worktrees []*Member) {
		for _, m := range worktrees {
			m.try(ctx, do)
		}
	})
	if places.Recursive {
		return nil
	}
	return places.Members[0].Err
}

// survey is each for work that changes nothing. The places share one look at the processes, which
// can take a second. A plan that is made again later takes its own.
func (places *Places) survey(ctx context.Context, do func(*Member) error) error {
	seen := sync.OnceValue(func() processes.Table { return processes.Look(ctx) })
	err := places.each(ctx, func(m *Member) error {
		m.Place.Seen = seen
		defer func() { m.Place.Seen = nil }()
		return do(m)
	})
	return cmp.Or(err, ctx.Err())
}

func (m *Member) try(ctx context.Context, do func(*Member) error) {
	m.Err = ctx.Err()
	if m.Err == nil {
		m.Err = do(m)
	}
}

// eachRepository calls do for the repositories in parallel, with the working members that each has.
// Those share a trash and its lock.
func (places *Places) eachRepository(ctx context.Context, spread func(context.Context, int, func(int)) error, do func(worktrees []*Member)) {
	var groups [][]*Member
	var last *Member
	for _, m := range places.Working() {
		if repository := cmp.Or(m.Of, m); repository != last {
			groups = append(groups, nil)
			last = repository
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], m)
	}
	var done atomic.Int64
	// Every member must get an outcome, so the loop itself is never cancelled.
	_ = spread(context.WithoutCancel(ctx), len(groups), func(i int) {
		if !places.Recursive {
			groups[i][0].Place.Store.Progress = places.Progress
		} else if m := groups[i][0]; m.Role == HomeFolder && places.Progress != nil {
			m.Place.Store.Progress = func(items, total int) {
				if int(done.Load()) == len(groups)-1 { // compressing may outlast all the others
					places.Progress(items, total)
				}
			}
		}
		do(groups[i])
		if places.Recursive && places.Progress != nil {
			places.Progress(int(done.Add(1)), len(groups))
		}
	})
}

// Status gives each member its Status.
func (places *Places) Status(ctx context.Context, sel Selection) error {
	defer places.dropEmptyHome()
	defer places.dropEmptyFolder()
	return places.survey(ctx, func(m *Member) (err error) {
		m.Status, err = m.Place.Status(ctx, sel)
		return err
	})
}

// Plan gives each member the Proposal for a selection.
func (places *Places) Plan(ctx context.Context, sel Selection) error {
	if places.Recursive && len(sel.Paths) > 0 {
		return fault.New(fault.InvalidArguments, "--path names an item of one repository; run it there, without -r")
	}
	return places.Propose(ctx, func(p *Place) (*Proposal, error) { return p.Plan(ctx, sel) })
}

// Propose gives each member the Proposal that plan makes for its place.
func (places *Places) Propose(ctx context.Context, plan func(*Place) (*Proposal, error)) error {
	return places.survey(ctx, func(m *Member) (err error) {
		m.Proposal, err = plan(m.Place)
		return err
	})
}

// CheckGit drops each member in which nothing can be applied for want of git.
func (places *Places) CheckGit(ctx context.Context) error {
	return places.each(ctx, func(m *Member) error { return m.Place.CheckGit() })
}

// Changes reports whether there is anything to approve.
func (places *Places) Changes() bool {
	return slices.ContainsFunc(places.Working(), func(m *Member) bool { return m.Proposal.Changes() })
}

// Totals sums the items of all the proposals, by action.
func (places *Places) Totals() map[sweep.Action]sweep.Total {
	totals := sweep.Totals(nil)
	for _, m := range places.Working() {
		for action, total := range sweep.Totals(m.Items()) {
			totals[action] = totals[action].Plus(total)
		}
	}
	return totals
}

// Items returns the items of the member's result or, before it has one, of its plan.
func (m *Member) Items() []sweep.Item {
	switch {
	case m.Result != nil:
		return m.Result.Items
	case m.Emptying != nil:
		return m.Emptying.Items
	case m.Proposal != nil:
		return m.Proposal.Plan.Items
	}
	return nil
}

// Warnings returns those of what the member was asked to approve.
func (m *Member) Warnings() []string {
	switch {
	case m.Emptying != nil:
		return m.Emptying.Warnings
	case m.Proposal != nil:
		return m.Proposal.Plan.Warnings
	}
	return nil
}

// Sum totals those of the members' items that pass the test.
func (places *Places) Sum(test func(*sweep.Item) bool) (total sweep.Total) {
	for _, m := range places.Working() {
		total = total.Plus(sweep.Sum(m.Items(), test))
	}
	return total
}

// Consents returns, once each, what the user must affirm before the proposals are applied.
func (places *Places) Consents() []*target.Consent {
	var all []*target.Consent
	for _, m := range places.Working() {
		for _, c := range m.Proposal.Consents() {
			if !slices.ContainsFunc(all, func(other *target.Consent) bool { return other.Flag == c.Flag }) {
				all = append(all, c)
			}
		}
	}
	return all
}

// Apply carries out each member's proposal, and gives it its Result.
func (places *Places) Apply(ctx context.Context, approval Approval) error {
	apply := func(m *Member) (err error) {
		m.Result, err = m.Proposal.Apply(ctx, approval)
		return err
	}
	if approval.Origin == trash.ByTidy {
		places.applyAndFree(ctx, apply)
		return nil
	}
	return places.each(ctx, apply)
}

// Readmit takes back in each open member that dropped out only because of err.
func (places *Places) Readmit(err error) {
	for _, m := range places.Members {
		if m.Place != nil && errors.Is(m.Err, err) {
			m.Err = nil
		}
	}
}

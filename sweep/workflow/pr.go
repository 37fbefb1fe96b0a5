package workflow

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/guess"
	"github.com/git-sweep/git-sweep/sweep/target/litter"
	"github.com/git-sweep/git-sweep/sweep/target/strays"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// PullRequestTarget is the target of the item by which a receipt has the branch of a pull request.
const PullRequestTarget sweep.TargetName = "pr"

// PullRequestOptions is what the user typed after pr.
type PullRequestOptions struct {
	Branch  string // empty for today's
	Archive string // the folder that reports move to, as it was typed; empty to remove them
	AnyAge  bool
	Offer   bool // see sweep.Options
	DryRun  bool

	countOnly bool // no commit is worked out
}

// PullRequest is the commit that a proposal makes on a new branch, in place of changing any file.
type PullRequest struct {
	Branch  string
	Archive string // from the root, or empty
	// These follow from the items that go, so a plan of offers has none until it is applied.
	Message string
	Ignores []string // the new lines of .gitignore
	edits   []write.Edit
	// These are set once the branch is made.
	Commit      gitops.ID
	Destination gitops.Destination
}

// Archives reports whether an item that goes is moved, and not removed.
func (pr *PullRequest) Archives(it *sweep.Item) bool {
	return pr.Archive != "" && it.Target == strays.Name && it.Rule == guess.Report
}

// PlanPullRequest plans a commit that removes the litter and the strays which HEAD has.
func (p *Place) PlanPullRequest(ctx context.Context, opts PullRequestOptions) (*Proposal, error) {
	if err := p.checkCanCommit(); err != nil {
		return nil, err
	}
	pr := &PullRequest{Branch: cmp.Or(opts.Branch, p.todaysBranch())}
	if opts.Archive != "" {
		var err error
		if pr.Archive, err = p.archiveFolder(opts.Archive); err != nil {
			return nil, err
		}
	}
	o := sweep.Options{AnyAge: opts.AnyAge, Offer: opts.Offer, Now: p.Now()}
	proposal, err := p.propose(ctx, func(ctx context.Context) (*sweep.Plan, error) {
		plan, err := p.planHead(ctx, o, pr)
		if err != nil {
			return nil, err
		}
		if p.searched && plan.Changing().Items == 0 { // one of many, and not concerned
			return plan, nil
		}
		return plan, p.checkCanBranch(ctx, pr.Branch)
	})
	if err != nil {
		return nil, err
	}
	proposal.PullRequest = pr
	if !proposal.Changes() || opts.countOnly {
		return proposal, nil
	}
	if !opts.DryRun {
		err = write.Commit{Root: p.Root, GitDir: p.Repo.GitDir}.CheckIdentity(ctx)
	}
	if err == nil && !opts.Offer {
		err = pr.draft(ctx, proposal.Plan)
	}
	return proposal, err
}

func (p *Place) todaysBranch() string { return "sweep/" + p.Now().Format(time.DateOnly) }

func (p *Place) archiveFolder(typed string) (string, error) {
	rel, _ := paths.Relative(p.Root, paths.From(p.Here, typed))
	if err := paths.CheckInside(rel); err != nil {
		return "", fault.New(fault.InvalidArguments, "--archive %s %w; name a folder in the repository, such as docs/archive", text.ShellQuote(typed), err)
	}
	if err := p.ReadSettings(); err != nil {
		return "", err
	}
	if m, barred := config.NewRulebook(p.Config).Barred(rel + "/report.md"); barred {
		return "", fault.New(fault.InvalidArguments, "--archive %s is litter by the rule %s, so a later sweep would take the reports; name another folder, such as docs/archive",
			text.ShellQuote(typed), m.Rule.Name)
	}
	return rel, nil
}

// planHead makes the plan of a pull request. It reads nothing of the work tree but the settings.
func (p *Place) planHead(ctx context.Context, o sweep.Options, pr *PullRequest) (*sweep.Plan, error) {
	head, err := p.AtHead(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := sweep.Build(ctx, head, o, litter.Committed(p.Config), strays.Target(p.Config))
	if err != nil {
		return nil, err
	}
	if pr.Archive != "" {
		pr.keepForArchive(ctx, plan)
	}
	return plan, pr.keepLinksWhole(ctx, plan)
}

// checkCanBranch fails unless a branch of that name can start at HEAD now.
func (p *Place) checkCanBranch(ctx context.Context, name string) error {
	ref := gitops.HeadsPrefix + name
	if !p.Repo.IsBranchName(ctx, name) {
		return cmp.Or(ctx.Err(), fault.New(fault.InvalidArguments, "%s cannot be the name of a branch; give --branch one such as sweep/cleanup", text.ShellQuote(name)))
	}
	if unfinished := p.Repo.BlocksCommit(ctx); unfinished != "" {
		return fault.New(fault.GitError, "a %s is in progress, so nothing was changed; finish or abort it first", unfinished)
	}
	branches, err := p.Repo.Refs(ctx, gitops.HeadsPrefix)
	for _, other := range slices.Sorted(maps.Keys(branches)) {
		switch {
		case other == ref:
			return fault.New(fault.InvalidArguments, "the branch %s exists, so nothing was changed; name another with --branch", text.ShellQuote(name))
		case paths.Within(other, ref) || paths.Within(ref, other):
			return fault.New(fault.InvalidArguments, "git cannot have a branch %s beside %s, so nothing was changed; name another with --branch",
				text.ShellQuote(name), text.ShellQuote(gitops.ShortName(other)))
		}
	}
	return err
}

// applyAsBranch makes the commit, which changes nothing, and then has the engine make its branch.
func (p *Proposal) applyAsBranch(ctx context.Context, approval Approval) (*trash.Result, error) {
	if !p.Changes() {
		return &trash.Result{Items: p.Plan.Items, Warnings: p.Plan.Warnings}, nil
	}
	commit, err := p.commitAside(ctx, approval)
	if err != nil {
		return nil, err
	}
	pr := p.PullRequest
	branch := sweep.Item{Target: PullRequestTarget, Verdict: sweep.Verdict{Action: "create", Reason: sweep.Chosen}, Recovery: gitops.Committed, Commit: commit}
	branch.SetPath(gitops.HeadsPrefix + pr.Branch)
	branch.Ops = []sweep.Op{write.CreateBranch{Ref: branch.Path, Tip: string(commit)}}
	making := &Proposal{place: p.place, Plan: &sweep.Plan{Place: p.place.Place, Base: p.place.Root, Items: []sweep.Item{branch}}}
	made, err := making.Apply(ctx, approval)
	if err != nil {
		return nil, err
	}
	if made.Partial() {
		return nil, fault.New(fault.GitError, "the branch %s was not made: %s", text.ShellQuote(pr.Branch), made.Items[0].Problem)
	}
	pr.Commit = commit
	pr.Destination = p.place.Repo.Destination(ctx)
	for _, it := range going(p.Plan) {
		it.Outcome = sweep.Done
	}
	return &trash.Result{ID: made.ID, Items: p.Plan.Items, Warnings: slices.Concat(p.Plan.Warnings, made.Warnings)}, nil
}

func (p *Proposal) commitAside(ctx context.Context, approval Approval) (gitops.ID, error) {
	if !approval.AtOnce {
		again, err := p.replan(ctx)
		if err != nil {
			return "", err
		}
		if err := again.Check(p.Plan.Digest()); err != nil {
			return "", err
		}
	}
	pr := p.PullRequest
	if p.narrowed { // what was not ticked stays, and has links of its own
		if err := pr.keepLinksWhole(ctx, p.Plan); err != nil {
			return "", err
		}
		if !p.Changes() {
			return "", fault.New(fault.InvalidArguments, "all that you ticked must stay for the sake of a link, so no branch was made; try it without --archive")
		}
		if err := pr.draft(ctx, p.Plan); err != nil {
			return "", err
		}
	}
	repo := p.place.Repo
	git, err := write.Open(ctx, repo.CommonDir)
	if err != nil {
		return "", err
	}
	parent := p.Plan.Place.Head.Commit
	tree, err := git.EditTree(ctx, parent, pr.edits)
	if err != nil {
		return "", err
	}
	id, err := write.Commit{Root: repo.Root, GitDir: repo.GitDir, Message: pr.Message}.Aside(ctx, string(parent), tree)
	return gitops.ID(id), err
}

// going returns the items that a plan takes, and does not only offer to.
func going(plan *sweep.Plan) []*sweep.Item {
	var items []*sweep.Item
	for i := range plan.Items {
		if it := &plan.Items[i]; it.Changes() && it.Action == sweep.Delete {
			items = append(items, it)
		}
	}
	return items
}

// FilesTaken counts the files of the items that a plan takes.
func FilesTaken(plan *sweep.Plan) (files int) {
	for _, it := range going(plan) {
		files += it.Files
	}
	return files
}

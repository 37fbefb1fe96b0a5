package render

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/picker"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target/strays"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// PullRequests is the report of pr, in one place or in many.
type PullRequests struct {
	report  Report
	options workflow.PullRequestOptions
}

// PullRequestReport returns the report on places that are to have the proposals of pr.
func (s *Screen) PullRequestReport(places *workflow.Places, options workflow.PullRequestOptions) PullRequests {
	// After the picker the commit is worked out anew, with warnings that nobody has seen.
	return PullRequests{report: s.Report(places, PlanStyle{Unshown: options.Offer}), options: options}
}

// command returns pr with the user's flags.
func (r PullRequests) command() string {
	command := "pr"
	if r.options.Branch != "" {
		command += " --branch " + text.ShellQuote(r.options.Branch)
	}
	if r.options.Archive != "" {
		command += " --archive " + text.ShellQuote(r.options.Archive)
	}
	if r.options.AnyAge {
		command += " --any-age"
	}
	return r.report.Command(command + r.report.reach())
}

// PickList returns the picker's list, with a question that speaks of the branch.
func (r PullRequests) PickList() picker.List {
	list := PickList(r.report.Places, nil)
	list.Remark = "Your files stay as they are. `git sweep undo` deletes the branch."
	list.Question = "Make a branch that removes %s?"
	list.Fate = "is gone from the new branch, and stays in your work tree"
	if r.options.Archive != "" {
		list.Question = "Make a branch that archives or removes %s?"
	}
	return list
}

// planOfPullRequest returns a copy of the member's plan in which each item has the action that the commit takes.
func planOfPullRequest(m *workflow.Member) *sweep.Plan {
	plan := *m.Proposal.Plan
	plan.Items = slices.Clone(plan.Items)
	for i := range plan.Items {
		if it := &plan.Items[i]; it.Action == sweep.Delete && m.Proposal.PullRequest.Archives(it) {
			it.Action = "archive"
		}
	}
	return &plan
}

// write prints the JSON. result is that of a place in which there is something to take.
func (r PullRequests) write(result Result) error {
	s := r.report
	one := func(view View, m *workflow.Member) error { return view.writePullRequest(result, m) }
	var items []sweep.Item
	for _, m := range s.Places.Working() {
		items = append(items, planOfPullRequest(m).Items...)
	}
	whole := result
	if !s.Places.Changes() && result != ResultDeclined {
		whole = ResultNothing
	}
	return writeEach(s, whole, sweep.Totals(items), one)
}

func (s View) writePullRequest(result Result, m *workflow.Member) error {
	plan := planOfPullRequest(m)
	pr := m.Proposal.PullRequest
	doc := struct {
		listing
		ID      *string    `json:"id"`
		Branch  *string    `json:"branch"`
		Commit  *gitops.ID `json:"commit"`
		Message string     `json:"message,omitempty"`
	}{listing: s.listing(result, plan.Items, plan.Warnings), Message: pr.Message}
	switch {
	case result == ResultDeclined:
	case !m.Proposal.Changes():
		doc.Result = ResultNothing
	case pr.Commit == "":
		doc.Branch = &pr.Branch
	default:
		doc.Branch = &pr.Branch
		doc.Commit = &pr.Commit
		doc.ID = &m.Result.ID
		doc.Warnings = append([]string{}, m.Result.Warnings...)
	}
	return s.ended(s.writeItems(doc, plan.Items), nil)
}

// DryRun reports plans that are not about to be applied.
func (r PullRequests) DryRun() error {
	s := r.report
	if s.JSON {
		return r.write(ResultPlan)
	}
	r.ShowPlans()
	if !s.Places.Changes() {
		return r.NothingToApply()
	}
	r.showUnfetched()
	ending := s.End()
	s.Text().Command("To make "+r.offer()+":", r.command())
	return ending
}

// ShowPlans implements SweepReport. It only counts what is too young, or for the user to judge.
func (r PullRequests) ShowPlans() {
	s := r.report
	out := s.Text()
	var recent, unsure int
	for _, m := range s.Places.Working() {
		plan := planOfPullRequest(m)
		recent += sweep.Sum(plan.Items, isRecentStray).Items
		unsure += sweep.Sum(plan.Items, func(it *sweep.Item) bool { return it.Reason == strays.Unsure }).Items
		plan.Items = slices.DeleteFunc(plan.Items, func(it sweep.Item) bool { return !worthListing(m, &it) })
		s.warn(m, plan.Warnings)
		if len(plan.Items) > 0 {
			s.heading(m)
		}
		staying, going := groupsOf(m.Place.Kinds(plan))
		for _, g := range append(staying, going...) {
			s.of(m).showGroup(g, false)
			out.Line()
		}
		if lines := m.Proposal.PullRequest.Ignores; len(lines) > 0 {
			out.Labelled(ui.Heading.Of("ignore "), ui.Plain, text.Some(lines, mostGoing))
			out.Line()
		}
	}
	if recent > 0 {
		out.Text(0, ui.Plain, "Keeping "+text.Count(recent, "recent stray")+", which --any-age would take.")
	}
	if unsure > 0 {
		out.Text(0, ui.Plain, "Keeping "+text.Count(unsure, "unsure stray")+", which you can tick at a terminal, without --yes.")
	}
}

// worthListing is true of what goes, and of what a user would expect to.
func worthListing(m *workflow.Member, it *sweep.Item) bool {
	if it.Reason == sweep.Linked {
		return workflow.LeftForLink(m.Place.Config, it)
	}
	expected := it.Unsure || slices.Contains([]sweep.Reason{sweep.Recent, sweep.NoAgeSet, sweep.Pinned}, it.Reason)
	return it.Changes() || !expected
}

// offer says what the plans would make.
func (r PullRequests) offer() string {
	files := 0
	var branches []string
	for _, m := range r.report.Places.Working() {
		if m.Proposal.Changes() {
			files += workflow.FilesTaken(m.Proposal.Plan)
			branches = append(branches, m.Proposal.PullRequest.Branch)
		}
	}
	offer := "the branch " + branches[0]
	if len(branches) > 1 {
		offer += " in " + repositoriesIn(len(branches))
	}
	return offer + ", for " + text.Count(files, "file")
}

// SweepQuestion implements SweepReport.
func (r PullRequests) SweepQuestion(bool) string { return "Make " + r.offer() + "?" }

// NothingToApply implements SweepReport.
func (r PullRequests) NothingToApply() error {
	s := r.report
	switch {
	case s.JSON:
		return r.write(ResultNothing)
	case r.keepsAny():
		s.Text().Line(ui.Plain.Of("That leaves nothing to remove, so no branch was made."))
	case s.Places.Recursive:
		s.showNone("No committed litter to remove")
	default:
		s.Text().Line(ui.Plain.Of("No committed litter to remove, so no branch was made."))
	}
	r.showUnfetched()
	return s.End()
}

// keepsAny reports whether a plan has kept something that the user would expect to go.
func (r PullRequests) keepsAny() bool {
	return slices.ContainsFunc(r.report.Places.Working(), func(m *workflow.Member) bool {
		return sweep.Sum(m.Proposal.Plan.Items, func(it *sweep.Item) bool { return worthListing(m, it) || isRecentStray(it) }).Items > 0
	})
}

func isRecentStray(it *sweep.Item) bool {
	return it.Reason == sweep.Recent && it.Target == strays.Name && !it.Unsure
}

// showUnfetched says what stays because a clone is not whole, and how to get the rest.
func (r PullRequests) showUnfetched() {
	for _, m := range r.report.Places.Working() {
		s := r.report.of(m)
		unfetched := workflow.UnfetchedIn(m.Proposal.Plan)
		if unfetched.History > 0 {
			s.Text().Text(0, ui.Caution, about(m, "Keeping "+text.Count(unfetched.History, "stray")+" whose history this shallow clone lacks."))
			s.Text().Command("To fetch it:", s.git()+" fetch --unshallow")
		}
		if unfetched.Files > 0 {
			s.Text().Text(0, ui.Caution, about(m, "Keeping "+text.Count(unfetched.Files, "file")+", since this partial clone lacks files that must be read first."))
			s.Text().Command("To download those:", s.git()+" "+m.Place.Repo.DownloadHead())
		}
	}
}

// Declined implements SweepReport.
func (r PullRequests) Declined() error {
	if r.report.JSON {
		return r.write(ResultDeclined)
	}
	return r.report.Declined()
}

// Swept implements SweepReport.
func (r PullRequests) Swept(context.Context, bool) error {
	s := r.report
	if s.JSON {
		return r.write(ResultApplied)
	}
	made := slices.DeleteFunc(s.Places.Working(), func(m *workflow.Member) bool { return m.Proposal.PullRequest.Commit == "" })
	for _, m := range made {
		s.heading(m)
		s.warn(m, s.newWarnings(m))
		s.of(m).showBranch(m.Proposal)
	}
	r.showUnfetched()
	s.showExpired()
	ending := s.End()
	switch {
	case len(made) > 0 && s.Places.Recursive:
		s.Text().Command("To delete the branches:", s.Command("undo -r"))
	case len(made) > 0:
		s.Text().Command("To delete the branch:", s.Command("undo"))
	}
	return ending
}

func (s View) showBranch(p *workflow.Proposal) {
	pr := p.PullRequest
	out := s.Text()
	subject, _, _ := strings.Cut(pr.Message, "\n")
	out.Text(0, ui.Heading, fmt.Sprintf("Made the branch %s, with the commit %s:", pr.Branch, pr.Commit.Short()))
	out.Text(2, ui.Plain, subject)
	if pr.Destination.Unpushed {
		out.Text(0, ui.Caution, "It starts at HEAD, so a pull request would also have your commits that are not pushed.")
	}
	branch := text.ShellQuote(pr.Branch)
	create := "gh pr create --fill --head " + branch
	if pr.Destination.Base != "" {
		create += " --base " + text.ShellQuote(pr.Destination.Base)
	}
	if s.Dir != "" {
		create = "(cd " + asArgument(s.Dir) + " && " + create + ")"
	}
	out.Command("To read it:", s.git()+" show --stat "+branch+" --")
	out.Command("To push it:", s.git()+" push -u "+text.ShellQuote(pr.Destination.Remote)+" "+branch)
	out.Command("Then:", create)
}

// undidPullRequest reports whether a member's undo was of a branch that pr made.
func undidPullRequest(m *workflow.Member) bool {
	return len(m.Result.Items) > 0 && m.Result.Items[0].Target == workflow.PullRequestTarget
}

// showBranchesDeleted reports such an undo.
func (s Report) showBranchesDeleted(undone []*workflow.Member) error {
	ending := s.showTrouble()
	for _, m := range undone {
		if !undidPullRequest(m) || !isDone(&m.Result.Items[0]) {
			continue
		}
		branch := &m.Result.Items[0]
		s.Text().Text(0, ui.Heading, about(m, fmt.Sprintf("Deleted the branch %s (was %s), which sweep %s made.", gitops.ShortName(branch.Path), branch.Commit.Short(), m.Result.ID)))
	}
	return ending
}

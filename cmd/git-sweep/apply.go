package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

// approval is the flags that say how a plan is agreed to.
type approval struct {
	yes, purge bool
	token      string
	hasToken   bool
	consents   map[string]*bool // by flag
}

func applyCommand(a *app) *cobra.Command {
	cmd := applying(a, ordinary(), &cobra.Command{
		Use:   "apply [TARGET]",
		Short: "Show the plan, ask, and sweep",
		Long: `Show the plan, ask, and move what it deletes to the trash. Each item is checked
again just before it goes. Without a terminal, pass --yes or --token.

With no target, snapshots, inbox, runs and litter are swept together.`,
		Example: `  git sweep apply
  git sweep apply snapshots --older-than 90 --yes
  git sweep apply --token TOKEN    # exactly the plan that printed TOKEN`,
	})
	for _, t := range targets() {
		if t.apply != nil {
			cmd.AddCommand(t.apply(a))
		} else {
			sub := applying(a, []target{t}, targetCommand("apply", t))
			sub.Flags().Lookup("token").Hidden = true // accepted only to explain why not
			cmd.AddCommand(sub)
		}
	}
	return cmd
}

// applying makes cmd apply the targets.
func applying(a *app, chosen []target, cmd *cobra.Command) *cobra.Command {
	sel := &selection{targets: chosen}
	ok := &approval{consents: map[string]*bool{}}
	sel.register(cmd, true)
	cmd.Flags().BoolVarP(&ok.yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&ok.purge, "purge", false, "skip the trash: what git does not hold is gone for good")
	cmd.Flags().StringVar(&ok.token, "token", "", "apply exactly the plan that gave `TOKEN`")
	for _, t := range chosen {
		if t.consent != nil {
			ok.consents[t.consent.flag] = cmd.Flags().Bool(t.consent.flag, false, t.consent.usage)
		}
	}
	cmd.Args = arguments(0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ok.hasToken = cmd.Flags().Changed("token")
		if ok.hasToken && (!cmd.HasSubCommands() || sel.given() != "") {
			return fault.New(fault.InvalidArguments, "a token carries its own targets and options; use `git sweep apply --token TOKEN` alone")
		}
		return a.runApply(cmd.Context(), sel, ok)
	}
	return cmd
}

func (a *app) runApply(ctx context.Context, sel *selection, ok *approval) error {
	return a.inProject(ctx, func(s *session) error {
		if repo := s.project.Repo; repo != nil && !repo.HasGit() {
			return fault.New(fault.MissingGit, "%w, and apply needs it to read the index; install git", gitops.ErrMissingGit)
		}
		plan, err := s.planToApply(ctx, sel, ok)
		if err != nil {
			return err
		}
		req := apply.Request{Plan: plan, Purge: ok.purge, Fresh: true, Replan: func(ctx context.Context) (*sweep.Plan, error) {
			return s.build(ctx, plan.Options)
		}}
		asking := !ok.yes && !ok.hasToken && plan.Changing().Items > 0
		if !a.json && !ok.hasToken || asking && a.canAsk() {
			s.showPlan(plan, sel.verbose)
		}
		if plan.Changing().Items == 0 {
			if a.json {
				return s.writeResult(&apply.Result{Items: plan.Items, Warnings: plan.Warnings})
			}
			trash, _ := s.trashState(s.now(), "")
			s.showTrashAlerts(trash)
			return nil
		}
		if agreed, err := s.approve(ctx, &req, ok, asking); err != nil {
			return err
		} else if !agreed {
			return s.declined(plan.Items, plan.Warnings)
		}
		done, err := s.carryOut(ctx, req)
		if err != nil {
			return err
		}
		if a.json {
			return s.writeResult(done)
		}
		if !ok.hasToken { // the plan's own have been shown
			done.Warnings = slices.DeleteFunc(done.Warnings, func(w string) bool { return slices.Contains(plan.Warnings, w) })
			a.text().Line()
		}
		return s.showSwept(ctx, done, ok.purge)
	})
}

func (s *session) planToApply(ctx context.Context, sel *selection, ok *approval) (*sweep.Plan, error) {
	if !ok.hasToken {
		o, err := s.resolve(sel)
		if err != nil {
			return nil, err
		}
		return s.plan(ctx, o)
	}
	o, digest, err := sweep.ParseToken(ok.token, s.now())
	if err != nil {
		return nil, err
	}
	plan, err := s.plan(ctx, o)
	if err != nil && fault.CategoryOf(err) == fault.UnknownPath {
		return nil, fault.New(fault.Stale, "an item of the plan is no longer there, so nothing was done; plan again")
	}
	if err != nil {
		return nil, err
	}
	return plan, plan.Check(digest)
}

// consentsFor returns what the user must affirm before the plan is applied.
func consentsFor(plan *sweep.Plan) []*consent {
	var needed []*consent
	for _, t := range targets() {
		if t.consent != nil && slices.ContainsFunc(plan.Items, func(it sweep.Item) bool { return it.Target == t.name && it.Changes() }) {
			needed = append(needed, t.consent)
		}
	}
	return needed
}

// approve gets each consent as a step of its own, and then the user's yes.
func (s *session) approve(ctx context.Context, req *apply.Request, ok *approval, asking bool) (bool, error) {
	for _, c := range consentsFor(req.Plan) {
		if given := ok.consents[c.flag]; given != nil && *given {
			continue
		}
		if !s.canAsk() {
			return false, fault.New(c.category, "%s", c.refusal)
		}
		req.Fresh = false
		if agreed, err := s.ask(ctx, c.question, "--"+c.flag); err != nil || !agreed {
			return false, err
		}
	}
	changing := req.Plan.Changing()
	question := fmt.Sprintf("Move %s (%s) to the trash?", phrase.Count(changing.Items, "item"), sweep.Size(changing.Bytes))
	if ok.purge {
		question = fmt.Sprintf("Destroy %s (%s)?", phrase.Count(changing.Items, "item"), sweep.Size(changing.Bytes))
		if unheld := req.Plan.Unheld(); unheld.Items > 0 {
			s.text().Text(0, ui.Danger, "--purge skips the trash. Git does not hold "+ui.Amount(unheld)+", which cannot be brought back.")
		} else {
			s.text().Text(0, ui.Caution, "--purge skips the trash. Git holds all of it, for as long as a ref reaches it.")
		}
	}
	if !asking {
		return true, nil
	}
	req.Fresh = false
	return s.ask(ctx, question, "--yes, or --token from `git sweep plan`")
}

// carryOut applies an approved plan, with progress shown.
func (s *session) carryOut(ctx context.Context, req apply.Request) (*apply.Result, error) {
	progress := s.working("Sweeping")
	defer progress.Stop()
	s.store.Progress, req.Now = progress.Set, s.now()
	return s.store.Apply(ctx, req)
}

// declined ends a command whose question was answered with no.
func (s *session) declined(items []sweep.Item, warnings []string) error {
	if s.json {
		return s.writeItems(s.listing(resultDeclined, items, warnings), items)
	}
	s.text().Line(ui.Plain.Of("Nothing was changed."))
	return nil
}

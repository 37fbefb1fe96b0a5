package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// applyFlags is the flags of apply, beside its selection.
type applyFlags struct {
	approval
	dryRun   bool
	token    string
	hasToken bool
}

func applyCommand(a *app) *cobra.Command {
	cmd := applying(a, target.Bare(), &cobra.Command{
		Use:   "apply [TARGET]",
		Short: "Show the plan, ask, and sweep",
		Long: `Show the plan, ask, and move what it deletes to the trash. Each item is checked
again just before it goes. Without a terminal, pass --yes or --token.

With no target, ` + bareTargets() + ` are swept together.`,
		Example: `  git sweep apply
  git sweep apply snapshots --older-than 90 --yes
  git sweep apply -r               # in every repository below this folder
  git sweep apply --token TOKEN    # exactly the plan that printed TOKEN`,
	})
	for _, t := range target.All() {
		if own, has := ownCommands()[t.Name]; has {
			cmd.AddCommand(own.apply(a, t))
			continue
		}
		sub := applying(a, []sweep.TargetName{t.Name}, targetCommand("apply", t))
		sub.Flags().Lookup("token").Hidden = true // accepted only to explain why not
		cmd.AddCommand(sub)
	}
	listAsTargets(cmd)
	return cmd
}

// applying makes cmd apply the targets.
func applying(a *app, chosen []sweep.TargetName, cmd *cobra.Command) *cobra.Command {
	sel := &selection{targets: chosen}
	ok := &applyFlags{approval: approval{consents: map[string]*bool{}}}
	sel.register(cmd, true)
	cmd.Flags().BoolVarP(&ok.yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&ok.purge, "purge", false, "skip the trash: what git does not hold is gone for good")
	cmd.Flags().Lookup("purge").Hidden = workflow.CheckPurge(chosen) != nil // accepted only to explain why not
	cmd.Flags().BoolVar(&ok.dryRun, "dry-run", false, "show the plan and stop, as plan does")
	cmd.Flags().StringVar(&ok.token, "token", "", "apply exactly the plan that gave `TOKEN`")
	consentFlags(cmd, chosen, ok.consents)
	recursiveFlag(cmd, &sel.recursive)
	cmd.Args = arguments(0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ok.hasToken = cmd.Flags().Changed("token")
		if ok.hasToken && (!cmd.HasSubCommands() || sel.given() != "") {
			return fault.New(fault.InvalidArguments, "a token carries its own targets and options; use `git sweep apply --token TOKEN` alone")
		}
		if ok.hasToken && sel.recursive {
			return fault.New(fault.InvalidArguments, "a token is for one repository; run it there, without -r")
		}
		return a.runApply(cmd.Context(), sel, ok)
	}
	return cmd
}

func (a *app) runApply(ctx context.Context, sel *selection, ok *applyFlags) error {
	if err := workflow.CheckPurge(sel.targets); ok.purge && err != nil {
		return err
	}
	return a.inSelected(ctx, sel, ok.token, func(places *workflow.Places) error {
		if err := a.look(ctx, places, "Looking", func() error { return ok.plan(ctx, places, sel) }); err != nil {
			return err
		}
		if ok.dryRun {
			defer a.listing(ctx)()
			return a.Report(places, sel.style("plan")).Proposals(sel.chosen().Options)
		}
		style := sel.style("apply")
		style.Unshown = ok.hasToken
		ok.seen = ok.hasToken
		ok.yes = ok.yes || ok.hasToken
		if !sel.recursive {
			ok.answeredBy = "--yes, or --token from `git sweep plan`"
		}
		return a.sweep(ctx, places, a.Report(places, style), ok.approval)
	})
}

// plan gives each place the proposal that is to be applied.
func (ok *applyFlags) plan(ctx context.Context, places *workflow.Places, sel *selection) error {
	if !ok.dryRun {
		if err := places.CheckGit(ctx); err != nil {
			return err
		}
	}
	if ok.hasToken {
		return places.Propose(ctx, func(p *workflow.Place) (*workflow.Proposal, error) { return p.PlanToken(ctx, ok.token) })
	}
	if err := places.Plan(ctx, sel.chosen()); err != nil || !places.Recursive {
		return err
	}
	return places.PlanWorktreesLitter(ctx)
}

// inSelected opens the places that a selection is about or, given one, a token, and runs do with the list.
func (a *app) inSelected(ctx context.Context, sel *selection, token string, do func(*workflow.Places) error) error {
	if sel.recursive && slices.Contains(sel.targets, sweep.Home) {
		return fault.New(fault.InvalidArguments, "your home folder is the same from anywhere; leave out -r")
	}
	return a.inPlaces(ctx, sel.recursive, workflow.OpenerFor(sel.targets, token, a.now()), do)
}

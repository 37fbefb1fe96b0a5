package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/picker"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// prFlags is the flags of pr.
type prFlags struct {
	workflow.PullRequestOptions
	yes, recursive bool
}

func prCommand(a *app) *cobra.Command {
	var flags prFlags
	cmd := &cobra.Command{
		Use:   "pr",
		Short: "Make a branch that removes the committed litter",
		Long: `Make a branch at HEAD with one commit, which removes the committed litter and
the likely strays, and has git ignore that litter. The commit's body is the text
for a pull request. At a terminal you choose from a list.

Your files, your index and the current branch stay as they are. It breaks no
link, removes no private file and pushes nothing. Undo deletes the branch.`,
		Example: `  git sweep pr
  git sweep pr --dry-run
  git sweep pr --yes --branch cleanup --archive docs/archive`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, name := range []string{"branch", "archive"} {
				if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
					return fault.New(fault.InvalidArguments, "--%s is empty; give it a name, or leave it out", name)
				}
			}
			return a.inPlaces(cmd.Context(), flags.recursive, workflow.Open, func(places *workflow.Places) error {
				return a.runPR(cmd.Context(), places, flags)
			})
		},
	}
	cmd.Flags().StringVar(&flags.Branch, "branch", "", "call the branch `NAME`, and not sweep/DATE")
	cmd.Flags().StringVar(&flags.Archive, "archive", "", "move reports to `DIR` instead of removing them")
	cmd.Flags().BoolVar(&flags.AnyAge, "any-age", false, "take the strays of the last 14 days too")
	cmd.Flags().BoolVarP(&flags.yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&flags.DryRun, "dry-run", false, "show the plan and stop")
	recursiveFlag(cmd, &flags.recursive)
	return cmd
}

func (a *app) runPR(ctx context.Context, places *workflow.Places, flags prFlags) error {
	terminal, noTerminal := a.terminal()
	flags.Offer = noTerminal == nil && !flags.yes && !flags.DryRun
	plan := func(ctx context.Context) error {
		return places.Propose(ctx, func(p *workflow.Place) (*workflow.Proposal, error) {
			return p.PlanPullRequest(ctx, flags.PullRequestOptions)
		})
	}
	report := a.PullRequestReport(places, flags.PullRequestOptions)
	if !flags.Offer {
		if err := a.look(ctx, places, "Looking", func() error { return plan(ctx) }); err != nil {
			return err
		}
		if flags.DryRun {
			defer a.listing(ctx)()
			return report.DryRun()
		}
		return a.sweep(ctx, places, report, approval{yes: flags.yes})
	}
	terminal.Command = "git sweep pr"
	choice, err := a.choose(ctx, terminal, places, func(ctx context.Context) (picker.List, error) {
		if err := plan(ctx); err != nil {
			return picker.List{}, err
		}
		return report.PickList(), nil
	})
	if err != nil {
		return err
	}
	return a.sweepChoice(ctx, places, report, choice, nil)
}

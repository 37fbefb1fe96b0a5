package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func restoreCommand(a *app) *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "restore PATH...",
		Short: "Bring back single items",
		Long: `Bring back single items, each from the newest sweep that took it, and keep them
from then on. Nothing is ever overwritten.

Give a path, a bare name, a pattern in quotes, a branch, or one file of a folder
or worktree that was swept whole. If a name fits several items, they are listed
and nothing is restored.`,
		Example: `  git sweep restore FIX_SUMMARY.md
  git sweep restore '*.png'
  git sweep restore claude/new-parser
  git sweep restore .claude/worktrees/parser/.env --to /tmp/look`,
		Args: arguments(1, -1),
	}
	cmd.Flags().StringVar(&from, "from", "", "take the version of the sweep `ID`")
	return withToFlag(a, cmd, func(ctx context.Context, args []string, to string) error {
		noSweep := cmd.Flags().Changed("from") && from == ""
		if noSweep || slices.Contains(args, "") { // an unset variable must not restore something else
			return fault.New(fault.InvalidArguments, "an argument is empty; see `git sweep restore -h`")
		}
		return a.inSwept(ctx, false, from, workflow.OpenTrash, func(places *workflow.Places) error {
			req := workflow.Restoring{Here: a.cwd(), Typed: args, Sweep: from, To: to}
			err := a.readThenChange(ctx, places, "Restoring", func(ctx context.Context) error { return places.Restore(ctx, req) })
			if several, ok := errors.AsType[*workflow.AmbiguousError](err); ok {
				return a.Ambiguous(several, req, a.now().Location())
			}
			if err != nil {
				return err
			}
			return a.Report(places, render.PlanStyle{}).Restored(to)
		})
	})
}

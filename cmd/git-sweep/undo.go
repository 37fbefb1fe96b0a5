package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func undoCommand(a *app) *cobra.Command {
	var recursive bool
	cmd := &cobra.Command{
		Use:   "undo [ID]",
		Short: "Put back everything that a sweep took",
		Long: `Put back everything that a sweep took, byte for byte, with modes and times: from
the trash, or from git history once the trash is emptied. Nothing is ever
overwritten. Of destroyed dependencies and caches, it says how to make them.

With no ID, this is the newest sweep of this worktree that you started and have
not tried to undo. In the folder where tidy ran, it is that whole run. With -r,
it is all that the newest "apply -r" or "pick -r" took, in every repository.`,
		Example: `  git sweep undo
  git sweep undo 20260416-093000-3f2a
  git sweep undo --to /tmp/look    # copies, to look at`,
		Args: arguments(0, 1),
	}
	recursiveFlag(cmd, &recursive)
	return withToFlag(a, cmd, func(ctx context.Context, args []string, to string) error {
		if slices.Contains(args, "") { // an unset variable must not undo some other sweep
			return fault.New(fault.InvalidArguments, "the sweep's ID is empty; `git sweep log` lists them")
		}
		id := strings.Join(args, "")
		return a.inSwept(ctx, recursive, id, workflow.OpenTrash, func(places *workflow.Places) error {
			if err := a.readThenChange(ctx, places, "Restoring", func(ctx context.Context) error { return places.Undo(ctx, id, to) }); err != nil {
				return err
			}
			return a.Report(places, render.PlanStyle{}).Undone(to)
		})
	})
}

// withToFlag gives cmd the flag that undo and restore share. do gets its value as an absolute path.
func withToFlag(a *app, cmd *cobra.Command, do func(ctx context.Context, args []string, to string) error) *cobra.Command {
	var to string
	cmd.Flags().StringVar(&to, "to", "", "write copies below `DIR` instead, and leave the sweep as it is")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("to") && to == "" {
			return fault.New(fault.InvalidArguments, "--to needs a folder")
		}
		if to != "" {
			to = a.absolute(to)
		}
		return do(cmd.Context(), args, to)
	}
	return cmd
}

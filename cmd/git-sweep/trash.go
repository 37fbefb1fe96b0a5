package main

import (
	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func trashCommand(a *app) *cobra.Command {
	var recursive bool
	list := func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		return a.inSwept(ctx, recursive, "", workflow.OpenTrash, func(places *workflow.Places) error {
			if err := a.look(ctx, places, "Looking", func() error { return places.ReadTrash(ctx) }); err != nil {
				return err
			}
			return a.Report(places, render.PlanStyle{}).Trash()
		})
	}
	cmd := &cobra.Command{
		Use:   "trash",
		Short: "Show or empty the trash",
		Long: `Show what sweeps have put in the trash. It is the folder sweep/ inside .git, so
it is never pushed, and git clean and git gc leave it alone. It takes up space
until it is emptied.`,
		Example: `  git sweep trash
  git sweep trash empty --older-than 30`,
		Args: arguments(0, 0),
		RunE: list,
	}
	listing := &cobra.Command{
		Use: "list", Short: "Show what is in the trash", Example: "  git sweep trash list --json", Args: arguments(0, 0), RunE: list,
	}
	recursiveFlag(cmd, &recursive)
	recursiveFlag(listing, &recursive)
	cmd.AddCommand(listing, emptyCommand(a))
	return cmd
}

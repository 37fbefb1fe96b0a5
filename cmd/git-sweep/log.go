package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func logCommand(a *app) *cobra.Command {
	var recursive bool
	cmd := &cobra.Command{
		Use:   "log [ID]",
		Short: "List past sweeps, or show one in full",
		Long: `List past sweeps, newest first, or show one with where each of its items is now.
The start of an ID, or its last four characters, will do.`,
		Example: `  git sweep log
  git sweep log 20260416-093000-3f2a`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.inSwept(ctx, recursive, strings.Join(args, ""), workflow.OpenTrash, func(places *workflow.Places) error {
				report := a.Report(places, render.PlanStyle{})
				if len(args) == 0 {
					if err := a.look(ctx, places, "Looking", func() error { return places.Log(ctx) }); err != nil {
						return err
					}
					defer a.listing(ctx)()
					return report.Log()
				}
				stop := a.looking(ctx, "Looking")
				past, err := places.Describe(args[0])
				stop()
				if err != nil {
					return err
				}
				defer a.listing(ctx)()
				return report.Sweep(past)
			})
		},
	}
	recursiveFlag(cmd, &recursive)
	return cmd
}

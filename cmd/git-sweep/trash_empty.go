package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func emptyCommand(a *app) *cobra.Command {
	var req trash.EmptyRequest
	var yes, recursive bool
	cmd := &cobra.Command{
		Use:   "empty [ID | PATH]...",
		Short: "Free the space of what git holds",
		Long: `Destroy what is in the trash, as far as git holds it. Git is asked afresh, and
each blob is read back before it is trusted. Undo then takes the bytes from
history, which a ref under refs/sweep/ keeps for it.

A worktree is thinned: the files that the default branch holds are destroyed.
After a yes at a terminal, or with --rebuildable, so is what a tool wrote in a
folder such as node_modules, or in an agent's cache. Undo brings back all but
that.

With --all, the only copies are listed, and destroyed too. They cannot be
brought back. Name sweeps or paths to leave the rest of the trash alone.`,
		Example: `  git sweep trash empty
  git sweep trash empty --rebuildable --yes
  git sweep trash empty --older-than 30
  git sweep trash empty 20260416-093000-3f2a`,
		Args: arguments(0, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args, "") { // an unset variable must not stand for the whole folder
				return fault.New(fault.InvalidArguments, "an ID or a path is empty; `git sweep log` lists the sweeps")
			}
			ctx := cmd.Context()
			req.Rebuildable = req.Rebuildable || (!yes && a.canAsk())
			return a.inSwept(ctx, recursive, "", workflow.Open, func(places *workflow.Places) error {
				if req.All && places.Recursive && !recursive && len(args) == 0 {
					return fault.New(fault.InvalidArguments, "this would destroy the only copies of every repository below this folder; if you mean that, add -r")
				}
				stop := a.looking(ctx, "Looking")
				narrowed, err := places.Narrow(req, args)
				stop()
				if err != nil {
					return err
				}
				return a.emptyTrash(ctx, places, narrowed, yes)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &req.OlderThan}, "older-than", "only sweeps older than `AGE`: 30, 30d or 4w")
	cmd.Flags().Var(textFlag{value: &req.Recovery}, "recovery", "count a file as held by git at `LEVEL`: committed (the default), pushed or off")
	cmd.Flags().BoolVar(&req.Rebuildable, "rebuildable", false, "destroy what tools wrote and can write again, as in node_modules and caches")
	cmd.Flags().BoolVar(&req.All, "all", false, "destroy the only copies too")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	recursiveFlag(cmd, &recursive)
	return cmd
}

func (a *app) emptyTrash(ctx context.Context, places *workflow.Places, req trash.EmptyRequest, yes bool) error {
	report := a.Report(places, render.PlanStyle{})
	// What --all destroys is listed, also when nobody is asked.
	if !yes || req.All {
		if err := a.look(ctx, places, "Asking git", func() error { return places.Assess(ctx, req) }); err != nil {
			return err
		}
		assessed := places.Emptying()
		nothingGoes := sweep.Totals(assessed.Items)[sweep.Delete].Items == 0
		listed := a.listing(ctx)
		question := a.EmptyQuestion(assessed)
		listed()
		switch agreed, err := a.confirm(ctx, yes || nothingGoes, question, "--yes"); {
		case err != nil:
			return err
		case !agreed:
			return report.Declined()
		}
	}
	if err := a.readThenChange(ctx, places, "Emptying", func(ctx context.Context) error { return places.Empty(ctx, req) }); err != nil {
		return err
	}
	return report.Emptied(req)
}

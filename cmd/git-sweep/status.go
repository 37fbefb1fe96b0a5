package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/hooks/setup"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func statusCommand(a *app) *cobra.Command {
	sel := &selection{}
	cmd := &cobra.Command{
		Use:   "status [-r [DIR]]",
		Short: "Show what is here, and what can go",
		Long: `Show one line for each kind of thing that was found: how much there is, how much
of it git holds, and what can go now. In a folder of repositories, show one line
for each of them. Nothing is changed. Where a plan may take less, it says
"up to".`,
		Example: `  git sweep
  git sweep -r .                # in every repository at or below this folder
  git sweep status --older-than 90
  git sweep status --verbose    # with the reader of git that was chosen`,
		Args: func(cmd *cobra.Command, args []string) error {
			if sel.recursive {
				return arguments(0, 1)(cmd, args)
			}
			return arguments(0, 0)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && args[0] != "." {
				a.Dir = a.asDirectoryFlag(args[0])
			}
			return a.runStatus(cmd.Context(), sel)
		},
	}
	sel.register(cmd, false)
	sel.registerNow(cmd)
	recursiveFlag(cmd, &sel.recursive)
	return cmd
}

// asDirectoryFlag returns a typed folder as a value for -C, which may have been given too.
func (a *app) asDirectoryFlag(typed string) string {
	if a.Dir == "" {
		return typed
	}
	return a.asGiven(typed)
}

func (a *app) runStatus(ctx context.Context, sel *selection) error {
	a.mentionSchedule()
	recursive := sel.recursive || workflow.IsFolderOfRepositories(a.cwd())
	return a.inPlaces(ctx, recursive, workflow.Open, func(places *workflow.Places) error {
		if recursive && !sel.recursive {
			places.AddFolder(ctx)
		}
		if recursive && sel.given() == "" { // the flags are about repositories
			places.AddHome()
		}
		flags := render.StatusFlags{Given: sel.given(), AsOf: sel.asOf.Time, Verbose: sel.verbose}
		err := a.look(ctx, places, "Looking", func() error {
			if err := places.Status(ctx, sel.chosen()); err != nil {
				return err
			}
			setup.WarnOfOutdated(ctx, places, os.Getenv)
			if flags.AsTidy() && !a.JSON {
				places.SuggestPullRequest(ctx)
			}
			return nil
		})
		if err != nil {
			return err
		}
		return a.Report(places, render.PlanStyle{}).Status(flags)
	})
}

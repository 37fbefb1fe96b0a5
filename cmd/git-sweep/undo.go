package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

func undoCommand(a *app) *cobra.Command {
	return bringingBack(a, &cobra.Command{
		Use:   "undo [ID]",
		Short: "Put back everything that a sweep took",
		Long: `Put back everything that a sweep took, byte for byte, with modes and times: from
the trash, or from git history once the trash is emptied. Nothing is ever
overwritten.

With no ID, this is the newest sweep of this worktree that you started and have
not tried to undo.`,
		Example: `  git sweep undo
  git sweep undo 20260416-093000-3f2a
  git sweep undo --to /tmp/look    # copies, to look at`,
		Args: arguments(0, 1),
	}, func(ctx context.Context, s *session, args []string, to string) (*apply.Result, error) {
		if len(args) == 0 {
			return s.project.Store.Undo(ctx, "", to)
		}
		if args[0] == "" { // an unset variable must not undo some other sweep
			return nil, fault.New(fault.InvalidArguments, "the sweep's id is empty; `git sweep log` lists them")
		}
		return s.project.Store.Undo(ctx, args[0], to)
	}, render.View.Undone)
}

func restoreCommand(a *app) *cobra.Command {
	return bringingBack(a, &cobra.Command{
		Use:   "restore PATH...",
		Short: "Bring back single items",
		Long: `Bring back single items, each from the newest sweep that took it. Nothing is
ever overwritten.`,
		Example: `  git sweep restore '_Archive/Snapshots/Acme (pre-sync 2026-04-16).md'
  git sweep restore _Inbox/processed/report.pdf --to /tmp/look`,
		Args: arguments(1, -1),
	}, func(ctx context.Context, s *session, args []string, to string) (*apply.Result, error) {
		return s.project.Restore(ctx, args, to)
	}, render.View.BroughtBack)
}

// bringBack is the work of undo or of restore. to is the folder for copies, if any.
type bringBack func(ctx context.Context, s *session, args []string, to string) (*apply.Result, error)

// bringingBack gives cmd the flag and the progress that undo and restore share.
func bringingBack(a *app, cmd *cobra.Command, do bringBack, report func(render.View, *apply.Result, string) error) *cobra.Command {
	var to string
	cmd.Flags().StringVar(&to, "to", "", "write copies below `DIR` instead, and leave the sweep as it is")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("to") && to == "" {
			return fault.New(fault.InvalidArguments, "--to needs a folder")
		}
		if to != "" {
			to = a.absolute(to)
		}
		return a.inStore(cmd.Context(), func(s *session) error {
			progress := a.Working("Restoring")
			s.project.Store.Progress = progress.Set
			r, err := do(cmd.Context(), s, args, to)
			progress.Stop()
			if err != nil {
				return err
			}
			return report(s.view, r, to)
		})
	}
	return cmd
}

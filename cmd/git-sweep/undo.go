package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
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
			return s.store.Undo(ctx, "", to)
		}
		if args[0] == "" { // an unset variable must not undo some other sweep
			return nil, fault.New(fault.InvalidArguments, "the sweep's id is empty; `git sweep log` lists them")
		}
		return s.store.Undo(ctx, args[0], to)
	})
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
		wanted := make([]apply.Wanted, len(args))
		for i, typed := range args {
			wanted[i] = apply.Wanted{Absolute: s.locate(typed), Typed: typed}
		}
		return s.store.Restore(ctx, wanted, to)
	})
}

// bringingBack gives cmd the flag and the report that undo and restore share.
func bringingBack(a *app, cmd *cobra.Command, do func(ctx context.Context, s *session, args []string, to string) (*apply.Result, error)) *cobra.Command {
	var to string
	cmd.Flags().StringVar(&to, "to", "", "write copies below `DIR` instead, and leave the sweep as it is")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("to") && to == "" {
			return fault.New(fault.InvalidArguments, "--to needs a folder")
		}
		headline := "Put back %s"
		if to != "" {
			to = a.absolute(to)
			headline = "Copied %s to " + to
		}
		return a.inStore(cmd.Context(), func(s *session) error {
			progress := a.working("Restoring")
			s.store.Progress = progress.Set
			r, err := do(cmd.Context(), s, args, to)
			progress.Stop()
			switch {
			case err != nil:
				return err
			case a.json:
				return s.writeResult(r)
			case r.ID == "":
				a.text().Line(ui.Plain.Of("Nothing to undo."))
				s.showPassedOver()
				return nil
			case len(r.Items) == 0:
				a.warn(r.Warnings)
				a.text().Text(0, ui.Plain, "Nothing to put back: what sweep "+r.ID+" took has come back already.")
				return nil
			}
			ending := s.showOutcome(r, headline+" from sweep "+r.ID+".")
			if to == "" && r.Base != "" {
				s.showPath("In", r.Base)
			}
			if to == "" && cmd.Name() == "undo" && s.worthRetrying(r) {
				a.text().Command("To try the rest again:", a.command("undo "+r.ID))
			}
			return ending
		})
	}
	return cmd
}

// worthRetrying reports whether a second undo could bring back more. It cannot
// for what was destroyed, nor for a skipped draft, which forgeplan may have changed.
func (s *session) worthRetrying(r *apply.Result) bool {
	open := map[string]bool{}
	for _, it := range r.Items {
		if it.Outcome == sweep.Failed || it.Outcome == sweep.Skipped && it.Target != sweep.Drafts {
			open[it.Path] = true
		}
	}
	if len(open) == 0 {
		return false
	}
	past, err := s.store.Find(r.ID)
	return err != nil || slices.ContainsFunc(past.Contents(), func(p apply.Past) bool { return open[p.Path] && p.Place != apply.Destroyed })
}

// showPassedOver names the newest sweep that only its id can undo.
func (s *session) showPassedOver() {
	sweeps, _ := s.store.List() // undo has found them all readable
	for _, past := range sweeps {
		if past.Load() != nil || !slices.ContainsFunc(past.Contents(), apply.Past.Recoverable) {
			continue
		}
		why := "was made in another worktree"
		if past.Origin == apply.ByHook {
			why = "was made by a hook"
		} else if s.store.Local(past) {
			why = "is not wholly undone"
		}
		s.text().Command("Sweep "+past.ID+" "+why+". To put it back:", s.command("undo "+past.ID))
		return
	}
}

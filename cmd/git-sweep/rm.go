package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func rmCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rm PATH...",
		Short: "Move the files and folders that you name to the trash",
		Long: `Move the files and folders that you name to the trash, as one sweep. It does not
ask, since undo brings them back. It says which are only copies, and which other
files link to. A symlink goes as a link, and a linked worktree goes whole.

Nothing changes if one of them is missing, or is, lies in or contains a git
folder, a mount point, or anything pinned, protected, private, staged or still
needed by a vault's rollback.`,
		Example: `  git sweep rm FIX_SUMMARY.md debug_login.py
  git sweep rm screenshots --dry-run`,
		Args: arguments(1, -1),
	}
	dryRun := cmd.Flags().BoolP("dry-run", "n", false, "only say what would go")
	consents := map[string]*bool{}
	for _, reserved := range sweep.ReservedFolders() {
		consentFlags(cmd, []sweep.TargetName{reserved.Owner}, consents)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.inPlace(cmd.Context(), func(s *session) error {
			return s.remove(cmd.Context(), args, *dryRun, consents)
		})
	}
	return cmd
}

func (s *session) remove(ctx context.Context, typed []string, dryRun bool, consents map[string]*bool) error {
	if err := s.place.CheckGit(); err != nil {
		return err
	}
	plan, err := s.propose(ctx, func(p *workflow.Place) (*workflow.Proposal, error) { return p.PlanRemoval(ctx, typed) })
	switch {
	case err != nil:
		return err
	case dryRun:
		defer s.listing(ctx)()
		return s.view.WouldRemove(plan)
	}
	return s.sweep(ctx, s.places, s.Removal(s.places), approval{yes: true, seen: true, consents: consents})
}

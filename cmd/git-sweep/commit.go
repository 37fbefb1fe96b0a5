package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func commitCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "commit [ID]",
		Short: "Commit what your sweeps did to tracked files",
		Long: `Commit exactly the tracked paths that a sweep changed. Whatever else is staged
or edited stays as it is, and your hooks run as in any commit. A path that has
changed since is skipped. During a merge or a rebase, the paths are only staged.

With no ID, all your sweeps of this worktree that are not committed yet become
one commit. Its body says what went, and how to get a file back.`,
		Example: `  git sweep commit
  git sweep commit -m 'Remove old plans'
  git sweep commit 20260416-093000-3f2a`,
		Args: arguments(0, 1),
	}
	paragraphs := cmd.Flags().StringArrayP("message", "m", nil, "use `TEXT` as the whole message")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		req := workflow.CommitRequest{Message: strings.Join(*paragraphs, "\n\n"), Output: a.stderr}
		if cmd.Flags().Changed("message") && strings.TrimSpace(req.Message) == "" {
			return fault.New(fault.InvalidArguments, "the message is empty; give one, or leave -m out")
		}
		if len(args) > 0 {
			req.ID = args[0]
		}
		if len(args) > 0 && req.ID == "" { // an unset variable must not commit some other sweep
			return fault.New(fault.InvalidArguments, "the sweep's ID is empty; `git sweep log` lists them")
		}
		return a.inStore(cmd.Context(), func(s *session) error {
			stop := a.looking(cmd.Context(), "Looking")
			done, err := s.place.Commit(sweep.BeforeChange(cmd.Context(), stop), req) // git's hooks then have the terminal
			stop()
			if err != nil {
				return err
			}
			return s.view.ShowCommitted(done)
		})
	}
	return cmd
}

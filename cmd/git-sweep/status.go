package main

import (
	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
)

func statusCommand(a *app) *cobra.Command {
	sel := &selection{}
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what is here, and how much of it git holds",
		Long: `Show one line for each kind of artifact that was found: how much there is, how
much of it git holds, and what a sweep would take. Nothing is changed.`,
		Example: `  git sweep
  git sweep status --older-than 90
  git sweep status --verbose    # with the reader of git that was chosen`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inProject(cmd.Context(), func(s *session) error {
				progress := a.Working("Looking")
				status, err := s.project.Status(cmd.Context(), sel.chosen())
				progress.Stop()
				if err != nil {
					return err
				}
				return s.view.Status(status, render.StatusFlags{Given: sel.given(), AsOf: sel.asOf.Time, Verbose: sel.verbose})
			})
		},
	}
	sel.register(cmd, false)
	sel.registerNow(cmd)
	return cmd
}

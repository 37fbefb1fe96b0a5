package main

import (
	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func explainCommand(a *app) *cobra.Command {
	sel := &selection{}
	cmd := &cobra.Command{
		Use:   "explain PATH",
		Short: "Show the rule that covers a path, and the evidence",
		Long: `Show the rule that covers a path, the evidence for its verdict, and the commit
that holds its bytes. For a path that is gone, show the sweep that took it.`,
		Example: `  git sweep explain '_Archive/Snapshots/Acme (pre-sync 2026-04-16).md'
  git sweep explain _Inbox/processed/report.pdf --older-than 30`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.inPlace(cmd.Context(), func(s *session) error {
				var e *workflow.Explanation
				err := a.look(cmd.Context(), s.places, "Looking", func() (err error) {
					e, err = s.place.Explain(cmd.Context(), sel.chosen(), args[0])
					return err
				})
				if err != nil {
					return err
				}
				return s.view.Explanation(e)
			})
		},
	}
	sel.register(cmd, false)
	sel.registerNow(cmd)
	return cmd
}

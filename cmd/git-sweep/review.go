package main

import (
	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/review"
)

func reviewCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review preview|execute|help",
		Short: "Preview and delete review runs, for a skill to call",
		Long: `Preview and delete old review runs, in the protocol of the review cleanup
skill. It always prints one line of JSON, takes the root as given, needs no git
and, of the settings, heeds only keep and protected rules.

execute deletes for good, unless it gets --trash. At a terminal, prefer
"git sweep apply runs", which can always be undone.`,
		Example: `  git sweep review preview --root . --age 30d --ack-offline
  git sweep review execute --root . --token TOKEN --ack-offline
  git sweep review execute --root . --token TOKEN --ack-offline --trash
  git sweep review help`,
		ValidArgs: review.Operations(),
		// The protocol has its own answer to every mistake.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			tuneRuntime()
			protocol := review.Protocol{Screen: &a.Screen, Now: a.now, AsGiven: a.asGiven}
			return protocol.Answer(cmd.Context(), args, cmd.Help)
		},
	}
	// These are for the help and for completion.
	cmd.Flags().String("root", "", "the project's root `DIR`")
	cmd.Flags().String("age", "", "preview: select runs older than `AGE`: 30, 30d or 4w")
	cmd.Flags().String("token", "", "execute: the `TOKEN` of the preview that was approved")
	cmd.Flags().Bool("ack-offline", false, "give your word that no review is still writing")
	cmd.Flags().Bool("trash", false, "execute: move the runs to the trash, so that undo works")
	return cmd
}

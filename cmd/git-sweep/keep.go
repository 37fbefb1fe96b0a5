package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func keepCommand(a *app) *cobra.Command {
	var req workflow.Keeping
	var remove bool
	cmd := &cobra.Command{
		Use:   "keep [PATH...]",
		Short: "Keep something for good, or list what you keep",
		Long: `Keep files, folders, worktrees or branches for good: no sweep takes them, nor a
folder that they are in. It holds in this clone and all its worktrees, and
changes no tracked file. What you restore is kept in the same way. An agent's
work that is merged into a branch which you name with --branch is finished.

A path that does not exist may be a pattern, in quotes. One with no slash
matches at any depth below the folder that you are in. With no argument, this
lists your answers.`,
		Example: `  git sweep keep docs/FIX_SUMMARY.md
  git sweep keep '*.png'
  git sweep keep --branch claude/new-parser
  git sweep keep                  # list
  git sweep keep --remove '*.png'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			req.Paths = args
			switch none := len(req.Paths)+len(req.Branches) == 0; {
			case none && remove:
				return fault.New(fault.InvalidArguments, "--remove needs what to take back; `git sweep keep` lists your answers")
			case none:
				return a.listAnswers(cmd.Context())
			}
			return a.inStore(cmd.Context(), func(s *session) error {
				change, report := s.place.Keep, s.view.Kept
				if remove {
					change, report = s.place.Forget, s.view.Forgotten
				}
				kept, err := change(cmd.Context(), req)
				if err != nil {
					return err
				}
				return report(kept)
			})
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if remove {
				return candidatesFrom(a.inStore, (*session).answerCandidates)(cmd, args, typed)
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
	}
	cmd.Flags().StringArrayVar(&req.Branches, "branch", nil, "keep the branch `NAME`, or all that match a pattern; repeatable")
	cmd.Flags().BoolVar(&remove, "remove", false, "take these answers back")
	return cmd
}

func (a *app) listAnswers(ctx context.Context) error {
	places, err := workflow.OpenBelow(ctx, a.start(), workflow.OpenTrash, a.now)
	if err != nil {
		return err
	}
	defer places.Close()
	kept, err := places.Answers()
	if err != nil {
		return err
	}
	return render.View{Screen: &a.Screen, Place: places.Members[0].Place}.Answers(kept)
}

func (s *session) answerCandidates() (offers []shellOffer) {
	kept, _ := s.places.Answers() // a prompt is no place for an error
	for _, answer := range kept.Answers {
		offers = append(offers, shellOffer{word: string(answer.Name), about: string(answer.Kind)})
	}
	return offers
}

package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/hooks/setup"
	"github.com/git-sweep/git-sweep/internal/text"
)

func initCommand(a *app) *cobra.Command {
	var yes, dryRun, noHook bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Keep litter out of commits, for the whole team",
		Long: `Show what would keep agents' litter out of this repository, ask once, write it,
and name the files to commit:

  settings that refuse a new file such as FIX_SUMMARY.md at the root
  ignore entries for the litter that is here
  the commit hook, or the lines for pre-commit, prek, lefthook or husky
  a workflow that checks pull requests, where there is a .github
  an ignored scratch folder, and lines about it in AGENTS.md or CLAUDE.md
  the hooks and skills of each agent that has left a trace here

It only adds to your files, and sweeps nothing. A second run changes nothing.
git sweep works without it.`,
		Example: `  git sweep init
  git sweep init --dry-run
  git sweep init --yes --no-hook`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inPlace(cmd.Context(), func(s *session) error {
				stop := a.looking(cmd.Context(), "Looking")
				r, err := setup.PlanInit(cmd.Context(), s.place, !noHook)
				stop()
				if err != nil {
					return err
				}
				return s.runInit(cmd.Context(), r, yes, dryRun)
			})
		},
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would be written and stop")
	cmd.Flags().BoolVar(&noHook, "no-hook", false, "leave the commit hook and its manager alone")
	return cmd
}

func (s *session) runInit(ctx context.Context, r *setup.Setup, yes, dryRun bool) error {
	parts := r.Parts()
	asking := len(parts) > 0 && !yes && !dryRun
	if s.showsPlan(asking) {
		s.view.ShowInitPlan(r)
	}
	if dryRun {
		return s.view.Init(r, render.ResultPlan)
	}
	if asking {
		var err error
		if parts, err = s.agreedParts(ctx, r); err != nil {
			return err
		}
	}
	r.CarryOut(ctx, parts)
	switch {
	case len(r.Paths(setup.StepFailed)) > 0:
		return cmp.Or[error](s.view.Init(r, render.ResultPartial), render.ExitPartial)
	case len(parts) > 0:
		return s.view.Init(r, render.ResultApplied)
	case asking:
		return s.view.Init(r, render.ResultDeclined)
	}
	return s.view.Init(r, render.ResultNothing)
}

// agreedParts puts the one question or, for a user who wants to pick, one for each part.
func (s *session) agreedParts(ctx context.Context, r *setup.Setup) ([]string, error) {
	answer, err := s.answer(ctx, "Set up "+text.List(r.Parts(), "and")+"?", ui.YesNoOrPick, "--yes")
	if ui.IsYes(answer) {
		return r.Parts(), err
	}
	if !ui.IsPick(answer) {
		return nil, err
	}
	var parts []string
	for _, part := range r.Parts() {
		agreed, err := s.ask(ctx, "Set up "+part+"?", "--yes")
		if err != nil {
			return nil, err
		}
		if agreed {
			parts = append(parts, part)
		}
	}
	return parts, nil
}

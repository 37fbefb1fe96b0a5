package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/picker"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// tidyFlags is the flags of tidy.
type tidyFlags struct {
	yes, dryRun, verbose, fetch, noHome bool

	scheduled bool // the run is the schedule's
}

func tidyCommand(a *app) *cobra.Command {
	var flags tidyFlags
	cmd := &cobra.Command{
		Use:   "tidy [DIR...]",
		Short: "Clear out what is finished, and free the space",
		Long: `Clear out the repository that you are in, or all below a folder: untracked
litter, the worktrees and branches that agents have finished with, and the
dependencies of idle worktrees. It changes no tracked file. It shows one plan,
asks once, and frees the space. One undo in the same folder reverses it.

What git holds or a tool can make again is destroyed. Logs and screenshots stay
in the trash for 30 days, and everything else until you empty it.`,
		Example: `  git sweep tidy
  git sweep tidy --dry-run --verbose    # each item, with its reason`,
		Args: arguments(0, -1),
		RunE: func(cmd *cobra.Command, dirs []string) error { return a.runTidy(cmd.Context(), dirs, flags) },
	}
	cmd.Flags().BoolVarP(&flags.yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "show the plan and stop")
	cmd.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "list every item, and what stays")
	cmd.Flags().BoolVar(&flags.fetch, "fetch", false, "fetch first, to learn what has been merged")
	cmd.Flags().BoolVar(&flags.noHome, "no-home", false, "leave your home folder alone")
	return cmd
}

func (a *app) runTidy(ctx context.Context, dirs []string, flags tidyFlags) error {
	if slices.Contains(dirs, "") { // an unset variable must not stand for this folder
		return fault.New(fault.InvalidArguments, "a folder's name is empty; see `git sweep tidy -h`")
	}
	mayChange := flags.yes || a.canAsk()
	if flags.fetch && !flags.dryRun && !mayChange {
		return noTerminal("--yes")
	}
	places, err := a.planTidy(ctx, dirs, flags)
	if err != nil {
		return err
	}
	defer places.Close()
	report := a.TidyReport(places, render.TidyStyle{Dirs: dirs, Verbose: flags.verbose, Fetched: flags.fetch, NoHome: flags.noHome})
	// With nothing to take there is no question to fail, and what has expired must still not go.
	if flags.dryRun || (!mayChange && !places.Changes()) {
		defer a.listing(ctx)()
		return report.DryRun()
	}
	ok := approval{yes: flags.yes, origin: trash.ByTidy}
	var choice picker.Choice
	if terminal, err := a.terminal(); err == nil && !flags.yes {
		ok.ask = func() (agreed bool, err error) {
			agreed, choice, err = a.askOrPick(ctx, terminal, places, report)
			return agreed, err
		}
	}
	err = a.sweep(ctx, places, report, ok)
	return cmp.Or(a.remember(ctx, choice.Answers), err)
}

// askOrPick puts the question of tidy. After a pick it shows what is left, and asks again.
func (a *app) askOrPick(ctx context.Context, terminal picker.Terminal, places *workflow.Places, report render.Tidy) (agreed bool, choice picker.Choice, err error) {
	answer, err := a.answer(ctx, report.SweepQuestion(false), ui.YesNoOrPick, "--yes")
	if !ui.IsPick(answer) {
		return ui.IsYes(answer), choice, err
	}
	choice, err = a.choose(ctx, terminal, places, func(context.Context) (picker.List, error) {
		return render.PickList(places, (*sweep.Item).Changes), nil
	})
	if err != nil || len(choice.Ticked) == 0 || !places.Changes() {
		return false, choice, err
	}
	a.showPlans(ctx, report)
	agreed, err = a.ask(ctx, report.SweepQuestion(false), "--yes")
	return agreed, choice, err
}

// planTidy opens the places, and gives each its proposal. The caller closes the list.
func (a *app) planTidy(ctx context.Context, dirs []string, flags tidyFlags) (*workflow.Places, error) {
	places, err := a.openScope(ctx, dirs, flags)
	if err != nil {
		return nil, err
	}
	if flags.fetch {
		err = a.across(places, "Fetching", func() error { return places.Fetch(ctx) })
	}
	if err == nil {
		err = a.look(ctx, places, "Looking", func() error { return places.PlanTidy(ctx) })
	}
	if err != nil {
		places.Close()
		return nil, err
	}
	return places, nil
}

func (a *app) openScope(ctx context.Context, dirs []string, flags tidyFlags) (*workflow.Places, error) {
	tuneRuntime()
	gitops.ForgetEnvironment() // GIT_DIR would make every one of them the same repository
	scope := workflow.Scope{Here: a.start(), NoHome: flags.noHome, Scheduled: flags.scheduled}
	for _, dir := range dirs {
		scope.Dirs = append(scope.Dirs, a.asGiven(dir))
	}
	defer a.Working("Finding repositories").Stop()
	return workflow.OpenScope(ctx, scope, a.now)
}

package main

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/picker"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func pickCommand(a *app) *cobra.Command {
	sel := &selection{targets: target.Scanned()}
	consents := map[string]*bool{}
	cmd := &cobra.Command{
		Use:   "pick [home]",
		Short: "Choose what goes, from a list with a preview",
		Long: `Show everything that was found as a list to tick from, with a preview of each
item. What a sweep would take starts ticked. Strays that only you can judge come
as one question for each folder. Space ticks an item or a group, k keeps it for
good, a says that a folder's strays are always litter, Enter shows what will go
and asks, and ? lists the keys.

What you choose goes to the trash as one sweep, which undo reverses. It needs a
terminal. With "home", it lists what agents keep in your home folder.`,
		Example: `  git sweep pick
  git sweep pick --any-age    # today's litter starts ticked too
  git sweep pick -r           # in every repository below this folder`,
		ValidArgs: []string{string(sweep.Home)},
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && args[0] == string(sweep.Home) {
				args = args[1:]
			}
			return arguments(0, 0)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				sel.targets = []sweep.TargetName{sweep.Home}
			}
			return a.runPick(cmd.Context(), sel, consents)
		},
	}
	sel.register(cmd, false)
	cmd.Flags().Lookup("verbose").Hidden = true
	recursiveFlag(cmd, &sel.recursive)
	consentFlags(cmd, sel.targets, consents)
	return cmd
}

// terminal returns where the picker can be drawn. Under --json that is stderr.
func (a *app) terminal() (picker.Terminal, error) {
	out := a.stdout
	if a.JSON {
		out = a.stderr
	}
	in, isFile := a.stdin.(*os.File)
	if !isFile || !ui.IsTerminal(in) || !ui.IsTerminal(out) || os.Getenv("TERM") == "dumb" {
		return picker.Terminal{}, fault.New(fault.Unconfirmed, "pick needs a terminal, so nothing was changed; without one, use `git sweep plan` and `git sweep apply`")
	}
	return picker.Terminal{In: in, Out: out, Colored: a.Color.Colors(out)}, nil
}

func (a *app) runPick(ctx context.Context, sel *selection, consents map[string]*bool) error {
	terminal, err := a.terminal()
	if err != nil {
		return err
	}
	return a.inSelected(ctx, sel, "", func(places *workflow.Places) error {
		if err := places.CheckGit(ctx); err != nil {
			return err
		}
		report := a.Report(places, render.PlanStyle{})
		offers := sel.chosen()
		offers.Options.Offer = true
		choice, err := a.choose(ctx, terminal, places, func(ctx context.Context) (picker.List, error) {
			if err := places.Plan(ctx, offers); err != nil {
				return picker.List{}, err
			}
			return render.PickList(places, nil), nil
		})
		if err != nil {
			return err
		}
		return a.sweepChoice(ctx, places, report, choice, consents)
	})
}

// sweepChoice sweeps what was ticked in the picker, and stores the answers that were given there.
func (a *app) sweepChoice(ctx context.Context, places *workflow.Places, report render.SweepReport, choice picker.Choice, consents map[string]*bool) (err error) {
	switch {
	case len(choice.Ticked) > 0:
		err = a.sweep(ctx, places, report, approval{yes: true, seen: true, consents: consents})
	case len(choice.Answers) == 0 || a.JSON:
		err = report.Declined()
	}
	return cmp.Or(a.remember(ctx, choice.Answers), err)
}

// choose runs the picker and, if anything is ticked, narrows each proposal to that. load gives the places
// their proposals, unless they have them. The caller hands the answers to remember once the sweep is over.
func (a *app) choose(ctx context.Context, terminal picker.Terminal, places *workflow.Places, load func(context.Context) (picker.List, error)) (picker.Choice, error) {
	a.waited = true
	choice, err := picker.Run(ctx, terminal, func(shown context.Context) (picker.List, error) {
		awaitTerminal := func() { <-shown.Done() }
		defer a.exitIfInterrupted(ctx, awaitTerminal)()
		return load(shown)
	})
	places.Readmit(context.Canceled) // the user may have left before the list was whole
	a.Warn(choice.Warnings)
	if choice.Empty && len(places.Working()) > 0 {
		a.Text().Line(ui.Plain.Of("There is nothing to choose from."))
	}
	if len(choice.Ticked) > 0 {
		for _, m := range places.Working() {
			m.Proposal.Only(func(it *sweep.Item) bool { return choice.Ticked[it] })
		}
	}
	return choice, err
}

// remember stores the picker's answers. It must follow the sweep, or they would change the plan that was agreed to.
func (a *app) remember(ctx context.Context, answers []picker.Answer) error {
	for i, answer := range answers {
		if err := answer.Repository.Remember(context.WithoutCancel(ctx), answer); err != nil {
			a.ShowAnswers(answers[:i])
			return err
		}
	}
	a.ShowAnswers(answers)
	return nil
}

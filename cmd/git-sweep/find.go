package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func findCommand(a *app) *cobra.Command {
	var verbose bool
	cmd := &cobra.Command{
		Use:   "find WORDS...",
		Short: "Find something that was swept, by its name or its text",
		Long: `Search the names and the text of all that was swept and can still come back, in
the trash or in history. It looks in every place that you have swept, from any
folder, and at a terminal it offers to restore what it finds.

A match has every word, in any letter case. Put a phrase in quotes. No line is
shown that may hold a secret.`,
		Example: `  git sweep find migration
  git sweep find 'rate limit' redis
  git sweep find .png --verbose`,
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.find(cmd.Context(), args, verbose) },
	}
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "list every match")
	return cmd
}

func (a *app) find(ctx context.Context, words []string, verbose bool) error {
	query, err := trash.NewQuery(words)
	if err != nil {
		return err
	}
	tuneRuntime()
	stop := a.looking(ctx, "Searching")
	places, err := workflow.OpenEverywhere(ctx, a.start(), a.now)
	if err != nil {
		stop()
		return err
	}
	defer places.Close()
	found, err := places.Search(ctx, query)
	stop()
	if err != nil {
		return err
	}
	if a.JSON {
		return a.WriteFound(found, places.Warnings)
	}
	offering := a.Text().AtTerminal() && a.canAsk()
	listed := a.listing(ctx)
	shown := a.ShowFound(found, render.FoundStyle{Verbose: verbose, Numbered: offering, Zone: a.now().Location()})
	listed()
	a.Warn(places.Warnings)
	places.Warnings = nil // or the report of a restore would repeat them
	if !offering || len(shown) == 0 {
		return nil
	}
	chosen, err := a.chooseAmong(ctx, shown)
	if err != nil || len(chosen) == 0 {
		return err
	}
	return a.restoreFound(ctx, places, chosen)
}

// chooseAmong asks which of the numbered candidates to restore, until it understands the answer.
func (a *app) chooseAmong(ctx context.Context, shown []workflow.Candidate) ([]workflow.Candidate, error) {
	if len(shown) == 1 {
		agreed, err := a.ask(ctx, "Restore it?", "")
		if !agreed {
			return nil, err
		}
		return shown, nil
	}
	for {
		answer, err := a.answer(ctx, "Restore which?", fmt.Sprintf("numbers from 1 to %d, or Enter for none", len(shown)), "")
		if err != nil || slices.Contains([]string{"n", "no", "q"}, answer) {
			return nil, err
		}
		if chosen, understood := byNumbers(shown, answer); understood {
			return chosen, nil
		}
	}
}

// byNumbers returns the candidates that an answer such as "1, 3" names.
func byNumbers(shown []workflow.Candidate, answer string) (chosen []workflow.Candidate, understood bool) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(answer, ",", " ")) {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > len(shown) {
			return nil, false
		}
		chosen = append(chosen, shown[n-1])
	}
	return chosen, true
}

// restoreFound restores the chosen, and reports on each place in turn.
func (a *app) restoreFound(ctx context.Context, places *workflow.Places, chosen []workflow.Candidate) error {
	if err := a.readThenChange(ctx, places, "Restoring", func(ctx context.Context) error { return places.RestoreChosen(ctx, chosen, "") }); err != nil {
		return err
	}
	return a.Report(places, render.PlanStyle{}).RestoredFound(chosen)
}

package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
	"github.com/git-sweep/git-sweep/sweep/memory"
)

func applyMemoryCommand(a *app) *cobra.Command {
	cmd := targetCommand("apply", target{
		name: sweep.Memory, short: memoryShort,
		long: `Carry out a table from ` + "`git sweep plan memory`" + `, with your edits. DELETE moves a
note to the trash and ARCHIVE to archive/, and the index loses its entry.
DISTILL replaces a note's body, and leaves the full original in archive/. If a
note has changed since the plan, nothing is done.`,
		examples: []string{"--table /tmp/git-sweep-triage-1234.md", "--table triage.md --yes"},
	})
	var file string
	var yes, verbose bool
	cmd.Flags().StringVar(&file, "table", "", "the `FILE` that plan memory wrote")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "list the notes that stay too")
	cmd.Args = arguments(0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if file == "" {
			return fault.New(fault.InvalidArguments, "name the table with --table FILE; `%s` writes one", a.command("plan memory"))
		}
		f, err := os.Open(a.absolute(file))
		if err != nil {
			return fault.New(memory.InvalidTable, "cannot read the table %s: %w; `%s` writes one", file, nofollow.Cause(err), a.command("plan memory"))
		}
		defer f.Close()
		table, err := memory.ReadTable(file, f)
		if err != nil {
			return err
		}
		return a.inStore(cmd.Context(), func(s *session) error { return s.applyMemory(cmd.Context(), table, yes, verbose) })
	}
	return cmd
}

func (s *session) applyMemory(ctx context.Context, table *memory.Table, yes, verbose bool) error {
	o := sweep.Options{Now: s.now()}
	build := func(ctx context.Context) (*sweep.Plan, error) { return sweep.Build(ctx, s.project, o, table) }
	plan, err := build(ctx)
	if err != nil {
		return err
	}
	changes := plan.Changing().Items > 0
	if !s.json || !yes && changes && s.canAsk() {
		s.showTable(plan, verbose)
	}
	if changes && !yes {
		if agreed, err := s.ask(ctx, "Apply the table?", "--yes"); err != nil {
			return err
		} else if !agreed {
			return s.declined(plan.Items, plan.Warnings)
		}
	}
	done, err := s.carryOut(ctx, apply.Request{Plan: plan, Replan: build, Fresh: yes})
	switch {
	case err != nil:
		return err
	case s.json:
		outcome, ending := s.outcomeDocument(done)
		memoryTotals(outcome.Totals)
		return s.ended(s.writeItems(struct {
			outcomeDocument
			Dir string `json:"dir"`
		}{outcome, plan.Base}, done.Items), ending)
	case !changes:
		return nil
	}
	done.Warnings = slices.DeleteFunc(done.Warnings, func(w string) bool { return slices.Contains(plan.Warnings, w) })
	s.text().Line()
	ending := s.showOutcome(done, "Changed %s, as sweep "+done.ID+".")
	if slices.ContainsFunc(done.Items, func(it sweep.Item) bool { return isDone(&it) }) {
		s.text().Command("To put it all back:", s.command("undo"))
	}
	return ending
}

// showTable shows what a table would change, with the new text of each distilled note.
func (s *session) showTable(plan *sweep.Plan, verbose bool) {
	out := s.text()
	s.showPath("Memory folder", plan.Base)
	out.Line()
	shown := slices.DeleteFunc(slices.Clone(plan.Items), func(it sweep.Item) bool { return !verbose && !it.Changes() })
	for i := range shown {
		if it := &shown[i]; it.Action == memory.Distill {
			it.Detail += " → " + it.Replacement
		}
		shown[i].Recovery = "" // git has no part in it
	}
	out.Items(shown, verbose)
	s.warn(plan.Warnings)
	if plan.Changing().Items == 0 {
		out.Line(ui.Heading.Of("Nothing to change."), ui.Plain.Of(" Keeping "+phrase.Count(len(plan.Items), "note")+"."))
		return
	}
	totals := sweep.Totals(plan.Items)
	var parts []string
	for _, action := range []sweep.Action{sweep.Delete, memory.Archive, memory.Distill, sweep.Keep} {
		parts = append(parts, fmt.Sprintf("%s %d", action, totals[action].Items))
	}
	out.Line(ui.Heading.Of("Notes:"), ui.Plain.Of(" "+strings.Join(parts, ", ")+"."))
}

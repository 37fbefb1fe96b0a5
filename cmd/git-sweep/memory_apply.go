package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/target/memory"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// tableFlags is the flags of apply memory.
type tableFlags struct {
	file                 string
	yes, dryRun, verbose bool
}

func applyMemoryCommand(a *app, t target.Definition) *cobra.Command {
	t.Long = `Carry out a table from ` + "`git sweep plan memory`" + `, with your edits. DELETE moves a
note to the trash and ARCHIVE to archive/, and the index loses its entry. Links
to an archived note follow it. DISTILL replaces a note's body, and leaves the
full original in archive/. If a note has changed since the plan, nothing is
done.`
	t.Examples = []string{"--table /tmp/git-sweep-triage-1234.md", "--table triage.md --dry-run", "--table triage.md --yes"}
	cmd := targetCommand("apply", t)
	var flags tableFlags
	cmd.Flags().StringVar(&flags.file, "table", "", "the `FILE` that plan memory wrote")
	cmd.Flags().BoolVarP(&flags.yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVarP(&flags.dryRun, "dry-run", "n", false, "only show what would change")
	cmd.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "list the notes that stay too")
	cmd.Args = arguments(0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		file := flags.file
		if file == "" {
			return fault.New(fault.InvalidArguments, "name the table with --table FILE; `%s` writes one", a.Command("plan memory"))
		}
		f, err := os.Open(a.absolute(file))
		if err != nil {
			return fault.New(memory.InvalidTable, "cannot read the table %s: %w; `%s` writes one", file, disk.Cause(err), a.Command("plan memory"))
		}
		defer f.Close()
		table, err := memory.ReadTable(file, f)
		if err != nil {
			return err
		}
		return a.inPlace(cmd.Context(), func(s *session) error { return s.applyMemory(cmd.Context(), table, flags) })
	}
	return cmd
}

func (s *session) applyMemory(ctx context.Context, table *memory.Table, flags tableFlags) error {
	plan, err := s.propose(ctx, func(p *workflow.Place) (*workflow.Proposal, error) { return p.PlanTarget(ctx, sweep.Options{}, table) })
	switch {
	case err != nil:
		return err
	case flags.dryRun:
		defer s.listing(ctx)()
		return s.view.TablePreview(plan, flags.file, flags.verbose)
	}
	return s.sweep(ctx, s.places, s.Table(s.places, flags.verbose), approval{yes: flags.yes})
}

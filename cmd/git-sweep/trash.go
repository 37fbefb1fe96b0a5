package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/sweep"
)

const resultTrash result = "trash"

// staleTrashDays is the age past which the trash is pointed out.
const staleTrashDays = 30

func trashCommand(a *app) *cobra.Command {
	list := func(cmd *cobra.Command, _ []string) error { return a.inStore(cmd.Context(), (*session).listTrash) }
	cmd := &cobra.Command{
		Use:   "trash",
		Short: "Show or empty the trash",
		Long: `Show what sweeps have put in the trash. It is the folder sweep/ inside .git, so
it is never pushed, and git clean and git gc leave it alone. It takes up space
until it is emptied.`,
		Example: `  git sweep trash
  git sweep trash empty --older-than 30`,
		Args: arguments(0, 0),
		RunE: list,
	}
	cmd.AddCommand(&cobra.Command{
		Use: "list", Short: "Show what is in the trash", Example: "  git sweep trash list --json", Args: arguments(0, 0), RunE: list,
	}, emptyCommand(a))
	return cmd
}

// trashState sums up the trash. What git holds is as of each sweep.
type trashState struct {
	sweep.Total
	Unheld sweep.Total `json:"unheld"`
	// Old is the part that is more than 30 days old.
	Old       sweep.Total `json:"old"`
	OldUnheld sweep.Total `json:"old_unheld"`
	// Interrupted lists the sweeps that were cut off, or whose undo was.
	Interrupted []string `json:"interrupted"`

	sweeps []sweepLine
}

// trashState reads the trash, less the sweep called except.
func (s *session) trashState(now time.Time, except string) (trashState, []string) {
	t := trashState{Interrupted: []string{}, sweeps: []sweepLine{}}
	add := func(to *sweep.Total, more sweep.Total) {
		to.Items = to.Items + more.Items
		to.Bytes = to.Bytes + more.Bytes
	}
	pending, warnings := s.store.Pending(except)
	for _, past := range pending {
		line := lineOf(past)
		if past.Unfinished() {
			t.Interrupted = append(t.Interrupted, past.ID)
		}
		if line.Trash.Items == 0 {
			continue
		}
		t.sweeps = append(t.sweeps, line)
		add(&t.Total, line.Trash)
		add(&t.Unheld, line.Unheld)
		if sweep.DatedAt(past.Time, sweep.FromSweep, now).Days > staleTrashDays {
			add(&t.Old, line.Trash)
			add(&t.OldUnheld, line.Unheld)
		}
	}
	return t, warnings
}

func (s *session) showTrashAlerts(t trashState) {
	for _, id := range t.Interrupted {
		s.text().Command("Sweep "+id+", or its undo, was interrupted. To put it all back:", s.command("undo "+id))
	}
	if t.Old.Items > 0 {
		s.text().Command(fmt.Sprintf("%s of the trash is over %d days old. To free it:", sweep.Size(t.Old.Bytes), staleTrashDays),
			s.command(fmt.Sprintf("trash empty --older-than %d%s", staleTrashDays, allFlag(t.OldUnheld.Items > 0))))
	}
}

func (s *session) listTrash() error {
	t, warnings := s.trashState(s.now(), "")
	if s.json {
		return s.writeJSON(struct {
			envelope
			Root     string      `json:"root"`
			Trash    trashState  `json:"trash"`
			Sweeps   []sweepLine `json:"sweeps"`
			Warnings []string    `json:"warnings"`
		}{newEnvelope(resultTrash), s.project.Root, t, t.sweeps, append([]string{}, warnings...)})
	}
	defer s.warn(warnings)
	out := s.text()
	if t.Items == 0 {
		out.Line(ui.Plain.Of("The trash is empty."))
		s.showTrashAlerts(t)
		return nil
	}
	rows := [][]ui.Span{headings("sweep", "age", "items", "size", "only copy", "what")}
	for _, l := range t.sweeps {
		rows = append(rows, []ui.Span{
			ui.Typed.Of(l.ID), ui.Plain.Of(fmt.Sprintf("%dd", sweep.DatedAt(l.Time, sweep.FromSweep, s.now()).Days)),
			ui.Plain.Of(fmt.Sprint(l.Trash.Items)), sizeOrDash(l.Trash), sizeOrDash(l.Unheld), ui.Plain.Of(l.what()),
		})
	}
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Right, ui.Right, ui.Left}, rows)
	out.Line()
	out.Line(ui.Heading.Of("Total:"), ui.Plain.Of(" "+ui.Amount(t.Total)+"."))
	out.Command("To see a sweep's items:", s.command("log "+t.sweeps[0].ID))
	if t.Unheld.Items < t.Items {
		out.Command("To free what git holds:", s.command("trash empty"))
	}
	if t.Unheld.Items > 0 {
		out.Command("To destroy the only copies too:", s.command("trash empty --all"))
	}
	s.showTrashAlerts(t)
	return nil
}

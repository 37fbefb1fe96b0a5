package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

const (
	resultLog   result = "log"
	resultSweep result = "sweep"
)

func logCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "log [ID]",
		Short: "List past sweeps, or show one in full",
		Long: `List past sweeps, newest first, or show one with where each of its items is now.
The start of an ID, or its last four characters, will do.`,
		Example: `  git sweep log
  git sweep log 20260416-093000-3f2a`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.inStore(cmd.Context(), func(s *session) error {
				if len(args) == 0 {
					return s.listSweeps()
				}
				past, err := s.store.Find(args[0])
				if err != nil {
					return err
				}
				return s.showSweep(past)
			})
		},
	}
}

// sweepLine is a past sweep in the JSON output.
type sweepLine struct {
	ID       string       `json:"id"`
	Time     time.Time    `json:"time"`
	Origin   apply.Origin `json:"origin"`
	Worktree string       `json:"worktree"`
	Purged   bool         `json:"purged"`
	apply.Summary
}

func lineOf(past *apply.Sweep) sweepLine {
	return sweepLine{past.ID, past.Time, past.Origin, string(past.Worktree), past.Purged, past.Summary()}
}

func (l sweepLine) what() string {
	var words []string
	for _, t := range l.Targets {
		words = append(words, string(t))
	}
	if len(words) > 2 {
		words = []string{fmt.Sprintf("%d targets", len(words))}
	}
	if l.Origin == apply.ByHook {
		words = append(words, "by hook")
	} else if l.Worktree != "" {
		words = append(words, "worktree")
	}
	return strings.Join(words, ", ")
}

func (l sweepLine) state() ui.Span {
	if l.State == apply.Applied || l.State == apply.Undone {
		return ui.Plain.Of(string(l.State))
	}
	return ui.Caution.Of(string(l.State))
}

func (s *session) listSweeps() error {
	sweeps, warnings := s.store.List()
	lines := []sweepLine{}
	for _, past := range sweeps {
		if err := past.Load(); err != nil {
			warnings = append(warnings, err.Error())
			continue
		}
		lines = append(lines, lineOf(past))
	}
	if s.json {
		return s.writeJSON(struct {
			envelope
			Root     string      `json:"root"`
			Sweeps   []sweepLine `json:"sweeps"`
			Warnings []string    `json:"warnings"`
		}{newEnvelope(resultLog), s.project.Root, lines, append([]string{}, warnings...)})
	}
	defer s.warn(warnings)
	if len(lines) == 0 {
		s.text().Line(ui.Plain.Of("No sweeps yet."))
		return nil
	}
	rows := [][]ui.Span{headings("sweep", "state", "items", "size", "in trash", "what")}
	for _, l := range lines {
		rows = append(rows, []ui.Span{
			ui.Typed.Of(l.ID), l.state(), ui.Plain.Of(fmt.Sprint(l.Taken.Items)), sizeOrDash(l.Taken), sizeOrDash(l.Trash), ui.Plain.Of(l.what()),
		})
	}
	s.text().Table([]ui.Align{ui.Left, ui.Left, ui.Right, ui.Right, ui.Right, ui.Left}, rows)
	return nil
}

func headings(titles ...string) []ui.Span {
	row := make([]ui.Span, len(titles))
	for i, title := range titles {
		row[i] = ui.Faint.Of(title)
	}
	return row
}

func sizeOrDash(t sweep.Total) ui.Span {
	if t.Items == 0 {
		return ui.Faint.Of("-")
	}
	return ui.Plain.Of(sweep.Size(t.Bytes).String())
}

func (s *session) showSweep(past *apply.Sweep) error {
	line := lineOf(past)
	contents := past.Contents()
	if s.json {
		return s.writeJSON(struct {
			envelope
			Root string `json:"root"`
			sweepLine
			Items []apply.Past `json:"items"`
		}{newEnvelope(resultSweep), s.project.Root, line, contents})
	}
	out := s.text()
	out.Line(ui.Heading.Of("Sweep "+past.ID+": "), line.state())
	out.Text(0, ui.Plain, fmt.Sprintf("%s; %s; %s", past.Time.In(s.now().Location()).Format("2006-01-02 15:04"), line.what(), ui.Amount(line.Taken)))
	if past.Base != "" {
		out.Text(0, ui.Plain, "In "+string(past.Base))
	} else if past.Worktree != "" {
		out.Text(0, ui.Plain, "In the worktree "+string(past.Root))
	}
	out.Line()
	for _, p := range contents {
		out.Row(p.Path, fmt.Sprintf("%7s  %-9s", sweep.Size(p.Bytes), p.Place))
		note := fmt.Sprintf("%s: %s", p.Action, p.Reason)
		if p.Commit != "" {
			note += "; commit " + p.Commit.Short()
		}
		if p.Problem != "" {
			note += fmt.Sprintf("; %s: %s", p.Outcome, p.Problem)
		}
		out.Text(4, ui.Faint, note)
	}
	if past.Unfinished() || slices.ContainsFunc(contents, apply.Past.Recoverable) {
		out.Line()
		out.Command("To put it back:", s.command("undo "+past.ID))
	}
	return nil
}

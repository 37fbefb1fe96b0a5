package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
)

const resultStatus result = "status"

func statusCommand(a *app) *cobra.Command {
	sel := &selection{targets: ordinary()}
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what is here, and how much of it git holds",
		Long: `Show one line for each kind of artifact that was found: how much there is, how
much of it git holds, and what a sweep would take. Nothing is changed.`,
		Example: `  git sweep
  git sweep status --older-than 90
  git sweep status --verbose    # with the reader of git that was chosen`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inProject(cmd.Context(), func(s *session) error {
				report, err := s.status(cmd.Context(), sel)
				switch {
				case err != nil:
					return err
				case a.json:
					return a.writeJSON(report)
				}
				s.showStatus(report, sel.verbose)
				return nil
			})
		},
	}
	sel.register(cmd, false)
	sel.registerNow(cmd)
	return cmd
}

// statusRow is one target's line.
type statusRow struct {
	Target sweep.TargetName `json:"target"`
	sweep.Total
	Held  sweep.Total `json:"held"`  // what git holds
	Sweep sweep.Total `json:"sweep"` // what a sweep would change
	Note  string      `json:"note,omitempty"`

	warnings []string
}

// rowOf sums up a target's items.
func rowOf(name sweep.TargetName, items []sweep.Item, need gitops.Requirement) statusRow {
	row := statusRow{Target: name}
	for i := range items {
		if it := &items[i]; it.Target == name {
			row.Add(it.Bytes)
			if it.Recovery.Satisfies(need) {
				row.Held.Add(it.Bytes)
			}
			if it.Action != sweep.Keep {
				row.Sweep.Add(it.Bytes)
			}
		}
	}
	return row
}

type statusReport struct {
	envelope
	Root     string        `json:"root"`
	Engine   gitops.Engine `json:"engine,omitempty"`
	Targets  []statusRow   `json:"targets"`
	Hints    []sweep.Hint  `json:"hints"`
	Trash    trashState    `json:"trash"`
	Next     *string       `json:"next"`
	Warnings []string      `json:"warnings"`

	engineReason string
}

func (s *session) status(ctx context.Context, sel *selection) (*statusReport, error) {
	o, err := s.resolve(sel)
	if err != nil {
		return nil, err
	}
	o.Purpose = sweep.ForStatus
	defer s.working("Looking").Stop()
	plan, err := s.build(ctx, o)
	if err != nil {
		return nil, err
	}
	r := &statusReport{
		envelope: newEnvelope(resultStatus), Root: s.project.Root, Targets: []statusRow{},
		Hints: append([]sweep.Hint{}, plan.Hints...), Warnings: plan.Warnings,
	}
	for _, t := range targets() {
		row := new(rowOf(t.name, plan.Items, o.Recovery))
		row.Note = plan.Remarks[t.name]
		if t.status != nil {
			if row, err = t.status(ctx, s, o); err != nil { // one target's trouble does not hide the others
				r.Warnings = append(r.Warnings, fmt.Sprintf("%s: %v", t.name, err))
			}
		}
		if row != nil && row.Items > 0 {
			r.Targets = append(r.Targets, *row)
			r.Warnings = append(r.Warnings, row.warnings...)
		}
	}
	var warnings []string
	r.Trash, warnings = s.trashState(o.Now, "")
	r.Warnings = append(r.Warnings, warnings...)
	if s.project.Repo != nil {
		r.Engine, r.engineReason, _ = s.project.Repo.Engine() // build has checked it
	}
	if len(r.Targets) > 0 {
		r.Next = new(s.command(nextCommand(r, plan, sel)))
	}
	return r, ctx.Err()
}

// nextCommand picks the one thing that is most worth typing.
func nextCommand(r *statusReport, plan *sweep.Plan, sel *selection) string {
	flags := sel.given()
	if !sel.asOf.IsZero() {
		return "plan" + flags + " --now " + sel.asOf.Format(time.DateOnly)
	}
	own := slices.IndexFunc(r.Targets, func(row statusRow) bool { return row.Sweep.Items > 0 })
	switch {
	case plan.Changing().Items > 0 && plan.Token() != "":
		return "apply" + flags
	case plan.Changing().Items > 0:
		return "plan" + flags
	case own >= 0:
		return "plan " + string(r.Targets[own].Target)
	case len(r.Hints) > 0:
		return "plan " + string(r.Hints[0].Target) + flags + " " + r.Hints[0].Flag
	case len(plan.Items) == 0:
		return "plan " + string(r.Targets[0].Target)
	}
	return "plan" + flags
}

func (s *session) showStatus(r *statusReport, verbose bool) {
	out := s.text()
	if len(r.Targets) == 0 {
		out.Line(ui.Plain.Of("Nothing to sweep: no agent artifacts were found here."))
	} else {
		s.showRows(r.Targets)
	}
	for _, h := range r.Hints {
		out.Text(0, ui.Plain, fmt.Sprintf("%s: %s would free another %s (%s).", h.Target, h.Flag, sweep.Size(h.Bytes), phrase.Count(h.Items, "item")))
	}
	if r.Trash.Items > 0 {
		out.Line(ui.Plain.Of("Trash: " + ui.Amount(r.Trash.Total) + "."))
	}
	s.showTrashAlerts(r.Trash)
	if verbose {
		out.Labelled(ui.Plain.Of("Root: "), ui.Plain, r.Root)
		if r.Engine == "" {
			out.Line(ui.Plain.Of("Engine: none (not a git repository)"))
		} else {
			out.Labelled(ui.Plain.Of("Engine: "), ui.Plain, fmt.Sprintf("%s (%s)", r.Engine, r.engineReason))
		}
	}
	s.warn(r.Warnings)
	if r.Next != nil {
		out.Command("Next:", *r.Next)
	}
}

func (s *session) showRows(targets []statusRow) {
	rows := [][]ui.Span{headings("target", "items", "size", "git holds", "", "a sweep takes")}
	for _, t := range targets {
		// By size, or by number where the files are empty.
		part := t.Held.Bytes
		whole := t.Bytes
		if whole == 0 {
			part = int64(t.Held.Items)
			whole = int64(t.Items)
		}
		share := fmt.Sprintf("%d%%", 100*part/whole)
		if part > 0 && 100*part < whole {
			share = "<1%"
		}
		takes := ui.Faint.Of("nothing")
		if t.Sweep.Items > 0 {
			takes = ui.Caution.Of(ui.Amount(t.Sweep))
		}
		rows = append(rows, []ui.Span{
			ui.Heading.Of(string(t.Target)), ui.Plain.Of(fmt.Sprint(t.Items)), sizeOrDash(t.Total),
			ui.Good.Of(ui.Bar(part, whole)), ui.Plain.Of(share), takes,
		})
	}
	out := s.text()
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Left, ui.Right, ui.Left}, rows)
	out.Line()
	for _, t := range targets {
		if t.Note != "" {
			out.Text(0, ui.Plain, string(t.Target)+": "+t.Note)
		}
	}
}

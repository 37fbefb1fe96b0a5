package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/phrase"
)

// initStatus is how one step of init stands.
type initStatus string

const (
	initPlanned initStatus = "planned"
	initWritten initStatus = "written"
	initPresent initStatus = "present" // it was there already, and is left alone
	initManual  initStatus = "manual"  // the user must add it
	initFailed  initStatus = "failed"
)

// initStep is one file that init sees to.
type initStep struct {
	Step    string     `json:"step"`
	Path    string     `json:"path"`
	Status  initStatus `json:"status"`
	Content string     `json:"content,omitempty"`
	Problem string     `json:"problem,omitempty"`

	purpose string
	write   func() error
}

type initReport struct {
	envelope
	Root  string       `json:"root"`
	Steps []initStep   `json:"steps"`
	Hook  *hooks.Setup `json:"hook"`
}

func (r *initReport) count(status initStatus) (n int) {
	for _, step := range r.Steps {
		if step.Status == status {
			n++
		}
	}
	return n
}

func initCommand(a *app) *cobra.Command {
	var yes, dryRun, noHook bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Set up the configuration, the ignore entry and the hook",
		Long: `Look at the repository, show what would be written, ask, and write it:

  .git-sweep.toml       a short commented file for what was found
  .context/.gitignore   the entry for review runs, where .context exists
  the pre-commit hook   or the lines to add to the hook manager in use

Nothing is overwritten and nothing is swept. Running it again is harmless.
git sweep works without it.`,
		Example: `  git sweep init
  git sweep init --dry-run
  git sweep init --yes --no-hook`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inProject(cmd.Context(), func(s *session) error {
				r, err := s.planInit(cmd.Context(), !noHook)
				if err != nil {
					return err
				}
				return s.runInit(cmd.Context(), r, yes, dryRun)
			})
		},
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would be written and stop")
	cmd.Flags().BoolVar(&noHook, "no-hook", false, "leave the pre-commit hook alone")
	return cmd
}

func (s *session) runInit(ctx context.Context, r *initReport, yes, dryRun bool) error {
	planned := r.count(initPlanned)
	if !s.json || planned > 0 && !yes && !dryRun && s.canAsk() {
		s.showInitPlan(r)
	}
	if planned > 0 && !yes && !dryRun {
		agreed, err := s.ask(ctx, "Write "+phrase.Count(planned, "file")+"?", "--yes")
		if err != nil {
			return err
		}
		if !agreed {
			r.Result = resultDeclined
		}
	}
	if !dryRun && r.Result != resultDeclined {
		r.carryOut()
	}
	if s.json {
		if err := s.writeJSON(r); err != nil {
			return err
		}
	} else {
		s.showInitResult(r)
	}
	if r.Result == resultPartial {
		return exitPartial
	}
	return nil
}

// carryOut takes the planned steps. One that fails does not stop the others.
func (r *initReport) carryOut() {
	r.Result = resultNothing
	for i := range r.Steps {
		if step := &r.Steps[i]; step.Status == initPlanned {
			r.Result = resultApplied
			step.Status = initWritten
			if err := step.write(); err != nil {
				step.Status = initFailed
				step.Problem = err.Error()
			}
		}
	}
	if r.count(initFailed) > 0 {
		r.Result = resultPartial
	}
}

func (s *session) showInitPlan(r *initReport) {
	out := s.text()
	for _, step := range r.Steps {
		if step.Status != initPlanned {
			continue
		}
		out.Line(ui.Heading.Of(step.Path), ui.Plain.Of(": "+step.purpose))
		for line := range strings.Lines(step.Content) {
			out.Line(ui.Faint.Of(strings.TrimRight("  "+strings.ReplaceAll(line, "\t", "  "), " \n")))
		}
		out.Line()
	}
}

func (s *session) showInitResult(r *initReport) {
	out := s.text()
	for _, step := range r.Steps {
		switch step.Status {
		case initWritten:
			out.Labelled(ui.Good.Of("wrote   "), ui.Plain, step.Path)
		case initPresent:
			out.Labelled(ui.Faint.Of("kept    "), ui.Plain, step.Path+" (already set up)")
		case initFailed:
			out.Labelled(ui.Danger.Of("failed  "), ui.Plain, step.Path)
			out.Text(8, ui.Faint, step.Problem)
		case initPlanned, initManual:
		}
	}
	if r.count(initManual) > 0 && r.Result != resultDeclined {
		out.Line()
		s.showManualSetup(*r.Hook)
		out.Line()
	}
	if slices.Contains([]result{resultPlan, resultDeclined, resultNothing}, r.Result) {
		out.Line(ui.Plain.Of("Nothing was changed."))
	} else {
		out.Command("Next:", s.command("plan"))
	}
}

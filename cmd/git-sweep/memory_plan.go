package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/locale"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/memory"
)

// triageFlags is the flags of plan memory.
type triageFlags struct {
	options     memory.Options
	lang, judge string
	asOf        day
	verbose     bool
}

func planMemoryCommand(a *app) *cobra.Command {
	cmd := targetCommand("plan", target{
		name: sweep.Memory, short: memoryShort,
		long: `Check the index, MEMORY.md, and propose for each note to delete, archive,
distill or keep it. The proposal is a table in a private temporary file, for you
to read, edit and apply. Nothing in the folder is changed.

The rules delete only empty notes and duplicates, and archive what calls itself
resolved or superseded, and old session logs. Only a judge, or your own edit of
the table, distills a note.`,
		examples: []string{"", "--fix-index", "--dir ~/notes/memory --only 'project_*.md'", "--judge 'claude -p' --lang es"},
	})
	var t triageFlags
	f := cmd.Flags()
	f.StringVar(&t.options.Dir, "dir", "", "triage `DIR`, not this project's Claude Code memory")
	f.Var(textFlag{value: &t.options.Only}, "only", "only the notes that match comma-separated `GLOBS`")
	f.StringVar(&t.lang, "lang", "", "report in the language `CODE`: en, es or pt-BR")
	f.StringVar(&t.judge, "judge", "", "send the notes to `COMMAND` for its opinion, or off")
	f.BoolVar(&t.options.FixIndex, "fix-index", false, "also drop dead entries and list unlisted notes")
	f.Var(textFlag{value: &t.asOf}, "now", "decide as on `DATE` (YYYY-MM-DD)")
	f.BoolVarP(&t.verbose, "verbose", "v", false, "list every note")
	cmd.Args = arguments(0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if f.Changed("dir") && t.options.Dir == "" { // an unset variable must not choose some other folder
			return fault.New(fault.InvalidArguments, "--dir needs a folder")
		}
		return a.inStore(cmd.Context(), func(s *session) error { return s.planMemory(cmd.Context(), t) })
	}
	return cmd
}

func (s *session) planMemory(ctx context.Context, t triageFlags) (err error) {
	words, warnings := locale.Choose(t.lang)
	o := t.options
	o.Words = words
	o.Now = cmp.Or(t.asOf.Time, s.now())
	if o.Dir != "" {
		o.Dir = s.absolute(o.Dir)
	} else if o.Dir, err = memory.Find(ctx, s.project); err != nil {
		return err
	}
	if o.Judge, err = s.judge(ctx, t.judge); err != nil {
		return err
	}
	report, err := s.triage(ctx, o)
	if err != nil {
		return err
	}
	warnings = append(warnings, report.Warnings...)
	table, err := saveTriage(report)
	if err != nil {
		return fault.New(fault.InvalidRoot, "cannot write the table: %w; set TMPDIR to another folder", err)
	}
	if !s.json {
		s.showIndexHealth(report, words, t.verbose)
		s.showTriage(report, words, table, t.verbose)
		s.warn(warnings)
		purpose := words.Nothing
		if report.Changes() {
			purpose = words.Review
		}
		s.text().Command(purpose, s.command("apply memory --table "+quote.Shell(table)))
		return nil
	}
	doc := struct {
		listing
		Token   *string        `json:"token"` // always null: the table is the plan
		Dir     string         `json:"dir"`
		Table   string         `json:"table"`
		Index   memory.Health  `json:"index"`
		Savings memory.Savings `json:"savings"`
	}{s.listing(resultNothing, report.Items, warnings), nil, report.Dir, table, report.Index, report.Savings}
	memoryTotals(doc.Totals)
	if report.Changes() {
		doc.Result = resultPlan
	}
	return s.writeItems(doc, report.Items)
}

// triage is memory.Triage, with progress shown.
func (s *session) triage(ctx context.Context, o memory.Options) (*memory.Report, error) {
	if o.Judge == nil {
		defer s.working("Looking").Stop()
	} else {
		progress := s.working("Asking " + quote.Escape(filepath.Base(o.Judge.Command[0])))
		defer progress.Stop()
		o.Judge.Progress = progress.Set
	}
	return memory.Triage(ctx, o)
}

// saveTriage writes the table to a new file that only the user can read.
func saveTriage(report *memory.Report) (string, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	resolved, _ := filepath.EvalSymlinks(temp) // creating the file reports it
	if _, inside := names.Relative(report.Dir, resolved); inside {
		return "", errors.New("the temporary folder is inside the memory folder")
	}
	f, err := os.CreateTemp(temp, "git-sweep-triage-*.md")
	if err != nil {
		return "", err
	}
	_, err = f.Write(report.Table())
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(f.Name()) // half a table is of no use
	}
	return f.Name(), err
}

// showPath writes a path whole, so that it can be copied.
func (s *session) showPath(label, path string) { s.text().Command(label+":", path) }

func (s *session) showIndexHealth(report *memory.Report, w *locale.Words, verbose bool) {
	out := s.text()
	h := report.Index
	s.showPath(w.Folder, report.Dir)
	out.Line()
	out.Line(ui.Heading.Of(w.Index))
	switch {
	case h.Problem != "":
		out.Text(2, ui.Danger, h.Problem)
	case !h.Exists:
		out.Text(2, ui.Caution, w.NoIndex)
	case len(h.DeadLinks)+len(h.Unlisted)+len(h.PastLimit) == 0:
		out.Text(2, ui.Good, w.Healthy)
	}
	list := func(format string, all []string) {
		few := 3
		if verbose {
			few = len(all)
		}
		if len(all) > 0 {
			out.Text(2, ui.Caution, fmt.Sprintf(format, len(all), w.Some(all, few)))
		}
	}
	list(w.Dead, h.DeadLinks)
	list(w.Unlisted, h.Unlisted)
	list(w.Unloaded, h.PastLimit)
	out.Text(2, ui.Plain, fmt.Sprintf(w.Loaded, h.Before.Lines, h.Before.Bytes, h.After.Lines, h.After.Bytes))
	if h.Fix {
		out.Text(2, ui.Plain, w.WillFix)
	} else if len(h.DeadLinks)+len(h.Unlisted) > 0 {
		out.Text(2, ui.Faint, w.CanFix)
	}
	out.Line()
}

func (s *session) showTriage(report *memory.Report, w *locale.Words, table string, verbose bool) {
	out := s.text()
	if verbose {
		out.Items(report.Items, true)
	}
	out.Line(ui.Heading.Of(w.Header))
	for _, line := range report.Summary() {
		if line != "" {
			line = "  " + line
		}
		out.Line(ui.Plain.Of(line))
	}
	out.Line()
	s.showTriageExamples(w.Deletes, report.Items, sweep.Delete, 5)
	s.showTriageExamples(w.Distills, report.Items, memory.Distill, 3)
	if long := report.Savings.Possible; long.Items > 0 {
		out.Text(0, ui.Plain, fmt.Sprintf(w.JudgeCould, w.Count(long.Items), sweep.Size(long.Bytes)))
		out.Line()
	}
	s.showPath(w.Table, table)
}

// showTriageExamples lists the largest notes that have the action.
func (s *session) showTriageExamples(heading string, items []sweep.Item, action sweep.Action, most int) {
	items = slices.DeleteFunc(slices.Clone(items), func(it sweep.Item) bool { return it.Action != action })
	if len(items) == 0 {
		return
	}
	slices.SortStableFunc(items, func(a, b sweep.Item) int { return cmp.Compare(b.Bytes, a.Bytes) })
	out := s.text()
	out.Line(ui.Heading.Of(heading))
	for _, it := range items[:min(most, len(items))] {
		out.Row(it.Path, sweep.Size(it.Bytes).String())
		out.Text(4, ui.Faint, it.Detail)
		if it.Replacement != "" {
			out.Labelled(ui.Plain.Of("    → "), ui.Plain, it.Replacement)
		}
	}
	out.Line()
}

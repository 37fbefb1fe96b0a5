package render

import (
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// TidyStyle is what the user typed after tidy.
type TidyStyle struct {
	Dirs                     []string
	Verbose, Fetched, NoHome bool
}

// Tidy is the report of tidy: one table for all its places, where Report has a list for each.
type Tidy struct {
	report Report
	style  TidyStyle
}

// TidyReport returns the report on places that have the proposals of tidy.
func (s *Screen) TidyReport(places *workflow.Places, style TidyStyle) Tidy {
	return Tidy{report: s.Report(places, PlanStyle{Verbose: style.Verbose, Verb: "plan"}), style: style}
}

// tidyTotals is the totals of tidy.
type tidyTotals struct {
	Delete   sweep.Total `json:"delete"`
	Compress sweep.Total `json:"compress,omitzero"`
	Keep     sweep.Total `json:"keep"`
	Freed    int64       `json:"freed"`
}

func (t Tidy) write(result Result, freed int64, write func(View, *workflow.Member) error) error {
	totals := t.report.Places.Totals()
	return writeEach(t.report, result, tidyTotals{Delete: totals[sweep.Delete], Compress: totals[sweep.Compress], Keep: totals[sweep.Keep], Freed: freed}, write)
}

// DryRun reports plans that are not about to be applied.
func (t Tidy) DryRun() error {
	s := t.report
	changes := s.Places.Changes()
	if s.JSON {
		return t.write(planResult(changes), s.Places.Tidying().Frees, View.writeProposal)
	}
	t.ShowPlans()
	if !changes {
		return t.NothingToApply()
	}
	ending := s.End()
	command := "tidy"
	for _, dir := range t.style.Dirs {
		command += " " + text.ShellQuote(dir)
	}
	if t.style.NoHome {
		command += " --no-home"
	}
	s.Text().Command("To "+t.offer()+":", s.Command(command))
	return ending
}

// ShowPlans implements SweepReport. It shows nothing where there is nothing to take.
func (t Tidy) ShowPlans() {
	s := t.report
	if t.style.Verbose {
		s.showGroups()
	}
	if !s.Places.Changes() {
		return
	}
	s.showPlansWarnings()
	out := s.Text()
	out.Text(0, ui.Plain, t.places()+t.freshness())
	out.Line()
	var rows [][]ui.Span
	sum := s.Places.Tidying()
	for fate, total := range sum.Rows {
		if total.Items > 0 {
			title, afterwards := t.describe(workflow.Fate(fate), sum)
			rows = append(rows, []ui.Span{ui.Heading.Of(title), countOrDash(total.Items), ui.Plain.Of(config.Size(total.Bytes).String()), ui.Faint.Of(afterwards)})
		}
	}
	out.Table([]ui.Align{ui.Left, ui.Right, ui.Right, ui.Left}, out.WrapLastColumn(rows))
	out.Line()
	if why := whySpaceDiffers(sum.Size, sum.Space); why != "" {
		out.Text(0, ui.Faint, why)
	}
}

// whySpaceDiffers accounts for room on the disk that is far from the sizes in the table.
func whySpaceDiffers(size, space int64) string {
	noticeable := max(size/4, 1_000_000)
	switch {
	case space > size+noticeable:
		return "Small files take up more of the disk than their sizes."
	case space < size-noticeable:
		return "They take up less of the disk: some are shared or stored compactly."
	}
	return ""
}

// places names all that tidy covers.
func (t Tidy) places() string {
	return placesIn(len(t.report.Places.Repositories()), t.report.Places.WithRole(workflow.HomeFolder) != nil)
}

// freshness says how old the knowledge of merges is, unless it is today's.
func (t Tidy) freshness() string {
	if fetched := t.report.Places.LastFetch(); !t.style.Fetched && fetched.Days > 0 {
		return "; fetched " + text.Count(fetched.Days, "day") + " ago (--fetch)"
	}
	return ""
}

// describe returns the title of a row, and what becomes of its items.
func (t Tidy) describe(fate workflow.Fate, sum workflow.Tidying) (title, afterwards string) {
	const untilEmptied = "kept in the trash"
	switch fate {
	case workflow.Finished:
		return "Finished worktrees and branches", "undo brings your work back"
	case workflow.Dependencies:
		return "Dependencies of idle worktrees", "destroyed; " + remadeBy(sum.Commands)
	case workflow.Compressed:
		return "Old Codex sessions, compressed", "they still resume"
	case workflow.Abandoned:
		return "Agents' old versions and clones", "destroyed; not in use"
	case workflow.Cache:
		return "Caches", "destroyed; they rebuild"
	case workflow.Disposable:
		afterwards = untilEmptied
		if age, expires := t.report.Places.Working()[0].Place.TidyExpiry().Age(); expires {
			afterwards = "destroyed after " + text.Count(int(age), "day")
		}
		return "Logs and screenshots", afterwards
	case workflow.Kept:
	}
	return "Other files that agents left", untilEmptied
}

// remadeBy names the one program that the commands start, if there is one.
func remadeBy(commands []string) string {
	var programs []string
	for _, command := range commands {
		program, _, _ := strings.Cut(command, " ")
		programs = append(programs, program)
	}
	if len(slices.Compact(programs)) == 1 && len(programs[0]) <= len("cargo") {
		return programs[0] + " remakes them"
	}
	return "tools remake them"
}

// offer says what the plans would do.
func (t Tidy) offer() string {
	sum := t.report.Places.Tidying()
	if sum.Rows[workflow.Compressed].Items > 0 {
		return "free about " + config.Size(sum.Frees).String()
	}
	if sum.Frees > 0 {
		return "free " + config.Size(sum.Frees).String()
	}
	items := 0
	for _, row := range sum.Rows {
		items += row.Items
	}
	return "sweep " + text.Count(items, "item")
}

// SweepQuestion implements SweepReport.
func (t Tidy) SweepQuestion(bool) string {
	offer := t.offer()
	return strings.ToUpper(offer[:1]) + offer[1:] + "?"
}

package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func describeSweep(l workflow.SweepLine) string {
	var words []string
	for _, t := range l.Targets {
		words = append(words, string(t))
	}
	if len(words) > 2 {
		words = []string{fmt.Sprintf("%d targets", len(words))}
	}
	if l.Origin != trash.ByUser {
		words = append(words, "by "+string(l.Origin))
	} else if l.Worktree != "" {
		words = append(words, "from a worktree")
	}
	if l.Cleared > 0 {
		words = append(words, text.Count(l.Cleared, "log")+" gone")
	}
	return strings.Join(words, ", ")
}

func stateOf(l workflow.SweepLine) ui.Span {
	if l.State == trash.Applied || l.State == trash.Undone {
		return ui.Plain.Of(string(l.State))
	}
	return ui.Caution.Of(string(l.State))
}

// Log lists the past sweeps of each place that has any.
func (s Report) Log() error {
	var totals struct {
		Sweeps int `json:"sweeps"`
	}
	var having []*workflow.Member
	for _, m := range s.Places.Working() {
		totals.Sweeps += len(m.History.Sweeps)
		if len(m.History.Sweeps)+len(m.History.Warnings) > 0 {
			having = append(having, m)
		}
	}
	if s.JSON {
		return writeEach(s, "log", totals, View.log)
	}
	var ending error
	for i, m := range having {
		if i > 0 {
			s.Text().Line()
		}
		s.heading(m)
		ending = cmp.Or(s.of(m).log(m), ending)
	}
	if len(having) == 0 {
		s.showNone("No sweeps yet")
	}
	return cmp.Or(s.End(), ending)
}

func (s View) log(m *workflow.Member) error {
	h := m.History
	ending := exitFor(h.Unlistable)
	if s.JSON {
		return s.ended(s.WriteJSON(struct {
			Envelope
			Root string `json:"root"`
			workflow.History
		}{Envelope: NewEnvelope("log"), Root: s.Place.Root, History: h}), ending)
	}
	defer s.Warn(h.Warnings)
	if len(h.Sweeps) == 0 {
		s.Text().Line(ui.Plain.Of("No sweep can be read."))
		return ending
	}
	rows := [][]ui.Span{headings("sweep", "state", "items", "size", "in trash", "what")}
	for _, l := range h.Sweeps {
		rows = append(rows, []ui.Span{
			ui.Typed.Of(l.ID), stateOf(l), ui.Plain.Of(fmt.Sprint(l.Taken.Items)), sizeOrDash(l.Taken), sizeOrDash(l.Trash), ui.Plain.Of(describeSweep(l)),
		})
	}
	s.Text().Table([]ui.Align{ui.Left, ui.Left, ui.Right, ui.Right, ui.Right, ui.Left}, rows)
	return ending
}

// Sweep shows one past sweep, with where each of its items is now.
func (s Report) Sweep(past workflow.PastSweep) error {
	if !s.JSON {
		s.heading(past.Member)
	}
	return s.of(past.Member).sweep(past.Sweep, past.Line, past.Contents)
}

func (s View) sweep(past *trash.Sweep, line workflow.SweepLine, contents []trash.Past) error {
	if s.JSON {
		return s.WriteJSON(struct {
			Envelope
			Root string `json:"root"`
			workflow.SweepLine
			Items []trash.Past `json:"items"`
		}{NewEnvelope("sweep"), s.Place.Root, line, contents})
	}
	out := s.Text()
	out.Line(ui.Heading.Of("Sweep "+past.ID+": "), stateOf(line))
	out.Text(0, ui.Plain, fmt.Sprintf("%s; %s; %s", past.Time.In(s.Place.Now().Location()).Format("2006-01-02 15:04"), describeSweep(line), ui.Amount(line.Taken)))
	if past.Base != "" {
		out.Text(0, ui.Plain, "In "+string(past.Base))
	} else if past.Worktree != "" {
		out.Text(0, ui.Plain, "In the worktree "+string(past.Root))
	}
	out.Line()
	for _, p := range contents {
		out.Row(p.Path, fmt.Sprintf("%7s  %-9s", config.Size(p.Bytes), p.Location))
		note := fmt.Sprintf("%s: %s", p.Action, p.Reason)
		if p.Commit != "" {
			note += "; commit " + p.Commit.Short()
		}
		if p.Cleared {
			note += "; " + p.Detail
		}
		if p.Problem != "" {
			note += fmt.Sprintf("; %s: %s", p.Outcome, p.Problem)
		}
		out.Text(4, ui.Faint, note)
	}
	if past.Unfinished() || slices.ContainsFunc(contents, trash.Past.Recoverable) {
		out.Line()
		out.Command("To put it back:", s.Command("undo "+past.ID))
	}
	return nil
}

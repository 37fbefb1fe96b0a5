package ui

import (
	"fmt"
	"strings"

	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// Amount writes a total as "3 items, 1.2 KB".
func Amount(t sweep.Total) string {
	return text.Count(t.Items, "item") + ", " + config.Size(t.Bytes).String()
}

// Sized writes a total as "3 items (1.2 KB)".
func Sized(t sweep.Total) string {
	return fmt.Sprintf("%s (%s)", text.Count(t.Items, "item"), config.Size(t.Bytes))
}

// Problems lists every item that was skipped or failed, but only counts those that an interruption left.
func (p *Printer) Problems(items []sweep.Item) {
	notReached := 0
	for i := range items {
		switch it := &items[i]; {
		case it.Problem == sweep.NotReached:
			notReached++
		case it.Outcome == sweep.Skipped:
			p.problem(Caution.Of("skipped "), it.Path, it.Problem)
		case it.Outcome == sweep.Failed:
			p.problem(Danger.Of("failed  "), it.Path, it.Problem)
		}
	}
	if notReached > 0 {
		p.problem(Caution.Of("skipped "), text.Count(notReached, "item"), sweep.NotReached)
	}
}

func (p *Printer) problem(outcome Span, what, why string) {
	p.Line(outcome, Plain.Of(what))
	p.Text(8, Faint, why)
}

// Row writes a path with its facts against the right margin, or after it if it is long.
func (p *Printer) Row(path, facts string) {
	room := min(p.columns, Columns) - Width(facts) - 3
	p.Line(Plain.Of("  "+Pad(path, room)+" "), Faint.Of(strings.TrimRight(facts, " ")))
}

// SweepQuestion returns the question that approves moving some items to the trash, and compressing others.
// where follows the amount that is moved.
func SweepQuestion(going, shrinking sweep.Total, where string) string {
	move := "Move " + Sized(going) + where + " to the trash"
	switch {
	case shrinking.Items == 0:
		return move + "?"
	case going.Items == 0:
		return "Compress " + Sized(shrinking) + "?"
	}
	return move + ", and compress " + Sized(shrinking) + "?"
}

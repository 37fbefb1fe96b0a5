package render

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/target/dependencies"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// Declined implements SweepReport.
func (t Tidy) Declined() error {
	if t.report.JSON {
		return t.write(ResultDeclined, 0, View.writeDeclined)
	}
	return t.report.Declined()
}

func (t Tidy) writeResults() error {
	s := t.report
	return t.write(s.result(), s.Places.Freed(), View.writeResultOf)
}

// NothingToApply implements SweepReport, in one line.
func (t Tidy) NothingToApply() error {
	s := t.report
	if s.JSON {
		return t.writeResults()
	}
	ending := s.showTrouble()
	switch freed := s.Places.Freed(); {
	case len(s.Places.Working()) == 0:
		s.showNone("")
	case freed > 0:
		s.Text().Text(0, ui.Plain, "Nothing to sweep in "+t.places()+". Freed "+config.Size(freed).String()+" in the trash.")
	default:
		s.Text().Text(0, ui.Plain, "Nothing to sweep in "+t.places()+t.freshness()+".")
	}
	return ending
}

// Swept implements SweepReport.
func (t Tidy) Swept(ctx context.Context, _ bool) error {
	s := t.report
	if s.JSON {
		return t.writeResults()
	}
	ending := s.showTrouble()
	out := s.Text()
	done := s.Places.Sum(isDone)
	switch freed := s.Places.Freed(); {
	case done.Items == 0:
		out.Line(ui.Plain.Of("Nothing was swept."))
		return ending
	case ctx.Err() != nil:
		out.Text(0, ui.Heading, "Interrupted. The next tidy goes on from here.")
		ending = ExitPartial
	case freed > 0:
		out.Text(0, ui.Heading, "Freed "+config.Size(freed).String()+"."+inTrash(s.Places.Tidying()))
	default:
		out.Text(0, ui.Heading, "Swept "+text.Count(done.Items, "item")+"."+inTrash(s.Places.Tidying()))
	}
	if ending != nil && ctx.Err() == nil {
		out.Text(0, ui.Caution, "Not all of it is done; see above. The next tidy tries the rest again.")
	}
	label := "To put things back:"
	if s.Places.Sum(func(it *sweep.Item) bool { return isDone(it) && it.Target != dependencies.Name }).Items == 0 {
		label = "To see what installs them again:"
	}
	out.Command(label, s.Command("undo"))
	t.showLeftovers(ctx)
	return ending
}

// inTrash says which only copies are in the trash, after a space.
func inTrash(sum workflow.Tidying) string {
	secrets := 0
	for _, file := range sum.OnlyCopies {
		if strings.HasPrefix(path.Base(file), ".env") {
			secrets++
		}
	}
	var parts []string
	if secrets > 0 {
		parts = append(parts, text.Count(secrets, ".env file"))
	}
	switch logs := sum.Rows[workflow.Disposable].Items; {
	case logs == 1:
		parts = append(parts, "1 log or screenshot")
	case logs > 1:
		parts = append(parts, fmt.Sprintf("%d logs and screenshots", logs))
	}
	switch others := len(sum.OnlyCopies) - secrets + sum.Rows[workflow.Kept].Items; {
	case others > 0 && len(parts) > 0:
		parts = append(parts, text.Count(others, "other file"))
	case others > 0:
		parts = append(parts, text.Count(others, "file"))
	case len(parts) == 0:
		return ""
	}
	return " In the trash: " + strings.Join(parts, ", ") + "."
}

// showLeftovers points to what tidy may not take.
func (t Tidy) showLeftovers(ctx context.Context) {
	s := t.report
	progress := s.Working("Looking for what is left")
	untracked, tracked := s.Places.Leftovers(ctx)
	progress.Stop()
	look := func(files int, kind string) string {
		if files == 1 {
			return "1 " + kind + " file looks like "
		}
		return text.Count(files, kind+" file") + " look like "
	}
	if untracked.Files > 0 {
		s.Text().Command(look(untracked.Files, "untracked")+"agents' leftovers:", s.commandFor(untracked.Members, "pick"))
	}
	if tracked.Files > 0 {
		where := ""
		if len(tracked.Members) > 1 {
			where = ", in " + repositoriesIn(len(tracked.Members))
		}
		s.Text().Command(look(tracked.Files, "committed")+"litter"+where+":", s.commandFor(tracked.Members, "pr"))
	}
}

package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

func onlyCopies(e *trash.Emptying, action sweep.Action) sweep.Total {
	return sweep.Sum(e.Items, func(it *sweep.Item) bool { return it.Action == action && it.Reason == trash.OnlyCopy })
}

func rebuildables(e *trash.Emptying, action sweep.Action) sweep.Total {
	return sweep.Sum(e.Items, func(it *sweep.Item) bool { return it.Action == action && it.Reason == trash.Rebuildable })
}

// EmptyQuestion says which only copies are at stake, and returns the question that approves an emptying.
func (s *Screen) EmptyQuestion(e *trash.Emptying) string {
	only := onlyCopies(e, sweep.Delete)
	if only.Items > 0 {
		s.Text().Text(0, ui.Danger, fmt.Sprintf("This destroys %s (%s) that git does not hold, for good.",
			text.Count(only.Items, "only copy"), config.Size(only.Bytes)))
		for i := range e.Items {
			if it := &e.Items[i]; it.Action == sweep.Delete && it.Reason == trash.OnlyCopy {
				s.Text().Row(NameOf(it), config.Size(it.Bytes).String())
				if len(it.OnlyCopies) > 0 {
					s.Text().Text(4, ui.Plain, trash.NameOnlyCopies(it.OnlyCopies))
				}
			}
		}
	}
	going := sweep.Totals(e.Items)[sweep.Delete]
	if unbuilt := rebuildables(e, sweep.Delete); unbuilt.Items > 0 && only.Items == 0 {
		s.Text().Text(0, ui.Caution, "Undo does not bring back what tools wrote in folders such as node_modules.")
		if unbuilt.Items == going.Items {
			return fmt.Sprintf("Destroy %s of rebuildable folders?", config.Size(unbuilt.Bytes))
		}
		return fmt.Sprintf("Destroy %s that git holds, and %s of rebuildable folders?", config.Size(going.Bytes-unbuilt.Bytes), config.Size(unbuilt.Bytes))
	}
	return "Destroy " + ui.Sized(going) + " in the trash?"
}

// Emptied reports an emptying.
func (s Report) Emptied(req trash.EmptyRequest) (ending error) {
	if s.JSON {
		return s.writeResults()
	}
	tried := s.Places.Sum(func(it *sweep.Item) bool { return it.Outcome != "" })
	if tried.Items > 0 {
		ending = s.showResults("Removed " + s.amount(isDone) + " from the trash.")
	} else {
		ending = s.showTrouble()
	}
	all := s.Places.Emptying()
	if len(all.Items) == 0 {
		s.showNone(nothingToEmpty(req))
	}
	s.showKeptInTrash(all, "trash empty"+s.reach(), req)
	return ending
}

// nothingToEmpty says why an emptying found no item.
func nothingToEmpty(req trash.EmptyRequest) string {
	switch {
	case req.OlderThan > 0:
		return "Nothing in the trash is that old"
	case req.Narrowed():
		return "Nothing of that is in the trash"
	}
	return "The trash is empty"
}

// showKeptInTrash says what an emptying left, and how to destroy the part that is no only copy.
func (s *Screen) showKeptInTrash(e *trash.Emptying, command string, req trash.EmptyRequest) {
	for _, id := range req.Sweeps {
		command += " " + id
	}
	for _, w := range req.Paths {
		command += " " + text.ShellQuote(w.Typed)
	}
	if req.OlderThan > 0 {
		command += " --older-than " + req.OlderThan.String()
	}
	if kept := rebuildables(e, sweep.Keep); kept.Items > 0 {
		s.Text().Command(fmt.Sprintf("Kept %s of rebuildable folders, such as node_modules. To destroy them too:", config.Size(kept.Bytes)),
			s.Command(command+" --rebuildable"))
	}
	if kept := onlyCopies(e, sweep.Keep); kept.Items > 0 {
		s.Text().Text(0, ui.Plain, fmt.Sprintf("Kept %s that git does not hold.", ui.Sized(kept)))
	}
	if req.All {
		s.showSparedAtHome(e)
	}
}

// showSparedAtHome says how to destroy the only copies from the home folder, which --all in a repository leaves.
func (s *Screen) showSparedAtHome(e *trash.Emptying) {
	var ids []string
	for i := range e.Items {
		if it := &e.Items[i]; it.Target == sweep.Home && it.Action == sweep.Keep && it.Reason == trash.OnlyCopy {
			ids = append(ids, it.Sweep)
		}
	}
	if len(ids) > 0 {
		s.Text().Command("To destroy those of your home folder too:", s.Command("trash empty --all "+strings.Join(slices.Compact(ids), " ")))
	}
}

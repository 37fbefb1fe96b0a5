package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// foundItem is the JSON of one match.
type foundItem struct {
	Root       string         `json:"root"`
	Path       string         `json:"path"`
	PathBase64 string         `json:"path_base64,omitempty"`
	Sweep      string         `json:"sweep"`
	Time       time.Time      `json:"time"`
	Location   trash.Location `json:"place"`
	Line       string         `json:"line,omitempty"`
	Secret     bool           `json:"secret,omitempty"`
	Command    string         `json:"command"`
}

// WriteFound prints the JSON of `find`.
func (s *Screen) WriteFound(found []workflow.Found, warnings []string) error {
	items := make([]foundItem, len(found))
	// Half an object is of no use, so this is never cancelled.
	_ = parallel.Each(context.Background(), len(found), func(i int) {
		f := found[i]
		line, secret := f.Line()
		var named sweep.Item
		named.SetPath(f.FromRoot())
		items[i] = foundItem{
			Root: f.Root(), Path: named.Path, PathBase64: named.PathBase64, Sweep: f.Sweep.ID, Time: f.Sweep.Time,
			Location: f.Location, Line: line, Secret: secret, Command: restoreCommand(f.Candidate),
		}
	})
	return s.WriteJSON(struct {
		Envelope
		Items    []foundItem `json:"items"`
		Warnings []string    `json:"warnings"`
	}{NewEnvelope("find"), items, append([]string{}, warnings...)})
}

// restoreCommand returns the command that brings back this very version, from any folder. What was swept
// in a place that has moved or gone is copied to the folder where the command is typed.
func restoreCommand(c workflow.Candidate) string {
	if c.Member == nil {
		return "git sweep restore " + asArgument(c.Path()) + " --from " + c.Sweep.ID + " --to ."
	}
	return "git sweep -C " + text.ShellQuote(c.Root()) + " restore " + asArgument(c.FromRoot()) + " --from " + c.Sweep.ID
}

func asArgument(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return text.ShellQuote(path)
}

// FoundStyle is how matches are listed.
type FoundStyle struct {
	Verbose  bool
	Numbered bool // for a person to choose from, on one screen
	Zone     *time.Location
}

// The most that is listed without --verbose.
const (
	mostOfOneItem = 3
	mostOnScreen  = 8
	mostInPipe    = 100
)

// matchesToList returns the matches to list, by place, with that of the newest first.
func matchesToList(found []workflow.Found, style FoundStyle) []workflow.Found {
	type item struct {
		sweep *trash.Sweep
		path  string
	}
	most := mostInPipe
	if style.Numbered {
		most = mostOnScreen
	}
	listed := map[item]int{}
	order := map[string]int{}
	var shown []workflow.Found
	for _, f := range found {
		of := item{sweep: f.Sweep, path: f.Item}
		if !style.Verbose && (len(shown) >= most || listed[of] >= mostOfOneItem) {
			continue
		}
		listed[of]++
		shown = append(shown, f)
		order[f.Root()] = cmp.Or(order[f.Root()], len(order)+1)
	}
	slices.SortStableFunc(shown, func(a, b workflow.Found) int { return order[a.Root()] - order[b.Root()] })
	return shown
}

// ShowFound lists the matches, and returns those that it has listed, in that order.
func (s *Screen) ShowFound(found []workflow.Found, style FoundStyle) []workflow.Candidate {
	out := s.Text()
	if len(found) == 0 {
		out.Line(ui.Plain.Of("Nothing that was swept and can come back has that in its name or its text."))
		return nil
	}
	shown := matchesToList(found, style)
	var candidates []workflow.Candidate
	for i, f := range shown {
		if i == 0 || f.Root() != shown[i-1].Root() {
			out.Line(ui.Heading.Of(fromHome(f.Root())), ui.Faint.Of(goneNote(f.Candidate)))
		}
		label := ""
		if style.Numbered && len(shown) > 1 {
			label = fmt.Sprintf("%*d  ", len(strconv.Itoa(len(shown))), i+1)
		}
		out.Row(label+nameOfSwept(f.Candidate), "swept "+f.Sweep.Time.In(style.Zone).Format(time.DateOnly))
		indent := strings.Repeat(" ", len(label)+4)
		switch line, secret := f.Line(); {
		case secret:
			out.Line(ui.Faint.Of(indent + "(the line is not shown, as it may hold a secret)"))
		case line != "":
			out.Line(ui.Faint.Of(indent + ui.CutEnd(line, out.Columns()-len(indent))))
		}
		candidates = append(candidates, f.Candidate)
	}
	if more := len(found) - len(shown); more > 0 {
		out.Line(ui.Faint.Of(fmt.Sprintf("(and %d more; add a word, or --verbose to list them all)", more)))
	}
	if !style.Numbered {
		out.Line()
		purpose := "To bring the first back:"
		if len(found) == 1 {
			purpose = "To bring it back:"
		}
		out.Command(purpose, restoreCommand(candidates[0]))
	}
	return candidates
}

func goneNote(c workflow.Candidate) string {
	if c.Member == nil {
		return " (no longer there)"
	}
	return ""
}

func nameOfSwept(c workflow.Candidate) string {
	switch {
	case c.IsBranch():
		return "branch " + c.Branch
	case c.Worktree && c.Inside == "" && c.Branch != "":
		return fromHome(c.FromRoot()) + " (worktree of " + c.Branch + ")"
	}
	return fromHome(c.FromRoot())
}

// RestoredFound reports on what was chosen from a list of matches.
func (s Report) RestoredFound(chosen []workflow.Candidate) (ending error) {
	if slices.ContainsFunc(chosen, func(c workflow.Candidate) bool { return c.Member != nil }) {
		ending = s.Restored("")
	}
	for _, c := range chosen {
		if c.Member == nil {
			s.Text().Command(fromHome(c.Root())+" is no longer there. For a copy in this folder:", restoreCommand(c))
			ending = ExitPartial
		}
	}
	return ending
}

// Ambiguous lists what fits something typed after `restore`, and returns the error that ends the command.
func (s *Screen) Ambiguous(e *workflow.AmbiguousError, req workflow.Restoring, zone *time.Location) error {
	const mostListed = 20
	var names []string
	for _, c := range e.Candidates {
		name, _ := paths.Relative(req.Here, c.Absolute())
		if c.IsBranch() {
			clone, _ := paths.Relative(req.Here, c.Root())
			name = c.Branch + " in " + clone
		}
		names = append(names, name)
	}
	if s.JSON {
		return fault.New(fault.UnknownPath, "%w; name one of %s", e, text.Some(names, mostListed))
	}
	out := s.Aside()
	out.Text(0, ui.Plain, "git-sweep: "+e.Error()+":")
	for i, c := range e.Candidates[:min(len(names), mostListed)] {
		out.Row(names[i], "swept "+c.Sweep.Time.In(zone).Format(time.DateOnly))
	}
	showMore(out, len(names)-mostListed)
	command := s.Command("restore " + asArgument(names[0]))
	if first := e.Candidates[0]; first.IsBranch() {
		command = restoreCommand(first)
	} else if req.Sweep != "" {
		command += " --from " + text.ShellQuote(req.Sweep)
	}
	if req.To != "" {
		command += " --to " + text.ShellQuote(req.To)
	}
	out.Command("Name the one that you want, as in:", command)
	return ExitBadInput
}

package render

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// SweepReport words each step from a plan to its result.
type SweepReport interface {
	ShowPlans()
	// SweepQuestion returns the question that approves the plans. For a purge it first says what is at stake.
	SweepQuestion(purge bool) string
	// NothingToApply ends a sweep whose plans, which have been shown, change nothing.
	NothingToApply() error
	// Declined ends a command whose question was answered with no.
	Declined() error
	// Swept reports the results, with what the user may want to do next.
	Swept(ctx context.Context, purged bool) error
}

// Report words what a command did in a list of places. Where a search found them, it also says which
// place each thing is about, and its JSON has an object for each.
type Report struct {
	*Screen
	Places *workflow.Places
	style  PlanStyle
}

// Report returns the report on the places. style is how it shows a plan.
func (s *Screen) Report(places *workflow.Places, style PlanStyle) Report {
	return Report{Screen: s, Places: places, style: style}
}

// sole returns the one member of a list that no search made, with its view.
func (s Report) sole() (View, *workflow.Member) {
	m := s.Places.Members[0]
	return s.of(m), m
}

// reach returns what a suggested command needs to work in the same places, after a space, or "".
func (s Report) reach() string {
	if s.Places.Recursive {
		return " -r"
	}
	return ""
}

// of returns the view of one member, whose suggested commands lead there.
func (s Report) of(m *workflow.Member) View {
	screen := *s.Screen
	screen.out = s.Text()
	screen.errOut = s.Aside()
	switch {
	case m.Name == "", m.Role != workflow.Project: // the home folder is the same from anywhere
	case filepath.IsAbs(m.Name):
		screen.Dir = m.Name
	case m.Name != ".":
		screen.Dir = filepath.Join(s.Dir, m.Name)
	}
	return View{Screen: &screen, Place: m.Place}
}

// commandFor returns a command that reaches the members: in the one, or with -r in the folder that has them all.
func (s Report) commandFor(members []*workflow.Member, arguments string) string {
	if len(members) == 1 {
		return s.of(members[0]).Command(arguments)
	}
	if !slices.ContainsFunc(members, func(m *workflow.Member) bool { return !filepath.IsLocal(m.Name) }) {
		return s.Command(arguments + " -r")
	}
	above := members[0].Root
	for _, m := range members {
		for _, inside := paths.Relative(above, m.Root); !inside && above != filepath.Dir(above); _, inside = paths.Relative(above, m.Root) {
			above = filepath.Dir(above)
		}
	}
	return s.of(&workflow.Member{Name: above}).Command(arguments + " -r")
}

// writeEach prints the object that write prints for the place or, for a search, one that has that of each member.
func writeEach[Totals any](s Report, result Result, totals Totals, write func(View, *workflow.Member) error) error {
	if !s.Places.Recursive {
		return write(s.sole())
	}
	doc := manyDocument[Totals]{Envelope: NewEnvelope(result), Repositories: []json.RawMessage{}, Totals: totals, Warnings: append([]string{}, s.Places.Warnings...)}
	ending := s.ending()
	for _, m := range s.Places.Members {
		var object bytes.Buffer
		view := s.of(m)
		view.Stdout = &object
		if m.Err != nil {
			_ = view.WriteError(fault.CategoryOf(m.Err), m.Err.Error(), m.Root) // a buffer takes anything
		} else {
			ending = cmp.Or(ending, write(view, m))
		}
		doc.Repositories = append(doc.Repositories, object.Bytes())
	}
	if ending != nil && result == ResultApplied {
		doc.Result = ResultPartial
	}
	return s.ended(s.WriteJSON(doc), ending)
}

func (s Report) ending() error {
	for _, m := range s.Places.Members {
		partial := m.Result != nil && m.Result.Partial()
		if m.Err != nil || partial {
			return ExitPartial
		}
	}
	return nil
}

// End names the repositories that dropped out, and returns the command's ending.
func (s Report) End() error {
	s.Warn(s.Places.Warnings)
	showError := func(where, what string) { s.Aside().Line(ui.Danger.Of("error: "), ui.Plain.Of(where+": "+what)) }
	var contested, unreached []string
	for _, m := range s.Places.Members {
		switch {
		case lostToAnother(m.Err):
			contested = append(contested, nameOf(m))
		case errors.Is(m.Err, context.Canceled):
			unreached = append(unreached, nameOf(m))
		}
	}
	if len(unreached) > 0 {
		showError(text.Some(unreached, 3), "interrupted; nothing was changed there")
	}
	inOneLine := len(contested) > 1
	if inOneLine {
		showError(text.Some(contested, 3), "another git-sweep is at work there, or the files have changed since the plan; try again")
	}
	for _, m := range s.Places.Members {
		named := (inOneLine && lostToAnother(m.Err)) || errors.Is(m.Err, context.Canceled)
		if m.Err != nil && !named {
			showError(nameOf(m), m.Err.Error())
		}
	}
	_ = s.Flush() // run reports it
	return s.ending()
}

// lostToAnother reports whether err is what the later of two runs gets: the other has the lock, or has swept already.
func lostToAnother(err error) bool {
	return errors.Is(err, trash.ErrAnotherWriter) || fault.CategoryOf(err) == fault.Stale
}

// warn writes one member's warnings, with its name if it has one.
func (s Report) warn(m *workflow.Member, warnings []string) {
	for _, warning := range warnings {
		s.Warn([]string{about(m, warning)})
	}
}

// about puts the member's name, if it has one, before a sentence.
func about(m *workflow.Member, sentence string) string {
	if m.Name == "" {
		return sentence
	}
	return nameOf(m) + ": " + sentence
}

// nameOf returns a member's name for a sentence. A path is quoted where it needs to be.
func nameOf(m *workflow.Member) string {
	if m.Role != workflow.Project {
		return m.Name
	}
	return text.ShellQuote(cmp.Or(m.Name, m.Root))
}

func (s Report) heading(m *workflow.Member) {
	if m.Name != "" {
		s.Text().Line(ui.Typed.Of("── "), ui.Heading.Of(m.Name))
	}
}

// where says, after a space, in how many of a search's places an item passes the test. Otherwise it is "".
func (s Report) where(test func(*sweep.Item) bool) string {
	having := map[*workflow.Member]bool{}
	for _, m := range s.Places.Working() {
		if sweep.Sum(m.Items(), test).Items > 0 {
			having[cmp.Or(m.Of, m)] = true
		}
	}
	if !s.Places.Recursive || len(having) == 0 {
		return ""
	}
	atHome := having[s.Places.WithRole(workflow.HomeFolder)]
	delete(having, s.Places.WithRole(workflow.HomeFolder))
	return " in " + placesIn(len(having), atHome)
}

// amount says how many of the items pass the test, how large they are, and where.
func (s Report) amount(test func(*sweep.Item) bool) string {
	return ui.Sized(s.Places.Sum(test)) + s.where(test)
}

func repositoriesIn(n int) string { return text.Count(n, "repository") }

// showNone says that nothing was found, and where.
func (s Report) showNone(what string) {
	switch out := s.Text(); {
	case !s.Places.Recursive:
		out.Text(0, ui.Plain, what+".")
	case s.Places.Around != "":
		out.Text(0, ui.Plain, "There is no git repository below this folder. For the one that it is in, leave out -r.")
	case !slices.ContainsFunc(s.Places.Members, func(m *workflow.Member) bool { return m.Role != workflow.HomeFolder }):
		out.Line(ui.Plain.Of("There is no git repository at or below this folder."))
	case len(s.Places.Repositories()) == 0:
		out.Line(ui.Plain.Of("No repository could be read."))
	default:
		out.Line(ui.Plain.Of(what + " in " + repositoriesIn(len(s.Places.Repositories())) + "."))
	}
}

// placesIn names some repositories, and the home folder if that counts too.
func placesIn(repositories int, andHome bool) string {
	switch {
	case !andHome:
		return repositoriesIn(repositories)
	case repositories == 0:
		return "your home folder"
	}
	return repositoriesIn(repositories) + " and your home folder"
}

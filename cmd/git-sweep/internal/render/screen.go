package render

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// Screen is where one run of the program writes, and how.
type Screen struct {
	Stdout, Stderr io.Writer
	Dir            string // -C, which each suggested command repeats
	JSON           bool
	Color          ui.ColorMode
	Interrupted    <-chan struct{} // closed by Ctrl-C

	out, errOut *ui.Printer
}

// View is a screen that reports on one place.
type View struct {
	*Screen
	Place *workflow.Place
}

// Text returns where words for people go. Under --json that is stderr, so that a
// plan can still be shown before a question.
func (s *Screen) Text() *ui.Printer {
	if s.JSON {
		return s.Aside()
	}
	if s.out == nil {
		s.out = ui.NewPrinter(s.Stdout, s.Color)
	}
	return s.out
}

// Aside returns the printer for stderr.
func (s *Screen) Aside() *ui.Printer {
	if s.errOut == nil {
		s.errOut = ui.NewPrinter(s.Stderr, s.Color)
	}
	return s.errOut
}

// Warn writes warnings to stderr, after what has been printed so far.
func (s *Screen) Warn(warnings []string) {
	_ = s.Flush() // run reports it
	s.Aside().Warnings(warnings)
	_ = s.Flush()
}

// Flush writes what is buffered.
func (s *Screen) Flush() error {
	var errs []error
	for _, p := range []*ui.Printer{s.out, s.errOut} {
		if p != nil {
			errs = append(errs, p.Flush())
		}
	}
	return errors.Join(errs...)
}

// Working shows progress until its Stop is called.
func (s *Screen) Working(label string) *ui.Progress {
	_ = s.Flush() // run reports it
	return ui.StartProgress(s.Stderr, label, s.Interrupted)
}

// Command returns a command line for the user to type in the folder that they are in.
func (s *Screen) Command(args string) string {
	if s.Dir != "" {
		return "git sweep -C " + text.ShellQuote(s.Dir) + " " + args
	}
	return "git sweep " + args
}

// git is how a command of git's own starts in the folder that the user is in.
func (s *Screen) git() string {
	if s.Dir != "" {
		return "git -C " + text.ShellQuote(s.Dir)
	}
	return "git"
}

// showPath writes a path whole, so that it can be copied.
func (s *Screen) showPath(label, path string) { s.Text().Command(label+":", path) }

// Mention writes one line to stderr.
func (s *Screen) Mention(problem string) {
	fmt.Fprintf(s.Stderr, "git-sweep: %s\n", text.Escape(problem))
}

func headings(titles ...string) []ui.Span {
	row := make([]ui.Span, len(titles))
	for i, title := range titles {
		row[i] = ui.Faint.Of(title)
	}
	return row
}

func sizeOrDash(t sweep.Total) ui.Span {
	if t.Items == 0 {
		return ui.Faint.Of("-")
	}
	return ui.Plain.Of(config.Size(t.Bytes).String())
}

// showMore counts what a list leaves out, if anything.
func showMore(out *ui.Printer, more int) {
	if more > 0 {
		out.Line(ui.Faint.Of(fmt.Sprintf("  and %d more", more)))
	}
}

// fromHome shortens an absolute path below the user's home folder.
func fromHome(path string) string {
	home, _ := os.UserHomeDir() // without one, nothing lies there
	if rel, inside := paths.Relative(home, path); inside && filepath.IsAbs(path) {
		return paths.Join("~", rel)
	}
	return path
}

package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/judge"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// app is one run of the program, with the flags that every command has.
type app struct {
	process
	dir   string // -C
	json  bool
	color ui.ColorMode

	out, errOut *ui.Printer
	prompter    *ui.Prompter
}

// text returns where words for people go. Under --json that is stderr, so that a
// plan can still be shown before a question.
func (a *app) text() *ui.Printer {
	if a.json {
		return a.aside()
	}
	if a.out == nil {
		a.out = ui.NewPrinter(a.stdout, a.color)
	}
	return a.out
}

// aside returns the printer for stderr.
func (a *app) aside() *ui.Printer {
	if a.errOut == nil {
		a.errOut = ui.NewPrinter(a.stderr, a.color)
	}
	return a.errOut
}

// warn writes warnings to stderr, after what has been printed so far.
func (a *app) warn(warnings []string) {
	_ = a.flush() // run reports it
	a.aside().Warnings(warnings)
	_ = a.flush()
}

func (a *app) flush() error {
	var errs []error
	for _, p := range []*ui.Printer{a.out, a.errOut} {
		if p != nil {
			errs = append(errs, p.Flush())
		}
	}
	return errors.Join(errs...)
}

// canAsk reports whether there is a terminal to put questions on.
func (a *app) canAsk() bool {
	if a.prompter == nil {
		a.prompter = cmp.Or(ui.NewPrompter(a.stdin, a.stderr, a.color), ui.NewPrompter(a.stdin, a.stdout, a.color))
	}
	return a.prompter != nil
}

// ask puts a question whose default is no. Without a terminal it fails, naming the
// flags that answer it.
func (a *app) ask(ctx context.Context, question, flags string) (bool, error) {
	if !a.canAsk() {
		return false, fault.New(fault.Unconfirmed, "there is no terminal to ask on, so nothing was changed; pass %s", flags)
	}
	if err := a.flush(); err != nil {
		return false, err
	}
	return a.prompter.Ask(ctx, question)
}

// working shows progress until its Stop is called.
func (a *app) working(label string) *ui.Progress {
	_ = a.flush() // run reports it
	return ui.StartProgress(a.stderr, label)
}

// start returns the folder that the command runs in, as it was given.
func (a *app) start() string { return cmp.Or(a.dir, a.folder) }

// cwd returns the absolute folder that the command runs in, with symlinks resolved.
func (a *app) cwd() string {
	dir, err := nofollow.Resolve(a.start())
	if err != nil {
		return a.start() // opening the project reports it
	}
	return dir
}

// absolute returns a path that the user typed, as seen from -C.
func (a *app) absolute(typed string) string {
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(a.cwd(), typed)
}

// session is an open project with its settings.
type session struct {
	*app
	project *sweep.Project
	config  *config.Config
	store   *apply.Store
}

// inProject opens the project and its configuration, and runs do there.
func (a *app) inProject(ctx context.Context, do func(*session) error) error {
	return a.inStore(ctx, func(s *session) (err error) {
		if s.config, err = config.Load(s.project.Dir); err != nil {
			return err
		}
		s.project.Guard = s.config.Guard()
		return do(s)
	})
}

// inStore is inProject without the configuration, for the commands that only read
// the trash or bring things back: a broken file must not stand in their way.
func (a *app) inStore(ctx context.Context, do func(*session) error) error {
	paceCollector()
	project, err := sweep.OpenProject(ctx, a.start())
	if err != nil {
		return err
	}
	defer project.Close()
	return do(&session{app: a, project: project, store: apply.NewStore(project)})
}

// judge returns the judge that the flag or the user's settings name, or nil.
func (s *session) judge(ctx context.Context, flag string) (*judge.Judge, error) {
	j, err := judge.Choose(ctx, flag, s.project.Repo)
	if j != nil {
		j.Dir = s.cwd()
	}
	return j, err
}

// locate returns a typed path as an absolute one that starts with the project's
// root, if it lies there by any route.
func (s *session) locate(typed string) string {
	abs := s.absolute(typed)
	for above, rest := abs, ""; ; above, rest = filepath.Dir(above), filepath.Join(filepath.Base(above), rest) {
		if resolved, err := filepath.EvalSymlinks(above); err == nil && resolved == s.project.Root {
			return filepath.Join(resolved, rest)
		}
		if above == filepath.Dir(above) {
			return abs
		}
	}
}

// fromRoot returns a typed path as the plan lists it.
func (s *session) fromRoot(typed string) (string, error) {
	rel, inside := names.Relative(s.project.Root, s.locate(typed))
	if !inside || typed == "" {
		return "", fault.New(fault.UnknownPath, "%s is not inside %s", quote.Shell(typed), s.project.Root)
	}
	return rel, nil
}

// command returns a command line for the user to type in the folder that they are in.
func (a *app) command(args string) string {
	if a.dir != "" {
		return "git sweep -C " + quote.Shell(a.dir) + " " + args
	}
	return "git sweep " + args
}

// fromHere returns a path of the plan as the user would type it.
func (s *session) fromHere(rel string) string {
	typed, _ := names.Relative(s.cwd(), filepath.Join(s.project.Root, rel))
	if strings.HasPrefix(typed, "-") {
		return "./" + typed
	}
	return typed
}

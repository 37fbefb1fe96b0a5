package main

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// app is one run of the program, with the flags that every command has.
type app struct {
	process
	render.Screen

	prompter *ui.Prompter
	waited   bool // a person has been asked something
}

func newApp(p process) *app {
	return &app{process: p, Screen: render.Screen{Stdout: p.stdout, Stderr: p.stderr}}
}

// start returns the folder that the command runs in, as it was given.
func (a *app) start() string { return cmp.Or(a.Dir, a.folder) }

// cwd returns the absolute folder that the command runs in, with symlinks resolved.
func (a *app) cwd() string {
	dir, err := disk.Resolve(a.start())
	if err != nil {
		return a.start() // opening the project reports it
	}
	return dir
}

// absolute returns a path that the user typed, as seen from -C.
func (a *app) absolute(typed string) string { return paths.From(a.cwd(), typed) }

// session is one open place, with the screen that reports on it.
type session struct {
	*app
	places *workflow.Places // the list of that one
	place  *workflow.Place
	view   render.View
}

// inPlace opens the project and its settings, and runs do there.
func (a *app) inPlace(ctx context.Context, do func(*session) error) error {
	return a.in(ctx, workflow.Open, do)
}

// inStore is inPlace without the settings.
func (a *app) inStore(ctx context.Context, do func(*session) error) error {
	return a.in(ctx, workflow.OpenTrash, do)
}

func (a *app) in(ctx context.Context, open workflow.Opener, do func(*session) error) error {
	return a.inPlaces(ctx, false, open, func(places *workflow.Places) error {
		place := places.Members[0].Place
		return do(&session{app: a, places: places, place: place, view: render.View{Screen: &a.Screen, Place: place}})
	})
}

// recursiveFlag adds -r to a command that can work in many repositories.
func recursiveFlag(cmd *cobra.Command, recursive *bool) {
	cmd.Flags().BoolVarP(recursive, "recursive", "r", false, "in every repository at or below this folder")
}

// inPlaces opens the place that the command runs in or, with recursive, every repository at or
// below that folder, and runs do with the list.
func (a *app) inPlaces(ctx context.Context, recursive bool, open workflow.Opener, do func(*workflow.Places) error) error {
	tuneRuntime()
	places, err := a.open(ctx, recursive, open)
	if err != nil {
		return err
	}
	defer places.Close()
	return do(places)
}

func (a *app) open(ctx context.Context, recursive bool, open workflow.Opener) (*workflow.Places, error) {
	if !recursive {
		return workflow.OpenOne(ctx, a.start(), open, a.now)
	}
	gitops.ForgetEnvironment() // GIT_DIR would make every one of them the same repository
	defer a.Working("Finding repositories").Stop()
	return workflow.OpenAll(ctx, a.start(), open, a.now)
}

// asGiven returns a typed folder as seen from -C. It is not cleaned, so that ".."
// after a link means what it means to the system.
func (a *app) asGiven(typed string) string {
	if typed == "" || filepath.IsAbs(typed) {
		return typed
	}
	return a.start() + string(filepath.Separator) + typed
}

// inSwept is inPlaces for work on past sweeps, which in a folder of repositories needs no -r. id is the
// sweep that was named, if any.
func (a *app) inSwept(ctx context.Context, recursive bool, id string, open workflow.Opener, do func(*workflow.Places) error) error {
	if recursive {
		return a.inPlaces(ctx, true, open, func(places *workflow.Places) error {
			places.ReachHome()
			return do(places)
		})
	}
	tuneRuntime()
	places, err := workflow.OpenSwept(ctx, a.start(), id, open, a.now)
	if err != nil {
		return err
	}
	defer places.Close()
	places.ReachHome()
	return do(places)
}

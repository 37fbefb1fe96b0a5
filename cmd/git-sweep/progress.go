package main

import (
	"context"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// workingIn shows how far work in the places has got, until its Stop is called.
func (a *app) workingIn(places *workflow.Places, label string) *ui.Progress {
	progress := a.Working(label)
	places.Progress = progress.Set
	return progress
}

// across runs work in the places, and shows how far it has got.
func (a *app) across(places *workflow.Places, label string, work func() error) error {
	defer a.workingIn(places, label).Stop()
	return work()
}

// look is across for work that changes nothing, and so is not waited for after an interruption.
func (a *app) look(ctx context.Context, places *workflow.Places, label string, work func() error) error {
	return a.readThenChange(ctx, places, label, func(context.Context) error { return work() })
}

// readThenChange is look until the work calls sweep.AnnounceChange, and across from there.
func (a *app) readThenChange(ctx context.Context, places *workflow.Places, label string, work func(context.Context) error) error {
	progress := a.workingIn(places, label)
	defer progress.Stop()
	cancelExit := a.exitIfInterrupted(ctx, progress.Stop)
	defer cancelExit()
	return work(sweep.BeforeChange(ctx, cancelExit))
}

// looking is look for work that counts nothing. It lasts until stop is called.
func (a *app) looking(ctx context.Context, label string) (stop func()) {
	progress := a.Working(label)
	cancelExit := a.exitIfInterrupted(ctx, progress.Stop)
	return func() {
		cancelExit()
		progress.Stop()
	}
}

// exitIfInterrupted ends the process soon after an interruption, unless that has been cancelled. Parts of a
// very large plan or receipt take seconds, and heed none.
func (a *app) exitIfInterrupted(ctx context.Context, clearScreen func()) (cancel func()) {
	if a.exit == nil {
		return func() {}
	}
	return unlessStopped(ctx, func() {
		clearScreen()
		code := a.fail(ctx.Err())
		_ = a.Flush() // there is nowhere left to report a failure
		a.exit(int(code))
	})
}

// listing lets an interruption cut short what is printed until done is called, when nothing has changed yet. A
// long list takes seconds, and a pager may never read it. Half an object is of no use, so JSON is always finished.
func (a *app) listing(ctx context.Context) (done func()) {
	if a.exit == nil || a.JSON {
		return func() {}
	}
	cancelExit := unlessStopped(ctx, func() { a.exit(int(render.ExitBadInput)) })
	return func() {
		_ = a.Flush() // run reports it
		cancelExit()
	}
}

// timeToStop is how long interrupted work has to end its gits, and remove their temporary files.
const timeToStop = 500 * time.Millisecond

// unlessStopped calls giveUp if ctx is done and stop is not called in time. stop waits for such a call.
func unlessStopped(ctx context.Context, giveUp func()) (stop func()) {
	stopped := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		select {
		case <-stopped:
			return
		case <-ctx.Done():
		}
		select {
		case <-stopped:
		case <-time.After(timeToStop):
			giveUp()
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		watching.Wait()
	})
}

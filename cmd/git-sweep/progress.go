package main

import (
	"context"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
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

// look is across for work that changes nothing. Parts of a very large plan take seconds and heed no
// interruption, so soon after one the process ends without them.
func (a *app) look(ctx context.Context, places *workflow.Places, label string, work func() error) error {
	progress := a.workingIn(places, label)
	defer progress.Stop()
	if a.exit != nil {
		defer unlessStopped(ctx, func() {
			progress.Stop()
			code := a.fail(ctx.Err())
			_ = a.Flush() // there is nowhere left to report a failure
			a.exit(int(code))
		})()
	}
	return work()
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
	return func() {
		close(stopped)
		watching.Wait()
	}
}

package main

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

func TestAnInterruptedLookIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		interruptedAt, takes time.Duration
		want                 string
	}{
		"work that goes on":            {time.Second, time.Minute, "git-sweep: interrupted; nothing was changed\n"},
		"work that stops in time":      {time.Second, time.Second + timeToStop/2, ""},
		"work that is not interrupted": {time.Hour, time.Minute, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			var stderr strings.Builder
			var codes []int
			a := newApp(process{stdout: &stderr, stderr: &stderr, exit: func(code int) { codes = append(codes, code) }})
			ctx, interrupt := context.WithCancel(t.Context())
			defer time.AfterFunc(c.interruptedAt, interrupt).Stop()
			_ = a.look(ctx, &workflow.Places{}, "Looking", func() error {
				time.Sleep(c.takes)
				return nil
			})
			if exited := len(codes) == 1 && codes[0] == 2; stderr.String() != c.want || exited != (c.want != "") {
				t.Errorf("%s: exit codes %v, output %q", name, codes, &stderr)
			}
		})
	}
}

func TestWorkThatHasBegunToChangeIsWaitedFor(t *testing.T) {
	t.Parallel()
	for reading, wantsExit := range map[time.Duration]bool{0: false, time.Minute: true} {
		synctest.Test(t, func(t *testing.T) {
			exited := false
			a := newApp(process{stdout: io.Discard, stderr: io.Discard, exit: func(int) { exited = true }})
			ctx, interrupt := context.WithCancel(t.Context())
			defer time.AfterFunc(time.Second, interrupt).Stop()
			_ = a.readThenChange(ctx, &workflow.Places{}, "Restoring", func(ctx context.Context) error {
				time.Sleep(reading)
				sweep.AnnounceChange(ctx)
				time.Sleep(time.Minute)
				return nil
			})
			if exited != wantsExit {
				t.Errorf("after reading for %v, exited is %t", reading, exited)
			}
		})
	}
}

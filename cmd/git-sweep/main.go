package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/hooks/agent"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
)

func main() { os.Exit(mainAt(time.Now)) }

// mainAt is main with a given clock. The released binary has no way to set one,
// because that would lift every protection that is measured in days.
func mainAt(now func() time.Time) int {
	p := process{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, now: now, folder: ".", exit: os.Exit}
	if do := frequentHook(os.Args[1:]); do != nil {
		return runFrequentHook(p, do)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return run(ctx, p, os.Args[1:])
}

// process is what a command has of the world outside.
type process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	now            func() time.Time
	folder         string         // where it was started
	exit           func(code int) // nil if the command must return
}

// run executes one command line and returns its exit code.
func run(ctx context.Context, p process, args []string) int {
	a := newApp(p)
	a.Interrupted = ctx.Done()
	root := rootCommand(a)
	root.SetArgs(append([]string{}, args...))
	err := root.ExecuteContext(ctx)
	if flushErr := a.Flush(); err == nil && flushErr != nil {
		fmt.Fprintf(p.stderr, "git-sweep: cannot write the output: %v\n", flushErr)
		return int(render.ExitPartial)
	}
	if err == nil {
		return 0
	}
	if code, said := errors.AsType[render.ExitCode](err); said {
		return int(code)
	}
	if fault.CategoryOf(err) == fault.GitError { // Ctrl-C reaches git too, which may die of it before we hear
		err = cmp.Or(ctx.Err(), err)
	}
	// A mistyped flag stops the parsing before it has seen --json.
	a.JSON = a.JSON || slices.Contains(args, "--json")
	return int(a.fail(err))
}

// fail reports an error, and is the one place that maps errors to exit codes.
func (a *app) fail(err error) render.ExitCode {
	category := fault.CategoryOf(err)
	message := err.Error()
	code := render.ExitBadInput
	if category == fault.Stale {
		code = render.ExitStale
	}
	if category == fault.Interrupted {
		message = "interrupted; nothing was changed"
	}
	if hint := agent.SandboxHint(err, os.Getenv); hint != "" {
		message += "; " + hint
	}
	if !a.JSON {
		fmt.Fprintf(a.stderr, "git-sweep: %s\n", text.Escape(message))
		return code
	}
	_ = a.WriteError(category, message, "") // there is nowhere left to report a failure
	return code
}

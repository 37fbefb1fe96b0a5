// Command git-sweep clears out what coding agents leave in a repository, and can
// put it back. It is the only package that prints or exits.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/quote"
)

func main() { os.Exit(mainAt(time.Now)) }

// mainAt is main with a given clock. The released binary has no way to set one,
// because that would lift every protection that is measured in days.
func mainAt(now func() time.Time) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return run(ctx, process{os.Stdin, os.Stdout, os.Stderr, now, "."}, os.Args[1:])
}

// process is what a command has of the world outside.
type process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	now            func() time.Time
	folder         string // where it was started
}

// exitCode, as an error, ends a command that has already said everything.
type exitCode int

const (
	exitPartial  exitCode = 1 // partly done, or check found an error
	exitBadInput exitCode = 2 // nothing was changed
	exitStale    exitCode = 3 // nothing was changed
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// run executes one command line and returns its exit code.
func run(ctx context.Context, p process, args []string) int {
	a := &app{process: p}
	root := rootCommand(a)
	root.SetArgs(append([]string{}, args...))
	err := root.ExecuteContext(ctx)
	if flushErr := a.flush(); err == nil && flushErr != nil {
		fmt.Fprintf(p.stderr, "git-sweep: cannot write the output: %v\n", flushErr)
		return int(exitPartial)
	}
	if err == nil {
		return 0
	}
	if code, said := errors.AsType[exitCode](err); said {
		return int(code)
	}
	// A mistyped flag stops the parsing before it has seen --json.
	a.json = a.json || slices.Contains(args, "--json")
	return int(a.fail(err))
}

// fail reports an error, and is the one place that maps errors to exit codes.
func (a *app) fail(err error) exitCode {
	category := fault.CategoryOf(err)
	message := err.Error()
	result := resultError
	code := exitBadInput
	if category == fault.Stale {
		result = resultStale
		code = exitStale
	}
	if category == fault.Interrupted {
		message = "interrupted; nothing was changed"
	}
	if !a.json {
		fmt.Fprintf(a.stderr, "git-sweep: %s\n", quote.Escape(message))
		return code
	}
	_ = a.writeJSON(struct { // there is nowhere left to report a failure
		envelope
		Category fault.Category `json:"category"`
		Message  string         `json:"message"`
	}{newEnvelope(result), category, message})
	return code
}

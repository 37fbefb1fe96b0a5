package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

// TestMain puts this test binary on the PATH as git-sweep, with a fixed clock that
// TEST_DAYS_LATER moves forward, and as end-session.
func TestMain(m *testing.M) {
	testscript.Main(isolated{m}, map[string]func(){"end-session": endSession, "git-sweep": func() {
		days, _ := strconv.Atoi(os.Getenv("TEST_DAYS_LATER"))
		os.Exit(mainAt(func() time.Time { return testrepo.DaysAgo(-days).Local() }))
	}})
}

// endSession is a program that runs `git sweep hook session-end` with its own arguments and input. That hook
// gives up after a second and leaves the rest to the next session, so on a busy machine it is run again.
func endSession() {
	const mostSessions = 20
	outOfTime := regexp.MustCompile(`no time to sweep|gave up waiting|some items were left|"result":"partial"`)
	event, _ := io.ReadAll(os.Stdin) // the hook judges what arrives
	for session := 1; ; session++ {
		var stdout, stderr strings.Builder
		hook := exec.Command("git", append([]string{"sweep", "hook", "session-end"}, os.Args[1:]...)...)
		hook.Stdin, hook.Stdout, hook.Stderr = bytes.NewReader(event), &stdout, &stderr
		_ = hook.Run() // its exit code is passed on
		if session == mostSessions || !outOfTime.MatchString(stdout.String()+stderr.String()) {
			fmt.Print(stdout.String())
			fmt.Fprint(os.Stderr, stderr.String())
			os.Exit(hook.ProcessState.ExitCode())
		}
	}
}

type isolated struct{ m *testing.M }

func (i isolated) Run() int { return testrepo.Isolate(i.m) }

// world is a project with its own home, in which tests run the real program.
type world struct {
	*testrepo.Repo
	env   []string // added to the environment of each run
	stdin string
}

func newWorld(t testing.TB) *world { return worldIn(testrepo.New(t)) }

func worldIn(r *testrepo.Repo) *world {
	return &world{Repo: r, env: testrepo.Env(testrepo.Folder(r.T).Root)}
}

// ran is a finished run of the program.
type ran struct {
	stdout, stderr string
	code           int
}

func (w *world) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git-sweep", args...)
	cmd.Dir, cmd.Env, cmd.Stdin = w.Root, append(os.Environ(), w.env...), strings.NewReader(w.stdin)
	return cmd
}

// try runs git-sweep, whatever its exit code.
func (w *world) try(args ...string) ran {
	w.T.Helper()
	var stdout, stderr bytes.Buffer
	cmd := w.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		w.T.Fatal(err)
	}
	return ran{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// sweep runs git-sweep, which must end with the code.
func (w *world) sweep(code int, args ...string) ran {
	w.T.Helper()
	r := w.try(args...)
	if r.code != code {
		w.T.Fatalf("git sweep %q: exit %d, want %d\n%s%s", args, r.code, code, r.stdout, r.stderr)
	}
	return r
}

// report is the JSON of plan, apply, undo and restore, or of an error.
type report struct {
	Result, Token, ID, Category, Message string
	Items                                []sweep.Item
	Sweeps                               []struct{ ID string }
	Totals                               map[sweep.Action]sweep.Total
	Warnings                             []string
}

// report runs git-sweep with --json.
func (w *world) report(code int, args ...string) report {
	w.T.Helper()
	var r report
	w.Must(json.Unmarshal([]byte(w.sweep(code, append(args, "--json")...).stdout), &r))
	return r
}

// item returns the first item at path, or the zero item.
func (r report) item(path string) sweep.Item {
	for _, it := range r.Items {
		if it.Path == path {
			return it
		}
	}
	return sweep.Item{}
}

// verdicts maps each path to "action reason".
func (r report) verdicts() map[string]string {
	all := map[string]string{}
	for _, it := range r.Items {
		all[it.Path] = string(it.Action) + " " + string(it.Reason)
	}
	return all
}

func isDone(it *sweep.Item) bool { return it.Outcome == sweep.Done }

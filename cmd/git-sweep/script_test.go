package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// TestScripts runs testdata/script/AREA/*.txtar. Each starts in $WORK/repo, a
// repository with no commit, at noon UTC on 2026-06-30, with that as every mtime.
// UPDATE=1 rewrites golden output. Beyond testscript's own commands there are:
//
//	exits CODE PROGRAM ARG...   exec, expecting that exit code
//	age DAYS PATH...            set mtimes, also inside folders
//	commit [DAYS]               commit everything, so many days ago
//	exec end-session            git sweep hook session-end, however slow the machine is
func TestScripts(t *testing.T) {
	areas, err := filepath.Glob("../../testdata/script/*")
	if err != nil || len(areas) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, area := range areas {
		t.Run(filepath.Base(area), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir: area, Setup: setUpScript, RequireExplicitExec: true, UpdateScripts: os.Getenv("UPDATE") != "",
				Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": scriptExits, "age": scriptAge, "commit": scriptCommit},
			})
		})
	}
}

func setUpScript(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	env.Cd = filepath.Join(env.WorkDir, "repo")
	env.Vars = append(append(env.Vars, testrepo.Env(home)...), "GIT_CEILING_DIRECTORIES="+env.WorkDir)
	return errors.Join(os.MkdirAll(home, 0o755), exec.Command("git", "init", "--quiet", env.Cd).Run(), testrepo.SetTimes(env.WorkDir, testrepo.Now()))
}

func number(ts *testscript.TestScript, text string) int {
	n, err := strconv.Atoi(text)
	ts.Check(err)
	return n
}

func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); code != number(ts, args[0]) {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func scriptAge(ts *testscript.TestScript, _ bool, args []string) {
	for _, path := range args[1:] {
		ts.Check(testrepo.SetTimes(ts.MkAbs(path), testrepo.DaysAgo(number(ts, args[0]))))
	}
}

func scriptCommit(ts *testscript.TestScript, _ bool, args []string) {
	for _, variable := range []string{"GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"} {
		if len(args) > 0 {
			defer ts.Setenv(variable, ts.Getenv(variable))
			ts.Setenv(variable, testrepo.DaysAgo(number(ts, args[0])).Format(time.RFC3339))
		}
	}
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--quiet", "--allow-empty", "--message=change"))
}

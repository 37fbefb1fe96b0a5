package litter

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAWorktreeInUseIsNotCalledRemovable(t *testing.T) {
	f := newFixture(t, "")
	f.Write("main.go", "package main\n")
	f.Commit(9)
	const dir = ".worktrees/busy"
	f.Git("worktree", "add", "--quiet", dir)
	sleeper := exec.CommandContext(t.Context(), "sleep", "600")
	sleeper.Dir = f.Path(dir)
	f.Must(sleeper.Start())
	t.Cleanup(func() { _ = sleeper.Wait() }) // the end of the test has killed it
	said := f.worktrees()[dir]
	if !strings.HasPrefix(said, "in use by sleep") || strings.Contains(said, "git worktree remove") {
		t.Errorf("the plan says %q", said)
	}
}

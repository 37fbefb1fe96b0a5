package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func disposableRule(patterns string) string {
	return "[[rule]]\nname = \"scratch\"\nclass = \"disposable\"\npaths = [" + patterns + "]\n"
}

func TestNoRuleReachesIntoAGitFolderOfAnyName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Write("app/tmp", "scratch\n")
	w.Commit(40)
	w.Git("branch", "tmp")
	w.Git("clone", "--quiet", "--bare", ".", "cache/mirror")
	w.Git("clone", "--quiet", "--bare", ".", "logs/backup")
	w.Git("-C", "cache/mirror", "branch", "topic/tmp")
	w.Write(".git-sweep.toml", disposableRule(`"**/tmp", "logs", "cache/mirror/config", "cache/*"`))
	w.Age(".", 40)
	before := w.State()

	got := w.report(0, "apply", "--yes").verdicts()
	want := map[string]string{"app/tmp": "delete expired", "logs": "keep unsafe", "cache/mirror": "keep unsafe"}
	for path, verdict := range got {
		if verdict != want[path] && !strings.HasPrefix(verdict, "keep") {
			t.Errorf("%s: %s", path, verdict)
		}
	}
	for path, verdict := range want {
		if got[path] != verdict {
			t.Errorf("%s: %q, want %q", path, got[path], verdict)
		}
	}
	w.sweep(2, "undo", "--to", "cache/mirror/refs")
	w.sweep(0, "undo")
	w.Expect(before)
}

func TestNoRuleReachesIntoATrash(t *testing.T) {
	t.Parallel()
	home := testrepo.Folder(t)
	w := &world{Repo: home, env: testrepo.Env(home.Root)}
	w.Write(".playwright-mcp/run/trace.log", "trace\n")
	w.Age(".playwright-mcp", 40)
	first := w.report(0, "apply", "--yes").ID
	w.Write(".git-sweep.toml", disposableRule(`"**/*.log", "**/lock", ".local"`))
	w.Age(".local", 40)
	if r := w.report(0, "apply", "--yes", "--purge"); r.Result != "nothing-eligible" {
		t.Errorf("it took %v", r.verdicts())
	}
	w.sweep(0, "undo", first)
	if got := w.Read(".playwright-mcp/run/trace.log"); got != "trace\n" {
		t.Errorf("it came back as %q", got)
	}
}

func TestUndoChecksWhatItPutsBack(t *testing.T) {
	t.Parallel()
	for problem, harm := range map[string]func(file string) error{
		"only 1 of its 2 files came back": os.Remove,
		"only 2 of its 8 bytes came back": func(file string) error { return os.Truncate(file, 0) },
		"something changed":               func(file string) error { return os.WriteFile(file, []byte("TRACE\n"), 0o644) },
	} {
		w := newWorld(t)
		w.Write(".playwright-mcp/run/trace.log", "trace\n")
		w.Write(".playwright-mcp/run/shot.png", "x\n")
		w.Commit(40)
		id := w.report(0, "apply", "--yes").ID
		w.Must(harm(filepath.Join(w.Root, ".git/sweep", id, "items/0/trace.log")))
		if got := w.report(1, "undo").Items[0].Problem; !strings.Contains(got, problem) {
			t.Errorf("undo said %q, want %q", got, problem)
		}
		if !w.Exists(".playwright-mcp/run/shot.png") {
			t.Error("the sound file did not come back")
		}
	}
}

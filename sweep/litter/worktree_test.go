package litter

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func TestEachWorktreeState(t *testing.T) {
	f := newFixture(t, "")
	f.Write(".gitignore", ".env\n")
	f.Write("main.go", "package main\n")
	f.Commit(9)
	f.Git("config", "status.showUntrackedFiles", "no")
	const clean = "git worktree remove"
	states := map[string]string{
		".claude/worktrees/clean": clean, ".worktrees/fix/ui/menu": clean, ".gemini/worktrees/pushed": clean,
		".worktrees/edited": "uncommitted changes (main.go)", ".worktrees/new": "uncommitted changes (new.go)",
		".worktrees/hidden": "uncommitted changes (main.go)", ".worktrees/locked": "locked",
		".worktrees/ahead": "1 commit that no other", ".worktrees/detached": "1 commit that no other",
		".worktrees/ignored": "would destroy (.env)", ".worktrees/broken": "state unknown",
	}
	for path := range states {
		f.Git("worktree", "add", "--quiet", path)
	}
	f.Write(".worktrees/edited/main.go", "edited")
	f.Write(".worktrees/new/new.go", "new")
	f.Write(".worktrees/hidden/main.go", "edited")
	f.Git("-C", ".worktrees/hidden", "update-index", "--assume-unchanged", "main.go")
	f.Write(".worktrees/ignored/.env", "PORT=1")
	f.Git("worktree", "lock", ".worktrees/locked")
	f.Git("-C", ".worktrees/detached", "switch", "--quiet", "--detach")
	for _, path := range []string{".worktrees/ahead", ".worktrees/detached", ".gemini/worktrees/pushed"} {
		f.Git("-C", path, "commit", "--quiet", "--allow-empty", "--message="+path)
	}
	f.Git("update-ref", "refs/remotes/origin/pushed", "pushed")
	f.Must(os.Remove(f.Path(".worktrees/broken/.git")))
	f.Git("init", "--quiet", ".worktrees/other")
	f.Write(".worktrees/.gitignore", "*\n")
	states[".worktrees/other"] = "state unknown"
	f.Age(".claude", 400)

	want := verdicts{}
	for path := range states {
		want[path] = "keep worktree worktrees"
	}
	index := f.Read(".git/worktrees/clean/index")
	for _, it := range f.expect(sweep.Options{OlderThan: 1}, want).Items {
		if said := it.Detail + it.Command; !strings.Contains(said, states[it.Path]) || strings.Contains(said, clean) != (states[it.Path] == clean) || it.Bytes == 0 {
			t.Errorf("%s, %d bytes: %q, want %q", it.Path, it.Bytes, said, states[it.Path])
		}
		if it.Path == ".claude/worktrees/clean" && *it.AgeDays != 400 {
			t.Errorf("age %d, want 400", *it.AgeDays)
		}
	}
	if f.Read(".git/worktrees/clean/index") != index {
		t.Error("looking refreshed a worktree's index")
	}
	f.expect(sweep.Options{Purpose: sweep.ForStatus}, map[string]string{})
}

// worktrees returns what the plan says of each worktree.
func (f fixture) worktrees() map[string]string {
	said := map[string]string{}
	for _, it := range f.planFor(Target, sweep.Options{Rule: worktreeRule}).Items {
		said[it.Path] = it.Detail + ": " + it.Command
	}
	return said
}

func TestWorkThatStatusDoesNotShowIsNotClean(t *testing.T) {
	f, library := newFixture(t, ""), testrepo.New(t)
	library.Write("lib.go", "package lib\n")
	library.Commit(9)
	f.Write("main.go", "package main\n")
	f.Commit(9)
	f.Git("-c", "protocol.file.allow=always", "submodule", "add", "--quiet", library.Root, "lib")
	f.Commit(8)
	for _, name := range []string{"unfetched", "fetched", "cloned", "rebasing"} {
		f.Git("worktree", "add", "--quiet", ".worktrees/"+name)
	}
	f.Git("-C", ".worktrees/fetched", "-c", "protocol.file.allow=always", "submodule", "--quiet", "update", "--init")
	f.Git("clone", "--quiet", library.Root, ".worktrees/cloned/lib")
	f.Write(".worktrees/rebasing/main.go", "an edit that only the rebase's stash holds")
	f.Git("-C", ".worktrees/rebasing", "-c", "sequence.editor=echo break >", "rebase", "--quiet", "--interactive", "--autostash", "HEAD")

	want := map[string]string{
		".worktrees/unfetched": "clean, so it can be removed: git worktree remove .worktrees/unfetched",
		".worktrees/fetched":   "submodules, which may have work of their own: ",
		".worktrees/cloned":    "submodules, which may have work of their own: ",
		".worktrees/rebasing":  "an unfinished rebase: ",
	}
	if got := f.worktrees(); !maps.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
	f.Git("worktree", "remove", ".worktrees/unfetched")
}

func TestLookingAtASparseWorktreeWritesNothing(t *testing.T) {
	f := newFixture(t, "")
	f.old(9, "in/a", "out/b")
	f.Commit(9)
	const dir = ".worktrees/sparse"
	f.Git("worktree", "add", "--quiet", dir)
	f.Git("-C", dir, "sparse-checkout", "set", "--cone", "--sparse-index", "in")
	if said := f.worktrees()[dir]; !strings.HasPrefix(said, "clean") {
		t.Errorf("an untouched one is %q", said)
	}
	f.Write(dir+"/in/new", "staged")
	f.Git("-C", dir, "add", "in/new")
	before := f.Git("count-objects")
	if said := f.worktrees()[dir]; said != "uncommitted changes (in/new): " || f.Git("count-objects") != before {
		t.Errorf("%q; git had %s and has %s", said, before, f.Git("count-objects"))
	}
}

// Git LFS is such a filter: it stores each file that it is shown.
func TestLookingAtAWorktreeRunsNoFilter(t *testing.T) {
	testrepo.Need(t, "sh")
	f := newFixture(t, "")
	f.Write(".gitattributes", "*.bin filter=large.files\n")
	f.Write("a.bin", "one")
	f.Commit(9)
	const dir = ".worktrees/filtered"
	f.Git("worktree", "add", "--quiet", dir)
	f.Git("config", "filter.large.files.clean", "tee ../stored")
	f.Git("config", "filter.large.files.required", "true")
	f.Write(dir+"/a.bin", "two")
	f.Age(dir+"/a.bin", 1)
	if said := f.worktrees()[dir]; said != "uncommitted changes (a.bin): " || f.Exists(".worktrees/stored") {
		t.Errorf("%q; the filter ran: %v", said, f.Exists(".worktrees/stored"))
	}
}

func TestWorktreeOf(t *testing.T) {
	for path, want := range map[string]string{
		".claude/worktrees/a": ".claude/worktrees/a", ".worktrees/a/src/.gitignore": ".worktrees/a", ".Gemini/worktrees/a/b": ".Gemini/worktrees/a",
		".worktrees": "", ".worktrees/.gitignore": "", ".worktrees-old/a": "", "src/.worktrees/a": "",
	} {
		if got, ok := WorktreeOf(path); got != want || ok != (want != "") {
			t.Errorf("WorktreeOf(%q) = %q, %v", path, got, ok)
		}
	}
}

//go:build unix

package worktrees

import (
	"os"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func TestWhatTheRepositoryDependsOn(t *testing.T) {
	t.Parallel()
	main := newFixture(t)
	main.Write(".git/hooks/pre-push", "#!/bin/sh\nexec "+main.agent("script").Path("node_modules/.bin/check")+"\n")
	main.Must(os.Symlink(main.agent("linked").Path("file"), main.Path(".git/hooks/pre-commit")))
	main.git("add", "--force", main.agent("tracked").Root)
	main.agent("link")
	plan := main.plan(Worktrees, sweep.Options{})
	expect(t, plan, map[string]string{"script": "keep depends", "linked": "keep depends", "tracked": "keep depends", "link": "delete unused"})
	expectDetail(t, plan, "linked", "the hook pre-commit")
	expectDetail(t, plan, "tracked", "git rm --cached "+place+"tracked")
}

func TestAWorktreeThatAnotherLinksIntoStays(t *testing.T) {
	t.Parallel()
	main := newFixture(t)
	lender := main.agent("lender")
	lender.Write(".env", "KEY=1\n")
	lender.Age(".", long)
	main.Must(os.Symlink(lender.Path(".env"), main.agent("borrower").Path(".env")))
	expect(t, main.plan(Worktrees, sweep.Options{}), map[string]string{"lender": "keep depends"})
}

func TestTheRecordOfAMissingWorktreeExpires(t *testing.T) {
	t.Parallel()
	main := newFixture(t)
	main.agent("old")
	main.agent("young")
	main.agent("locked").git("worktree", "lock", ".")
	main.add(main.Path(place+"detached"), "--detach").commit("only", "here\n")
	main.add(main.Path("ignored/mine"))
	main.Must(os.RemoveAll(main.Path(".claude")))
	main.Must(os.RemoveAll(main.Path("ignored")))
	main.Age(".git/worktrees", 30)
	main.Age(".git/worktrees/young", 29)
	expect(t, main.plan(Worktrees, sweep.Options{AnyAge: true}), map[string]string{
		"old": "delete missing", "young": "keep missing", "locked": "keep missing", "detached": "keep missing", "ignored/mine": "keep missing",
	})
}

func TestAMovedRepositoryGetsAdviceThatWorks(t *testing.T) {
	t.Parallel()
	main := newFixture(t)
	main.agent("a")
	main.add(main.Path("ignored/b"), "-b", "claude/b")
	moved := testrepo.Folder(t).Path("moved")
	main.Must(os.Rename(main.Root, moved))
	main.Root = moved
	plan := main.plan(Worktrees, sweep.Options{})
	if len(plan.Items) != 2 {
		t.Fatalf("got %v", verdicts(plan))
	}
	for _, it := range plan.Items {
		main.git(strings.Fields(strings.Split(it.Detail, "`")[1])[1:]...)
	}
	expect(t, main.plan(Worktrees, sweep.Options{}), map[string]string{"a": "delete unused", "ignored/b": "delete unused"})
}

func TestABareLayoutFromItsTop(t *testing.T) {
	t.Parallel()
	top := fixture{testrepo.Folder(t)}
	top.git("clone", "--quiet", "--bare", newFixture(t).Root, ".bare")
	top.Write(".git", "gitdir: ./.bare\n")
	top.add(top.Path("app"), "main").git("switch", "--quiet", "--create", "claude/one")
	top.add(top.Path("dev"), "-b", "claude/two")
	top.add(top.Path("main"), "-b", "claude/three")
	top.add(top.Path("task"), "-b", "claude/task")
	expect(t, top.plan(Worktrees, sweep.Options{}), map[string]string{
		".": "keep in-use", top.Path("app"): "keep pinned", top.Path("dev"): "keep pinned", top.Path("task"): "delete unused",
	})
}

func TestAnOuterWorktreeKeepsTheOneInIt(t *testing.T) {
	t.Parallel()
	main := newFixture(t)
	outer := main.agent("outer")
	outer.Write(".git-sweep.toml", "keep = [\"ignored\"]\n")
	main.add(outer.Path("ignored/inner"), "-b", "worktree-inner")
	expect(t, main.plan(Worktrees, sweep.Options{}), map[string]string{"outer/ignored/inner": "keep pinned"})
}

func TestRefsInAnotherFolder(t *testing.T) {
	t.Setenv("PATH", testrepo.PathWithCurrentGit(t))
	t.Setenv("GIT_REFERENCE_BACKEND", "reftable://"+testrepo.Folder(t).Root)
	main := newFixture(t)
	main.agent("task")
	expect(t, main.plan(Branches, sweep.Options{}), map[string]string{"worktree-task": "keep in-use"})
	expectDetail(t, main.plan(Worktrees, sweep.Options{}), "task", "keeps its refs in another folder")
}

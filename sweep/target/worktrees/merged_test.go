package worktrees

import (
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func expectDetail(t *testing.T, plan *sweep.Plan, name, want string) {
	t.Helper()
	if got := item(t, plan, name).Detail; !strings.Contains(got, want) {
		t.Errorf("%s: %q does not say %q", name, got, want)
	}
}

func TestEveryLastingBranchIsABase(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	start := f.git("rev-parse", "HEAD")
	f.git("update-ref", "refs/remotes/origin/master", start)
	f.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/master")
	want := map[string]string{"dev": "keep pinned", "staging": "keep pinned", "claude/open": "keep unmerged"}
	bases := map[string]string{
		"claude/stale-head": "refs/remotes/origin/main", "claude/fork": "refs/remotes/upstream/trunk", "claude/flow": "refs/heads/dev",
		"claude/backport": "refs/remotes/origin/release/1", "claude/default": "refs/remotes/mirror/live",
	}
	for name, base := range bases {
		f.branch(name)
		f.git("update-ref", base, f.squash(name))
		f.git("reset", "--quiet", "--hard", start)
		want[name] = "delete merged squash"
	}
	f.git("symbolic-ref", "refs/remotes/mirror/HEAD", "refs/remotes/mirror/live")
	f.git("branch", "staging")
	f.branch("claude/open")
	plan := f.plan(Branches, sweep.Options{IncludeOwn: true})
	expect(t, plan, want)
	for name, base := range bases {
		expectDetail(t, plan, name, "squashed into "+gitops.ShortName(base))
	}
	expectDetail(t, plan, "claude/open", "not merged into origin/master, mirror/live, origin/main or 3 other lasting branches")
	expect(t, f.plan(Branches, sweep.Options{Recovery: gitops.RequirePushed}), map[string]string{"claude/flow": "keep unmerged", "claude/fork": "delete merged squash"})
}

func TestARevertThatNamesItsCommit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	revert := func(args ...string) { f.git(append([]string{"revert", "--no-edit"}, args...)...) }
	f.branch("claude/squash")
	f.git("update-ref", "refs/remotes/origin/main", f.squash("claude/squash")) // a base that is behind
	revert("HEAD")
	f.branch("claude/merge")
	f.git("merge", "--no-ff", "claude/merge")
	revert("--mainline=1", "HEAD")
	f.branch("claude/forward")
	f.git("merge", "--ff-only", "claude/forward")
	f.git("branch", "claude/unused", f.commit("other", "work\n"))
	revert("HEAD")
	revert("claude/forward")
	first := f.branch("claude/part")
	f.git("switch", "--quiet", "claude/part")
	f.commit("second", "more\n")
	f.git("switch", "--quiet", "main")
	f.git("merge", "--no-ff", "claude/part")
	revert(first)
	f.branch("claude/again")
	f.git("merge", "--ff-only", "claude/again")
	revert("HEAD")
	revert("HEAD")
	plan := f.plan(Branches, sweep.Options{})
	expect(t, plan, map[string]string{"claude/again": "delete merged ancestor", "claude/unused": "delete unused"})
	for _, name := range []string{"claude/squash", "claude/merge", "claude/forward", "claude/part"} {
		expect(t, plan, map[string]string{name: "keep unmerged"})
		expectDetail(t, plan, name, "merged into main, and reverted there")
	}
}

func TestARevertOfWhatCameByFastForwardOrFromElsewhere(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	forward := func(name string) {
		f.git("switch", "--quiet", "--create", "claude/"+name)
		f.commit(name+"-1", "work\n")
		f.commit(name+"-2", "more\n")
		f.git("switch", "--quiet", "main")
		f.git("merge", "--ff-only", "claude/"+name)
	}
	forward("by-hand")
	f.git("rm", "by-hand-1", "by-hand-2")
	f.Commit(long)
	forward("first")
	f.git("revert", "--no-edit", "HEAD~")
	forward("edited")
	f.commit("edited-2", "better\n")
	f.git("switch", "--quiet", "--detach")
	f.git("branch", "claude/fetched", f.commit("fetched", "work\n"))
	f.git("switch", "--quiet", "main")
	f.git("merge", "--no-ff", "claude/fetched")
	f.git("revert", "--no-edit", "--mainline=1", "HEAD")
	f.git("branch", "canary")
	f.git("branch", "release-1.2")
	expect(t, f.plan(Branches, sweep.Options{IncludeOwn: true}), map[string]string{
		"claude/by-hand": "keep unmerged", "claude/first": "keep unmerged", "claude/fetched": "keep unmerged",
		"claude/edited": "delete merged ancestor", "canary": "keep pinned", "release-1.2": "keep pinned",
	})
}

func TestARevertOfAFastForwardWithNoReflog(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	forward := func(name string) {
		f.git("merge", "--no-ff", f.git("commit-tree", "-p", "HEAD", "-m", "before "+name, "HEAD^{tree}"))
		f.commit(name+"-1", "work\n")
		f.git("-c", "core.logAllRefUpdates=false", "branch", "claude/"+name, f.commit(name+"-2", "more\n"))
	}
	forward("tip")
	f.git("branch", "claude/made-there")
	f.commit("other", "work\n")
	f.git("branch", "--force", "claude/made-there")
	f.git("revert", "--no-edit", "claude/tip")
	forward("first")
	f.git("revert", "--no-edit", "HEAD~")
	forward("by-hand")
	f.git("rm", "by-hand-1", "by-hand-2")
	f.Commit(long)
	forward("whole")
	f.commit("later", "work\n")
	expect(t, f.plan(Branches, sweep.Options{AnyAge: true}), map[string]string{
		"claude/tip": "keep unmerged", "claude/first": "keep unmerged", "claude/by-hand": "keep unmerged",
		"claude/whole": "delete unused", "claude/made-there": "delete unused",
	})
}

func TestTheHeadOfABareCloneIsABase(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.git("branch", "--move", "live")
	bare := testrepo.Folder(t)
	f.git("clone", "--quiet", "--bare", ".", bare.Path("p.git"))
	f.Root = bare.Path("p.git")
	live := f.add(bare.Path("live"), "live")
	f.add(bare.Path("task"), "-b", "claude/task").commit("work", "done\n")
	live.git("merge", "--no-ff", "claude/task")
	expect(t, live.plan(Worktrees, sweep.Options{}), map[string]string{bare.Path("task"): "delete merged ancestor"})
}

func TestABranchBehindItsMergedUpstream(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, name := range []string{"claude/behind", "claude/apart"} {
		f.git("switch", "--quiet", "--detach", f.branch(name))
		f.git("update-ref", "refs/remotes/origin/"+name, f.commit(strings.ReplaceAll(name, "/", "-"), "suggested\n"))
		f.git("switch", "--quiet", "main")
		f.squash("origin/" + name)
	}
	f.git("switch", "--quiet", "claude/apart")
	f.commit("more", "only here\n")
	f.git("switch", "--quiet", "main")
	expect(t, f.plan(Branches, sweep.Options{}), map[string]string{"claude/behind": "delete merged squash", "claude/apart": "keep unmerged"})
}

func TestUnusedOnAnotherBranch(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.add(f.Path(place+"untouched"), "--detach", f.branch("feature"))
	f.git("branch", "claude/untouched", "feature")
	// Neither of these shows a commit, and they alone have it.
	only := f.branch("gone")
	f.git("branch", "claude/one", only)
	f.git("branch", "claude/two", only)
	f.git("branch", "--delete", "--force", "gone")
	f.git("-c", "core.logAllRefUpdates=false", "branch", "claude/no-reflog", "main")
	f.Age(".git/refs/heads/claude/no-reflog", 0)
	expect(t, f.plan(Worktrees, sweep.Options{}), map[string]string{"untouched": "delete unused"})
	expect(t, f.plan(Branches, sweep.Options{IncludeOwn: true}), map[string]string{
		"claude/untouched": "delete unused", "feature": "keep unmerged", "claude/one": "keep unmerged", "claude/two": "keep unmerged", "claude/no-reflog": "keep recent",
	})
}

func TestABranchThatYouKeepLasts(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.add(f.Path(place+"long"), "-b", "claude/long")
	f.branch("claude/done")
	f.git("-C", place+"long", "merge", "--no-ff", "claude/done")
	expect(t, f.plan(Branches, sweep.Options{}), map[string]string{"claude/done": "keep unmerged"})
	p, _ := f.open()
	for restored, want := range map[bool]string{false: "delete merged ancestor", true: "keep unmerged"} {
		f.Must(sweep.AnswersOf(p.Repo).Change(t.Context(), func([]sweep.Answer) []sweep.Answer {
			return []sweep.Answer{{Kind: sweep.KeepBranch, Name: "claude/long", Restored: restored}}
		}))
		expect(t, f.plan(Branches, sweep.Options{}), map[string]string{"claude/done": want})
		expectDetail(t, f.plan(Worktrees, sweep.Options{}), "long", "git sweep keep --remove")
	}
}

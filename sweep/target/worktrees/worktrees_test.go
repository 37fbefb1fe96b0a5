//go:build unix

package worktrees

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

// row is a worktree of an agent's, with no commit, and what then happens to it.
type row struct {
	name, want string
	arrange    func(main, w fixture)
}

// noSuchProcess is above any id that a system gives.
const noSuchProcess = 999_999_999

func lock(daysAgo int, reason string) func(main, w fixture) {
	return func(_, w fixture) {
		w.git("worktree", "lock", "--reason", reason, w.Root)
		w.Must(testrepo.SetTimes(w.git("rev-parse", "--absolute-git-dir")+"/locked", testrepo.DaysAgo(daysAgo)))
	}
}

// conflicting gives the worktree a commit that conflicts with the tag rival, and then stops in a command.
func conflicting(args ...string) func(main, w fixture) {
	return func(_, w fixture) {
		w.commit("file", "ours\n")
		w.stops(args...)
	}
}

func flagged(flag, text string) func(main, w fixture) {
	return func(_, w fixture) {
		w.git("update-index", flag, "file")
		w.Write("file", text)
		w.Age("file", long)
	}
}

func rowsOfState() []row {
	return []row{
		{"missing", "keep missing", func(_, w fixture) { w.Must(os.RemoveAll(w.Root)) }},
		{"moved", "", func(_, w fixture) { w.Must(os.Rename(w.Root, w.Root+"-here")) }},
		{"no-dot-git", "keep unsafe", func(_, w fixture) { w.Must(os.Remove(w.Path(".git"))) }},
		{"other-record", "keep unsafe", func(main, w fixture) { w.Write(".git", "gitdir: "+main.Path(".git/worktrees/missing")+"\n") }},
		{"outer", "keep unsafe", func(main, w fixture) { main.add(w.Path("ignored/inner"), "--detach").Write("draft", "") }},
		{"foreign", "keep unsafe", func(_, w fixture) { newFixture(w.T.(*testing.T)).add(w.Path("ignored/inner"), "--detach") }},
		{"bad-index", "keep unsafe", func(main, _ fixture) { main.Write(".git/worktrees/bad-index/index", "not an index, nor short") }},
		{"locked", "keep locked", lock(400, "mine")},
		{"claude-live", "keep locked", lock(400, fmt.Sprintf("claude agent a1 (pid %d)", os.Getpid()))},
		{"claude-13", "keep locked", lock(13, fmt.Sprintf("claude agent a1 (pid %d)", noSuchProcess))},
		{"claude-14", "delete unused", lock(14, fmt.Sprintf("claude session x (pid %d start 17)", noSuchProcess))},
		{"kept", "keep pinned", func(_, _ fixture) {}},
		{"has-key", "keep pinned", func(_, w fixture) { w.Write("ignored/deploy.pem", "key\n") }},
		{"has-data", "keep pinned", func(_, w fixture) { w.Write("ignored/data/only.db", "") }},
		{"release", "keep pinned", func(_, w fixture) { w.git("switch", "--create", "release/1.0") }},
		{"orphan", "keep orphan", func(main, w fixture) {
			main.Must(os.RemoveAll(main.Path(".git/worktrees/orphan")))
			w.Must(os.Remove(w.Path("package.json")))
		}},
		// Without an index, a file that a pattern keeps may be an only copy.
		{"kept-orphan", "keep pinned", func(main, _ fixture) { main.Must(os.RemoveAll(main.Path(".git/worktrees/kept-orphan"))) }},
		{"rebase", "keep in-progress", conflicting("rebase", "rival")},
		{"merge", "keep in-progress", conflicting("merge", "rival")},
		{"pick", "keep in-progress", conflicting("cherry-pick", "rival")},
		{"revert", "keep in-progress", conflicting("revert", "rival")},
		{"bisect", "keep in-progress", func(_, w fixture) { w.git("bisect", "start") }},
		{"am", "keep in-progress", func(main, w fixture) {
			conflicting("am", w.git("format-patch", "-1", "rival", "-o", main.Path("ignored")))(main, w)
		}},
	}
}

func rowsOfFiles() []row {
	return []row{
		{"edited", "keep dirty", func(_, w fixture) { w.Write("file", "edited\n") }},
		{"deleted", "keep dirty", func(_, w fixture) { w.Must(os.Remove(w.Path("file"))) }},
		{"untracked", "keep dirty", func(_, w fixture) { w.Write("new/file", "") }},
		{"staged", "keep dirty", func(_, w fixture) {
			w.Write("file", "staged\n")
			w.git("add", "file")
			w.Write("file", "one\n")
		}},
		{"assumed", "keep dirty", flagged("--assume-unchanged", "edited\n")},
		{"skipped", "keep dirty", flagged("--skip-worktree", "edited\n")},
		{"assumed-same", "delete unused", flagged("--assume-unchanged", "one\n")},
		{"sparse", "delete unused", func(_, w fixture) { w.git("sparse-checkout", "set", "--no-cone", "/.gitignore") }},
		{"inner-commit", "keep dirty", func(_, w fixture) {
			w.git("init", "--quiet", "ignored/lib")
			w.git("-C", "ignored/lib", "commit", "--allow-empty", "--message=local")
		}},
		{"inner-edit", "keep dirty", func(main, w fixture) {
			w.git("clone", "--quiet", main.Root, "ignored/lib")
			w.Write("ignored/lib/file", "edited\n")
		}},
		{"inner-clean", "delete unused", func(main, w fixture) {
			w.git("clone", "--quiet", main.Root, "ignored/lib")
			w.Age(".", long)
		}},
		{"inner-tag", "keep dirty", func(main, w fixture) {
			w.git("clone", "--quiet", main.Root, "ignored/lib")
			w.git("-C", "ignored/lib", "commit", "--allow-empty", "--message=local")
			w.git("-C", "ignored/lib", "tag", "my-fix")
			w.git("-C", "ignored/lib", "reset", "--quiet", "HEAD~1")
		}},
		{"clutter", "delete unused", func(_, w fixture) { w.Write("docs/.DS_Store", "") }},
		{"shared-link", "delete unused", func(main, w fixture) { w.Must(os.Symlink(main.Path("node_modules"), w.Path("node_modules"))) }},
		{"own-link", "keep dirty", func(_, w fixture) { w.Must(os.Symlink("file", w.Path("alias"))) }},
		{"note-today", "keep recent", func(_, w fixture) { w.Write("ignored/handoff.md", "next\n") }},
		{"cache-today", "delete unused", func(_, w fixture) { w.Write("node_modules/.cache/x", "") }},
		{"litter", "delete unused", func(_, w fixture) {
			w.Write(".claude/settings.local.json", "{}")
			w.Write("web/.playwright-mcp/page.png", "")
			w.Age(".", long)
		}},
		{"plan", "keep dirty", func(_, w fixture) { w.Write(".claude/plans/idea.md", "") }},
		{"ignored", "delete unused", func(_, w fixture) {
			w.Write(".env", "SECRET=1\n")
			w.Age(".env", long)
			w.Install("node_modules/a/index.js", strings.Repeat("x", 5000))
			w.Must(os.Symlink("a", w.Path("node_modules/link")))
		}},
		{"unmerged", "keep unmerged", func(_, w fixture) { w.commit("new", "work\n") }},
		{"pushed", "delete pushed", func(_, w fixture) { w.git("update-ref", "refs/remotes/origin/work", w.commit("new", "pushed\n")) }},
		{"file-13", "keep recent", func(_, w fixture) { w.Age("file", 13) }},
		{"file-14", "delete unused", func(_, w fixture) { w.Age("file", 14) }},
		{"future", "keep recent", func(_, w fixture) { w.Age("file", -3) }},
		{"reflog", "keep recent", func(_, w fixture) { w.GitAt(2, "checkout", "--detach") }},
	}
}

func TestEachRowOfTheTable(t *testing.T) {
	withEachGit(t, func(t *testing.T) {
		for name, rows := range map[string][]row{"state": rowsOfState(), "files": rowsOfFiles()} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				checkRows(t, newFixture(t), rows)
			})
		}
	})
}

// With reftable neither HEAD, nor a reflog, nor the sign of a cherry-pick is a file.
func TestTheRowsWithReftableAndSHA256(t *testing.T) {
	t.Setenv("PATH", testrepo.PathWithCurrentGit(t))
	main := newFixture(t, "--ref-format=reftable", "--object-format=sha256")
	main.git("config", "worktree.useRelativePaths", "true")
	rows := slices.DeleteFunc(append(rowsOfState(), rowsOfFiles()...), func(r row) bool {
		return !slices.Contains([]string{"missing", "release", "rebase", "pick", "assumed-same", "pushed", "reflog"}, r.name)
	})
	checkRows(t, main, rows)
}

func checkRows(t *testing.T, main fixture, rows []row) {
	main.git("checkout", "--quiet", "--detach")
	main.git("tag", "rival", main.commit("file", "theirs\n"))
	main.git("checkout", "--quiet", "main")
	want := map[string]string{}
	for _, r := range rows {
		r.arrange(main, main.agent(r.name))
		want[r.name] = r.want
	}
	if _, moved := want["moved"]; moved { // it is listed once, where it is now
		delete(want, "moved")
		want["moved-here"] = "keep unsafe"
	}
	main.Write(".git-sweep.toml", "keep = ['.claude/worktrees/kept', '**/*.pem', 'ignored/data', 'package.json']\n")
	expect(t, main.plan(Worktrees, sweep.Options{}), want)

	takeable := []sweep.Reason{Merged, Unused, Pushed, sweep.Recent, Own, Unmerged, Dirty, InProgress, Missing, Orphan}
	offers := main.plan(Worktrees, options(func(o *sweep.Options) { o.Offer = true }))
	expect(t, offers, want)
	for _, it := range offers.Items {
		if it.Changes() != slices.Contains(takeable, it.Reason) {
			t.Errorf("%s is %s, and has %d operations to offer", it.Path, it.Reason, len(it.Ops))
		}
		if it.Changes() && removal(it).WithBranch && slices.Contains([]string{"unmerged", "pushed", "rebase", "merge"}, nameOf(it)) {
			t.Errorf("%s would take its branch", it.Path)
		}
	}
}

func removal(it sweep.Item) write.RemoveWorktree { return it.Ops[0].(write.RemoveWorktree) }

func TestMergedOwnAndInUse(t *testing.T) {
	withEachGit(t, func(t *testing.T) {
		main := newFixture(t)
		done := main.squashed("done")
		squash := main.git("rev-parse", "HEAD")
		done.Write(".env", "SECRET=1\n")
		done.Install("node_modules/a/index.js", strings.Repeat("x", 5000))
		done.Age(".env", 1)
		main.squashed("today").Age("file", 0)
		main.squashed("followed")
		main.git("branch", "--track", "next", "worktree-followed")
		own := main.add(testrepo.Folder(t).Path("mine"))
		want := map[string]string{"done": "delete merged squash", "today": "keep recent squash", own.Root: "keep own", "followed": "delete merged squash"}
		sleeper := exec.Command("sleep", "600")
		sleeper.Dir = main.squashed("busy").Root
		main.Must(sleeper.Start())
		t.Cleanup(func() { _ = sleeper.Process.Kill(); _ = sleeper.Wait() })
		want["busy"] = "keep in-use squash"
		plan := main.plan(Worktrees, sweep.Options{})
		expect(t, plan, want)
		it := item(t, plan, "done")
		if *it.Agent != "Claude Code" || *it.Branch != "worktree-done" || *it.MergedIn != squash || it.Bytes < 5000 || it.Recovery != gitops.Partial {
			t.Errorf("got %+v", it)
		}
		if !removal(it).WithBranch || !strings.HasSuffix(it.Detail, "git does not hold .env") {
			t.Errorf("got %q and %+v", it.Detail, removal(it))
		}
		if removal(item(t, plan, "followed")).WithBranch {
			t.Error("a branch that another tracks would go")
		}

		expect(t, main.plan(Worktrees, options(func(o *sweep.Options) { o.AnyAge = true })), map[string]string{"today": "delete merged squash", own.Root: "keep own"})
		expect(t, main.plan(Worktrees, sweep.Options{OlderThan: 2}), map[string]string{"done": "keep recent squash"})
		expect(t, main.plan(Worktrees, sweep.Options{KeepLast: 1}), map[string]string{"done": "keep keep-last squash", "followed": "delete merged squash"})
		expect(t, main.plan(Worktrees, options(func(o *sweep.Options) {
			o.IncludeOwn = true
			o.Paths = []paths.Raw{paths.Raw(own.Root)}
		})), map[string]string{own.Root: "delete unused"})

		// From a linked worktree the others lie outside, and the main one's settings still hold.
		main.Write(".git-sweep.toml", "keep = ['.claude/worktrees/followed']\n")
		inside := own.plan(Worktrees, sweep.Options{})
		expect(t, inside, map[string]string{".": "keep in-use", done.Root: "delete merged squash", main.Path(place + "followed"): "keep pinned squash"})
		if _, listed := verdicts(inside)[main.Root]; listed {
			t.Error("the main worktree is an item")
		}
	})
}

func TestWorkInASubmodule(t *testing.T) {
	testrepo.Slow(t)
	withEachGit(t, func(t *testing.T) {
		main := newFixture(t)
		submodule := func(f fixture, args ...string) {
			f.git(append([]string{"-c", "protocol.file.allow=always", "submodule"}, args...)...)
		}
		submodule(main, "add", newFixture(t).Root, "lib")
		main.git("config", "--file", ".gitmodules", "submodule.lib.ignore", "all")
		main.Commit(long)
		rows := []row{
			{"clean", "delete unused", func(_, w fixture) { w.Write("lib/.env", ""); w.Age(".", long) }},
			{"edited", "keep dirty", func(_, w fixture) { w.Write("lib/file", "edited\n") }},
			{"put-away", "keep dirty", func(_, w fixture) {
				w.git("-C", "lib", "commit", "--allow-empty", "--message=local")
				w.git("-C", "lib", "branch", "local")
				submodule(w, "deinit", "--force", "lib")
			}},
		}
		want := map[string]string{"empty": "delete unused", "filled": "keep dirty"}
		main.agent("empty")
		main.agent("filled").Write("lib/notes", "")
		for _, r := range rows {
			w := main.agent(r.name)
			submodule(w, "update", "--init")
			w.Age(".", long)
			r.arrange(main, w)
			want[r.name] = r.want
		}
		expect(t, main.plan(Worktrees, sweep.Options{}), want)
	})
}

func TestWhatAHiddenProcessMayUseStaysForFourteenDays(t *testing.T) {
	t.Parallel()
	for _, o := range []sweep.Options{{}, {AnyAge: true}, {OlderThan: 1}} {
		for days, want := range map[int]sweep.Reason{13: sweep.Recent, 14: Merged} {
			active := sweep.DatedAt(testrepo.DaysAgo(days), sweep.FromMtime, testrepo.Now())
			got := decide(facts{history: history{how: "squash"}, agent: "Codex", active: active, processesHidden: true}, o)
			if got.Reason != want || (got.Unless == sweep.ChooseIt) != (want == sweep.Recent) {
				t.Errorf("after %d days, with %+v, got %v", days, o, got)
			}
		}
	}
}

func TestNamedAndDescribe(t *testing.T) {
	t.Parallel()
	main := newFixture(t)
	w := main.add(testrepo.Folder(t).Path("mine"))
	w.commit("feature", "work\n")
	w.Write("draft", "")
	main.Must(os.Symlink(w.Root, main.Path("link")))
	p, cfg := main.open()
	for _, other := range []string{main.Root, main.Path("link"), w.Path("draft")} {
		if _, found := List(t.Context(), p, cfg).Find(other); found {
			t.Errorf("%s is taken for a worktree", other)
		}
	}
	path, _ := List(t.Context(), p, cfg).Find(w.Root)
	o := sweep.Options{Now: testrepo.Now()}
	found, err := Named(t.Context(), p, cfg, o, path)
	main.Must(err)
	it := found.Items[0]
	if it.Reason != Dirty || removal(it).Folder != w.Root || removal(it).WithBranch {
		t.Errorf("got %+v", it)
	}
	lines, err := Describe(t.Context(), p, o, &it)
	main.Must(err)
	commit := w.git("log", "-1", "--format=  %h %as %s", "--no-color")
	want := []string{"Not committed:", "  ?? draft", "Commits:", "  " + commit, "They change:", "  A feature"}
	if !slices.Equal(lines, want) {
		t.Errorf("got %q, want %q", lines, want)
	}
}

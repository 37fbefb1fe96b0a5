//go:build unix

package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/internal/text"
)

// withAgentsBranch has a branch "task" on which the script ran, past any hook, and main has moved on.
func withAgentsBranch(t *testing.T, script string) *world {
	w := newWorld(t)
	w.mustType(".", putFunction+`save() { git add -Af && git commit -q --no-verify -m work; }
		put src 1; save; git switch -qc task; put feature 1; `+script+`; git switch -q main; put other 1; save`)
	return w
}

func TestAMergeIsCheckedForWhatItsBranchBrings(t *testing.T) {
	t.Parallel()
	const private = "put CLAUDE.local.md mine; save"
	for name, c := range map[string]struct{ script, merge, rule string }{
		"a private file":     {private, "git merge --no-edit task", "private-file"},
		"litter":             {"put .vault-lock 1; save", "git merge --no-edit task", "local-artifact"},
		"removed again":      {private + "; rm CLAUDE.local.md; save", "git merge --no-edit task", "private-file"},
		"concluded by hand":  {private, "git merge --no-commit task && git commit --no-edit", "private-file"},
		"one of two":         {private + "; git switch -qc more main; put more 1; save", "git merge --no-edit more task", "private-file"},
		"from a remote":      {private + "; git update-ref refs/remotes/origin/task HEAD", "git merge --no-edit origin/task", "private-file"},
		"the remote's trunk": {private + "; git update-ref refs/remotes/origin/main HEAD", "git merge --no-edit origin/main", ""},
		"a pull":             {private + "; git branch -u task main", "git pull --no-rebase --no-edit", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := withAgentsBranch(t, c.script)
			w.sweep(0, "hook", "install")
			out, merged := w.typeLine(".", c.merge)
			if merged != (c.rule == "") || !strings.Contains(out, c.rule) {
				t.Fatal(out)
			}
			if !merged {
				w.blockedThenFixed(".", "git commit -q -m merged", c.rule)
				if !strings.HasPrefix(w.Git("ls-files"), "feature\n") || w.Git("log", "--full-history", "--", "CLAUDE.local.md") != "" {
					t.Errorf("the fixes left %s", w.Git("log", "--stat"))
				}
			}
		})
	}
}

func TestSinceSeesAFileThatWasRemovedAgain(t *testing.T) {
	t.Parallel()
	w := withAgentsBranch(t, "put CLAUDE.local.md mine; put .vault-lock 1; save; rm CLAUDE.local.md .vault-lock; save")
	w.Git("switch", "--quiet", "task")
	out := w.sweep(1, "check", "--since", "main", "--json").stdout
	if !strings.Contains(out, `"severity":"error","path":"CLAUDE.local.md"`) || !strings.Contains(out, `"severity":"warning","path":".vault-lock"`) {
		t.Fatal(out)
	}
	w.mustType(".", gjson.Get(out, "findings.0.fix").Str+" && git commit -qm squashed")
	if w.sweep(0, "check", "--since", "main").stdout != "" || w.Git("diff", "task") != "" || w.Git("show", "task~:CLAUDE.local.md") != "mine" {
		t.Error(w.Git("log", "--all", "--stat"))
	}
}

func TestStatusAgreesWithMergesUnderEachOwner(t *testing.T) {
	t.Parallel()
	for program, script := range map[string]string{
		"git":      `put .git/hooks/pre-commit 'git sweep check'; put .git/hooks/pre-merge-commit '#!/bin/sh\necho mine'`,
		"husky":    `put .husky/pre-commit 'git sweep check'; husky`,
		"lefthook": `put lefthook.yml 'pre-commit: {jobs: [{run: git sweep check}]}'; lefthook install`,
		"prek":     `put .pre-commit-config.yaml '` + localHook + `, pass_filenames: false, stages: [pre-commit]}'; prek install -t pre-commit -t pre-merge-commit`,
	} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			testrepo.Need(t, program)
			w := withAgentsBranch(t, "put CLAUDE.local.md mine; save")
			w.mustType(".", putFunction+script+"; git add -A; git commit -q --no-verify --allow-empty -m setup")
			if s := w.hookStatus(); !s.Checked() || s.Merges.Checked() {
				t.Fatalf("status is %+v", s)
			}
			w.followAdvice(*w.hookStatus().Merges)
			if out, merged := w.typeLine(".", "git merge --no-edit task"); merged || !strings.Contains(out, "(private-file") || !w.hookStatus().Merges.Checked() {
				t.Errorf("status is %+v, and the merge said %s", w.hookStatus().Merges, out)
			}
		})
	}
}

func TestTheReleasedHookIsUpdatedForGraphicalClientsAndMerges(t *testing.T) {
	t.Parallel()
	released, err := os.ReadFile("../../testdata/formats/v2/hooks/pre-commit")
	for _, folder := range []string{".git/hooks", "tools"} {
		w := newWorld(t)
		w.Must(err)
		w.Write(folder+"/pre-commit", string(released))
		w.Must(os.Chmod(w.Path(folder+"/pre-commit"), 0o755))
		if folder == "tools" {
			w.Git("config", "core.hooksPath", folder)
		}
		settings := w.Read(".git/config")
		if s := w.hookStatus(); !s.Outdated || !strings.Contains(w.sweep(0, "status").stderr, "out of date") {
			t.Errorf("before: %+v", s)
		}
		w.sweep(0, "hook", "install")
		if s := w.hookStatus(); s.Outdated || !s.Merges.Checked() || w.sweep(0, "status").stderr != "" {
			t.Errorf("after: %+v", s)
		}
		w.Write("CLAUDE.local.md", "")
		if out, ok := w.typeLine(".", "git add -f CLAUDE.local.md && PATH="+testrepo.PathOf(t, "git", "dirname")+" git commit -qm x"); ok || !strings.Contains(out, "(private-file") {
			t.Errorf("off the PATH: %s", out)
		}
		if w.sweep(0, "hook", "uninstall"); w.Read(".git/config") != settings || w.Exists(folder+"/pre-commit") || w.Exists(folder+"/pre-merge-commit") {
			t.Errorf("uninstall left %s", w.Read(".git/config"))
		}
	}
}

func TestWorktreesThatLackTheHookAreChecked(t *testing.T) {
	t.Parallel()
	for program, script := range map[string]string{
		"git":   `git config core.hooksPath .githooks; put .githooks/pre-commit '#!/bin/sh\ngit sweep check'`,
		"husky": "put .husky/pre-commit 'git sweep check'; git add .husky; git commit -qm hook; husky",
	} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			testrepo.Need(t, program)
			w := withAgentsBranch(t, "save")
			w.mustType(".", putFunction+script)
			if s := w.hookStatus(); s.Worktrees == nil || !s.Worktrees.New {
				t.Fatalf("with no other worktree: %+v", s)
			}
			linked := w.addWorktree("linked")
			others := w.hookStatus().Worktrees
			if _, ok := linked.commits(".vault-lock.1"); !ok || !slices.Equal(others.Unchecked, []string{linked.Root}) {
				t.Fatalf("%+v", others)
			}
			settings := w.Read(".git/config")
			w.mustType(".", others.Then+"; "+putFunction+strings.Replace(script, "git commit", ": ", 1)) // as `npm install` sets husky up again
			for _, other := range []*world{linked, w.addWorktree("later")} {
				if out, ok := other.commits(".vault-lock.2"); ok || w.hookStatus().Worktrees != nil || !other.hookStatus().Merges.Checked() {
					t.Errorf("status is %+v, and the commit said %s", w.hookStatus(), out)
				}
			}
			linked.sweep(0, "hook", "test")
			if linked.sweep(0, "hook", "uninstall"); w.Read(".git/config") != settings || w.Exists(".git/sweep-worktree-hooks") {
				t.Errorf("uninstall left %s", w.Read(".git/config"))
			}
		})
	}
}

func (w *world) addWorktree(branch string) *world {
	linked := &world{Repo: testrepo.Folder(w.T), env: w.env}
	w.Git("worktree", "add", "--quiet", "-b", branch, linked.Root)
	return linked
}

func TestAWorktreeStillRunsItsOwnHooks(t *testing.T) {
	t.Parallel()
	w := withAgentsBranch(t, "save")
	w.mustType(".", putFunction+`git init -q 'a [b]'; cd 'a [b]'; git config core.hooksPath .githooks
		put .githooks/commit-msg '#!/bin/sh\necho ours >>"$1"'; put .githooks/pre-push '#!/bin/sh\ncat; exit 1'
		git add -A; git commit -qm hooks; git sweep hook install; git worktree add -q ../linked`)
	ownHooksRun := func() {
		t.Helper()
		pushed, ok := w.typeLine("linked", "git push . HEAD:refs/heads/other")
		if said := w.mustType("linked", "git commit -q --allow-empty -m x; git log -1 --format=%B"); ok || !strings.Contains(pushed, "refs/heads/other") || !strings.Contains(said, "ours") {
			t.Errorf("the push said %s, and the commit %s", pushed, said)
		}
	}
	const refused = "touch .vault-lock; git add .vault-lock; git commit -qm x; code=$?; git rm -qf .vault-lock; test $code = 1"
	ownHooksRun()
	w.mustType("linked", refused)
	w.mustType(".", "mv 'a [b]' moved; git -C moved worktree repair")
	ownHooksRun()
	w.mustType("moved", "git sweep hook install; test $(git config --get-regexp includeif | wc -l) = 1")
	w.mustType("linked", refused)
}

func TestInitUnderHuskyChecksWorktrees(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "husky")
	w := withAgentsBranch(t, "save")
	w.mustType(".", "husky")
	w.initAndCommit()
	if out, ok := w.addWorktree("linked").commits(".vault-lock.1"); ok {
		t.Error(out)
	}
}

func TestNoFixLosesAVersionThatIsOnlyStaged(t *testing.T) {
	t.Parallel()
	const run = ".context/systematic/ce-review/r1/a.json"
	for _, c := range []struct{ file, before, command string }{
		{"CLAUDE.local.md", "", "check"},
		{"FIX_SUMMARY.md", "", "check"},
		{"CLAUDE.local.md", "committed", "check"},
		{".playwright-mcp/it's.png", "committed", "check --all"},
		{"CLAUDE.local.md", "committed", "ignore litter"},
		{run, "committed", "ignore"},
	} {
		for _, onDisk := range []string{"edited again", ""} {
			w := newWorld(t)
			if c.before != "" {
				w.Write(c.file, c.before)
				w.Commit(0)
			}
			w.Write(c.file, "only staged")
			w.Git("add", "--force", c.file)
			w.Write(c.file, onDisk)
			if onDisk == "" {
				w.Must(os.Remove(w.Path(c.file)))
			}
			said := w.try(strings.Fields(c.command)...)
			w.mustType(".", regexp.MustCompile(`(?m)^ +git .*`).FindString(said.stdout+said.stderr))
			copies := w.mustType(".", "cat .git/staged-*/"+text.ShellQuote(c.file))
			if copies != "only staged" || w.Git("ls-files", c.file) != "" || w.Exists(c.file) != (onDisk != "") {
				t.Errorf("%+v: %+v", c, said)
			}
			if warns := strings.Contains(said.stdout, "teammates"); c.before != "" && c.file != run && !warns {
				t.Errorf("%+v says nothing of other clones: %s", c, said.stdout)
			}
		}
	}
}

func TestAFixThatStagesCopiesWhatItWouldOverwrite(t *testing.T) {
	t.Parallel()
	for file, cause := range map[string]string{
		".git-sweep.toml":         "seq 101 >CLAUDE.md; git add CLAUDE.md",
		"_Archive/Snapshots/a.md": "echo new >_Archive/Snapshots/b.md",
	} {
		w := newWorld(t)
		w.Write(file, "# only staged")
		w.Git("add", file)
		w.Write(file, "# edited again")
		w.mustType(".", cause)
		w.mustType(".", gjson.Get(w.sweep(0, "check", "--json").stdout, "findings.0.fix").Str)
		if got := w.mustType(".", "cat .git/staged-*/"+file); got != "# only staged" || w.sweep(0, "check").stdout != "" {
			t.Errorf("%s was copied as %q", file, got)
		}
	}
}

// Git gives an alias the variables of the worktree in which it runs.
func TestTheInstalledExitSweepWorksFromALinkedWorktree(t *testing.T) {
	t.Parallel()
	w := withAgentsBranch(t, "save")
	linked := &world{Repo: testrepo.Folder(t), env: append(slices.Clone(w.env), "CLAUDE_PROJECT_DIR="+w.Root)}
	w.Git("worktree", "add", "--quiet", linked.Root, "task")
	w.sweep(0, "hook", "install", "--agent", "claude", "--sweep-on-exit")
	const litter, tracked = ".playwright-mcp/page.png", ".playwright-mcp/tracked.png"
	w.Write(tracked, "only main tracks this")
	w.Commit(0)
	for _, in := range []*world{w, linked} {
		in.Write(litter, "pixels")
		in.Must(testrepo.SetTimes(in.Path(".playwright-mcp"), testrepo.DaysAgo(400)))
	}
	command := gjson.Get(w.Read(".claude/settings.json"), "hooks.SessionEnd.0.hooks.0.command").Str
	for range 20 { // the hook gives up after a second, and leaves the rest to the next session
		if w.Exists(litter) || linked.Exists(litter) {
			linked.mustType(".", fmt.Sprintf("echo '{\"cwd\": %q}' | %s", linked.Root, command))
		}
	}
	if w.Exists(litter) || linked.Exists(litter) || !w.Exists(tracked) {
		t.Fatalf("it left %v and %v", w.State(), linked.State())
	}
	for _, in := range []*world{w, linked} {
		if in.sweep(0, "restore", litter); in.Read(litter) != "pixels" {
			t.Error("restore did not bring it back")
		}
	}
}

// A manager sets the unstaged edits aside while the check runs, so the check takes the staged version for the one on disk.
func TestAFixUnderAManagerLosesNoStagedVersion(t *testing.T) {
	t.Parallel()
	for program, script := range map[string]string{
		"lefthook": `put lefthook.yml 'pre-commit: {jobs: [{run: git sweep check}]}'; lefthook install`,
		"prek":     `put .pre-commit-config.yaml '` + localHook + `, pass_filenames: false}'; prek install`,
	} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			testrepo.Need(t, program)
			w := newWorld(t)
			w.env = append(w.env, "NO_COLOR=1")
			w.mustType(".", putFunction+script+"; git add -A; git commit -qm setup; put CLAUDE.local.md staged; git add -f CLAUDE.local.md; put CLAUDE.local.md edited")
			out, _ := w.typeLine(".", "git commit -qm x")
			fix := regexp.MustCompile(`git (-C|rm|reset) .*`).FindString(out)
			w.typeLine(".", fix)
			if left, _ := w.typeLine(".", "git show :CLAUDE.local.md; cat .git/staged-*/CLAUDE.local.md"); fix == "" || !strings.Contains("\n"+left, "\nstaged\n") {
				t.Errorf("%s left %s", out, left)
			}
		})
	}
}

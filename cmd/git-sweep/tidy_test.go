//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// The worktrees of a busy project. Only the work of the first is merged.
const (
	finishedTree = ".claude/worktrees/finished"
	idleTree     = ".claude/worktrees/idle"
	dependency   = "node_modules/left-pad/index.js"
)

// busyFolder returns a folder of projects in which agents have been at work.
func busyFolder(t *testing.T, names ...string) *world {
	w := worldIn(testrepo.Folder(t))
	for _, name := range names {
		w.Write(name+"/package.json", "{}\n")
		r := w.repository(name)
		r.Git("init", "--quiet", "--template=")
		r.Write(".gitignore", "node_modules/\n.env\n.claude/worktrees/\n")
		r.Write(".cursor/debug.log", "committed by mistake\n")
		r.Commit(60)
		for _, tree := range []string{finishedTree, idleTree} {
			r.GitAt(50, "worktree", "add", "--quiet", "-b", "worktree-"+filepath.Base(tree), tree)
			inside := w.repository(name + "/" + tree)
			inside.Write(filepath.Base(tree)+".js", "// work\n")
			inside.Commit(50)
			inside.Write(".env", "KEY="+tree)
			inside.Install(dependency, strings.Repeat("pad ", 50_000))
		}
		r.GitAt(45, "merge", "--quiet", "worktree-finished")
		r.GitAt(45, "branch", "claude/unused")
		r.Install(dependency, "pad")
		r.Write(shot, "a screenshot")
		r.Write(idleTree+"/"+shot, "another")
		r.Age(".", 40)
	}
	return w
}

// work is the state of all that no tool makes again.
func (w *world) work() map[string]string {
	state := w.State()
	maps.DeleteFunc(state, func(path, _ string) bool {
		inWorktree := strings.Contains(path, "/worktrees/")
		return strings.Contains(path+"/", ".git/") || (inWorktree && strings.Contains(path, "node_modules"))
	})
	return state
}

func (w *world) expectWork(want map[string]string) {
	w.T.Helper()
	got := w.work()
	for path := range maps.Keys(want) {
		if got[path] != want[path] {
			w.T.Errorf("%s is %.100q, want %.100q", path, got[path], want[path])
		}
	}
	if len(got) != len(want) {
		w.T.Errorf("there are %d paths, want %d", len(got), len(want))
	}
}

func (w *world) expectThere(want bool, paths ...string) {
	w.T.Helper()
	for _, path := range paths {
		if w.Exists(path) != want {
			w.T.Errorf("%s is there: %v", path, !want)
		}
	}
}

func (w *world) daysLater(days int) { w.env = append(w.env, fmt.Sprint("TEST_DAYS_LATER=", days)) }

// freed runs tidy, and returns what it says that the disk gained.
func (w *world) freed(args ...string) int64 {
	w.T.Helper()
	var r struct{ Totals struct{ Freed int64 } }
	w.Must(json.Unmarshal([]byte(w.sweep(0, append([]string{"tidy", "--json"}, args...)...).stdout), &r))
	return r.Totals.Freed
}

// blocks returns the room that everything below the root takes up.
func (w *world) blocks() (bytes int64) {
	seen := map[uint64]bool{}
	w.Must(filepath.Walk(w.Root, func(_ string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		if stat := info.Sys().(*syscall.Stat_t); !seen[stat.Ino] {
			seen[stat.Ino] = true
			bytes += stat.Blocks * 512
		}
		return nil
	}))
	return bytes
}

func TestTidyFreesTheSpaceAndOneUndoReversesIt(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop", "a/b/c/deep")
	before, shop := w.work(), w.repository("shop")
	index := shop.Read(".git/index")
	w.expectToSay("take 10 items", "status")
	w.expectToSay("Finished worktrees and branches 4 ", "tidy", "--dry-run")
	if r := w.sweep(2, "tidy"); !strings.Contains(r.stderr, "no terminal") {
		t.Errorf("without a terminal: %s", r.stderr)
	}
	w.expectWork(before)

	w.expectToSay("In the trash: 2 .env files, 4 logs and screenshots. To put things back: git sweep undo 2 committed files look like litter, in 2 repositories", "tidy", "--yes")
	w.expectThere(false, "shop/"+finishedTree, "shop/"+shot, "shop/"+idleTree+"/"+shot, "shop/"+idleTree+"/node_modules", "a/b/c/deep/"+finishedTree)
	w.expectThere(true, "shop/"+dependency, "shop/"+idleTree+"/.env", "shop/"+idleTree+"/.cursor/debug.log")
	if shop.Read(".git/index") != index || shop.Git("status", "--porcelain") != "" || shop.Git("branch", "--list", "claude/*") != "" {
		t.Error("git's state is not what it should be")
	}
	if again := w.sweep(0, "tidy", "--yes"); again.stdout+again.stderr != "Nothing to sweep in 2 repositories.\n" {
		t.Errorf("the second run: %s%s", again.stdout, again.stderr)
	}

	shop.Git("gc", "--quiet", "--prune=now")
	if said := w.sweep(0, "undo").stderr; !strings.Contains(said, "node_modules") || !strings.Contains(said, "npm") {
		t.Errorf("undo does not say what to install again: %s", said)
	}
	w.expectWork(before)
	shop.Git("rev-parse", "claude/unused")
	w.expectToSay("Nothing to sweep", "tidy", "--yes")
	w.daysLater(31)
	w.expectToSay("Logs and screenshots 4 ", "tidy", "--dry-run")
}

func TestTidyInOneRepositoryIsUndoneThere(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop", "other")
	before := w.work()
	w.sweep(0, "-C", "shop/.cursor", "tidy", "--yes")
	w.expectThere(false, "shop/"+idleTree+"/"+shot)
	w.expectShots(true, "other")
	if it := w.report(0, "-C", "shop", "undo").item(idleTree + "/" + shot); !isDone(&it) {
		t.Errorf("the worktree's screenshot: %+v", it)
	}
	w.expectWork(before)
	w.expectToSay("Nothing to undo", "-C", "shop", "undo")
}

func TestTidyOfOtherFoldersIsUndoneWhereItRan(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "here", "far/one", "far/two", "third")
	if r := w.sweep(1, "-C", "here", "tidy", "--yes", "../far", w.Path("far/one"), "../third", "../gone"); !strings.Contains(r.stderr, "gone") {
		t.Errorf("the missing folder is not named: %s", r.stderr)
	}
	w.expectShots(false, "far/one", "far/two", "third")
	w.sweep(0, "-C", "here", "apply", "--yes")
	w.sweep(0, "-C", "here", "undo")
	w.expectShots(true, "here")
	w.expectShots(false, "third")
	w.sweep(0, "-C", "here", "undo")
	w.expectShots(true, "far/one", "far/two", "third")
	w.expectToSay("Nothing to undo", "-C", "here", "undo")

	for _, dir := range []string{"gone", "", "here/main.go", "here/.playwright-mcp"} {
		w.sweep(2, "tidy", "--yes", dir)
	}
	w.expectShots(true, "here")
}

func TestFreedIsWhatTheDiskGained(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "plain", "linked")
	for i, tree := range []string{finishedTree, idleTree} {
		w.Must(os.Link(w.Path("linked/"+tree+"/"+dependency), w.Path(fmt.Sprint("store", i))))
	}
	outer := w.repository("plain/" + finishedTree)
	outer.GitAt(45, "worktree", "add", "--quiet", "-b", "worktree-inner", finishedTree)
	outer.Install(finishedTree+"/"+dependency, strings.Repeat("pad ", 50_000))
	outer.Age(".", 40)
	work := w.work()
	const slack = 40_000 // the pins, and the folders of refs
	for name, least := range map[string]int64{"plain": 500_000, "linked": 0} {
		expected := w.freed("--dry-run", name)
		before := w.blocks()
		freed := w.freed("--yes", name)
		gained := max(before-w.blocks(), 0)
		if freed < least || freed > gained+slack || freed < gained-slack || expected > least+200_000 {
			t.Errorf("%s: it expected %d and says %d, and the disk gained %d", name, expected, freed, gained)
		}
	}
	w.sweep(0, "undo")
	w.sweep(0, "undo")
	w.expectWork(work)
}

func TestDependenciesStayUnlessTheWorktreeIsIdle(t *testing.T) {
	t.Parallel()
	for name, disturb := range map[string]func(w *world, tree *testrepo.Repo){
		"edited":    func(_ *world, tree *testrepo.Repo) { tree.Age("idle.js", 13) },
		"installed": func(_ *world, tree *testrepo.Repo) { tree.Age("node_modules", 2) },
		"locked":    func(_ *world, tree *testrepo.Repo) { tree.Git("worktree", "lock", ".") },
		"locked, on a kept branch": func(w *world, tree *testrepo.Repo) {
			tree.Git("worktree", "lock", ".")
			w.sweep(0, "-C", "shop", "keep", "--branch", "worktree-idle")
		},
		"linked to from the main one": func(w *world, tree *testrepo.Repo) {
			w.Must(os.RemoveAll(w.Path("shop/node_modules")))
			w.Must(os.Symlink(tree.Path("node_modules"), w.Path("shop/node_modules")))
		},
		"linked into by another name": func(w *world, tree *testrepo.Repo) {
			w.Must(os.Symlink(tree.Path(dependency), w.Path("shop/pad.js")))
		},
		"tracked": func(_ *world, tree *testrepo.Repo) {
			tree.Git("add", "--force", dependency)
			tree.GitAt(40, "commit", "--quiet", "--message=vendor")
		},
		"kept by the main one": func(w *world, _ *testrepo.Repo) {
			w.Write("shop/.git-sweep.toml", "keep = ['node_modules/left-pad']\n")
		},
		"with work that their command would overwrite": func(_ *world, tree *testrepo.Repo) {
			for _, rel := range []string{"node_modules/.yarn-state.yml", "app/package.json", "app/node_modules/.yarn-state.yml", "app/node_modules/mine.js"} {
				tree.Write(rel, "")
			}
			tree.Age(".", 40)
		},
		"in use": func(w *world, tree *testrepo.Repo) {
			user := exec.Command("cat")
			user.Dir = tree.Root
			input, err := user.StdinPipe()
			w.Must(err)
			w.Must(user.Start())
			w.T.Cleanup(func() { _, _ = input.Close(), user.Wait() })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := busyFolder(t, "shop")
			disturb(w, w.repository("shop/"+idleTree))
			before := w.work()
			w.sweep(0, "tidy", "--yes")
			w.expectThere(true, "shop/"+idleTree+"/"+dependency)
			w.sweep(0, "undo")
			w.expectWork(before)
		})
	}
}

func TestOwnFilesAmongDependenciesStayWeekAfterWeek(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	tree := w.repository("shop/" + idleTree)
	tree.Install("node_modules/patched/index.js", "as published")
	tree.Write(".venv/pyvenv.cfg", "home = /usr/bin\n")
	tree.Write(".venv/.gitignore", "*\n")
	tree.Age(".", 40)
	own := []string{"node_modules/patched/index.js", "node_modules/scratch.js", ".venv/migrate.py"}
	for _, file := range own {
		tree.Write(file, "mine")
		tree.Age(file, 30)
	}
	tree.Must(os.Chtimes(tree.Path("node_modules"), testrepo.DaysAgo(30), testrepo.DaysAgo(30)))
	w.sweep(0, "tidy", "--yes")
	w.expectThere(false, "shop/"+idleTree+"/"+dependency)
	w.daysLater(20_000) // the sweep has given the folders the real time
	w.expectToSay("Nothing to sweep", "tidy", "--yes")
	for _, file := range own {
		if tree.Read(file) != "mine" {
			t.Errorf("%s has changed", file)
		}
	}
	if listed := tree.Git("status", "--porcelain"); listed != "" {
		t.Errorf("git status has grown: %s", listed)
	}
	w.sweep(1, "undo") // the screenshots have expired
	w.expectThere(true, "shop/"+finishedTree+"/.env")
}

func TestOnlyTheDisposablesOfTidyExpire(t *testing.T) {
	t.Parallel()
	const notes = "tidied/.playwright-mcp/notes.md"
	for _, c := range []struct {
		setting  string
		days     int
		comeBack bool
	}{{"", 30, true}, {"", 31, false}, {"never", 400, true}, {"1w", 8, false}} {
		w := folderOf(t, "tidied", "applied")
		if c.setting != "" {
			home := testrepo.Folder(t)
			home.Write(".config/git-sweep/config.toml", "[trash]\nexpire = '"+c.setting+"'\n")
			w.env = testrepo.Env(home.Root)
		}
		w.Write(notes, "mine")
		w.Age(notes, 40)
		w.sweep(0, "-C", "applied", "apply", "--yes")
		w.sweep(0, "tidy", "--yes")
		w.daysLater(c.days)
		w.sweep(0, "tidy", "--yes")
		w.try("undo")
		w.try("-C", "applied", "undo")
		w.expectShots(c.comeBack, "tidied")
		w.expectShots(c.setting != "1w", "applied")
		w.expectThere(true, notes)
	}
}

func TestNothingExpiresWithoutATerminalOrAYes(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "a")
	w.sweep(0, "tidy", "--yes")
	w.daysLater(40)
	w.sweep(0, "tidy")
	w.sweep(0, "tidy", "--dry-run", "--yes")
	w.sweep(0, "undo")
	w.expectShots(true, "a")
}

func TestTidyFetchesOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	origin := testrepo.New(t)
	origin.Commit(60)
	w := worldIn(testrepo.Folder(t))
	w.Git("clone", "--quiet", origin.Root, "clone")
	w.Git("clone", "--quiet", origin.Root, "cut-off")
	w.repository("cut-off").Git("remote", "set-url", "origin", w.Path("nowhere"))
	clone := w.repository("clone")
	clone.GitAt(50, "switch", "--quiet", "--create", "claude/fix")
	clone.Write("fix", "x")
	clone.Commit(50)
	clone.GitAt(50, "switch", "--quiet", "main")
	origin.Git("pull", "--quiet", clone.Root, "claude/fix")

	w.expectToSay("Nothing to sweep", "tidy", "--yes")
	w.sweep(2, "tidy", "--fetch")
	w.expectToSay("Nothing to sweep", "tidy", "--yes")
	if r := w.sweep(0, "tidy", "--yes", "--fetch"); !strings.Contains(r.stderr, "warning: cut-off was not fetched") || clone.Git("branch", "--list", "claude/*") != "" {
		t.Errorf("%s%s", r.stdout, r.stderr)
	}
	w.sweep(0, "undo")
	clone.Git("rev-parse", "claude/fix")
}

func TestTidyAsksOnceAndNoticesWorkThatBeginsMeanwhile(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	before := w.work()
	if r := w.converse([]string{"tidy"}, typing("\n")); !strings.Contains(r.stdout, "destroyed after 30 days") || !strings.Contains(r.stdout, "Nothing was changed") {
		t.Errorf("%s", r.stdout)
	}
	w.expectWork(before)
	r := w.converse([]string{"tidy"}, func() string {
		w.Git("-C", "shop/"+idleTree, "worktree", "lock", ".")
		return "y\n"
	})
	if r.code != 1 || strings.Count(r.stdout, "[y/N") != 1 {
		t.Errorf("exit %d\n%s", r.code, r.stdout)
	}
	w.expectThere(true, "shop/"+idleTree+"/"+dependency)
	w.expectThere(false, "shop/"+finishedTree)
	w.sweep(0, "undo")
	w.expectWork(before)
}

func TestTheFirstScreensFit(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop", strings.Repeat("a-long-name-", 6))
	for _, args := range [][]string{{}, {"-h"}, {"-r", "shop"}, {"-C", "shop"}, {"tidy", "--dry-run"}} {
		screen := w.sweep(0, args...).stdout
		for line := range strings.Lines(screen) {
			if len([]rune(line)) > 81 {
				t.Errorf("%q: too wide: %s", args, line)
			}
		}
		if strings.Count(screen, "\n") > 23 || !strings.Contains(screen, " tidy") || strings.Contains(screen, "vault") {
			t.Errorf("%q:\n%s", args, screen)
		}
	}
	w.expectToSay("shop 400 KB 2 1 ", "-r")
	w.expectToSay("Notes vaults", "help", "-a")
}

func TestApplyUnderRReachesUntrackedLitterInWorktrees(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	before := w.work()
	w.expectToSay("Moved 3 items (40 B) in 1 repository", "apply", "-r", "--yes")
	w.expectThere(false, "shop/"+idleTree+"/"+shot)
	w.expectThere(true, "shop/"+idleTree+"/.cursor/debug.log", "shop/"+idleTree+"/"+dependency)
	w.sweep(0, "undo", "-r")
	w.expectWork(before)
}

func TestTidySaysWhichFileKeepsTheDependencies(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	tree := w.repository("shop/" + idleTree)
	tree.Write("node_modules/.modules.yaml", "")
	tree.Write("node_modules/mine.js", "")
	tree.Age(".", 40)
	before := w.work()
	w.sweep(0, "tidy", "--yes")
	w.expectToSay("`pnpm install` could overwrite mine.js", "tidy", "--yes", "--verbose")
	w.sweep(0, "undo")
	w.expectWork(before)
}

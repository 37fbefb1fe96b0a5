//go:build unix

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func TestTidyWorksFromAnyFolderOfARepository(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{".cursor", idleTree + "/.cursor"} {
		w := busyFolder(t, "shop")
		before := w.work()
		inside := w.repository("shop/" + folder)
		there := worldIn(inside)
		there.env = w.env
		there.sweep(0, "tidy", "--yes")
		w.expectThere(false, "shop/"+finishedTree, "shop/"+shot)
		w.expectThere(true, "shop/"+dependency)
		there.sweep(0, "undo")
		w.expectWork(before)
	}
}

func TestWhatIsKeptAfterItsSweepDoesNotExpire(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	for _, kept := range []string{shot, "*.png", ".playwright-mcp"} {
		w := busyFolder(t, "shop")
		w.sweep(0, "tidy", "--yes")
		w.sweep(0, "-C", "shop", "keep", kept)
		w.daysLater(40)
		w.sweep(0, "tidy", "--yes")
		w.sweep(0, "undo")
		w.expectThere(true, "shop/"+shot, "shop/"+idleTree+"/"+shot)
	}
}

func TestWhatIsLinkedAfterItsSweepDoesNotExpire(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	w.sweep(0, "tidy", "--yes")
	w.Write("shop/compare.py", "open('"+shot+"')\n")
	w.daysLater(40)
	w.sweep(0, "tidy", "--yes")
	w.try("undo")
	w.expectThere(true, "shop/"+shot)
	w.expectThere(false, "shop/"+idleTree+"/"+shot)
}

func TestWhatIsRestoredIsKeptOnlyInItsOwnWorktree(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	const idleShot = "shop/" + idleTree + "/" + shot
	w.Write("shop/.env", "KEY=main")
	w.sweep(0, "-C", "shop", "rm", ".env")
	w.sweep(0, "-C", "shop", "restore", ".env")
	w.sweep(2, "-C", "shop", "rm", ".env")
	w.sweep(0, "tidy", "--yes")
	w.expectThere(false, "shop/"+finishedTree)

	w.expectToSay(idleShot, "restore", idleShot)
	w.Write("shop/"+shot, "a later one")
	w.Age("shop/"+shot, 40)
	w.sweep(0, "tidy", "--yes")
	w.expectThere(true, idleShot)
	w.expectThere(false, "shop/"+shot)
	w.sweep(0, "-C", "shop/"+idleTree, "keep", "--remove", shot)
	w.sweep(0, "tidy", "--yes")
	w.expectThere(false, idleShot)

	// A restore takes nothing away from what keep has said about every worktree.
	w.sweep(0, "-C", "shop", "keep", shot)
	w.sweep(0, "restore", "shop/"+shot)
	w.Write(idleShot, "a third")
	w.sweep(2, "-C", "shop/"+idleTree, "rm", shot)
}

func TestUndoNamesWhatToolsRemakeOnce(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop", "blog")
	w.sweep(0, "tidy", "--yes")
	said := w.sweep(0, "undo").stderr
	if strings.Count(said, "to get ") != 1 || strings.Count(said, "npm") != 1 || !strings.Contains(said, "blog/"+idleTree) || !strings.Contains(said, "shop/"+finishedTree) {
		t.Errorf("undo says: %s", said)
	}
}

func TestTidyAndTheOverviewGiveOneSize(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	w.expectToSay("take 5 items, 400 KB", "status")
	w.expectToSay("branches 2 200 KB undo brings your work back Dependencies of idle worktrees 1 200 KB", "tidy", "--dry-run")
}

func TestStatusInAFolderOfRepositoriesGivesTheirJSON(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "shop", "blog")
	if got, want := w.sweep(0, "status", "--json").stdout, w.sweep(0, "status", "--json", "-r").stdout; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRestoreSaysWhatMakesADestroyedFolderAgain(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "blog", "shop")
	w.sweep(0, "tidy", "--yes", "shop")
	for _, typed := range []string{"node_modules", "shop/" + finishedTree + "/node_modules", "shop/" + idleTree + "/" + dependency} {
		expectIn(t, w.sweep(2, "restore", typed).stderr, "node_modules, which was then destroyed as rebuildable", "`npm ")
	}
	expectIn(t, w.sweep(2, "restore", "blog/node_modules").stderr, "no sweep here has")
}

func TestEmptyingManyTrashesOfNothingSaysSo(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "shop", "blog")
	w.expectToSay("The trash is empty in 2 repositories.", "trash", "empty", "--yes", "-r")
	w.sweep(0, "tidy", "--yes")
	if said := w.sweep(0, "trash", "empty", "--yes").stdout; !strings.HasPrefix(said, "Kept 2 items") {
		t.Errorf("with only copies: %s", said)
	}
}

func TestATidyThatAnotherOvertookSaysSoInOneLine(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "a", "b", "c")
	r := w.converse([]string{"tidy"}, func() string {
		w.sweep(0, "tidy", "--yes")
		return "y\n"
	})
	if r.code != 1 || strings.Count(r.stdout, "error: ") != 1 || !strings.Contains(r.stdout, "a, b, c: another git-sweep") {
		t.Errorf("exit %d\n%s", r.code, r.stdout)
	}
}

func TestTheOverviewShowsTheLitterOfTheFolderItself(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "shop", "blog")
	w.Write(shot, "pixels")
	w.Age(shot, 40)
	w.expectToSay("this folder 6 B - - 1 -", "status")
	w.expectToSay("git sweep tidy take 2 items", "status")
	w.expectToSay("git sweep apply take up to 1 item, 6 B from this folder itself", "status")
	w.sweep(0, "tidy", "--yes")
	if said := w.sweep(0).stdout; !w.Exists(shot) || strings.Contains(said, "Nothing to sweep") || strings.Contains(said, "sweep tidy") {
		t.Errorf("after tidy:\n%s", said)
	}
	w.sweep(0, "apply", "--yes")
	w.expectToSay("Nothing to sweep in 2 repositories. Trash: 3 items", "status")
	w.sweep(0, "undo")
	w.expectThere(true, shot)
}

func TestATidyIsUndoneAfterItsRepositoryHasMoved(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	const beside = ".trees/beside"
	w.repository("shop").GitAt(50, "worktree", "add", "--quiet", "-b", "mine", w.Path(beside))
	w.Write(beside+"/"+shot, "a third")
	w.Age(beside+"/"+shot, 40)
	w.sweep(0, "tidy", "--yes")
	w.expectThere(false, beside+"/"+shot)
	w.Must(os.Rename(w.Path("shop"), w.Path("store")))
	expectIn(t, w.sweep(0, "undo").stderr, "git worktree repair")
	for path, want := range map[string]string{"store/" + shot: "a screenshot", "store/" + idleTree + "/" + shot: "another", beside + "/" + shot: "a third"} {
		if got := w.Read(path); got != want {
			t.Errorf("%s has %q", path, got)
		}
	}
	w.repository("store/" + finishedTree).Git("status")
}

func TestUndoNamesARepositoryThatHasLeftTheFolder(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "shop", "blog")
	w.sweep(0, "tidy", "--yes")
	away := testrepo.Folder(t)
	w.Must(os.Rename(w.Path("blog"), away.Path("blog")))
	expectIn(t, w.sweep(1, "undo").stderr, "blog: it is no longer there")
	w.expectShots(true, "shop")
	w.sweep(0, "-C", away.Path("blog"), "undo")
	if !away.Exists("blog/" + shot) {
		t.Error("its part of the run was not undone there")
	}
}

func TestKeepSaysHowToRestoreWhatWasSweptAnywhere(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "shop")
	w.sweep(0, "tidy", "--yes")
	for _, path := range []string{shot, idleTree + "/" + shot, finishedTree + "/.env"} {
		expectIn(t, w.sweep(0, "keep", "shop/"+path).stderr, "has been swept")
		expectIn(t, w.sweep(0, "-C", "shop", "keep", path).stderr, "has been swept")
	}
	expectIn(t, w.sweep(0, "keep", "shop/"+idleTree+"/node_modules").stderr, "does not exist now")
}

func TestTidyFindsAWorktreeThatMovedWithAFolderFarAboveItsRepository(t *testing.T) {
	t.Parallel()
	w := busyFolder(t, "code/team/shop")
	w.repository("code/team/shop").GitAt(50, "worktree", "add", "--quiet", "-b", "claude/far", w.Path("code/.trees/far"))
	w.Age(".", 40)
	w.Must(os.Rename(w.Path("code"), w.Path("src")))
	w.sweep(0, "tidy", "--yes")
	w.expectThere(true, "src/team/shop/.git/worktrees/far")
	w.sweep(0, "undo")
	w.expectThere(true, "src/team/shop/"+shot)
}

func TestFindNamesARepositoryThatHasMovedUntilTidyMeetsIt(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "shop")
	elsewhere := testrepo.Folder(t).Root
	w.sweep(0, "tidy", "--yes")
	w.Must(os.Rename(w.Path("shop"), w.Path("store")))
	expectIn(t, w.sweep(0, "-C", elsewhere, "find", ".png").stderr, "no longer there", w.Path("shop"))
	w.sweep(0, "tidy", "--yes")
	expectIn(t, w.sweep(0, "-C", elsewhere, "find", ".png").stdout, w.Path("store"))
}

func TestWhatFollowsThePickerDoesNotOverwriteTheScreen(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "shop")
	term := w.inTerminal(t, "tidy")
	term.expect("p to pick]")
	term.press("p", "Enter")
	term.expect("1 of 1 item")
	term.press("q")
	term.expect("1 repository Logs and screenshots", "p to pick] p Nothing was changed.", ended+"0")
	w.expectShots(true, "shop")
}

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/internal/tracer"
)

func TestDependenciesOnAnotherDeviceAreNotCopied(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	w := busyFolder(t, "shop")
	tree := testrepo.InMemory(t)
	w.repository("shop").GitAt(50, "worktree", "add", "--quiet", "-b", "mine", tree.Root)
	tree.Install(dependency, "pad")
	tree.Write(shot, "only here")
	tree.Age(".", 40)
	w.Age("shop/.git/worktrees", 40)
	w.tidyWith(func(_ int, c tracer.Call) (none tracer.Fault) {
		if c.Op == "write" && strings.Contains(c.Path, "left-pad") {
			t.Errorf("it wrote %s", c.Path)
		}
		return none
	})
	if tree.Exists("node_modules") || tree.Exists(shot) {
		t.Error("the worktree was not tidied")
	}
	if said := w.sweep(0, "undo").stderr; !strings.Contains(said, filepath.Base(tree.Root)) || tree.Read(shot) != "only here" {
		t.Errorf("undo says: %s", said)
	}
}

func TestLogsWhoseTrashWentWithTheTemporaryFolderFailNothing(t *testing.T) {
	p := plantHome(t)
	inMemory := testrepo.InMemory(t)
	p.env = append(p.env, "CLAUDE_CODE_TMPDIR="+inMemory.Root)
	root := "claude-" + strconv.Itoa(os.Getuid())
	log := root + "/-src-shop/ended/tasks/lost.output"
	inMemory.Write(log, "a log")
	inMemory.Age(log, 40)
	id := p.report(0, "apply", "home", "--yes").ID
	if !inMemory.Exists(root + "/" + disk.SideTrash) {
		t.Skip("the trash is on the same device")
	}
	p.Must(os.Rename(inMemory.Path(root), inMemory.Path("unmounted")))

	expectIn(t, p.sweep(0, "log").stdout, "1 log gone")
	expectIn(t, p.sweep(0, "log", id).stdout, "destroyed", "gone with the temporary folder")
	expectIn(t, p.sweep(0, "trash").stderr, "1 log is gone")
	expectIn(t, p.sweep(0, "find", "lost.output").stdout, "Nothing that was swept")
	p.sweep(1, "restore", inMemory.Path(log))
	p.sweep(0, "trash", "empty", "--yes")
	expectIn(t, p.sweep(0, "undo").stderr, "1 log from ")
	expectIn(t, p.sweep(0, "log").stdout, " undone ")

	// Nothing was written off, in case that it was a disk which comes back.
	p.Must(os.Rename(inMemory.Path("unmounted"), inMemory.Path(root)))
	p.sweep(0, "undo", id)
	if inMemory.Read(log) != "a log" {
		t.Error("the log did not come back")
	}
}

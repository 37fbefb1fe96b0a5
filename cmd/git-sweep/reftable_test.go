//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// onReftable returns a repository with one commit, whose refs a current git keeps in tables.
func onReftable(t *testing.T) *world {
	w := worldIn(testrepo.Folder(t))
	w.env = append(w.env, "PATH="+testrepo.PathWithCurrentGit(t))
	w.Write("a", "0\n")
	w.Write("shot.png", "pixels")
	w.mustType("", "git init --quiet --ref-format=reftable && git add . && git commit --quiet -m first")
	return w
}

func TestCommitOnlyStagesDuringARevertUnderReftable(t *testing.T) {
	t.Parallel()
	w := onReftable(t)
	w.mustType("", "for n in 1 2; do echo $n >a && git commit -qam $n; done; git revert --no-edit HEAD~; echo 3 >a && git add a")
	w.sweep(0, "rm", "shot.png")
	w.expectToSay("revert", "commit")
	w.mustType("", "git rev-parse --verify REVERT_HEAD")
	w.expectToSay("Put back 1 item", "undo")
}

func TestAWorktreeWaitsInTheTrashWhileItsRefsAreOfAnotherFormat(t *testing.T) {
	t.Parallel()
	w := onReftable(t)
	w.mustType("", "git worktree add --quiet trees/w")
	w.sweep(0, "rm", "trees/w")
	w.mustType("", "git refs migrate --ref-format=files")
	refused := w.report(1, "undo")
	if !strings.Contains(w.try("undo", refused.ID).stdout, "--ref-format=reftable") || w.Exists("trees/w") {
		t.Errorf("got %+v", refused)
	}
	w.mustType("", "git refs migrate --ref-format=reftable")
	w.sweep(0, "undo", refused.ID)
	w.mustType("", "git -C trees/w rev-parse --verify HEAD")
}

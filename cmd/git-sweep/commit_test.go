//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestCommitLeavesAnEditThatCameBeforeForgeplansProgram(t *testing.T) {
	f := newForge(t).install()
	f.mustType(".", "git add -A && git commit -qm drafts")
	draft := forgePath("evidence/EVID-001")
	f.Write(draft, f.Read(draft)+"\nMy own remark.\n")
	f.drafts(0, "apply", "--yes")
	f.wants(f.sweep(1, "commit").stdout, "skipped "+draft, "changes of yours", "with 1 file")
}

func TestCommitLeavesAFileThatGitGotOnlyAfterTheSweep(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const file = ".playwright-mcp/a.log"
	w.Write(file, "untracked\n")
	w.Age(".playwright-mcp", 60)
	w.sweep(0, "apply", "--yes")
	w.Write(file, "mine\n")
	w.mustType(".", `git add -A && GIT_COMMITTER_DATE="@$(($(date +%s) + 60)) +0000" git commit -qm mine && rm `+file)
	if said := w.sweep(1, "commit").stdout; !strings.Contains(said, "Nothing was committed") {
		t.Error(said)
	}
}

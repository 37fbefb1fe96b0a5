//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

// memoryWorld is a project with a memory folder where Claude Code would put it.
type memoryWorld struct {
	*world
	notes, temp *testrepo.Repo
}

func newMemoryWorld(t *testing.T) *memoryWorld {
	t.Parallel()
	w := &memoryWorld{world: newWorld(t), temp: testrepo.Folder(t)}
	claude := testrepo.Folder(t).Root
	w.notes = &testrepo.Repo{T: t, Root: filepath.Join(claude, "projects", regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(w.Root, "-"), "memory")}
	w.env = append(w.env, "CLAUDE_CONFIG_DIR="+claude, "TMPDIR="+w.temp.Root, "GIT_SWEEP_JUDGE=", "MEMPENNY_LOCALE=")
	w.notes.Write("MEMORY.md", "# Memory\n- [Cache](cache.md) — tuning\n- [Login](login.md) — fixed\n  in March\n- [Blank](blank.md)\n")
	w.notes.Write("cache.md", "---\nname: cache\ntype: project\n---\nThe cache holds 40 entries. "+strings.Repeat("We tried other sizes. ", 150)+"\n")
	w.notes.Write("login.md", "RESOLVED: the cookie had no path.\n")
	w.notes.Write("blank.md", "")
	w.notes.Write("vow.md", "<!--mempenny-lock-->\nA private promise.\n")
	return w
}

// triage plans, and returns the report with the table's name in temp.
func (w *memoryWorld) triage(args ...string) (report, string) {
	var doc struct {
		report
		Table string
	}
	w.Must(json.Unmarshal([]byte(w.sweep(0, append([]string{"plan", "memory", "--json"}, args...)...).stdout), &doc))
	return doc.report, filepath.Base(doc.Table)
}

func (w *memoryWorld) applyTable(code int, table string) report {
	w.T.Helper()
	return w.report(code, "apply", "memory", "--yes", "--table", w.temp.Path(table))
}

func TestMemoryTableIsAppliedAndUndone(t *testing.T) {
	w := newMemoryWorld(t)
	before, original := w.notes.State(), w.notes.Read("cache.md")
	_, table := w.triage()
	w.notes.Expect(before)
	if info, err := os.Stat(w.temp.Path(table)); err != nil || info.Mode() != 0o600 {
		t.Errorf("the table is not private: %v, %v", info, err)
	}
	w.temp.Write(table, strings.Replace(w.temp.Read(table), "KEEP | long", "distill | long", 1))
	if r := w.report(2, "apply", "memory", "--table", w.temp.Path(table)); r.Category != "confirmation-required" {
		t.Errorf("without --yes: %+v", r)
	}
	r := w.applyTable(0, table)
	if r.Result != "applied" || r.item("cache.md").Reason != "edited" || r.item("MEMORY.md").Outcome != sweep.Done {
		t.Errorf("apply: %+v", r)
	}
	for file, want := range map[string]string{
		"MEMORY.md":        "# Memory\n- [Cache](cache.md) — tuning\n",
		"cache.md":         "---\nname: cache\ntype: project\n---\n\nThe cache holds 40 entries. We tried other sizes. We tried other sizes.\n",
		"archive/cache.md": original,
		"archive/login.md": "RESOLVED: the cookie had no path.\n",
	} {
		if got := w.notes.Read(file); got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
	if w.notes.Exists("blank.md") || w.notes.Exists("login.md") || w.Exists(".git/sweep") {
		t.Error("a note stayed, or the trash is in the repository")
	}
	w.applyTable(3, table)
	w.sweep(0, "undo")
	w.notes.Expect(before)
}

func TestMemoryIsCheckedAgainAtApply(t *testing.T) {
	w := newMemoryWorld(t)
	_, table := w.triage()
	w.notes.Write(".mempenny-lock", "")
	if r := w.applyTable(2, table); r.Category != "locked" {
		t.Errorf("locked folder: %+v", r)
	}
	w.Must(os.Remove(w.notes.Path(".mempenny-lock")))
	w.notes.Write("login.md", "It is back.\n")
	before := w.notes.State()
	if r := w.applyTable(3, table); r.Result != "stale" || !strings.Contains(r.Message, "login.md has changed") {
		t.Errorf("edited note: %+v", r)
	}
	w.notes.Expect(before)
}

func TestLinkedWorktreeSharesTheMainOnesMemory(t *testing.T) {
	w := newMemoryWorld(t)
	w.Write("README", "")
	w.Commit(0)
	linked := testrepo.Folder(t).Path("linked")
	w.Git("worktree", "add", "--quiet", linked)
	if r, _ := w.triage("-C", linked); len(r.Items) != 4 {
		t.Errorf("items: %+v", r.Items)
	}
}

func TestAMemorySweepOutlivesItsWorktree(t *testing.T) {
	w := newMemoryWorld(t)
	w.Write("README", "")
	w.Commit(0)
	linked := testrepo.Folder(t).Path("linked")
	w.Git("worktree", "add", "--quiet", linked)
	before := w.notes.State()
	_, table := w.triage("-C", linked)
	id := w.report(0, "-C", linked, "apply", "memory", "--yes", "--table", w.temp.Path(table)).ID
	if undone := w.report(0, "undo").ID; undone != "" {
		t.Errorf("the main worktree undid %s unasked", undone)
	}
	w.Git("worktree", "remove", linked)
	if log := w.sweep(0, "log").stdout; !strings.Contains(log, id) {
		t.Errorf("the log lacks %s:\n%s", id, log)
	}
	w.sweep(0, "undo", id)
	w.notes.Expect(before)
}

func TestMemoryJudgeFromGitConfiguration(t *testing.T) {
	testrepo.Need(t, "sh")
	w := newMemoryWorld(t)
	w.temp.Write("judge.sh", `cat >"$1"; echo '[
{"file": "cache.md", "action": "DISTILL", "reason": "narrative", "replacement": "The cache | holds 40 entries."},
{"file": "login.md", "action": "distill", "replacement": "See https://example.invalid/fix."},
{"file": "vow.md", "action": "delete"}]'`)
	w.Git("config", "sweep.judge", "sh '"+w.temp.Path("judge.sh")+"' '"+w.temp.Path("prompt")+"'")
	if w.sweep(0, "status"); w.temp.Exists("prompt") {
		t.Error("status ran the judge")
	}
	before := w.notes.State()
	r, table := w.triage("--lang", "es")
	v := r.verdicts()
	if v["cache.md"] != "distill judged" || v["login.md"] != "archive resolved" || v["vow.md"] != "keep user-locked" || len(r.Warnings) != 3 {
		t.Errorf("verdicts %v, warnings %q", v, r.Warnings)
	}
	if prompt := w.temp.Read("prompt"); strings.Contains(prompt, "private promise") || !strings.Contains(prompt, "in Spanish") {
		t.Errorf("prompt:\n%s", prompt)
	}
	if w.applyTable(0, table); !strings.HasSuffix(w.notes.Read("cache.md"), "---\n\nThe cache | holds 40 entries.\n") {
		t.Errorf("cache.md is %q", w.notes.Read("cache.md"))
	}
	w.sweep(0, "undo")
	w.notes.Expect(before)
	if r, _ := w.triage("--judge", "off"); r.item("cache.md").Reason != "long" {
		t.Errorf("with the judge off: %v", r.verdicts())
	}
}

func TestUndoSaysHowToListANoteInAnIndexThatWasEdited(t *testing.T) {
	w := newMemoryWorld(t)
	_, table := w.triage()
	w.applyTable(0, table)
	const added = "- [Vow](vow.md)\n"
	w.notes.Write("MEMORY.md", w.notes.Read("MEMORY.md")+added)
	expectIn(t, w.sweep(1, "undo").stderr, "MEMORY.md lacks the entries")
	w.sweep(0, "restore", "login.md")
	expectIn(t, w.notes.Read("MEMORY.md"), "(login.md)", added)
}

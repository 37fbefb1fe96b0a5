package memory

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

func TestAPathFromTheTopOfTheRepositoryListsAndFollows(t *testing.T) {
	repo := testrepo.New(t)
	repo.Write(".claude/memory/MEMORY.md", "- [Old](.claude/memory/old.md)\n- [A](../memory/a.md)\n")
	repo.Write(".claude/memory/old.md", "old")
	repo.Write(".claude/memory/a.md", "Step one DONE: [o](/.claude/memory/old.md)")
	f := newFixture(t, nil)
	f.Root = filepath.Join(repo.Root, projectFolder)
	f.applyAndUndo(f.judged(verdict("old.md", "archive")).Table(), func(*trash.Result) {
		f.expectFiles(files{indexFile: "- [A](../memory/a.md)\n", "a.md": "Step one DONE: [o](/.claude/memory/archive/old.md)"})
	})
}

func TestTheLinksOfAnArchivedNoteStillLead(t *testing.T) {
	const moving = "[a](§a.md#top) ![i](<§img/a b.png>) [x]\n\n[x]: §MEMORY.md\n\n"
	const staying = "[s](old.md) [w](https://example.invalid/a.md) [p](src/main.go) [m](mailto:a@example.invalid) [[a]] `[c](a.md)`\n\n    [c](a.md)\n\n"
	own := strings.ReplaceAll(moving, "§", "")
	f := newFixture(t, files{
		indexFile: "", "a.md": "a", "img/a b.png": "", "twin.md": "t", "taken.md": "k", "archive/taken.md": "older",
		"old.md": own + staying + "[t](twin.md) [k](./taken.md)", "long.md": string(littleEndian.Encode(own + "[t](twin.md)")),
	})
	table := f.judged(verdict("old.md", "archive"), verdict("twin.md", "archive"), verdict("taken.md", "archive")).Table()
	f.applyAndUndo(setRow(table, "long.md", "DISTILL", "Short."), func(*trash.Result) {
		moved := strings.ReplaceAll(moving, "§", "../")
		f.expectFiles(files{
			"archive/old.md":  moved + staying + "[t](twin.md) [k](../archive/taken-2.md)",
			"archive/long.md": string(littleEndian.Encode(moved + "[t](twin.md)")),
		})
	})
}

func TestALinkFromTheArchiveFollowsANoteThereButKeepsItFromTheTrash(t *testing.T) {
	f := newFixture(t, files{"done.md": "RESOLVED", "empty.md": "", "archive/old.md": "[d](../done.md) [e](../empty.md)"})
	f.applyAndUndo(f.triage(Options{}).Table(), func(*trash.Result) {
		f.expectFiles(files{"archive/done.md": "RESOLVED", "empty.md": "", "archive/old.md": "[d](../archive/done.md) [e](../empty.md)"})
	})
}

func TestAnExampleInIndentedCodeStays(t *testing.T) {
	const example = "Write it so:\n\n    [Title](old.md)\n"
	f := newFixture(t, files{indexFile: "- [Old](old.md)\n\n" + example, "old.md": "old", "style.md": example})
	f.applyAndUndo(setRow(f.triage(Options{}).Table(), "old.md", "ARCHIVE", ""), func(*trash.Result) {
		f.expectFiles(files{indexFile: "\n" + example, "style.md": example, "archive/old.md": "old"})
	})
}

func TestAKeepPatternHoldsInASubfolder(t *testing.T) {
	const link = "[o](../old.md)"
	f := newFixture(t, files{
		config.FileName: `keep = ["team", "b.md"]`,
		"old.md":        "old", "team/a.md": link, "other/b.md": "[t](../twin.md)", "twin.md": "twin",
	})
	table := setRow(setRow(f.triage(Options{}).Table(), "old.md", "ARCHIVE", ""), "twin.md", "ARCHIVE", "")
	f.applyAndUndo(table, func(*trash.Result) {
		f.expectFiles(files{"team/a.md": link, "other/b.md": "[t](../archive/twin.md)"})
	})
}

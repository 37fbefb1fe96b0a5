package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func writeLinks(w *world) {
	w.Write("kept/file.txt", "stays\n")
	w.Write("folder/file.txt", "goes\n")
	for link, target := range map[string]string{
		"to-folder": "kept", "to-root": ".", "dangling": "nowhere", "folder/inner": "../kept/file.txt",
	} {
		w.Must(os.Symlink(target, w.Path(link)))
	}
}

func removeLinksAndUndo(t *testing.T, w *world) {
	before := w.State()
	w.sweep(0, "rm", "to-folder/", "to-root", "dangling", "folder")
	left, err := filepath.Glob(w.Path("[a-z]*"))
	if err != nil || len(left) != 1 || w.Read("kept/file.txt") != "stays\n" {
		t.Errorf("left %v: %v", left, err)
	}
	w.sweep(0, "undo")
	w.Expect(before)
}

func TestRmTakesASymlinkAsALink(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	writeLinks(w)
	w.Git("add", "--all")
	w.Git("commit", "--quiet", "--message=links")
	removeLinksAndUndo(t, w)

	// History gives back no link, so emptying the trash must leave them there.
	before := w.State()
	w.sweep(0, "rm", "to-folder", "folder")
	w.sweep(0, "commit")
	if tracked := w.Git("ls-files", "to-folder", "folder"); tracked != "" {
		t.Errorf("still tracked: %s", tracked)
	}
	w.sweep(0, "trash", "empty", "--yes")
	w.sweep(0, "undo")
	w.Expect(before)
}

func TestRmTakesASymlinkAcrossFileSystems(t *testing.T) {
	t.Parallel()
	state := testrepo.InMemory(t).Root
	w := &world{Repo: testrepo.Folder(t), env: append(testrepo.Env(state), "PATH="+os.Getenv("PATH"))}
	writeLinks(w)
	removeLinksAndUndo(t, w)
}

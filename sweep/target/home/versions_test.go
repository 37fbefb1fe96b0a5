package home

import (
	"io/fs"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// No test can set a change time, so this one describes the files.
func TestAddedLater(t *testing.T) {
	t.Parallel()
	built, installed, later := testrepo.DaysAgo(60), testrepo.DaysAgo(40), testrepo.DaysAgo(30)
	file := func(modified, changed time.Time) disk.Info {
		return disk.Info{Size: 1, ModTime: modified, ChangeTime: changed.UnixNano()}
	}
	for name, c := range map[string]struct {
		folder time.Time // its mtime
		file   string
		info   disk.Info
		want   string
	}{
		"unpacked slowly":       {installed, "rg", file(installed.Add(time.Minute), installed.Add(time.Minute)), ""},
		"made executable":       {installed, "rg", file(built, later), ""},
		"looked at in a Finder": {later, ".DS_Store", file(later, later), ""},
		"edited":                {installed, "prompt.md", file(later, later), "prompt.md"},
		"moved in":              {later, "keys.txt", file(built, later), "keys.txt"},
	} {
		contents := map[string]disk.Info{".": {Mode: fs.ModeDir, ModTime: c.folder}, "codex": file(built, installed), c.file: c.info}
		if got := addedLater(contents); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

package rebuildable

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/git-sweep/git-sweep/internal/nofollow"
)

func TestOnlyAMarkedFolderWithoutARepositoryIsRebuildable(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		folder string
		files  map[string]string
		want   bool
	}{
		{"node_modules", map[string]string{"package.json": "{}", "node_modules/a/index.js": ""}, true},
		{"node_modules", map[string]string{"node_modules/a/index.js": ""}, false},
		{"node_modules", map[string]string{"package.json": "{}", "node_modules/a/.git/HEAD": ""}, false},
		{"target", map[string]string{"Cargo.toml": "", "target/debug/app": ""}, true},
		{"target", map[string]string{"package.json": "", "target/notes.md": ""}, false},
		{"build", map[string]string{"package.json": "", "build/notes.md": ""}, false},
		{"env", map[string]string{"env/pyvenv.cfg": ""}, true},
		{"env", map[string]string{"env/pyvenv.cfg": "", "env/src/lib/.git": "gitdir: elsewhere"}, false},
		{"env", map[string]string{"env/production": ""}, false},
		{"__pycache__", map[string]string{"__pycache__/a.pyc": ""}, true},
		{"out", map[string]string{"out/CACHEDIR.TAG": cacheSignature + "\n"}, true},
		{"out", map[string]string{"out/CACHEDIR.TAG": "not a signature\n"}, false},
		{"out", map[string]string{"out/CACHEDIR.TAG": cacheSignature, "out/r/HEAD": "", "out/r/objects/x": "", "out/r/refs/x": ""}, false},
	} {
		root := t.TempDir()
		for rel, content := range c.files {
			file := filepath.Join(root, rel)
			if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		parent, err := nofollow.Open(root)
		if err != nil {
			t.Fatal(err)
		}
		if got := Marked(parent, c.folder) && !MayHoldRepository(t.Context(), parent, c.folder); got != c.want {
			t.Errorf("%s among %v: got %v", c.folder, c.files, got)
		}
		parent.Close()
	}
}

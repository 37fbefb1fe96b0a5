package outside

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/litter"
)

func TestSweepAndUndo(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	now := time.Date(2026, time.June, 30, 12, 0, 0, 0, time.UTC)
	files := []string{"build.log", ".playwright-mcp/shot.png"}
	for _, name := range files {
		path := filepath.Join(root, name)
		must(os.MkdirAll(filepath.Dir(path), 0o755))
		must(os.WriteFile(path, []byte(name), 0o644))
		must(os.Chtimes(path, now.AddDate(-1, 0, 0), now.AddDate(-1, 0, 0)))
	}

	project, err := sweep.OpenProject(t.Context(), root)
	must(err)
	defer project.Close()
	settings, err := config.Load(project.Dir)
	must(err)
	project.Guard = settings.Guard()
	plan, err := sweep.Build(t.Context(), project, sweep.Options{Now: now}, Logs{}, litter.Target(settings))
	must(err)
	store := apply.NewStore(project)
	result, err := store.Apply(t.Context(), apply.Request{Plan: plan, Fresh: true, Now: now})
	must(err)
	for _, name := range files {
		if _, err := os.Lstat(filepath.Join(root, name)); err == nil {
			t.Errorf("%s was not swept", name)
		}
	}

	_, err = store.Undo(t.Context(), result.ID, "")
	must(err)
	for _, name := range files {
		if text, _ := os.ReadFile(filepath.Join(root, name)); string(text) != name {
			t.Errorf("%s came back as %q", name, text)
		}
	}
}

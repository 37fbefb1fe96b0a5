package workflow

import (
	"slices"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep/config"
)

func TestAProjectCanOnlyNarrowSessionEnd(t *testing.T) {
	const png, cache = ".playwright-mcp/old.png", ".serena/cache"
	for settings, want := range map[string][]string{
		"": {png, cache},
		"rule = [{name = 'playwright', older_than = 1, max_total = 1}]":   {png, cache},
		"rule = [{name = 'x', paths = ['src/*'], class = 'disposable'}]":  {png, cache},
		"rule = [{name = 'aider-history', class = 'disposable'}]":         {png, cache},
		"rule = [{name = 'playwright', older_than = 90}]":                 {cache},
		"rule = [{name = 'playwright', keep_last = 2}]":                   {cache},
		"rule = [{name = 'playwright', enabled = false}]":                 {cache},
		"rule = [{name = 'playwright', class = 'local', older_than = 1}]": {cache},
		"rule = [{name = 'playwright', paths = ['src/*']}]":               {cache},
		"keep = ['**/*.png']": {cache},
		"rule = [{name = 'x', paths = ['.serena/cache/db'], class = 'local'}]":    {png},
		"rule = [{name = 'x', paths = ['**/db'], class = 'protected'}]":           {png},
		"rule = [{name = 'x', paths = ['.serena'], class = 'disposable'}]":        {png},
		"[snapshots]\ndir = '.playwright-mcp'\n[inbox]\ndir = '.serena/cache/db'": nil,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			r := testrepo.New(t)
			old := func(days int, files ...string) {
				for _, file := range files {
					r.Write(file, file)
					r.Age(file, days)
				}
			}
			r.Write(config.FileName, settings)
			old(50, ".playwright-mcp/committed.png")
			r.Commit(50)
			old(50, png, cache+"/db", ".playwright-mcp/added.png", ".aider.input.history", "src/main.go")
			old(5, ".playwright-mcp/new.png")
			r.Git("add", ".playwright-mcp/added.png")
			before := r.State()
			p, err := Open(t.Context(), r.Root, testrepo.Now)
			r.Must(err)
			defer p.Close()
			result, err := p.SweepOnExit(t.Context())
			r.Must(err)
			var got []string
			for _, it := range result.Items {
				got = append(got, it.Path)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: takes %q, want %q", settings, got, want)
			}
			if len(got) > 0 {
				_, err = p.Store.Undo(t.Context(), result.ID, "")
				r.Must(err)
			}
			r.Expect(before)
		})
	}
}

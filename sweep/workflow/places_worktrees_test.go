package workflow

import (
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

func TestTidyLeavesAWorktreeInAFolderThatIsKept(t *testing.T) {
	const worktree = "trees/one"
	const cache = worktree + "/.serena/cache/db"
	for name, c := range map[string]struct{ before, whileAsking, from string }{
		"nothing is kept":                   {},
		"a folder":                          {before: "trees"},
		"a pattern":                         {before: "trees/*"},
		"a pattern inside":                  {before: "trees/*/.serena"},
		"after the plan":                    {whileAsking: "trees"},
		"from beside it":                    {before: "trees/o*", from: "trees/two"},
		"from beside it, with nothing kept": {from: "trees/two"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := testrepo.New(t)
			r.Write(".gitignore", "trees\n")
			r.Commit(60)
			r.Git("worktree", "add", "-q", "-b", "mine", worktree)
			r.Git("worktree", "add", "-q", "-b", "other", "trees/two")
			r.Write(worktree+"/unfinished.go", "package main")
			r.Write(cache, "a cache")
			r.Age("trees", 50)
			keep := func(typed string) {
				if typed == "" {
					return
				}
				p, err := Open(t.Context(), r.Root, testrepo.Now)
				r.Must(err)
				defer p.Close()
				_, err = p.Keep(t.Context(), Keeping{Paths: []string{typed}})
				r.Must(err)
			}

			keep(c.before)
			places, err := OpenScope(t.Context(), Scope{Here: r.Path(c.from), NoHome: true}, testrepo.Now)
			r.Must(err)
			defer places.Close()
			r.Must(places.PlanTidy(t.Context()))
			keep(c.whileAsking)
			r.Must(places.Apply(t.Context(), Approval{Origin: trash.ByTidy}))
			if kept := c.before+c.whileAsking != ""; r.Exists(cache) != kept {
				t.Errorf("the cache is there: %v, want %v", r.Exists(cache), kept)
			}
			r.Must(places.Undo(t.Context(), "", ""))
			if r.Read(cache) != "a cache" {
				t.Error("the cache is not as it was")
			}
		})
	}
}

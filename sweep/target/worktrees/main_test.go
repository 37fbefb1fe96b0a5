package worktrees

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

func TestMain(m *testing.M) { os.Exit(testrepo.Isolate(m)) }

// withEachGit runs a test with the system's git, and with the one in TEST_CURRENT_GIT.
func withEachGit(t *testing.T, test func(t *testing.T)) {
	t.Run("system", test)
	t.Run("current", func(t *testing.T) {
		t.Setenv("PATH", testrepo.PathWithCurrentGit(t))
		test(t)
	})
}

// long is an age in days at which nothing is recent.
const long = 30

// fixture is a work tree, in which everything happens long ago unless a test says otherwise.
type fixture struct{ *testrepo.Repo }

func newFixture(t *testing.T, args ...string) fixture {
	t.Helper()
	f := fixture{testrepo.New(t, args...)}
	f.Write(".gitignore", ".claude/worktrees/\n.env\nnode_modules/\nignored/\n")
	f.Write("package.json", "{}\n")
	f.commit("file", "one\n")
	return f
}

func (f fixture) git(args ...string) string {
	f.T.Helper()
	return f.GitAt(long, args...)
}

// stops runs a git command that is meant to stop halfway.
func (f fixture) stops(args ...string) {
	f.T.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir = f.Root
	if cmd.Run() == nil {
		f.T.Fatalf("git %q went through", args)
	}
}

func (f fixture) commit(path, text string) string {
	f.T.Helper()
	f.Write(path, text)
	id := f.Commit(long)
	f.Age(path, long)
	return id
}

// add makes a worktree at an absolute path. The options go to git worktree add.
func (f fixture) add(folder string, options ...string) fixture {
	f.T.Helper()
	f.git(append([]string{"worktree", "add", "--quiet", folder}, options...)...)
	w := fixture{&testrepo.Repo{T: f.T, Root: folder}}
	w.Age(".", long)
	return w
}

const place = ".claude/worktrees/"

// agent makes a worktree as Claude Code does.
func (f fixture) agent(name string) fixture {
	f.T.Helper()
	return f.add(f.Path(place+name), "-b", "worktree-"+name)
}

// squashed makes an agent's worktree whose two commits are squashed into main.
func (f fixture) squashed(name string) fixture {
	f.T.Helper()
	w := f.agent(name)
	w.commit(name+"-1", "work\n")
	w.commit(name+"-2", "work\n")
	f.git("merge", "--squash", "worktree-"+name)
	f.Commit(long)
	return w
}

func (f fixture) open() (*sweep.Place, *config.Config) {
	f.T.Helper()
	p, err := sweep.OpenPlace(f.T.Context(), f.Root)
	f.Must(err)
	f.T.Cleanup(p.Close)
	cfg, err := config.Load(p.Dir)
	f.Must(err)
	return p, cfg
}

func (f fixture) plan(target func(*config.Config) sweep.Target, o sweep.Options) *sweep.Plan {
	f.T.Helper()
	p, cfg := f.open()
	o.Now = testrepo.Now()
	plan, err := sweep.Build(f.T.Context(), p, o, target(cfg))
	f.Must(err)
	return plan
}

// verdicts gives each item as "ACTION REASON", and its merged field if it has one, by short name.
func verdicts(plan *sweep.Plan) map[string]string {
	got := map[string]string{}
	for _, it := range plan.Items {
		text := string(it.Action) + " " + string(it.Reason)
		if it.Merged != nil {
			text += " " + *it.Merged
		}
		got[nameOf(it)] = text
	}
	return got
}

func nameOf(it sweep.Item) string { return strings.TrimPrefix(gitops.ShortName(it.Path), place) }

func item(t *testing.T, plan *sweep.Plan, name string) sweep.Item {
	t.Helper()
	for _, it := range plan.Items {
		if nameOf(it) == name {
			return it
		}
	}
	t.Fatalf("the plan has no %s: %v", name, verdicts(plan))
	return sweep.Item{}
}

// expect checks the named items, and that exactly the deletions have an operation.
func expect(t *testing.T, plan *sweep.Plan, want map[string]string) {
	t.Helper()
	got := verdicts(plan)
	for name, verdict := range want {
		it := item(t, plan, name)
		if got[name] != verdict {
			t.Errorf("%s: %s (%s), want %s", name, got[name], it.Detail, verdict)
		}
		plain := !plan.Options.Offer && plan.Options.Purpose == sweep.ForPlan
		if plain && it.Changes() != (it.Action == sweep.Delete) {
			t.Errorf("%s: %s with %d operations", name, it.Action, len(it.Ops))
		}
	}
}

func options(set func(o *sweep.Options)) (o sweep.Options) {
	set(&o)
	return o
}

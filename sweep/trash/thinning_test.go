package trash

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func verdicts(r *Result) string {
	var lines []string
	for _, it := range r.Items {
		line := fmt.Sprintf("%s %s", it.Action, it.Reason)
		if it.Reason != OnlyCopy {
			line += fmt.Sprint(" ", it.Files)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

func TestThinningTakesOnlyWhatGitHoldsOrAToolRebuilds(t *testing.T) {
	t.Parallel()
	s, wt := awkward{}.build(t)
	stagedWork(s, wt)
	for _, rel := range []string{
		"linked/package.json", "linked/node_modules/a/.git", // holds a repository
		"patched/package.json", "patched/node_modules/fix.js", // has a tracked file
		"unmarked/node_modules/notes.md", "new/__pycache__/a.pyc", // has no marker; is not ignored
	} {
		wt.Write(rel, rel)
	}
	wt.Install("node_modules/a/index.js", "a")
	wt.Install("linked/node_modules/b/index.js", "b")
	wt.Git("add", "--force", "patched/node_modules/fix.js")
	wt.Write("dir/b.txt", "edited\n")
	want := wt.State()
	maps.DeleteFunc(want, func(rel, _ string) bool {
		return paths.Within(rel, "node_modules") || paths.Within(rel, "linked/node_modules/b")
	})
	item := gitItem(s.removalOf(wt.Root, true))
	item.Bytes = 1 << 30
	id := s.apply([]sweep.Item{item}).ID

	for _, step := range []struct {
		req  EmptyRequest
		want string
	}{
		{EmptyRequest{Recovery: gitops.RequireOff}, "keep rebuildable 5, keep only-copy"},
		{EmptyRequest{Recovery: gitops.RequirePushed}, "keep rebuildable 5, keep only-copy"},
		{EmptyRequest{}, "delete in-history 3, keep rebuildable 5, keep only-copy"},
		// By now the ignore rules and the marker are gone from the trash.
		{EmptyRequest{Rebuildable: true}, "delete rebuildable 5, keep only-copy"},
		{EmptyRequest{Rebuildable: true}, "keep only-copy"},
	} {
		if got := verdicts(s.empty(step.req)); got != step.want {
			t.Errorf("%+v: got %s, want %s", step.req, got, step.want)
		}
	}
	if left := s.find(id).Summary().Trash.Bytes; left == 0 || left > 1<<20 {
		t.Errorf("the trash counts %d bytes", left)
	}
	if lacks := s.undo("", "", sweep.Done).Rebuild; len(lacks) != 1 || lacks[0].What != "linked/node_modules, node_modules" {
		t.Errorf("it is said to lack %v", lacks)
	}
	wt.Expect(want)
}

func TestThinningAsksGitAgainAfterAQuestion(t *testing.T) {
	t.Parallel()
	s, wt := awkward{}.build(t)
	commitFile(wt, "own.txt", "own\n")
	s.Git("merge", "--quiet", "topic")
	id := s.take(s.removalOf(wt.Root, true))
	req := s.approved(EmptyRequest{})
	s.Git("reset", "--quiet", "--hard", "HEAD^")
	s.Write(".git/sweep/"+id+"/items/0/files/a.txt", "written late\n")
	s.empty(req)
	left, err := os.ReadDir(s.Path(".git/sweep/" + id + "/items/0/files"))
	s.Must(err)
	var got []string
	for _, e := range left {
		got = append(got, e.Name())
	}
	if !slices.Equal(got, []string{".git", "a.txt", "dir", "own.txt"}) {
		t.Errorf("the trash has %q", got)
	}
	s.undo(id, "", sweep.Done)
	if wt.Read("a.txt") != "written late\n" || wt.Read("own.txt") != "own\n" {
		t.Errorf("undo gave %v", wt.State())
	}
}

func FuzzThinned(f *testing.F) {
	f.Add(`{"files":[{"path":"a/b","mode":420,"mtime":[1,2],"blob":"ab"}],"folders":[{"mode":1,"mtime":[0,0]}],"rebuildable":["node_modules"]}`)
	f.Add(`{"files":[{"path":"../x"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		note, _ := parseThinned(text)
		for _, e := range note.Files {
			if slices.Contains(strings.Split(string(e.Path), "/"), "..") || strings.HasPrefix(string(e.Path), "/") {
				t.Errorf("it accepted %q", e.Path)
			}
		}
	})
}

func TestAFileThatTwoPackagesShareCountsOnce(t *testing.T) {
	t.Parallel()
	s, wt := awkward{}.build(t)
	wt.Install("node_modules/a/program", strings.Repeat("x", 100_000))
	wt.Install("node_modules/b/index.js", "")
	wt.Must(os.Link(wt.Path("node_modules/a/program"), wt.Path("node_modules/b/program")))
	wt.Write("node_modules/mine.txt", "mine")
	wt.Age("node_modules", 10)
	s.apply([]sweep.Item{gitItem(s.removalOf(wt.Root, true))})
	items := s.approved(EmptyRequest{}).Approved.Items
	if made, rest := items[len(items)-2], items[len(items)-1]; made.Bytes != 100_000 || rest.Bytes <= 0 {
		t.Errorf("it counts %d bytes as rebuildable, and %d as the rest", made.Bytes, rest.Bytes)
	}
	if detail := s.approved(EmptyRequest{All: true}).Approved.Items[0].Detail; !strings.HasSuffix(detail, ": node_modules/mine.txt") {
		t.Errorf("--all names %q", detail)
	}
}

func TestThePartsOfAWorktreeAddUpToAllThatTheTrashHasOfIt(t *testing.T) {
	t.Parallel()
	s, wt := awkward{}.build(t)
	wt.Install("node_modules/a/index.js", "shared with a file outside")
	wt.Must(os.Link(wt.Path("node_modules/a/index.js"), wt.Path("twin.js")))
	wt.Write("other/.git/HEAD", "another repository is not sorted")
	wt.Write("empty", "")
	id := s.take(s.removalOf(wt.Root, true))
	want := disk.MeasurePath(t.Context(), s.Path(".git/sweep/"+id+"/items/0"))
	for _, req := range []EmptyRequest{{}, {All: true}} {
		var got disk.Tree
		for _, it := range s.approved(req).Approved.Items {
			got.Add(disk.Tree{Bytes: it.Bytes, Files: it.Files})
		}
		if got.Bytes != want.Bytes || got.Files != want.Files {
			t.Errorf("%+v: it counts %d bytes in %d files, of %d in %d", req, got.Bytes, got.Files, want.Bytes, want.Files)
		}
	}
}

// sweptWorkspace sweeps a worktree with a Yarn workspace, whose manifests git holds.
func sweptWorkspace(t *testing.T, edited bool) (s *site, wt *testrepo.Repo) {
	s = newSite(t)
	s.Write(".gitignore", "node_modules/\n")
	s.Write("package.json", `{"workspaces": ["app"]}`)
	s.Write("app/package.json", `{"dependencies": {"b": "1"}}`)
	s.Commit(40)
	wt = &testrepo.Repo{T: t, Root: testrepo.Folder(t).Path("wt")}
	s.Git("worktree", "add", "--quiet", "-b", "work", wt.Root)
	for _, rel := range []string{"node_modules/.yarn-state.yml", "node_modules/a/package.json", "app/node_modules/b/package.json"} {
		wt.Write(rel, "{}")
	}
	wt.Age(".", 10)
	if edited {
		wt.Write("app/node_modules/b/fix.js", "mine")
	}
	return s, wt
}

func TestALaterEmptyingKnowsWhatTheManifestsVouchedFor(t *testing.T) {
	t.Parallel()
	s, wt := sweptWorkspace(t, false)
	s.apply([]sweep.Item{gitItem(s.removalOf(wt.Root, true))})
	s.empty(EmptyRequest{})
	s.empty(EmptyRequest{Rebuildable: true})
	lacks := s.undo("", "", sweep.Done).Rebuild
	if len(lacks) != 1 || lacks[0].What != "app/node_modules, node_modules" || !slices.Equal(lacks[0].Commands, []string{"yarn install"}) {
		t.Errorf("it is said to lack %v", lacks)
	}
}

func TestAnEditThatTheCommandWouldOverwriteKeepsAllThatItMakes(t *testing.T) {
	t.Parallel()
	s, wt := sweptWorkspace(t, true)
	want := wt.State()
	s.apply([]sweep.Item{gitItem(s.removalOf(wt.Root, true))})
	s.empty(EmptyRequest{})
	s.empty(EmptyRequest{Rebuildable: true})
	s.undo("", "", sweep.Done)
	wt.Expect(want)
}

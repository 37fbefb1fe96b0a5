package trash

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func (s *site) pins() []string {
	return strings.Fields(s.Git("for-each-ref", "--format=%(refname)", gitops.PinPrefix))
}

func (s *site) deletePins() {
	for _, ref := range s.pins() {
		s.Git("update-ref", "-d", ref)
	}
}

// rewriteAll leaves main with one new commit that has no file, and collects the rest.
func (s *site) rewriteAll() {
	s.Git("update-ref", "refs/heads/main", s.Git("commit-tree", "-m", "anew", s.Git("mktree")))
	s.Git("read-tree", "--empty")
	s.scrub()
}

func TestAPinGoesWithTheSweepsLastItem(t *testing.T) {
	t.Parallel()
	for name, destroy := range map[string]func(*site){
		"empty": func(s *site) {
			s.apply(s.removals("a", "b"))
			if len(s.pins()) > 0 {
				s.T.Error("a sweep to the trash made a ref")
			}
			s.empty(EmptyRequest{})
		},
		"purge": func(s *site) { s.purge(s.removals("a", "b")) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "a", "b")
			want := s.State()
			destroy(s)
			s.rewriteAll()
			s.restore("a", "")
			s.scrub()
			s.restore("b", "")
			s.Expect(want)
			if left := s.pins(); len(left) > 0 {
				t.Errorf("%q are left", left)
			}
		})
	}
}

func TestAPinHoldsNothingForAnotherSweep(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a")
	s.purge(s.removals("a"))
	s.rewriteAll()
	s.Write("a", "a\n")
	if item := s.removals("a"); item[0].Recovery != gitops.Uncommitted {
		t.Errorf("it counts as %s", item[0].Recovery)
	}
	s.apply(s.removals("a"))
	if got := verdicts(s.empty(EmptyRequest{})); got != "keep only-copy" {
		t.Error(got)
	}
}

func TestManyCommitsShareAPin(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var files []string
	for i := range 20 {
		files = append(files, fmt.Sprint("d/", i))
		commitFile(s.Repo, files[i], files[i])
	}
	want := s.State()
	s.apply(s.removals(files...))
	s.Commit(0)
	s.empty(EmptyRequest{})
	if pins := s.pins(); len(pins) != 1 {
		t.Errorf("got %q", pins)
	}
	s.rewriteAll()
	s.undo("", "")
	s.Expect(want)
}

func TestWithoutAPinNothingIsDestroyed(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a", "b")
	want := s.State()
	s.Git("update-ref", "refs/sweep", "HEAD") // it is in the way of every pin
	s.purge(s.removals("b"), sweep.Failed)
	id := s.apply(s.removals("a")).ID
	expectProblem(t, s.empty(EmptyRequest{}, sweep.Failed), "cannot pin")
	s.expectLog(id, Applied, InTrash)
	s.undo(id, "")
	s.Expect(want)
}

func TestAWorktreeComesBackAfterAllHistoryWasRewritten(t *testing.T) {
	t.Parallel()
	for _, thinned := range []bool{false, true} {
		s, wt := awkward{}.build(t)
		stagedWork(s, wt)
		want := wt.State()
		log := wt.Git("log", "--format=%H")
		id := s.take(s.removalOf(wt.Root, true))
		if thinned {
			s.expectThinned()
		}
		s.rewriteAll()
		s.undo(id, "")
		wt.Expect(want)
		s.expectSound(wt.Root)
		if wt.Git("log", "--format=%H") != log || len(s.pins()) > 0 {
			t.Errorf("its log is %s, and the pins are %q", wt.Git("log", "--oneline"), s.pins())
		}
	}
}

func TestWhatAnEarlierReleaseEmptiedIsPinnedBeforeABranchGoes(t *testing.T) {
	t.Parallel()
	s := newSite(t, "held/a.md", "held/sub/b.sh", "held.md", "later.md", "purged.md")
	s.Git("branch", "holder")
	s.Git("rm", "-r", "--quiet", ".")
	s.rewriteAll()
	s.Must(os.CopyFS(s.Path(".git/sweep"), os.DirFS(filepath.Join(formatV1, "sweep"))))
	sweeps, _ := s.store.List()
	s.take(s.deletionOf("holder"))
	s.empty(EmptyRequest{All: true})
	s.scrub()
	for _, past := range sweeps[2:] {
		s.undo(past.ID, "")
	}
	for _, rel := range []string{"held/a.md", "held/sub/b.sh", "held.md", "later.md", "purged.md"} {
		s.expectText(rel, rel+"\n")
	}
}

func TestAPackStaysUntilItsReflogIsBack(t *testing.T) {
	t.Parallel()
	s, wt := awkward{}.build(t)
	s.Git("branch", "--force", "aside", s.Git("commit-tree", "-m", "only in the reflog", "HEAD^{tree}"))
	first := s.Git("rev-parse", "aside")
	s.Git("update-ref", "refs/heads/topic", first)
	s.Git("update-ref", "refs/heads/topic", "main")
	s.Git("branch", "-D", "aside")
	id := s.take(s.removalOf(wt.Root, true))
	s.Git("branch", "topic/two")
	expectProblem(t, s.undo(id, "", sweep.Skipped), "stay in the trash")
	s.Git("branch", "-m", "topic/two", "two")
	s.Git("gc", "--quiet", "--prune=now")
	s.undo(id, "")
	if !strings.Contains(s.Git("reflog", "--format=%H", "topic"), first) {
		t.Error("the reflog lacks its commit")
	}
	s.expectNoTrash()
}

func TestACopyOfTheRepositoryLeavesTheTrashOnAnotherDeviceAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a", "b")
	wt := s.at(folderIn(t, otherFileSystem(t)).Path("worktrees/w"))
	s.Git("worktree", "add", "--quiet", wt.Root)
	want := wt.State()
	s.take(s.removalOf(wt.Root, true))
	backup := testrepo.Folder(t).Path("backup")
	s.Must(copyByPath(t.Context(), s.Root, backup, false))
	copied := siteIn(s.at(backup), "")
	copied.empty(EmptyRequest{Rebuildable: true})
	copied.undo("", "", sweep.Skipped)
	copied.empty(EmptyRequest{All: true})
	s.undo("", "")
	wt.Expect(want)
}

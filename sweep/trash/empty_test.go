package trash

import (
	"os"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

// sweptOnABranch sweeps a file that only the branch topic ever had.
func sweptOnABranch(t *testing.T) (s *site, id string) {
	s = newSite(t, "kept.md")
	s.Git("switch", "--quiet", "--create", "topic")
	s.Write("plan.md", "the plan\n")
	s.Commit(30)
	id = s.apply(s.removals("plan.md")).ID
	s.Commit(20)
	s.Git("switch", "--quiet", "main")
	s.Git("merge", "--quiet", "--squash", "topic")
	s.Commit(10)
	return s, id
}

func TestASquashMergeMakesTheTrashTheOnlyCopy(t *testing.T) {
	t.Parallel()
	s, _ := sweptOnABranch(t)
	s.Git("branch", "--delete", "--force", "topic")
	s.empty(EmptyRequest{}, "") // the blob is still there, but no ref reaches it
	s.collect()
	s.empty(EmptyRequest{}, "")
	s.undo("", "", done)
	s.expectText("plan.md", "the plan\n")
}

func TestTheLogSaysWhenAnOnlyCopyWasDestroyed(t *testing.T) {
	t.Parallel()
	s, id := sweptOnABranch(t)
	s.Git("branch", "--delete", "--force", "topic")
	s.collect()
	s.empty(EmptyRequest{All: true}, done)
	s.expectLog(id, Applied, Destroyed)
	s.undo("", "", failed)
}

func TestABranchDeletedWhileTheQuestionIsOpenKeepsItsFiles(t *testing.T) {
	t.Parallel()
	for _, all := range []bool{false, true} {
		s, id := sweptOnABranch(t)
		req := s.approved(EmptyRequest{All: all})
		s.Git("branch", "--delete", "--force", "topic")
		s.empty(req, "")
		s.expectLog(id, Applied, InTrash)
	}
}

func TestEmptyingKeepsWhatItWasNotAskedFor(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md")
	id := s.apply(s.removals("a.md")).ID
	s.empty(EmptyRequest{OlderThan: 1, All: true})
	s.empty(EmptyRequest{Recovery: gitops.RequirePushed}, "")
	s.empty(EmptyRequest{Recovery: gitops.RequireOff}, "")
	s.approved(EmptyRequest{}) // looking destroys nothing
	s.empty(EmptyRequest{Approved: &Emptying{}}, "")
	s.expectLog(id, Applied, InTrash)
}

func TestWhatWasCommittedAfterTheSweepComesBackFromHistory(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Write("a.md", "one\r\ntwo\r\n")
	original := s.State()
	id := s.apply(s.removals("a.md")).ID
	s.Write("a.md", "one\r\ntwo\r\n")
	s.Commit(2)
	s.Git("rm", "--quiet", "a.md")
	s.Commit(1)
	s.empty(EmptyRequest{}, done)
	s.collect()
	s.expectLog(id, Applied, InHistory)
	s.undo("", "", done)
	s.Expect(original)
}

// swapBlob makes git's object for one file hold another's, and returns the repair.
func (s *site) swapBlob(rel, other string) (repair func()) {
	object := func(rel string) string {
		id := s.Git("rev-parse", "HEAD:"+rel)
		return ".git/objects/" + id[:2] + "/" + id[2:]
	}
	path, sound := object(rel), s.Read(object(rel))
	s.Must(os.Remove(s.Path(path)))
	s.Write(path, s.Read(object(other)))
	return func() { s.Write(path, sound) }
}

func TestADamagedBlobIsNeverTrusted(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md", "b.md")
	original := s.State()
	s.swapBlob("a.md", "b.md")
	s.purge(s.removals("a.md", "b.md"), skipped, done)
	s.undo("", "", done)
	s.apply(s.removals("a.md", "b.md"))
	s.empty(EmptyRequest{}, "", done)
	s.undo("", "", done, done)
	s.Expect(original)
}

func TestABlobDamagedLaterNeverComesBackAsWrongBytes(t *testing.T) {
	t.Parallel()
	s := newSite(t, "dir/a.md", "dir/b.md")
	original := s.State()
	id := s.purge(s.removals("dir")).ID
	repair := s.swapBlob("dir/a.md", "dir/b.md")
	s.undo("", "", failed)
	s.Expect(nil)
	copies := testrepo.Folder(t)
	s.undo(id, copies.Root, failed)
	copies.Expect(map[string]string{"dir": original["dir"], "dir/b.md": original["dir/b.md"]})
	repair()
	s.undo(id, "", done)
	s.Expect(original)
}

func TestAPurgeIsUndoneAsFarAsGitHoldsIt(t *testing.T) {
	t.Parallel()
	s := newSite(t, "dir/held.md", "held.md", "index.md")
	want := s.State()
	s.Write("dir/loose.md", "loose\n")
	s.Write("loose.md", "loose\n")
	id := s.purge(append(s.removals("dir", "held.md", "loose.md"), itemOf("index.md", s.store.appending("index.md", "more\n")))).ID
	if s.expectLog(id, Applied, Destroyed, InHistory, Destroyed, InHistory); s.find(id).hasTrash() {
		t.Error("something is left in the trash")
	}
	r := s.undo("", "", failed, done, failed, done)
	if !strings.Contains(r.Items[0].Problem, "only 1 of its 2 files") {
		t.Errorf("the problem is %q", r.Items[0].Problem)
	}
	s.Expect(want)
}

func TestEmptyingClearsAwayASweepThatNeverBegan(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md")
	s.Write(".git/sweep/20260630-120000-0000/scratch/receipt.jsonl", `{"vers`)
	s.Write(".git/sweep/notes/mine.txt", "not a sweep\n")
	s.apply([]sweep.Item{itemOf("a.md", s.store.appending("a.md", "more\n"))})
	s.empty(EmptyRequest{}, done)
	if s.Exists(".git/sweep/20260630-120000-0000") || !s.Exists(".git/sweep/notes/mine.txt") {
		t.Error("only the sweep without a receipt should go")
	}
}

func TestOnlyWhatIsOfTheToolsMakingExpires(t *testing.T) {
	t.Parallel()
	s := newSite(t, "kept.md")
	for _, file := range []string{"a.png", "invoice.pdf", "traces/a.trace", "traces/mine.md"} {
		s.Write(".playwright-mcp/"+file, file)
	}
	items := s.removals(".playwright-mcp/a.png", ".playwright-mcp/invoice.pdf", ".playwright-mcp/traces")
	for i := range items {
		items[i].Disposable = true
	}
	id := s.apply(items).ID
	s.empty(EmptyRequest{Disposable: true, Sweeps: []string{}})
	s.empty(EmptyRequest{Disposable: true, Sweeps: []string{id}}, done, "", "")
	s.undo("", "", failed, done, done)
	s.expectText(".playwright-mcp/traces/mine.md", "traces/mine.md")
}

func TestUndoNamesWhatAFullDiskLetGoUnrecorded(t *testing.T) {
	t.Parallel()
	s := newSite(t, "kept.md")
	s.Write("built/a", "a")
	s.Write("mine.md", "mine.md")
	items := s.removals("built", "mine.md")
	items[0].RebuiltBy = "make"
	id := s.apply(items).ID
	journal := ".git/sweep/" + id + "/" + journalFile
	before := s.Read(journal)
	s.empty(EmptyRequest{Rebuildable: true}, done, "")
	s.Write(journal, before)
	expectRebuild(t, s.undo("", "", done), "built", "make")
	s.expectText("mine.md", "mine.md")
}

func TestUndoNamesWhatAToolMakesAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t, "kept.md")
	s.Write("built/a", "a")
	s.Write("grown/a", "a")
	items := s.removals("built", "grown")
	for i := range items {
		items[i].RebuiltBy = "make"
	}
	id := s.apply(items).ID
	s.Write(".git/sweep/"+id+"/items/1/mine", "written by a shell that was still in there")
	s.empty(EmptyRequest{Rebuildable: true}, done, "")
	expectRebuild(t, s.undo("", "", done), "built", "make")
	s.expectLog(id, Undone, Destroyed, Restored)
}

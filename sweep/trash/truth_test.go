package trash

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

// folderOf returns a sweep's folder.
func (s *site) folderOf(id string) *testrepo.Repo {
	return &testrepo.Repo{T: s.T, Root: s.find(id).path}
}

func (s *site) overview() *Overview {
	s.T.Helper()
	o, err := s.store.Overview(context.Background(), "", true)
	s.Must(err)
	return o
}

func (s *site) expectStranded(path string, reason StrandedReason, bytes int64) {
	s.T.Helper()
	got := s.overview().Stranded
	if len(got) != 1 || got[0].Path != path || got[0].Reason != reason || got[0].Bytes != bytes {
		s.T.Errorf("stranded: %+v, want %s as %s", got, path, reason)
	}
}

func TestALostJournalIsNotTakenForNothingToUndo(t *testing.T) {
	t.Parallel()
	for _, hasSummary := range []bool{true, false} {
		s := newSite(t, "held.md")
		original := s.State()
		s.Write("only.md", "only\n")
		id := s.apply(s.removals("held.md", "only.md")).ID
		s.empty(EmptyRequest{All: true})
		past := s.folderOf(id)
		past.Write(journalFile, "")
		if !hasSummary {
			s.Must(os.Remove(past.Path(summaryFile)))
		}
		s.expectLog(id, Interrupted, InHistory, Destroyed)
		s.undo("", "", done, failed)
		s.Expect(original)
	}
}

func TestUndoFailsWhereALostJournalHidesWhatWasWritten(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md", "b.md")
	id := s.apply(append(s.removals("a.md"), itemOf("b.md", s.store.appending("b.md", "more\n")))).ID
	s.empty(EmptyRequest{})
	s.folderOf(id).Write(journalFile, "")
	s.Write("a.md", "new work\n")
	s.undo("", "", skipped, failed)
	s.expectText("a.md", "new work\n")
}

func TestBytesThatNoSweepCountsAreStranded(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		written, named string
		reason         StrandedReason
		bytes          int64
	}{
		{written: receiptFile, named: ".", reason: Unreadable, bytes: 5},
		{written: "items/7", named: "items/7", reason: Unreadable, bytes: 10},
		{written: "scratch/0/half", named: scratchDir, reason: Leftover, bytes: 10},
	} {
		s := newSite(t, "a.md")
		past := s.folderOf(s.apply(s.removals("a.md")).ID)
		past.Write(c.written, "ten bytes\n")
		s.expectStranded(past.Path(c.named), c.reason, c.bytes)
	}
}

func TestAReceiptAtOddsWithItselfIsRefused(t *testing.T) {
	t.Parallel()
	for _, field := range []string{`"litter","path":`, `"trash","path":`} {
		s := newSite(t, "a.md")
		past := s.folderOf(s.apply(s.removals("a.md")).ID)
		past.Write(receiptFile, strings.Replace(past.Read(receiptFile), field+`"a.md"`, field+`"b.md"`, 1))
		if _, err := s.store.Undo(t.Context(), "", ""); fault.CategoryOf(err) != fault.TrashError || s.Exists("a.md") || s.Exists("b.md") {
			t.Errorf("%s: undo gave %v", field, err)
		}
	}
}

func TestRestoreNamesTheSweepWithAnOlderVersion(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md")
	first := s.apply(s.removals("a.md")).ID
	s.Write("a.md", "second\n")
	s.apply(s.removals("a.md"))
	restore := func(want sweep.Outcome) {
		t.Helper()
		if older := s.lookUp("a.md").Older; older == nil || older.ID != first {
			t.Errorf("the older sweep is %+v", older)
		}
		s.restore("a.md", "", want)
	}
	restore(done)
	s.Must(os.Remove(s.Path("a.md")))
	restore(skipped)
	s.undo(first, "", done)
	s.expectText("a.md", "a.md\n")
}

func TestWhatCameBackAndWentAgainIsNotCalledDone(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md")
	id := s.apply(s.removals("a.md")).ID
	s.undo(id, "", done)
	if again := s.undo(id, ""); len(again.Items) != 0 {
		t.Errorf("a second undo gave %+v", again.Items)
	}
	s.undo(id, testrepo.Folder(t).Root, skipped)
	s.Must(os.Remove(s.Path("a.md")))
	s.undo(id, "", skipped)
}

func TestANewWorktreeInheritsNothingFromAnOldOneOfItsName(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md")
	there := &testrepo.Repo{T: t, Root: testrepo.Folder(t).Path("side")}
	s.Git("worktree", "add", "--quiet", "--detach", there.Root)
	old := siteIn(there, "")
	old.Write("draft.md", "draft\n")
	id := old.apply(old.removals("draft.md")).ID
	s.Git("worktree", "remove", there.Root)
	s.Git("worktree", "add", "--quiet", "--detach", there.Root)
	fresh := siteIn(there, "")
	if match := fresh.lookUp("draft.md"); fresh.undo("", "").ID != "" || match.Fit != NoFit {
		t.Errorf("it has the old one's sweep; restore finds %+v", match.Found)
	}
	if r := s.undo(id, "", done); !s.Exists("draft.md") || there.Exists("draft.md") {
		t.Errorf("it went to the new worktree: %q", r.Warnings)
	}
}

func TestAReportReadsTheSummaryOnlyWhileThatIsTrue(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md", "b.md", "c.md")
	id := s.apply(s.removals("a.md", "b.md", "c.md")).ID
	expect := func(items int, fromSummary bool) {
		t.Helper()
		past := s.store.list().sweeps[0]
		s.Must(past.loadSummary())
		if got := past.Summary().Trash; got.Items != items || got.Bytes != int64(5*items) || (past.records == nil) != fromSummary {
			t.Errorf("%+v, with %d records read", got, len(past.records))
		}
	}
	expect(3, true)
	s.restore("a.md", "", done)
	expect(2, true)
	s.Must(os.Remove(s.folderOf(id).Path("items/1")))
	expect(1, false)
	s.empty(EmptyRequest{}, done)
	s.Must(s.find(id).log(event{Kind: undoingEvent})) // as an older git-sweep would
	expect(0, false)
}

func TestHardLinksCountOnceAndComeBackWithoutAWarning(t *testing.T) {
	t.Parallel()
	for _, across := range []bool{false, true} {
		r := testrepo.Folder(t)
		r.Write("run/trace", "ten bytes\n")
		r.Must(os.Link(r.Path("run/trace"), r.Path("run/latest")))
		r.Must(os.Link(r.Path("run/trace"), r.Path("copy")))
		trash := t.TempDir()
		if across {
			trash = folderIn(t, otherFileSystem(t)).Root
		}
		s := siteIn(r, trash)
		original := s.State()
		id := s.apply(s.removals("copy", "run"), done, done).ID
		if got := s.find(id).Summary().Trash.Bytes; got != 10 {
			t.Errorf("the trash has %d bytes", got)
		}
		if kept := sweep.Totals(s.empty(EmptyRequest{}).Items)[sweep.Keep]; kept.Bytes != 10 && !across {
			t.Errorf("emptying counts %d bytes", kept.Bytes)
		}
		if undone := s.undo("", "", done, done); len(undone.Warnings) > 0 {
			t.Errorf("%q", undone.Warnings)
		}
		s.Expect(original)
	}
}

func TestDestroyingOneHardLinkDoesNotMakeAnotherLookChanged(t *testing.T) {
	t.Parallel()
	for _, purge := range []bool{false, true} {
		s := newSite(t, "a")
		s.Must(os.Link(s.Path("a"), s.Path("b")))
		s.Commit(40)
		original := s.State()
		items := s.removals("a", "b")
		items[1].After = []string{"a"}
		if purge {
			s.purge(items, done, done)
		} else {
			s.apply(items)
			s.empty(EmptyRequest{}, done, done)
		}
		s.undo("", "", done, done)
		s.Expect(original)
	}
}

func TestAnInterruptEndsACopyAndARemoval(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Write("run/huge", "")
	err := os.Truncate(s.Path("run/huge"), 1<<40)
	if err != nil && runtime.GOOS == "windows" {
		t.Skip("files are not sparse here: ", err)
	}
	s.Must(err)
	dir := s.store.place.Dir
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	errs := []error{copyTree(ctx, dir, "run", dir, "copy"), removeTreeUntil(ctx, dir, "run")}
	if slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, errInterrupted) }) || !s.Exists(filepath.Join("run", "huge")) {
		t.Errorf("got %v", errs)
	}
}

func TestAnEmptiedSweepThatLostItsReceiptIsReported(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a.md")
	past := s.folderOf(s.apply(s.removals("a.md")).ID)
	s.empty(EmptyRequest{}, done)
	s.Must(os.Remove(past.Path(receiptFile)))
	if _, err := s.store.Undo(t.Context(), "", ""); fault.CategoryOf(err) != fault.TrashError || len(s.overview().Warnings) != 1 {
		t.Errorf("undo gave %v", err)
	}
}

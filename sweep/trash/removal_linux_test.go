package trash

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/internal/tracer"
)

const nobody = 65534

// asNobody calls do as another user than root, in the whole process, so the test must
// not be parallel.
func asNobody(t *testing.T, do func()) {
	if err := syscall.Seteuid(nobody); err != nil {
		t.Skipf("cannot become another user: %v", err)
	}
	defer func() { _ = syscall.Seteuid(0) }()
	do()
}

// nobodysSite returns a project of nobody's, with a trash that is yet to be made below trashIn.
func nobodysSite(t *testing.T, trashIn string) *site {
	if os.Geteuid() != 0 {
		t.Skip("only root can make another user's files")
	}
	r := folderIn(t, "")
	home := folderIn(t, trashIn)
	r.Write("run/a.txt", "a\n")
	r.Write("run/out/video", "ten bytes\n")
	for _, path := range []string{home.Root, r.Root, r.Path("run"), r.Path("run/a.txt")} {
		if err := os.Chown(path, nobody, nobody); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv("XDG_STATE_HOME", home.Path("lists")) // the shared one has root's private files in it
	return siteIn(r, home.Path("state/sweep"))
}

func TestAFolderThatCannotBeRemovedWholeIsNotBegun(t *testing.T) {
	s := nobodysSite(t, otherFileSystem(t))
	original := s.State()
	asNobody(t, func() {
		moved := s.apply(s.removals("run"), failed)
		purged := s.purge(s.removals("run"), failed)
		for _, r := range []*Result{moved, purged} {
			if !strings.Contains(r.Items[0].Problem, "out/video in it cannot be removed") || s.find(r.ID).hasTrash() {
				t.Errorf("%+v", r.Items)
			}
		}
		s.undo("", "")
	})
	s.Expect(original)
}

func TestDestroyBeginsNoFolderThatItCannotFinish(t *testing.T) {
	s := nobodysSite(t, "")
	original := s.State()
	asNobody(t, func() {
		root, err := disk.Open(s.Root)
		s.Must(err)
		defer root.Close()
		err = Destroy(root, "run", disk.Measure(root, "run", disk.WalkOptions{}).Stamp)
		if err == nil || !strings.Contains(err.Error(), "out/video in it cannot be removed") {
			t.Errorf("got %v", err)
		}
	})
	s.Expect(original)
}

func TestWhatCannotBeEmptiedStaysWholeAndIsNamed(t *testing.T) {
	s := nobodysSite(t, "")
	original := s.State()
	asNobody(t, func() {
		kept := s.folderOf(s.apply(s.removals("run"), done).ID).Path("items/0")
		if r := s.empty(EmptyRequest{All: true}, failed); !strings.HasSuffix(r.Items[0].Problem, "sudo rm -rf "+kept) {
			t.Error(r.Items[0].Problem)
		}
		s.expectStranded(kept, Unremovable, 12)
		s.undo("", "", done)
	})
	s.Expect(original)
}

func TestAnotherUsersPackagesDoNotHoldUpTheRest(t *testing.T) {
	s := nobodysSite(t, "")
	s.Write("z/a.txt", "")
	for _, path := range []string{"z", "z/a.txt"} {
		s.Must(os.Chown(s.Path(path), nobody, nobody))
	}
	var list []thinnable
	for _, name := range []string{"run", "z"} {
		list = append(list, thinnable{entry: entry{Path: paths.Raw(name)}, tree: disk.MeasurePath(t.Context(), s.Path(name))})
	}
	asNobody(t, func() {
		err := eachUnchanged(s.Root, list, Destroy)
		if err == nil || !strings.HasSuffix(err.Error(), "sudo rm -rf "+s.Path("run")) || s.Exists("z") || !s.Exists("run/a.txt") {
			t.Errorf("got %v, and z is there: %v", err, s.Exists("z"))
		}
	})
}

func TestSudoIsNotAdvisedPastAMountPoint(t *testing.T) {
	t.Parallel()
	if err := adviseSudo(unremovable{at: "data", cause: errMountPoint}, "/a"); strings.Contains(err.Error(), "sudo") {
		t.Error(err)
	}
}

func TestWhatRootMakesBelongsToTheOwnerOfItsFolder(t *testing.T) {
	s := nobodysSite(t, otherFileSystem(t))
	original := s.State()
	s.apply(s.removals("run/a.txt"), done)
	asNobody(t, func() { s.undo("", "", done) })
	s.Expect(original)
}

func TestASweepUnderSudoLeavesTheStateFolderToItsCaller(t *testing.T) {
	s := nobodysSite(t, "")
	shared := folderIn(t, "")
	s.Must(os.Chmod(shared.Root, 0o777))
	t.Setenv("XDG_STATE_HOME", shared.Root)
	t.Setenv("SUDO_UID", strconv.Itoa(nobody))
	s.apply(s.removals("run/a.txt"), done)
	asNobody(t, func() {
		if roots := SweptRoots(); !slices.Equal(roots, []string{s.Root}) {
			t.Errorf("the caller finds %q", roots)
		}
		s.undo("", "", done)
	})
}

func TestAnotherUsersTrashComesWithAdvice(t *testing.T) {
	s := nobodysSite(t, "")
	s.apply(s.removals("run/a.txt"), done)
	s.Must(os.Chown(s.store.inState, 0, 0))
	for mode, want := range map[os.FileMode]string{0o700: "as sudo does", 0o770 | os.ModeSetgid: "shared repository"} {
		s.Must(os.Chmod(filepath.Dir(s.store.inState), mode))
		asNobody(t, func() {
			_, err := s.store.Undo(t.Context(), "", "")
			if fault.CategoryOf(err) != fault.TrashError || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "chown -R") {
				t.Errorf("undo gave %v", err)
			}
			if !s.overview().Unlistable {
				t.Error("the trash passes for empty")
			}
		})
	}
}

func TestUndoMendsARemovalThatStoppedHalfway(t *testing.T) {
	t.Parallel()
	for _, overlay := range []bool{true, false} {
		c := crash{command: "apply", across: true}
		s, original := c.stage(t, "")
		stuck := func(call tracer.Call) tracer.Fault {
			inProject := strings.HasPrefix(call.Path, s.Root)
			switch {
			case overlay && call.Op == "rename" && call.Path == s.Path("run"):
				return tracer.Fault{Errno: syscall.EXDEV}
			case call.Op == "remove" && inProject && strings.HasSuffix(call.Path, "sub/b.sh"):
				return tracer.Fault{Errno: syscall.EBUSY}
			}
			return tracer.Fault{}
		}
		if exit := c.run(s, stuck); exit.Code != 1 || !strings.Contains(exit.Output, "a part of it") {
			t.Errorf("apply: %+v", exit)
		}
		c.command = "undo"
		if exit := c.run(s, stuck); exit.Code != 0 || strings.Contains(exit.Output, "still there") == overlay {
			t.Errorf("undo: %+v", exit)
		}
		s.expectText("run/a.txt", "run/a.txt\n")
		c.recover(s, original)
	}
}

func TestAPipeInTheTrashBlocksNothing(t *testing.T) {
	t.Parallel()
	for _, name := range []string{receiptFile, journalFile, itemsDir, scratchDir, summaryFile, "items/0", "../" + lockFile} {
		s := siteIn(testrepo.Folder(t), t.TempDir())
		s.Write("a.md", "a\n")
		pipe := s.folderOf(s.apply(s.removals("a.md")).ID).Path(name)
		s.Must(os.RemoveAll(pipe))
		s.Must(syscall.Mkfifo(pipe, 0o600))
		s.overview()
		s.store.Pending("")
		_, _ = s.store.Empty(t.Context(), EmptyRequest{})
		r, err := s.store.Undo(t.Context(), "", "")
		succeeded := err == nil && !r.Partial()
		if succeeded != (name == summaryFile) || s.Exists("a.md") != succeeded {
			t.Errorf("%s: undo gave %+v, %v", name, r, err)
		}
	}
}

//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/internal/tracer"
	"github.com/git-sweep/git-sweep/sweep"
)

// crashVault commits a vault with an old snapshot under each name.
func crashVault(r *testrepo.Repo, snapshots ...string) *world {
	r.Write("Acme.md", "Anvils to order.\n")
	for i, name := range snapshots {
		r.Write("_Archive/Snapshots/"+name, fmt.Sprintf("---\nsnapshot_of: \"[[Acme]]\"\nsnapshot_date: %s\n---\nAnvils in %d sizes.\n", testrepo.Day(300), i))
	}
	r.Commit(300)
	return worldIn(r)
}

func sweepSnapshots() []string { return []string{"apply", "snapshots", "--yes"} }

// atSnapshot runs git-sweep, and calls strike just before it moves or removes an item for the nth time.
func (w *world) atSnapshot(n int, strike func() tracer.Fault, args ...string) tracer.Exit {
	cmd := w.command(args...)
	cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
	return tracer.Run(w.T, cmd, func(c tracer.Call) tracer.Fault {
		if (c.Op == "rename" || c.Op == "remove") && strings.Contains(c.Path+c.To, "/items/") {
			if n--; n == 0 {
				return strike()
			}
		}
		return tracer.Fault{}
	})
}

func killed() tracer.Fault { return tracer.Fault{Signal: syscall.SIGKILL} }

func (w *world) expectToSay(want string, args ...string) {
	w.T.Helper()
	if got := w.sweep(0, args...).stdout; !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
		w.T.Errorf("git sweep %q does not say %q:\n%s", args, want, got)
	}
}

func TestAKilledApplyIsReportedAndUndone(t *testing.T) {
	t.Parallel()
	w := crashVault(testrepo.New(t), "a.md", "b.md", "c.md")
	original := w.State()
	for n := 1; n <= 3; n++ {
		if exit := w.atSnapshot(n, killed, sweepSnapshots()...); exit.Code != -1 {
			t.Fatalf("%+v", exit)
		}
		w.expectToSay(fmt.Sprintf("interrupted %d ", n-1), "log")
		w.expectToSay("was interrupted", "status")
		// The next apply replaces the vault's lock that the killed one left.
		w.sweep(0, sweepSnapshots()...)
		w.sweep(0, "undo")
		w.sweep(0, "undo")
		w.Expect(original)
	}
}

func TestAKilledUndoOrEmptyingIsFinishedByTheNext(t *testing.T) {
	t.Parallel()
	w := crashVault(testrepo.New(t), "a.md", "b.md", "c.md")
	original := w.State()
	id := w.report(0, sweepSnapshots()...).ID
	w.atSnapshot(2, killed, "undo")
	w.expectToSay("was interrupted", "trash")
	w.expectToSay("restored", "log", id)
	w.atSnapshot(2, killed, "trash", "empty", "--yes")
	w.expectToSay("Total: 1 item", "trash")
	w.sweep(0, "undo")
	w.Expect(original)
	w.expectToSay(id+" undone 3 ", "log")
}

func TestASignalEndsApplyAndReleasesTheVaultLock(t *testing.T) {
	t.Parallel()
	w := crashVault(testrepo.New(t), "a.md", "b.md", "c.md")
	original := w.State()
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		exit := w.atSnapshot(1, func() tracer.Fault {
			if !w.Exists(".vault-lock") {
				t.Error("the vault is not locked")
			}
			return tracer.Fault{Signal: s}
		}, sweepSnapshots()...)
		// The last item may go before the signal is noticed.
		if left := w.Exists("_Archive/Snapshots/c.md"); w.Exists(".vault-lock") || exit.Code != map[bool]int{true: 1, false: 0}[left] {
			t.Errorf("%v: %+v", s, exit)
		}
		w.sweep(0, "undo")
		w.Expect(original)
	}
}

func TestTwoWritersNeverInterleave(t *testing.T) {
	t.Parallel()
	w := crashVault(testrepo.New(t), "a.md", "b.md", "c.md")
	original := w.State()
	exit := w.atSnapshot(2, func() tracer.Fault {
		halfway := w.State()
		var others []*exec.Cmd
		for _, args := range [][]string{sweepSnapshots(), {"undo"}, {"trash", "empty", "--all", "--yes"}} {
			other := w.command(args...)
			other.Stderr = new(strings.Builder)
			w.Must(other.Start())
			others = append(others, other)
		}
		for _, other := range others {
			if _ = other.Wait(); other.ProcessState.ExitCode() != 2 || !strings.Contains(fmt.Sprint(other.Stderr), "another git-sweep") {
				t.Errorf("%v: %v, %v", other.Args, other.ProcessState, other.Stderr)
			}
		}
		w.Expect(halfway)
		return tracer.Fault{}
	}, sweepSnapshots()...)
	if exit.Code != 0 || len(w.report(0, "undo").Items) != 3 {
		t.Errorf("%+v", exit)
	}
	w.Expect(original)
}

func TestOddNamesSurviveApplyUndoAndRestore(t *testing.T) {
	t.Parallel()
	odd := []string{"-rf.md", "caf\u00e9 au lait.md", "line\nbreak.md", "\x1b[31m*.md"}
	if runtime.GOOS == "linux" {
		odd = append(odd, "latin-\xe9.md")
	}
	w := crashVault(testrepo.New(t), odd...)
	original := w.State()
	for _, emptied := range []bool{false, true} {
		r := w.report(0, sweepSnapshots()...)
		if emptied {
			r = w.report(0, "trash", "empty", "--yes")
		}
		if n := sweep.Sum(r.Items, isDone).Items; n != len(odd) {
			t.Fatalf("%d items went: %+v", n, r)
		}
		w.sweep(0, "restore", "_Archive/Snapshots/"+odd[len(odd)-1])
		w.sweep(0, "-C", "_Archive/Snapshots", "restore", "--", odd[0])
		w.sweep(0, "undo")
		w.Expect(original)
		w.sweep(0, "-C", "_Archive/Snapshots", "keep", "--remove", "--", odd[0], odd[len(odd)-1])
	}
}

func TestAReadOnlyFolderStopsOnlyItsOwnItems(t *testing.T) {
	t.Parallel()
	// The user, who is not root, needs a way to the project and to the program.
	top, err := os.MkdirTemp("", "git-sweep-user-")
	defer os.RemoveAll(top)
	r := &testrepo.Repo{T: t, Root: filepath.Join(top, "notes")}
	r.Must(err)
	r.Write("Acme.md", "")
	r.Git("init", "--quiet", "--template=")
	w := crashVault(r, "a.md", "locked/b.md", "z.md")
	w.env = testrepo.Env(top)
	program, err := os.ReadFile(testrepo.Need(t, "git-sweep"))
	w.Must(err)
	syscall.ForkLock.RLock() // a file that another test's child has open for writing cannot be run
	err = os.WriteFile(filepath.Join(top, "git-sweep"), program, 0o755)
	syscall.ForkLock.RUnlock()
	w.Must(err)
	user := &syscall.SysProcAttr{}
	if os.Getuid() == 0 {
		user.Credential = &syscall.Credential{Uid: 65534, Gid: 65534}
		w.Must(filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, 65534, 65534) }))
	}
	w.Must(os.Chmod(w.Path("_Archive/Snapshots/locked"), 0o555))
	defer func() { _ = os.Chmod(w.Path("_Archive/Snapshots/locked"), 0o755) }()
	original := w.State()
	run := func(code int, args []string, want ...string) {
		t.Helper()
		cmd := w.command(args...)
		cmd.Path, cmd.SysProcAttr = filepath.Join(top, "git-sweep"), user
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != code || slices.ContainsFunc(want, func(s string) bool { return !strings.Contains(string(out), s) }) {
			t.Fatalf("git sweep %q: %v\n%s", args, err, out)
		}
	}
	run(1, sweepSnapshots(), "permission denied", "Moved 2 items", "1 failed")
	run(0, []string{"log"}, "partial")
	run(0, []string{"undo"}, "Put back 2 items")
	w.Expect(original)
}

func TestUndoPointsPastASweepThatTookNothing(t *testing.T) {
	t.Parallel()
	w := crashVault(testrepo.New(t), "a.md", "b.md")
	original := w.State()
	w.atSnapshot(2, killed, sweepSnapshots()...)
	took := w.report(0, "log").Sweeps[0].ID
	w.atSnapshot(1, killed, sweepSnapshots()...)
	w.expectToSay("git sweep undo "+took, "undo")
	w.sweep(0, "undo", took)
	w.Must(os.Remove(w.Path(".vault-lock"))) // a kill leaves it
	w.Expect(original)
}

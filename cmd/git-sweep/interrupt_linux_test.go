package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Hashing this file would take minutes, so the plan ends only if the signal reaches the read.
func TestAnInterruptStopsTheReadingOfAHugeFile(t *testing.T) {
	t.Parallel()
	w := smallVault(t)
	w.Must(os.Truncate(w.Path(oldSnapshot), 1<<40))
	var stderr strings.Builder
	cmd := w.command("plan")
	cmd.Stderr = &stderr
	w.Must(cmd.Start())
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	for reading := false; !reading; time.Sleep(time.Millisecond) {
		open, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", cmd.Process.Pid))
		reading = len(open) == 0 || slices.ContainsFunc(open, func(fd string) bool {
			target, _ := os.Readlink(fd)
			return target == w.Path(oldSnapshot)
		})
	}
	w.Must(cmd.Process.Signal(os.Interrupt))
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "interrupted; nothing was changed") {
		t.Errorf("%v: %s", cmd.ProcessState, &stderr)
	}
}

func TestCtrlCInACommitHookIsAnInterruption(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Write("notes.md", "a\n")
	w.Commit(40)
	before := w.State()
	w.sweep(0, "rm", "notes.md")
	w.Write(".git/hooks/pre-commit", "#!/bin/sh\nkill -INT 0\n")
	w.Must(os.Chmod(w.Path(".git/hooks/pre-commit"), 0o755))
	cmd := w.command("commit")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // the hook signals this group, as a terminal would
	if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), "interrupted; nothing was changed") {
		t.Errorf("%v: %s", cmd.ProcessState, out)
	}
	w.sweep(0, "undo")
	w.Expect(before)
}

// Nobody reads past the first byte, so each of these would wait for ever with a full pipe.
func TestAnInterruptEndsAListThatNobodyReads(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for i := range 1000 {
		w.Write(fmt.Sprintf(".playwright-mcp/%s-%d.yml", strings.Repeat("page", 25), i), "a\n")
	}
	interrupt := func(args ...string) {
		cmd := w.command(args...)
		out, err := cmd.StdoutPipe()
		w.Must(err)
		w.Must(cmd.Start())
		defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
		_, err = out.Read(make([]byte, 1))
		w.Must(err)
		w.Must(cmd.Process.Signal(os.Interrupt))
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
			t.Errorf("%s: %v", args, cmd.ProcessState)
		}
	}
	before := w.State()
	interrupt("plan", "litter", "--any-age", "--verbose")
	interrupt("apply", "litter", "--any-age", "--verbose", "--yes")
	w.Expect(before)
	id := w.report(0, "apply", "litter", "--any-age", "--yes").ID
	interrupt("log", id)
	interrupt("find", "page", "--verbose")
	interrupt("trash", "empty", "--all", "--yes")
	w.sweep(0, "undo")
	w.Expect(before)
}

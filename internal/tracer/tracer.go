// Package tracer lets a test stop a child process at each of its file operations,
// and kill it there or have the operation fail. The program that is tested needs no
// switch for it, so it is the program that is released.
package tracer

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// Call is a file operation that the process is about to make.
type Call struct {
	Op      string // create, write, mkdir, rename, link, remove, chmod, utime, sync, open, read or list
	Path    string
	To      string // for rename and link
	Changes bool   // false for open, read and list
	ByChild bool   // a program that the process started is making it
}

// Fault is what happens at a call. The zero Fault lets it go ahead.
type Fault struct {
	Errno  syscall.Errno  // the call fails with this, and does nothing
	Signal syscall.Signal // sent just before; after SIGKILL the call is never made
	// ToAll sends the signal to the process and all that it started, as a closed terminal
	// does. Otherwise only the one that is making the call gets it.
	ToAll bool
}

// Exit is how the process ended.
type Exit struct {
	Code   int // -1 if a signal ended it
	Output string
}

// Run runs cmd, and asks decide about each file operation of any of its threads while
// that thread waits. The programs that cmd starts are not traced. On a system other
// than Linux on amd64, the test is skipped.
func Run(t testing.TB, cmd *exec.Cmd, decide func(Call) Fault) Exit {
	t.Helper()
	return run(t, cmd, false, decide)
}

// RunWithChildren is Run for the programs that cmd starts too. Those that outlive it are killed.
func RunWithChildren(t testing.TB, cmd *exec.Cmd, decide func(Call) Fault) Exit {
	t.Helper()
	return run(t, cmd, true, decide)
}

func run(t testing.TB, cmd *exec.Cmd, children bool, decide func(Call) Fault) Exit {
	t.Helper()
	if !supported {
		t.Skip("tracing needs Linux on amd64")
	}
	output, err := os.CreateTemp("", "git-sweep-output-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(output.Name())
	defer output.Close()
	cmd.Stdin = nil
	cmd.Stdout = output
	cmd.Stderr = output
	code, err := trace(cmd, children, func(c Call) Fault {
		if c.Path == output.Name() {
			return Fault{}
		}
		return decide(c)
	})
	if err != nil {
		t.Fatalf("tracing %v: %v", cmd, err)
	}
	text, err := os.ReadFile(output.Name())
	if err != nil {
		t.Fatal(err)
	}
	return Exit{Code: code, Output: string(text)}
}

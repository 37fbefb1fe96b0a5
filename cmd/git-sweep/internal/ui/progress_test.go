//go:build unix

package ui

import (
	"bufio"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestInterruptedWorkSaysThatItIsStopping(t *testing.T) {
	t.Setenv("TERM", "xterm")
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer screen.Close()
	defer terminal.Close()
	interrupted := make(chan struct{})
	close(interrupted)
	defer StartProgress(terminal, "Sweeping", interrupted).Stop()
	if line, err := bufio.NewReader(screen).ReadString(')'); !strings.Contains(line, " Stopping (") {
		t.Errorf("the terminal shows %q: %v", line, err)
	}
}

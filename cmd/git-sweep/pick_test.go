//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/internal/text"
)

// terminal is a tmux pane in which a shell has run git-sweep.
type terminal struct {
	t      *testing.T
	socket string
}

// ended is what the shell prints after git-sweep, with its exit code and whether the terminal echoes again.
const ended = "ended with "

func (w *world) inTerminal(t *testing.T, args string) terminal {
	testrepo.Need(t, "tmux")
	dir, err := os.MkdirTemp("", "tmux") // a socket's path must be short
	w.Must(err)
	term := terminal{t: t, socket: filepath.Join(dir, "s")}
	script := `before=$(stty -g); git-sweep ` + args + `; code=$?; [ "$before" = "$(stty -g)" ] && echo "` + ended + `$code"; read x`
	start := exec.Command("tmux", "-u", "-S", term.socket, "-f", os.DevNull, "new-session", "-d", "-x", "80", "-y", "24", "-c", w.Root, "sh -c "+text.ShellQuote(script))
	start.Env = append(append(os.Environ(), w.env...), "SHELL=/bin/sh")
	if out, err := start.CombinedOutput(); err != nil {
		t.Fatalf("tmux: %v: %s", err, out)
	}
	t.Cleanup(func() {
		term.tmux("kill-server")
		os.RemoveAll(dir)
	})
	return term
}

func (term terminal) tmux(args ...string) string {
	out, _ := exec.Command("tmux", append([]string{"-u", "-S", term.socket}, args...)...).CombinedOutput() // a failure shows on the screen
	return string(out)
}

func (term terminal) press(keys ...string) { term.tmux(append([]string{"send-keys"}, keys...)...) }

// expect waits until the screen shows each text, whatever the spaces, and returns it.
func (term terminal) expect(texts ...string) string {
	term.t.Helper()
	return term.await(fmt.Sprintf("one of %q", texts), func(screen string) bool {
		squeezed := strings.Join(strings.Fields(screen), " ")
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(squeezed, text) })
	})
}

// expectHeight waits until the picker fills so many lines.
func (term terminal) expectHeight(height int) {
	term.t.Helper()
	term.await(fmt.Sprintf("a picker of %d lines", height), func(screen string) bool {
		lines := strings.Split(screen, "\n")
		return len(lines) >= height && strings.Contains(lines[0], "ticked") && strings.Contains(lines[height-1], "q quit")
	})
}

func (term terminal) await(what string, shows func(screen string) bool) string {
	term.t.Helper()
	const tries = 800 // only a test that fails waits this long
	var screen string
	for range tries {
		if screen = term.tmux("capture-pane", "-p"); shows(screen) {
			return screen
		}
		time.Sleep(25 * time.Millisecond)
	}
	term.t.Fatalf("the screen lacks %s:\n%s", what, screen)
	return ""
}

const (
	oldLog   = ".playwright-mcp/old.log"
	youngLog = ".playwright-mcp/young.log"
	strayDoc = "FINAL_SUMMARY.md"
)

func pickable(t *testing.T) *world {
	t.Parallel()
	w := newWorld(t)
	w.Write(".git-sweep.toml", "keep = ['**/pinned.*']\n")
	w.Commit(40)
	for _, name := range []string{oldLog, ".playwright-mcp/pinned.log", strayDoc} {
		w.Write(name, "the start of "+name+"\n")
	}
	w.Age(".", 40)
	w.Write(youngLog, "young\n")
	return w
}

func TestPickTakesWhatIsTickedAsOneSweep(t *testing.T) {
	w := pickable(t)
	before := w.State()
	term := w.inTerminal(t, "pick")
	term.expect("2 of 4 items ticked", "[x] "+oldLog, "[ ] "+youngLog, "[x] "+strayDoc, "- .playwright-mcp/pinned.log")
	term.press("?")
	term.expect("Ctrl-C leave with nothing changed")
	term.press("x", "/", "pinned", "Enter", "Space")
	term.expect("This cannot be ticked: pinned", "2 of 4 items ticked")
	term.press("/", "final", "Enter")
	if screen := term.expect("> [x] "+strayDoc, "the start of "+strayDoc); strings.Contains(screen, oldLog) {
		t.Errorf("the filter shows too much:\n%s", screen)
	}
	term.press("/", "young", "Enter", "Space", "Enter")
	term.expect("Move 3 items", "too recent", oldLog)
	term.press("n")
	term.expect("3 of 4 items ticked")
	term.press("Enter", "y")
	term.expect("Moved 3 items", ended+"0")
	if w.Exists(oldLog) || w.Exists(youngLog) || w.Exists(strayDoc) {
		t.Errorf("it left %v", w.State())
	}
	w.sweep(0, "undo")
	w.Expect(before)
}

func TestLeavingAPickerThatIsStillLookingIsNoError(t *testing.T) {
	w := pickable(t)
	git := testrepo.Need(t, "git")
	slow := testrepo.Folder(t)
	slow.Write("git", "#!/bin/sh\ncase $* in *ls-files*) : >"+text.ShellQuote(slow.Path("waiting"))+"; sleep 2; esac\nexec "+text.ShellQuote(git)+` "$@"`)
	w.Must(os.Chmod(slow.Path("git"), 0o755))
	w.env = append(w.env, "PATH="+slow.Root+":"+os.Getenv("PATH"))
	term := w.inTerminal(t, "pick")
	term.await("a look under way", func(screen string) bool { return strings.TrimSpace(screen) != "" && slow.Exists("waiting") })
	term.press("q")
	term.expect("Nothing was changed.", ended+"0")
}

func TestPickIsLeftWithNothingChanged(t *testing.T) {
	w := pickable(t)
	before := w.State()
	w.sweep(2, "pick")
	for _, keys := range [][]string{{"q"}, {"C-c"}, {"/", "q", "C-c"}, {"Enter", "C-c"}} {
		term := w.inTerminal(t, "pick")
		term.expect("2 of 4 items ticked")
		term.press(keys...)
		if screen := term.expect("Nothing was changed", ended+"0"); strings.Contains(screen, "ticked") {
			t.Errorf("after %q the list is still on the screen:\n%s", keys, screen)
		}
	}
	w.Expect(before)
}

func TestPickFollowsAResizeAndTicksAGroup(t *testing.T) {
	w := pickable(t)
	term := w.inTerminal(t, "pick --color never")
	term.expect("> [~] Playwright")
	term.press("Space")
	term.expect("> [ ] Playwright", "1 of 4 items ticked")
	term.press("Space")
	term.expect("> [~] Playwright", "2 of 4 items ticked", "needs a tick of its own")
	term.press("j", "j", "j", "Space", "g")
	term.expect("> [x] Playwright", "3 of 4 items ticked")
	term.press("j", "Down", "Down", "Up")
	term.tmux("resize-window", "-x", "180", "-y", "50")
	term.expect("│ "+oldLog, "the start of "+oldLog)
	term.expectHeight(50)
	term.tmux("resize-window", "-x", "20", "-y", "4")
	term.press("Enter", "y")
	term.tmux("resize-window", "-x", "80", "-y", "24")
	term.expect(ended + "0")
	w.expectToSay("Put back 3 items", "undo")
}

// A frame that was drawn for 24 rows, and arrives after the terminal has grown, leaves its margins behind.
func TestPickResetsTheMarginsAfterAResize(t *testing.T) {
	term := pickable(t).inTerminal(t, "pick")
	term.expect("items ticked") // by then it listens for a resize
	term.tmux("resize-window", "-x", "180", "-y", "50")
	term.expectHeight(50)
	tty, err := os.OpenFile(strings.TrimSpace(term.tmux("display-message", "-p", "#{pane_tty}")), os.O_WRONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer tty.Close()
	_, err = tty.WriteString("\x1b[1;24r")
	if err := errors.Join(err, pty.Setsize(tty, &pty.Winsize{Rows: 49, Cols: 180})); err != nil {
		t.Fatal(err)
	}
	term.expectHeight(49)
}

func TestPickTakesNoFileThatChangedWhileItWasOpen(t *testing.T) {
	w := pickable(t)
	term := w.inTerminal(t, "pick")
	term.expect("2 of 4 items ticked")
	w.Write(oldLog, "written to again\n")
	w.Age(oldLog, 40)
	before := w.State()
	term.press("Enter", "y")
	term.expect("have changed", ended+"3")
	w.Expect(before)
}

func TestPickShowsEscapesAndNeverARun(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Write(".playwright-mcp/a\x1b]0;title\x07.log", "\x1b[2J\x1b]0;title\x07text\n")
	w.Age(".", 40)
	withOldRuns(w, "review")
	term := w.inTerminal(t, "pick --older-than 30")
	term.expect("2 of 2 items ticked")
	term.press("/", ".log", "Enter")
	term.expect(`a\x1b]0;title\x07.log`, `\x1b[2J\x1b]0;title\x07text`)
	if title := term.tmux("display-message", "-p", "#{pane_title}"); strings.Contains(title, "title") {
		t.Error("a file set the terminal's title")
	}
	term.press("/", "ce-review", "Enter")
	if screen := term.expect("never shown"); strings.Contains(screen, "secret") || strings.Contains(screen, "finding") {
		t.Errorf("a run is shown:\n%s", screen)
	}
	term.press("Enter", "y")
	term.expect("Is every review")
	term.press("n", "Enter")
	term.expect("Nothing was changed", ended+"0")
}

func TestPickCoversManyRepositories(t *testing.T) {
	t.Parallel()
	w := folderOf(t, "a", "b", "c")
	term := w.inTerminal(t, "pick -r")
	term.expect("3 of 3 items ticked", "> [x] a 1 of 1", "[x] c 1 of 1")
	term.press("Tab", "Tab", "Space", "Enter", "y")
	term.expect("Moved 2 items", ended+"0")
	w.expectShots(false, "a", "c")
	w.expectShots(true, "b")
	w.sweep(0, "undo", "-r")
	w.expectShots(true, "a", "c")
}

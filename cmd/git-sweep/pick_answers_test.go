//go:build unix

package main

import (
	"strings"
	"testing"
)

// withPages commits pages, given as names and texts by turns, and a README.
func withPages(t *testing.T, pages ...string) *world {
	t.Parallel()
	w := newWorld(t)
	w.Write("README.md", "A shop.\n")
	for i := 0; i < len(pages); i += 2 {
		w.Write(pages[i], pages[i+1])
	}
	w.Commit(40)
	return w
}

func TestPickAsksOnceForEachFolder(t *testing.T) {
	w := withPages(t, "docs/login-fix.md", "a", "docs/archive/first.md", "b", "docs/archive/2025/second.md", "c", "api/phase-2-notes.md", "d")
	before := w.State()
	term := w.inTerminal(t, "pick")
	screen := term.expect("0 of 4 items ticked", `> [ ] docs/archive/ 0 of 2 (2 B) ▸ in a folder named "archive" second.md, first.md`)
	if strings.Index(screen, "] api/") > strings.Index(screen, "] docs/ ") {
		t.Errorf("docs comes before a package:\n%s", screen)
	}
	term.press("a", "Down", "k", "Down", "k", "Enter")
	term.expect("Litter from now on: the strays in docs/archive/", "Move 2 items")
	term.press("y")
	term.expect("Moved 2 items", "Kept for good: 1 item in api/", ended+"0")
	w.expectThere(false, "docs/archive")
	w.sweep(0, "undo")
	w.Expect(before)

	for _, later := range []string{"docs/archive/third.md", "docs/cart-fix.md", "api/phase-3-notes.md"} {
		w.Write(later, "later")
		w.Age(later, 40)
	}
	term = w.inTerminal(t, "pick")
	if screen := term.expect("3 of 3 items ticked", "docs/archive/third.md"); strings.Contains(screen, "api/") {
		t.Errorf("it asks again:\n%s", screen)
	}
	term.press("q")
	term.expect(ended + "0")
	before = w.State()
	w.sweep(0, "tidy", "--yes", "--no-home")
	w.expectThere(false, "docs/archive/third.md")
	w.expectThere(true, "docs/archive/first.md", "docs/cart-fix.md", "api/phase-3-notes.md")
	w.sweep(0, "undo")
	w.Expect(before)
}

func TestPickBreaksNoLinkOfAPageThatStays(t *testing.T) {
	w := withPages(t,
		"docs/cart-fix.md", "[before](../notes/cart.md)", "notes/cart.md", "[first](../CART_SUMMARY.md)", "notes/shelf.md", "a",
		"CART_SUMMARY.md", "b", "A_FIX.md", "[next](B_FIX.md)", "B_FIX.md", "c")
	before := w.State()
	term := w.inTerminal(t, "pick")
	term.expect("2 of 6 items ticked")
	term.press("/", "a_fix", "Enter", "Space", "/", "root", "Enter", "Space", "/", "notes/", "Enter", "Up", "Space", "Enter")
	term.expect("These stay, although they are ticked", "named in A_FIX.md", "named in docs/cart-fix.md", "named in notes/cart.md", "Move 1 item")
	term.press("y")
	term.expect("Moved 1 item", ended+"0")
	w.expectThere(true, "B_FIX.md", "CART_SUMMARY.md", "notes/cart.md")
	w.sweep(0, "undo")

	term = w.inTerminal(t, "pick")
	term.expect("2 of 6 items ticked")
	term.press("Tab", "Space", "Tab", "Space", "Tab", "Space", "Enter", "y")
	term.expect("Moved 6 items", ended+"0")
	w.sweep(0, "undo")
	w.Expect(before)
}

func TestPickOffersOtherUntrackedFilesOneByOne(t *testing.T) {
	w := withPages(t, "main.go", "package main")
	for _, file := range []string{"photo.raw", "draft.go", ".envrc", "server.key", "new.go"} {
		w.Write(file, file)
		w.Age(file, 40)
	}
	w.Age("new.go", 1)
	before := w.State()
	term := w.inTerminal(t, "pick")
	term.expect("0 of 2 items ticked", "> [ ] Other untracked")
	term.press("Space")
	term.expect("needs a tick of its own", "0 of 2 items ticked")
	term.press("Right", "Down", "Space", "Down", "k", "Enter", "y")
	term.expect("Moved 1 item", "Kept for good: draft.go", ended+"0")
	w.expectThere(false, "photo.raw")
	w.sweep(0, "undo")
	w.Expect(before)
}

func TestPickKeepsABranchAndLeaves(t *testing.T) {
	w := withPages(t)
	w.GitAt(40, "branch", "codex/idea")
	term := w.inTerminal(t, "pick")
	term.expect("[x] codex/idea")
	term.press("Down", "k", "q")
	term.expect("Kept for good: codex/idea", ended+"0")
	w.expectToSay("pinned", "plan", "branches")
}

func TestPickSaysWhyAnUncommittedPlanCannotBeTicked(t *testing.T) {
	w := withPages(t)
	writeOld(w, ".claude/plans/cart.md", "Oil the wheels.\n")
	term := w.inTerminal(t, "pick")
	term.expect("0 of 1 item ticked")
	term.press("Down", "Space")
	term.expect("This cannot be ticked: not committed")
}

func TestPickTicksNoDocumentOutOfSight(t *testing.T) {
	w := withPages(t, "CART_FIX.md", "a", "SECURITY_AUDIT.md", "b", "SETUP_GUIDE.md", "c")
	before := w.State()
	term := w.inTerminal(t, "pick")
	term.expect("1 of 3 items ticked", "named like reports", "Other pages at the root")
	term.press("a")
	term.expect("Press it on their row: At the root", "1 of 3 items ticked")
	term.press("Tab", "a")
	term.expect("2 of 3 items ticked")
	term.press("Tab", "a")
	term.expect("a is not for ordinary names", "2 of 3 items ticked")
	term.press("k", "Enter", "y")
	term.expect("Moved 2 items", "Kept for good: SETUP_GUIDE.md", ended+"0")
	w.sweep(0, "undo")
	w.Expect(before)
}

//go:build unix

package memory

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

func TestWhatIsNoNoteCanStillLinkToOne(t *testing.T) {
	const link = "[[closed]]\n"
	for name, c := range map[string]struct {
		arrange func(*fixture)
		stays   bool
	}{
		"a large file without a link": {arrange: func(f *fixture) { f.Write("big.md", strings.Repeat("\n", maxFile+1)) }},
		"a large file":                {stays: true, arrange: func(f *fixture) { f.Write("big.md", strings.Repeat("\n", maxFile)+link) }},
		"a note with a NUL in it":     {stays: true, arrange: func(f *fixture) { f.Write("torn.md", "\x00"+link) }},
		"UTF-16 with no mark":         {stays: true, arrange: func(f *fixture) { f.Write("wide.md", string(littleEndian.Encode(link)[2:])) }},
		"an unreadable note":          {stays: true, arrange: func(f *fixture) { f.Chmod("team/a.md", 0) }},
		"an unreadable folder":        {stays: true, arrange: func(f *fixture) { f.Chmod("team", 0) }},
		"a symlink to it":             {stays: true, arrange: func(f *fixture) { f.Must(os.Symlink("closed.md", f.Path("alias.md"))) }},
		"a symlinked note": {stays: true, arrange: func(f *fixture) {
			outside := testrepo.Folder(f.T)
			outside.Write("shared.md", link)
			f.Must(os.Symlink(outside.Path("shared.md"), f.Path("shared.md")))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, files{"closed.md": "STATUS: RESOLVED 2026-03-25\n", "team/a.md": "text"})
			c.arrange(f)
			var got string
			look := func() { got = verdicts(f.triage(Options{}).Items)["closed.md"] }
			if strings.Contains(name, "unreadable") {
				f.Unprivileged(look)
			} else {
				look()
			}
			if (got == "keep linked") != c.stays {
				t.Errorf("closed.md: %s", got)
			}
		})
	}
}

func TestOnlyLinksIntoThisFolderAreRewritten(t *testing.T) {
	f := newFixture(t, files{"old.md": "old"})
	here := filepath.ToSlash(f.Root)
	name := filepath.Base(f.Root)
	alias := filepath.Join(t.TempDir(), "alias")
	f.Must(os.Symlink(f.Root, alias))
	ours := "[a](" + here + "/§old.md) [b](file://" + here + "/§old.md) [c](../" + name + "/§old.md) [d](" + alias + "/§old.md)\n"
	others := "[e](../../other/" + name + "/old.md) [f](/other/" + name + "/old.md) [g](docs/" + name + "/old.md) [h](~/" + name + "/old.md)\n"
	f.Write("a.md", strings.ReplaceAll(ours, "§", "")+others)
	f.applyAndUndo(f.judged(verdict("old.md", "archive")).Table(), func(*trash.Result) {
		f.expectFiles(files{"a.md": strings.ReplaceAll(ours, "§", "archive/") + others})
	})
}

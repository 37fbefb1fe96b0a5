//go:build unix

package bench

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// checking tracks so many files and stages ten more. It returns the check, and the listing
// of those ten. Neither reads the work tree, so the others are only in git.
func checking(b *testing.B, r *testrepo.Repo, files int) (check, listing job) {
	r.Write("first.txt", "tracked\n")
	r.Git("add", "--all")
	blob := r.Git("rev-parse", ":first.txt")
	var entries strings.Builder
	for i := range files {
		fmt.Fprintf(&entries, "100644 %s\tsrc/part%02d/package%02d/file%06d.txt\n", blob, i/5000, i/100%50, i)
	}
	fill := exec.Command("git", "update-index", "--index-info")
	fill.Dir, fill.Stdin = r.Root, strings.NewReader(entries.String())
	r.Must(fill.Run())
	r.Git("commit", "--quiet", "--message=start")
	for i := range 10 {
		file := fmt.Sprintf("src/part%02d/package07/new.txt", i)
		r.Write(file, file)
		r.Git("add", file)
	}
	check = job{dir: r.Root, args: []string{binary(b), "check", "--json"}, check: func(out string) bool { return strings.Contains(out, `"result":"ok"`) }}
	return check, job{dir: r.Root, args: []string{"git", "diff", "--cached", "--name-only"}, check: func(out string) bool { return strings.Count(out, "\n") == 10 }}
}

func BenchmarkCheck(b *testing.B) {
	check, listing := checking(b, testrepo.New(b), 100_000)
	race(b, 1.5, check, listing)
}

func BenchmarkTenfoldCheck(b *testing.B) {
	large, _ := checking(b, testrepo.New(b), 1_000_000)
	usual, _ := checking(b, testrepo.New(b), 100_000)
	tenfold(b, large, usual)
}

func BenchmarkCheckInVault(b *testing.B) {
	r := testrepo.New(b)
	for i := range 2000 {
		r.Write(fmt.Sprintf("_Archive/Snapshots/Note %d (pre-sync).md", i), fmt.Sprintf("---\nsnapshot_of: Note %d\nsnapshot_date: 2026-01-05\n---\n", i))
	}
	check, listing := checking(b, r, 100_000)
	race(b, 2, check, listing)
}

func BenchmarkPostToolUse(b *testing.B) {
	r := testrepo.New(b)
	r.Write("CLAUDE.md", strings.Repeat("Run the tests before you commit.\n", 150))
	event := fmt.Sprintf(`{"hook_event_name":"PostToolUse","tool_name":"Edit","cwd":%q,"tool_input":{"file_path":%q}}`, r.Root, r.Path("CLAUDE.md"))
	race(b, 2.3,
		job{dir: r.Root, args: []string{binary(b), "hook", "post-tool-use"}, stdin: event, check: func(out string) bool { return strings.Contains(out, "150 lines") }},
		job{dir: r.Root, args: []string{"git", "rev-parse", "--show-toplevel"}})
}

// stopping returns a stop among so many tracked files that finds a new stray each time, and one that
// finds none.
func stopping(b *testing.B, files int) (withStray, quiet job) {
	r := testrepo.New(b)
	for i := range files {
		r.Write(fmt.Sprintf("src/part%02d/package%02d/file%05d.txt", i/1000, i/20%50, i), "tracked\n")
	}
	r.Must(testrepo.SetTimes(r.Path("src"), time.Now().Add(-time.Hour))) // or git would read each file again
	r.Commit(0)
	event := fmt.Sprintf(`{"session_id":%q,"cwd":%[1]q}`, r.Root)
	measure(b, job{dir: r.Root, args: []string{binary(b), "hook", "session-start"}, stdin: event})
	strays := 0
	newest := func() string { return fmt.Sprintf("PART%d_FIX_SUMMARY.md", strays) }
	leaveStray := func() {
		strays++
		r.Write(newest(), "")
	}
	quiet = job{dir: r.Root, args: []string{binary(b), "hook", "stop"}, stdin: event, check: func(out string) bool { return out == "" }}
	withStray = quiet
	withStray.check = func(out string) bool { return strings.Contains(out, newest()) }
	withStray.before = leaveStray
	return withStray, quiet
}

func BenchmarkStop(b *testing.B) {
	for name, files := range map[string]int{"small": 100, "middling": 1000, "large": 20_000} {
		b.Run(name, func(b *testing.B) {
			withStray, quiet := stopping(b, files)
			status := job{dir: quiet.dir, args: []string{"git", "status"}}
			b.Run("stray", func(b *testing.B) { race(b, 2, withStray, status) })
			b.Run("quiet", func(b *testing.B) { race(b, 2, quiet, status) })
		})
	}
}

func BenchmarkTenfoldStop(b *testing.B) {
	large, _ := stopping(b, 200_000)
	usual, _ := stopping(b, 20_000)
	tenfold(b, large, usual)
}

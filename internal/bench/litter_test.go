//go:build unix

package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// sourceTree writes 100,000 small source files in 10,000 folders.
func sourceTree(b *testing.B) *testrepo.Repo {
	b.Helper()
	r := testrepo.New(b)
	for folder := range 10_000 {
		dir := r.Path(sourceFolder(folder))
		r.Must(os.MkdirAll(dir, 0o755))
		for file := range 10 {
			r.Must(os.WriteFile(fmt.Sprintf("%s/file%02d.go", dir, file), fmt.Appendf(nil, "package p // %d\n", file), 0o644))
		}
	}
	r.Write(".gitignore", "*.o\n/bin/\nnode_modules/\n")
	return r
}

func sourceFolder(n int) string { return fmt.Sprintf("src/area%02d/package%02d", n/100, n%100) }

// BenchmarkStrays plans 200 strays among 100,000 tracked files, of which one names a stray.
func BenchmarkStrays(b *testing.B) {
	r := sourceTree(b)
	for i := range 100 {
		r.Write(fmt.Sprintf("STEP%d_SUMMARY.md", i), fmt.Sprintf("Step %d is done.\n", i))
		r.Write(fmt.Sprintf("%s/FIX%d_REPORT.md", sourceFolder(i*100), i), fmt.Sprintf("Fault %d is mended.\n", i))
	}
	r.Write("README.md", "See STEP7_SUMMARY.md.\n")
	r.Must(testrepo.SetTimes(r.Root, time.Now().AddDate(0, 0, -60)))
	r.Commit(0)
	r.Git("gc", "--quiet")
	race(b, 1.5,
		job{dir: r.Root, args: []string{binary(b), "plan", "strays", "--any-age", "--json"}, check: func(out string) bool {
			return strings.Count(out, `"reason":"stray"`) == 199 && strings.Count(out, `"reason":"linked"`) == 1
		}},
		job{dir: r.Root, args: []string{"git", "grep", "-lF", "STEP7_SUMMARY"}})
}

// BenchmarkStatus looks at 100,000 tracked files with some litter of each class.
func BenchmarkStatus(b *testing.B) {
	r := sourceTree(b)
	r.Write(".claude/settings.json", "{}\n")
	for i := range 5 {
		r.Write(fmt.Sprintf(".claude/plans/plan-%d.md", i), fmt.Sprintf("Step %d.\n", i))
	}
	// Git reads a file again if it is as young as the index, which would slow the baseline.
	r.Must(testrepo.SetTimes(r.Root, time.Now().AddDate(0, 0, -60)))
	r.Commit(0)
	r.Git("gc", "--quiet")
	r.Write(".aider.chat.history.md", "#### Rename the button\n")
	for i := range 20 {
		page := fmt.Sprintf("%s/.playwright-mcp/page-%d.yml", []string{".", sourceFolder(7)}[i%2], i)
		r.Write(page, "- button\n")
		r.Must(testrepo.SetTimes(r.Path(page), time.Now().AddDate(0, 0, -60)))
	}
	race(b, 0.5,
		job{dir: r.Root, args: []string{binary(b), "status", "--json"}, check: func(out string) bool {
			return strings.Contains(out, `"target":"litter","items":26`) && strings.Contains(out, `"sweep":{"items":20`)
		}},
		job{dir: r.Root, args: []string{"git", "status", "--porcelain"}})
}

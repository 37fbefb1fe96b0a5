package testrepo

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// PathOf returns a PATH with these programs and no other, so that what else the
// machine has installed cannot change a test.
func PathOf(t testing.TB, programs ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, program := range programs {
		found := Need(t, program)
		if err := os.Symlink(found, filepath.Join(dir, filepath.Base(found))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// PathWithCurrentGit returns a PATH that starts with the git that TEST_CURRENT_GIT names.
// Without that the test is skipped, or fails under CI=true.
func PathWithCurrentGit(t testing.TB) string {
	t.Helper()
	git := Need(t, cmp.Or(os.Getenv("TEST_CURRENT_GIT"), "a git named by TEST_CURRENT_GIT"))
	return filepath.Dir(git) + string(os.PathListSeparator) + os.Getenv("PATH")
}

// Package testrepo builds real git repositories for tests, in temporary folders,
// with an isolated HOME and a fixed clock.
package testrepo

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Now returns the instant at which every test takes place: noon UTC on 30 June 2026.
func Now() time.Time { return time.Date(2026, time.June, 30, 12, 0, 0, 0, time.UTC) }

// DaysAgo returns the same time of day, so many days before Now.
func DaysAgo(days int) time.Time { return Now().AddDate(0, 0, -days) }

// Day returns DaysAgo as YYYY-MM-DD.
func Day(daysAgo int) string { return DaysAgo(daysAgo).Format(time.DateOnly) }

// Env returns the variables that cut a process off from the user's home and git settings.
func Env(home string) []string {
	return []string{
		"HOME=" + home, "USERPROFILE=" + home, "XDG_CONFIG_HOME=", "XDG_STATE_HOME=", "TZ=UTC", "GIT_CONFIG_NOSYSTEM=1",
		// These lead to agents' folders, which tidy sweeps.
		"XDG_DATA_HOME=", "XDG_CACHE_HOME=", "APPDATA=" + home, "LOCALAPPDATA=" + home, "CLAUDE_CONFIG_DIR=", "CLAUDE_CODE_TMPDIR=" + home,
		"CODEX_HOME=", "COPILOT_HOME=", "COPILOT_CACHE_HOME=", "COPILOT_PKG_CACHE_HOME=",
		"GIT_SWEEP_MANAGED_SETTINGS=" + filepath.Join(home, "etc"),
		"GIT_CONFIG_COUNT=3", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
		"GIT_CONFIG_KEY_1=gc.auto", "GIT_CONFIG_VALUE_1=0", "GIT_CONFIG_KEY_2=maintenance.auto", "GIT_CONFIG_VALUE_2=false",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_AUTHOR_DATE=" + Now().Format(time.RFC3339),
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.invalid", "GIT_COMMITTER_DATE=" + Now().Format(time.RFC3339),
	}
}

// Isolate runs a package's tests with Env in force. Call it from TestMain.
func Isolate(m interface{ Run() int }) int {
	// Git reports real paths, but macOS has its temporary folder behind a symlink, and Windows may give a short name.
	temp, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil {
		panic(err)
	}
	home, err := os.MkdirTemp(temp, "git-sweep-home-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	// A test that becomes another user must still find that there are no settings in it.
	if err := os.Chmod(home, 0o755); err != nil {
		panic(err)
	}
	// Tests that build a program keep the Go caches, which are otherwise found through HOME.
	settings := append(Env(home), "TMPDIR="+temp, "TMP="+temp)
	if out, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOENV").Output(); err == nil {
		if values := strings.Split(string(out), "\n"); len(values) > 2 {
			settings = append(settings, "GOCACHE="+values[0], "GOMODCACHE="+values[1], "GOENV="+values[2])
		}
	}
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		for _, prefix := range []string{"GIT_", "CLAUDE_", "CODEX_", "COPILOT_", "CURSOR_", "GEMINI_", "MEMPENNY_", "GITHUB_ACTIONS", "NO_COLOR"} {
			if strings.HasPrefix(name, prefix) {
				_ = os.Unsetenv(name)
			}
		}
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		_ = os.Setenv(name, value)
	}
	return m.Run()
}

// Need returns the path of an outside program. Without it the test is skipped, or fails under CI=true.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("%s is required under CI", program)
	} else if err != nil {
		t.Skipf("%s is not installed", program)
	}
	return path
}

// Repo is a temporary folder, which New makes a repository.
type Repo struct {
	T    testing.TB
	Root string
}

// Folder returns a temporary folder outside git.
func Folder(t testing.TB) *Repo {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	r := &Repo{T: t, Root: root}
	r.Must(err)
	return r
}

// InMemory returns a temporary folder in /dev/shm, which is seldom on the device of the
// others. Where there is none, the test is skipped.
func InMemory(t testing.TB) *Repo {
	t.Helper()
	root, err := os.MkdirTemp("/dev/shm", "git-sweep-test-")
	if err != nil {
		t.Skip("there is no second file system: ", err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	return &Repo{T: t, Root: root}
}

// New returns an empty repository. The arguments go to git init.
func New(t testing.TB, args ...string) *Repo {
	t.Helper()
	r := Folder(t)
	r.Git(append([]string{"init", "--quiet", "--template="}, args...)...)
	return r
}

// Must ends the test on an error.
func (r *Repo) Must(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

// Path returns the absolute form of rel.
func (r *Repo) Path(rel string) string { return filepath.Join(r.Root, rel) }

// Git runs git, which must succeed, and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.T.Helper()
	return r.GitAt(0, args...)
}

// GitAt is Git, so many days ago.
func (r *Repo) GitAt(daysAgo int, args ...string) string {
	r.T.Helper()
	cmd := exec.Command("git", args...)
	date := DaysAgo(daysAgo).Format(time.RFC3339)
	var stderr bytes.Buffer
	cmd.Dir = r.Root
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	out, err := cmd.Output()
	if err != nil {
		r.T.Fatalf("git %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// Commit commits everything, so many days ago, and returns the commit.
func (r *Repo) Commit(daysAgo int) string {
	r.T.Helper()
	r.Git("add", "--all")
	r.GitAt(daysAgo, "commit", "--quiet", "--allow-empty", "--message=change")
	return r.Git("rev-parse", "HEAD")
}

// Clone returns a clone. The arguments go to git clone.
func (r *Repo) Clone(args ...string) *Repo {
	r.T.Helper()
	clone := Folder(r.T)
	clone.Git(append(append([]string{"clone", "--quiet"}, args...), "file://"+filepath.ToSlash(r.Root), ".")...)
	return clone
}

// Write makes a file, and the folders above it, with Now as its mtime.
func (r *Repo) Write(rel, text string) {
	r.T.Helper()
	r.Must(os.MkdirAll(filepath.Dir(r.Path(rel)), 0o755))
	if old, err := os.Lstat(r.Path(rel)); err == nil && old.Mode().IsRegular() && old.Size() == int64(len(text)) {
		// With the same size and mtime, in the same second, only a new inode shows git the edit.
		fresh := r.Path(rel) + ".new"
		r.Must(errors.Join(os.WriteFile(fresh, []byte(text), old.Mode()), os.Rename(fresh, r.Path(rel))))
	} else {
		r.Must(os.WriteFile(r.Path(rel), []byte(text), 0o644))
	}
	r.Age(rel, 0)
}

// Age sets the mtime of a file, or of a folder and everything in it.
func (r *Repo) Age(rel string, daysAgo int) {
	r.T.Helper()
	r.Must(SetTimes(r.Path(rel), DaysAgo(daysAgo)))
}

// SetTimes sets the mtime of everything at and below path, symlinks and .git aside.
func SetTimes(path string, t time.Time) error {
	return filepath.WalkDir(path, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil || e.Type()&fs.ModeSymlink != 0:
			return err
		case e.IsDir() && e.Name() == ".git":
			return fs.SkipDir
		}
		return os.Chtimes(path, t, t)
	})
}

// Read returns a file's content.
func (r *Repo) Read(rel string) string {
	r.T.Helper()
	text, err := os.ReadFile(r.Path(rel))
	r.Must(err)
	return string(text)
}

// Exists reports whether anything is at rel.
func (r *Repo) Exists(rel string) bool {
	_, err := os.Lstat(r.Path(rel))
	return err == nil
}

// State describes everything outside .git: each folder's mode, and each file's mode,
// mtime and bytes. Two equal states are what an undo promises.
func (r *Repo) State() map[string]string {
	r.T.Helper()
	state := map[string]string{}
	r.Must(filepath.Walk(r.Root, func(path string, info fs.FileInfo, err error) error {
		rel := filepath.ToSlash(strings.TrimPrefix(path, r.Root+string(filepath.Separator)))
		switch {
		case err != nil || path == r.Root:
			return err
		case rel == ".git" && info.IsDir():
			return fs.SkipDir
		case info.Mode().IsRegular():
			state[rel] = fmt.Sprintf("%v %d %q", info.Mode(), info.ModTime().UnixNano(), r.Read(rel))
		default:
			state[rel] = info.Mode().String()
		}
		return nil
	}))
	return state
}

// Expect fails the test for each difference between the present State and want.
func (r *Repo) Expect(want map[string]string) {
	r.T.Helper()
	got := r.State()
	for rel := range got {
		if _, ok := want[rel]; !ok {
			r.T.Errorf("%q should not be there", rel)
		}
	}
	for rel := range want {
		if got[rel] != want[rel] {
			r.T.Errorf("%q is\n\t%.200s\nwant\n\t%.200s", rel, got[rel], want[rel])
		}
	}
}

// Slow leaves a test out of `go test -short`.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

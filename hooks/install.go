package hooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
)

// hookError is the category of a hook or a flag that cannot be written.
const hookError fault.Category = "hook-error"

// State says whether a commit runs the check.
type State string

// The states.
const (
	Installed State = "installed" // git-sweep's own hook is in place
	Managed   State = "managed"   // another hook or a manager runs the check
	Absent    State = "absent"    // nothing runs it, and Install would write the hook
	Manual    State = "manual"    // the hook is someone else's, so the user must act
)

// Setup is how a repository's pre-commit hook stands.
type Setup struct {
	State   State   `json:"state"`
	Manager Manager `json:"manager"`
	Path    string  `json:"path"` // of the hook that git runs; absolute

	// In the Manual state, Why is a sentence that says whose the hook is. The user
	// adds Lines, if any, to File, and then runs Then, if there is one. File is also
	// set in the Managed state. It is relative to the root when it lies there.
	Why   string `json:"why,omitempty"`
	File  string `json:"file,omitempty"`
	Lines string `json:"lines,omitempty"`
	Then  string `json:"then,omitempty"`
}

const (
	hookName = "pre-commit"
	marker   = "# Written by `git sweep hook install`; `git sweep hook uninstall` removes it.\n"
	// madeFolder is a line of the hook for each folder that was made to hold it.
	madeFolder = "# A folder above this file was made for it, and goes with it.\n"
)

// Script is the hook that Install writes. Where git-sweep is missing, as it may be
// for a graphical client, it says so and lets the commit through.
const Script = "#!/bin/sh\n" + marker + `if command -v git-sweep >/dev/null 2>&1; then
	exec git-sweep check
fi
echo "git-sweep is not on the PATH, so this commit was not checked" >&2
`

// ownHook reports whether the file is Script, unedited, and how many folders were made for it.
func ownHook(path string) (folders int, own bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	text := strings.ReplaceAll(readSmall(path), "\r\n", "\n")
	return strings.Count(text, madeFolder), strings.ReplaceAll(text, madeFolder, "") == Script
}

// Inspect finds out how the hook stands, and so what Install would do. It writes nothing.
func Inspect(ctx context.Context, repo *gitops.Repo) (Setup, error) {
	dir, err := repo.HookDir(ctx)
	if err != nil {
		return Setup{}, err
	}
	s := Setup{State: Absent, Manager: PlainGit, Path: filepath.Join(dir.Path, hookName)}
	shared := dir.Global || !belongs(repo, dir.Path)
	if _, own := ownHook(s.Path); own && !shared {
		if executable(s.Path) {
			s.State = Installed
		}
		return s, nil
	}
	s.findOwner(repo.Root, shared)
	return s, nil
}

// belongs reports whether dir, with its symlinks resolved, is this repository's alone.
func belongs(repo *gitops.Repo, dir string) bool {
	existing, _ := nearestExisting(dir)
	resolved, err := filepath.EvalSymlinks(existing)
	_, inTree := names.Relative(repo.Root, resolved)
	_, inGit := names.Relative(repo.CommonDir, resolved)
	return err == nil && (inTree || inGit)
}

// nearestExisting returns dir or the closest folder above it that exists, and how far up that is.
func nearestExisting(dir string) (string, int) {
	for up := 0; ; up, dir = up+1, filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil || dir == filepath.Dir(dir) {
			return dir, up
		}
	}
}

// Install writes the hook if its state is Absent, and returns the state after that.
// It never replaces a file: in the Manual state it changes nothing and is no error.
func Install(ctx context.Context, repo *gitops.Repo) (s Setup, changed bool, err error) {
	s, err = Inspect(ctx, repo)
	if err != nil || s.State != Absent {
		return s, false, err
	}
	if err := writeHook(s.Path); err != nil {
		return s, false, fault.New(hookError, "cannot write %s: %w", s.Path, nofollow.Cause(err))
	}
	s.State = Installed
	return s, true, nil
}

func writeHook(path string) error {
	if _, own := ownHook(path); own {
		return os.Chmod(path, 0o755)
	}
	_, missing := nearestExisting(filepath.Dir(path))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	dir, err := nofollow.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.WriteFile(hookName, nofollow.Attributes{Mode: 0o755}, nofollow.Bytes([]byte(Script+strings.Repeat(madeFolder, missing))))
}

// Uninstall removes the hook that Install wrote, and the folders that it made, and
// returns the state after that. A hook that has been edited is an error, and stays.
func Uninstall(ctx context.Context, repo *gitops.Repo) (s Setup, changed bool, err error) {
	dir, err := repo.HookDir(ctx)
	if err != nil {
		return s, false, err
	}
	// The hook may date from before core.hooksPath was set.
	places := []string{filepath.Join(repo.CommonDir, "hooks")}
	if !dir.Global {
		places = append(places, dir.Path)
	}
	var own []string
	for _, place := range places {
		// pre-commit and lefthook rename the hook that they find.
		for _, suffix := range []string{"", ".legacy", ".old"} {
			path := filepath.Join(place, hookName+suffix)
			switch _, unedited := ownHook(path); {
			case !belongs(repo, place):
			case unedited:
				own = append(own, path)
			case strings.Contains(readSmall(path), marker):
				return s, false, fault.New(hookError, "%s has been edited since it was installed, so it stays; take the git-sweep lines out of it yourself", path)
			}
		}
	}
	for _, path := range own {
		if err := removeHook(path); err != nil {
			return s, changed, fault.New(hookError, "%w", err)
		}
		changed = true
	}
	s, err = Inspect(ctx, repo)
	return s, changed, err
}

func removeHook(path string) error {
	folders, own := ownHook(path)
	if !own {
		return nil
	}
	if err := os.Remove(path); err != nil {
		return fmt.Errorf("cannot remove %s: %w", path, nofollow.Cause(err))
	}
	for range folders {
		path = filepath.Dir(path)
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			_ = os.Remove(path) // it stays if anything else is in it
		}
	}
	return nil
}

// Package usersettings finds and reads the user's own settings file, which applies in
// every project. Package config is the one that understands it.
package usersettings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/textfile"
	"github.com/git-sweep/git-sweep/internal/userdir"
)

// maxSize is the size of the largest file.
const maxSize = 1 << 20

// Path returns where the file is, or "" for a user with no home.
func Path() string {
	dir := userdir.Config()
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "config.toml")
}

// Text returns the file as UTF-8, or nil if there is none. It may be a symlink, as
// dotfiles often are.
func Text() ([]byte, error) {
	path := Path()
	info, err := os.Stat(path)
	switch {
	case nofollow.Missing(err) && !isLink(path), outOfReach(path):
		return nil, nil
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, unreadable(nofollow.ErrNotRegular)
	case info.Size() > maxSize:
		return nil, fault.New(fault.InvalidConfig, "%s is larger than 1 MiB; shorten it", path)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, unreadable(err)
	}
	return textfile.Text(raw), nil
}

// isLink tells a link that leads nowhere from no file at all. What it led to may have protected something.
func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// outOfReach reports whether the user may not even look for the file's folder. Then the
// home folder is somebody else's, as after `sudo -u`, and so is any file in it.
func outOfReach(path string) bool {
	_, err := os.Lstat(filepath.Dir(path))
	return errors.Is(err, fs.ErrPermission)
}

func unreadable(err error) error {
	return fault.New(fault.InvalidConfig, "%s: %w; it must be a regular file that you can read", Path(), nofollow.Cause(err))
}

// Worktrees is the [worktrees] table: more signs by which a worktree or a branch is an agent's.
type Worktrees struct {
	AgentPlaces   []string `toml:"agent_places"`
	AgentBranches []string `toml:"agent_branches"`
}

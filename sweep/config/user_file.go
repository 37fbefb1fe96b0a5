package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
)

// UserFile returns where the user's own settings are, or "" for a user with no home.
func UserFile() string {
	dir := disk.UserPath("XDG_CONFIG_HOME", ".config", "git-sweep")
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "config.toml")
}

// readUserFile returns the file as UTF-8, or nil if there is none. It may be a symlink, as
// dotfiles often are.
func readUserFile() ([]byte, error) {
	raw, err := disk.ReadSmall(UserFile(), MaxFileSize)
	switch {
	case disk.Missing(err):
		return nil, checkNoBrokenLink(UserFile())
	case err != nil:
		return nil, unreadable(UserFile(), err)
	}
	return text.FromBytes(raw), nil
}

// checkNoBrokenLink tells no file at all from one behind a link that leads nowhere, as to a disk
// that is unplugged. What it led to may have protected something.
func checkNoBrokenLink(file string) error {
	for at := file; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Stat(at); err == nil {
			break
		}
		if target, err := os.Readlink(at); err == nil {
			return fault.New(fault.InvalidConfig, "%s is a link to %s, which is not there, so your own settings cannot be read; mend the link or remove it", at, target)
		}
	}
	return nil
}

// checkUserFileReach fails if there is no telling whether the file exists: without a home folder, as
// under some schedulers, or with somebody else's, as after `sudo -u`.
func checkUserFileReach() error {
	const unknown = "so your own settings cannot be found, and they may keep something; set HOME to your home folder"
	if UserFile() == "" {
		return fault.New(fault.InvalidConfig, "HOME does not name a folder, %s", unknown)
	}
	if _, err := os.Lstat(filepath.Dir(UserFile())); errors.Is(err, fs.ErrPermission) {
		return fault.New(fault.InvalidConfig, "you may not look for %s, %s", UserFile(), unknown)
	}
	return nil
}

// Worktrees is the [worktrees] table: more signs by which a worktree or a branch is an agent's.
type Worktrees struct {
	AgentPlaces   []string `toml:"agent_places"`
	AgentBranches []string `toml:"agent_branches"`
}

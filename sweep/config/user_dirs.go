package config

import "github.com/git-sweep/git-sweep/internal/disk"

// StateDir returns the folder of the trashes that git has no part in, or "" for a user with no home.
func StateDir() string { return disk.UserPath("XDG_STATE_HOME", ".local/state", "git-sweep") }

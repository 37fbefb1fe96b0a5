// Package userdir says where git-sweep's own files are in the user's home folder.
package userdir

import (
	"os"
	"path/filepath"
)

// State returns the folder of the trashes that git has no part in, or "" for a user with no home.
func State() string { return own("XDG_STATE_HOME", ".local", "state") }

// own returns git-sweep's folder in the one that variable names, or else below the home folder.
func own(variable string, inHome ...string) string {
	dir := os.Getenv(variable)
	if home, err := os.UserHomeDir(); !filepath.IsAbs(dir) && err == nil {
		dir = filepath.Join(home, filepath.Join(inHome...))
	}
	if !filepath.IsAbs(dir) {
		return ""
	}
	return filepath.Join(dir, "git-sweep")
}

// Config returns the folder of the user's own settings, or "" for a user with no home.
func Config() string { return own("XDG_CONFIG_HOME", ".config") }

package disk

import (
	"os"
	"path/filepath"
)

// UserPath returns the path of name in the folder that an XDG variable names, or else in inHome below the
// home folder. It is "" for a user with no home.
func UserPath(variable, inHome, name string) string {
	dir := os.Getenv(variable)
	if home, err := os.UserHomeDir(); !filepath.IsAbs(dir) && err == nil {
		dir = filepath.Join(home, inHome)
	}
	if !filepath.IsAbs(dir) {
		return ""
	}
	return filepath.Join(dir, name)
}

package nofollow

import (
	"os"
	"path/filepath"
)

// LinkTarget returns what the symlink called name points to. It goes by d's path, so it
// serves only where a wrong answer can do no harm.
func (d *Dir) LinkTarget(name string) (string, error) {
	return os.Readlink(filepath.Join(d.path, name))
}

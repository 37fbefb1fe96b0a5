package run

import (
	"path/filepath"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// Pointer reads one of git's files that hold a path after a prefix, such as a worktree's
// .git, and reports whether the file is one. A relative path starts at the file's folder.
func Pointer(file, prefix string) (string, bool) {
	target, found := strings.CutPrefix(SmallFile(file), prefix)
	if !found || target == "" {
		return "", false
	}
	return paths.From(filepath.Dir(file), target), true
}

// SmallFile returns the text of a regular file of at most 1 MiB, less its last line
// ending. Any other file, and one that cannot be read, gives "".
func SmallFile(path string) string {
	text, err := disk.ReadSmall(path, 1<<20)
	if err != nil {
		return ""
	}
	return strings.TrimRight(string(text), "\r\n")
}

package paths

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// NFC returns s in composed Unicode form.
func NFC(s string) string { return norm.NFC.String(s) }

// Fold returns the form in which two spellings of a name are equal when they
// differ only in letter case or Unicode composition.
func Fold(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			// Through upper case, so that the two lower-case sigmas meet.
			return NFC(strings.ToLower(strings.ToUpper(NFC(s))))
		}
	}
	return strings.ToLower(s)
}

// Within reports whether p is dir or lies below it. Everything is within ".".
func Within(p, dir string) bool {
	atOrBelow := strings.HasPrefix(p, dir) && (len(p) == len(dir) || p[len(dir)] == '/')
	return dir == "." || atOrBelow
}

// Below returns those of the sorted paths that lie below dir.
func Below(sorted []string, dir string) []string {
	return BelowFunc(sorted, dir, func(path string) string { return path })
}

// BelowFunc is Below for things that are sorted by their paths.
func BelowFunc[T any](sorted []T, dir string, pathOf func(T) string) []T {
	if dir == "." {
		return sorted
	}
	return between(sorted, dir+"/", dir+"0", pathOf) // "0" is the byte after "/"
}

// AtFunc returns those of the things, sorted by their paths, that have this one.
func AtFunc[T any](sorted []T, path string, pathOf func(T) string) []T {
	return between(sorted, path, path+"\x00", pathOf)
}

// between returns the things from the path low up to, and not with, high.
func between[T any](sorted []T, low, high string, pathOf func(T) string) []T {
	compare := func(thing T, path string) int { return strings.Compare(pathOf(thing), path) }
	from, _ := slices.BinarySearchFunc(sorted, low, compare)
	count, _ := slices.BinarySearchFunc(sorted[from:], high, compare)
	return sorted[from : from+count]
}

// Join is path.Join for parts that are already clean. Either may be "" or ".".
func Join(dir, name string) string {
	switch {
	case dir == "" || dir == ".":
		return name
	case name == "" || name == ".":
		return dir
	}
	return dir + "/" + name
}

// FoldersAbove returns every folder but "." that holds one of the files. A path that ends in a slash is such a folder too.
func FoldersAbove(files []string) map[string]bool {
	folders := map[string]bool{}
	for _, file := range files {
		for dir := path.Dir(file); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return folders
}

// From returns the clean path on the disk of a name that starts at dir, or is absolute already.
func From(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Relative returns the absolute path abs as seen from root, and whether it lies there.
func Relative(root, abs string) (string, bool) {
	rel, err := filepath.Rel(root, abs)
	rel = filepath.ToSlash(rel)
	// filepath.IsLocal would refuse a file called nul on Windows.
	return rel, err == nil && rel != ".." && !strings.HasPrefix(rel, "../")
}

// IsGit reports whether some file system would take name for ".git".
func IsGit(name string) bool {
	possible := len(name) >= 4 && (name[0] == '.' || name[0] == 'g' || name[0] == 'G')
	if !possible {
		return false
	}
	name = strings.TrimRight(name, ". ")
	return strings.EqualFold(name, ".git") || strings.EqualFold(name, "git~1")
}

// CheckInside returns why p is not a clean path strictly below a root and
// outside .git, or nil.
func CheckInside(p string) error {
	switch {
	case p == "":
		return errors.New("is empty")
	case path.IsAbs(p) || filepath.VolumeName(p) != "":
		return errors.New("is absolute")
	case path.Clean(p) == ".":
		return errors.New("is the root itself")
	case strings.ContainsRune(p, 0):
		return errors.New("contains a NUL byte")
	}
	for part := range strings.SplitSeq(filepath.ToSlash(p), "/") {
		switch {
		case part == "..":
			return errors.New("leads outside the root")
		case IsGit(part):
			return errors.New("is inside .git")
		}
	}
	return nil
}

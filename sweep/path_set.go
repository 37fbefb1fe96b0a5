package sweep

import (
	"iter"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/paths"
)

// PathSet holds literal paths, in any letter case and Unicode form. It stays quick with very many.
type PathSet struct{ members, above map[string]bool }

// NewPathSet returns the set of the clean paths, which have forward slashes.
func NewPathSet(members []string) PathSet {
	s := PathSet{members: map[string]bool{}, above: map[string]bool{}}
	for _, member := range members {
		member = paths.Fold(member)
		s.members[member] = true
		for dir := range upward(member[:max(strings.LastIndexByte(member, '/'), 0)]) {
			s.above[dir] = true
		}
	}
	return s
}

// Covers reports whether the set has path, or a folder above it.
func (s PathSet) Covers(path string) bool {
	for at := range upward(paths.Fold(path)) {
		if s.members[at] {
			return true
		}
	}
	return false
}

// Reaches reports whether the set has something below the folder dir.
func (s PathSet) Reaches(dir string) bool { return s.above[paths.Fold(dir)] }

// Touches reports whether path is, holds or lies in a member.
func (s PathSet) Touches(path string) bool { return s.Covers(path) || s.Reaches(path) }

// upward yields path and each folder above it.
func upward(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := len(path); i > 0 && yield(path[:i]); {
			i = strings.LastIndexByte(path[:i], '/')
		}
	}
}

// Outermost returns, sorted and once each, the clean paths that lie in no other of them.
func Outermost(all []string) []string {
	var outer []string
	for _, path := range slices.Sorted(slices.Values(all)) {
		isTaken := func(at string) bool { return inSorted(outer, at) }
		if !slices.ContainsFunc(slices.Collect(upward(path)), isTaken) {
			outer = append(outer, path)
		}
	}
	return outer
}

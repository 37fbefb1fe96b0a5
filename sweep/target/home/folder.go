package home

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// folder is a root that exists.
type folder struct {
	root
	*scan
	real      string    // its path, free of symlinks
	dir       *disk.Dir // nil if it cannot be used
	guard     sweep.Guard
	entries   []*entry
	unvisited map[string]bool // the folders on the way to a match that could not be entered
}

// open returns nil for a root that is not there, or is one of the earlier folders. One that cannot be
// used has the reason as its only entry.
func (s *scan) open(r root, earlier []*folder) *folder {
	if !filepath.IsAbs(r.path) || !disk.Exists(r.path) {
		return nil
	}
	f := &folder{root: r, scan: s, real: disk.ResolveExisting(r.path), unvisited: map[string]bool{}}
	if slices.ContainsFunc(earlier, func(other *folder) bool { return other.real == f.real }) {
		return nil
	}
	if err := f.prepare(); err != nil {
		f.close()
		f.dir = nil
		f.add(other, ".").keep(sweep.Unsafe, disk.Cause(err).Error())
	}
	return f
}

func (f *folder) prepare() (err error) {
	f.dir, err = disk.Open(f.real)
	if disk.Missing(err) {
		return errors.New("it is no folder, or a link that does not resolve")
	}
	if err != nil {
		return err
	}
	if info, err := f.dir.Lstat("."); err != nil || !info.Owner.Ours() {
		return cmp.Or(err, errors.New("it belongs to another user"))
	}
	around, err := sweep.GuardAround(f.real)
	if err != nil {
		return err
	}
	own, home := f.place.Guard, f.place.Root
	f.guard = own.From(home, f.real).With(own.From(home, f.path)).With(around.Written())
	return nil
}

func (f *folder) close() {
	if f.dir != nil {
		f.dir.Close()
	}
}

// absolute returns the path of an item.
func (f *folder) absolute(rel string) string { return path.Join(filepath.ToSlash(f.real), rel) }

func (f *folder) add(r rule, files ...string) *entry {
	e := &entry{in: f, rule: r, class: r.row().class, files: files}
	f.entries = append(f.entries, e)
	return e
}

// found is a name that a pattern matches.
type found struct {
	path string // from the folder
	kind fs.FileMode
}

// addAll adds an entry for each match of a pattern. One that is not of the kind, a file or a folder, stays.
func (f *folder) addAll(r rule, kind fs.FileMode, pattern string) []*entry {
	var added []*entry
	for _, m := range f.match(r, pattern) {
		e := f.add(r, m.path)
		e.expect(m, kind)
		added = append(added, e)
	}
	return added
}

func (e *entry) expect(m found, kind fs.FileMode) {
	switch {
	case m.kind&fs.ModeSymlink != 0:
		e.keep(sweep.Unsafe, "it is a symlink")
	case m.kind != kind:
		e.keepUnknown()
	}
}

func (e *entry) keepUnknown() {
	e.keep(sweep.Unsafe, "it is not laid out as in the versions that git-sweep knows")
}

// match returns what a pattern matches, sorted. It follows no symlink. One on the way, or a folder there
// that cannot be listed, becomes an entry of the rule that says so.
func (f *folder) match(r rule, pattern string) []found {
	return f.matchIn(r, f.dir, "", strings.Split(pattern, "/"))
}

func (f *folder) matchIn(r rule, dir *disk.Dir, rel string, pattern []string) (all []found) {
	names, err := sortedEntries(dir)
	if err != nil {
		f.passOver(r, rel, err)
		return nil
	}
	anyDepth := pattern[0] == "**" // only just before the last name
	for _, e := range names {
		below := paths.Join(rel, e.Name)
		rest := pattern[1:]
		switch {
		case e.Name == disk.SideTrash || paths.IsGit(e.Name):
		case anyDepth && doublestar.MatchUnvalidated(rest[0], e.Name):
			all = append(all, found{path: below, kind: e.Type})
		case anyDepth:
			all = append(all, f.enter(r, dir, e, below, pattern)...)
		case !doublestar.MatchUnvalidated(pattern[0], e.Name):
		case len(rest) == 0:
			all = append(all, found{path: below, kind: e.Type})
		default:
			all = append(all, f.enter(r, dir, e, below, rest)...)
		}
	}
	return all
}

func (f *folder) enter(r rule, parent *disk.Dir, e disk.Entry, rel string, pattern []string) []found {
	if e.Type&(fs.ModeDir|fs.ModeSymlink) == 0 {
		return nil
	}
	dir, err := parent.Sub(e.Name)
	if err != nil {
		f.passOver(r, rel, err)
		return nil
	}
	defer dir.Close()
	return f.matchIn(r, dir, rel, pattern)
}

func (f *folder) passOver(r rule, rel string, cause error) {
	if !disk.Missing(cause) && !f.unvisited[rel] {
		f.unvisited[rel] = true
		f.add(r, cmp.Or(rel, ".")).keep(sweep.Unsafe, "it is not entered: "+disk.HazardOf("", cause).String())
	}
}

func sortedEntries(dir *disk.Dir) ([]disk.Entry, error) {
	entries, err := dir.Entries()
	slices.SortFunc(entries, func(a, b disk.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, err
}

// Package rebuildable tells the files that a tool wrote, and can write again, from those in the
// same folder that may be someone's only copy.
//
// Only a folder that git ignores, with nothing tracked in it, can be a tool's. The caller sees to that.
package rebuildable

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// Folder is an open folder in which a tool writes, such as node_modules.
type Folder struct {
	dir    *disk.Dir
	author author
	// Since is the folder's mtime, which it is given back once a part of it is gone.
	Since time.Time
	// Command makes the tool's files again, as "npm install" does.
	Command string
}

// author knows what one tool writes.
type author interface {
	// wrote reports whether the tool wrote the file at rel, as it is now.
	wrote(rel string, info disk.Info) bool
	// staysWith returns what must stay for the sake of a file that the tool did not write, so that making
	// the rest again does not overwrite it.
	staysWith(rel string) []string
}

// wholeFolder is what stays where filling any gap would overwrite a person's work.
func wholeFolder() []string { return []string{"."} }

// Location says where a tool's folder is.
type Location struct {
	Root    string // the absolute folder of its work tree
	Path    string // from there
	MovedTo string // where the work tree lies now, if it is in the trash
}

// has reports whether a package's source is there, by a path that is absolute or starts beside the folder.
func (at Location) has(source string) bool {
	abs := paths.From(filepath.Join(at.Root, path.Dir(at.Path)), source)
	if rel, inside := paths.Relative(at.Root, abs); inside && at.MovedTo != "" {
		abs = filepath.Join(at.MovedTo, rel)
	}
	return disk.Exists(abs)
}

// Open returns a folder in parent if it shows by its contents that it is a tool's, or is of a
// known name beside that tool's marker. Otherwise it returns nil. The caller closes it.
func Open(parent *disk.Dir, at Location) *Folder {
	return open(parent, at, parent.Has)
}

// Reopen is Open for a folder that it has returned before, whose marker may be gone since.
func Reopen(parent *disk.Dir, at Location) *Folder {
	return open(parent, at, func(string) bool { return true })
}

func open(parent *disk.Dir, at Location, beside func(marker string) bool) *Folder {
	name := path.Base(at.Path)
	dir, err := parent.Sub(name)
	if err != nil {
		return nil
	}
	self, _ := dir.Lstat(".") // then Split finds that it cannot be read
	f := &Folder{dir: dir, Since: self.ModTime}
	if dir.Has(virtualenvFile) {
		env := readVirtualenv(dir, at)
		f.author = env
		f.Command = env.command(parent, dir, name)
		return f
	}
	t, known := toolIn(dir, append(toolsOf(name), agentCaches(parent, name)...), beside)
	if !known {
		dir.Close()
		return nil
	}
	f.Command = t.command
	f.author = build{output: t.output, dir: dir}
	if t.packages != nil {
		installed := readInstallation(dir, t, at)
		f.author = installed
		f.Command = cmp.Or(installed.command(), t.command)
	}
	return f
}

// toolIn returns the first of the tools that has run in the folder.
func toolIn(dir *disk.Dir, tools []tool, beside func(marker string) bool) (tool, bool) {
	if dir.Has(cargoRecord) {
		return cargo(), true
	}
	for _, t := range tools {
		marked := t.markers == nil || slices.ContainsFunc(t.markers, beside)
		if marked && (t.signs == nil || slices.ContainsFunc(t.signs, dir.Has)) {
			return t, true
		}
	}
	return tool{}, false
}

// MayHaveWritten reports whether a file that cannot be shown to be a tool's is likely to be one: it is in
// the cache among the packages, or no install is on record. It is kept, but is no sign of a person's work.
func (f *Folder) MayHaveWritten(rel string) bool {
	in, ofPackages := f.author.(*installation)
	return ofPackages && (strings.HasPrefix(rel, ".cache/") || !exists(in.stamp))
}

// Close releases the folder.
func (f *Folder) Close() { f.dir.Close() }

// Wrote reports whether the tool wrote what is at rel in the folder. A folder or a link holds
// no work of its own, and nor does a file manager's clutter.
func (f *Folder) Wrote(rel string, info disk.Info) bool {
	return !info.Mode.IsRegular() || disk.IsClutter(path.Base(rel)) || f.author.wrote(rel, info)
}

// Look is what an earlier Split has found.
type Look struct {
	Own   []string
	Stamp disk.Stamp
}

// Parts are a folder's contents, sorted by who wrote them.
type Parts struct {
	// Made has the outermost files and folders that are wholly the tool's, where "" is the folder itself.
	Made []string
	// Own has the files that are not, and whatever cannot be seen or is another repository's.
	Own []string
	// Whole is the folder as it was sorted.
	Whole disk.Tree
	// BarsCommand says that the folder's command would overwrite some of Own if it had anything to make, also
	// in another folder of a workspace. So nothing that this command makes may go from the work tree.
	BarsCommand bool
}

// Split sorts the folder's contents. Own begins with that of an earlier look, and gains nothing if the
// folder has not changed since: a lockfile or a source that vouched for a file may be gone by now.
func (f *Folder) Split(ctx context.Context, earlier Look) Parts {
	var own []string
	var samples []string // a file of the tool's for each folder that has any
	whole := disk.Measure(f.dir, ".", disk.WalkOptions{
		Until: ctx.Done(), AnyFile: true,
		Visit: func(_ *disk.Dir, rel string, info disk.Info) {
			switch name := path.Base(rel); {
			case paths.IsGit(name) || name == ".hg" || name == ".jj":
				own = append(own, path.Dir(rel))
			case !f.Wrote(rel, info):
				own = append(own, rel)
			case info.Mode.IsRegular() && !disk.IsClutter(name):
				if len(samples) == 0 || path.Dir(samples[len(samples)-1]) != path.Dir(rel) {
					samples = append(samples, rel)
				}
			}
		},
		Meet: func(h *disk.Hazard) {
			stopsWalk := h.Kind == disk.DepthLimit
			if h.At == "" || stopsWalk {
				own = append(own, ".")
			} else {
				own = append(own, h.At)
			}
		},
	})
	if whole.Hazard == nil && earlier.Stamp.Matches(whole.Stamp) {
		own = nil
	}
	own = slices.Compact(slices.Sorted(slices.Values(append(own, earlier.Own...))))
	if len(own) == 0 {
		return Parts{Made: []string{""}, Whole: whole}
	}
	parts := Parts{Own: own, Whole: whole}
	used := paths.FoldersAbove(samples)
	staying := []string{".gitignore"} // without it, git would list the files that stay
	for _, rel := range own {
		with := f.author.staysWith(rel)
		parts.BarsCommand = parts.BarsCommand || slices.Equal(with, wholeFolder())
		// Where the tool has written no file, the links and the empty folders are not its own either.
		for dir := path.Dir(rel); dir != "." && !used[dir]; dir = path.Dir(dir) {
			rel = dir
		}
		staying = append(append(staying, with...), rel)
	}
	slices.Sort(staying)
	parts.Made = f.madeIn(".", staying, paths.FoldersAbove(staying))
	return parts
}

// madeIn lists what neither is among the sorted paths that stay, nor holds one of them.
func (f *Folder) madeIn(rel string, staying []string, mixed map[string]bool) []string {
	if _, stays := slices.BinarySearch(staying, rel); stays {
		return nil
	}
	if rel != "." && !mixed[rel] {
		return []string{rel}
	}
	dir, err := f.dir.Descend(rel)
	if err != nil {
		return nil
	}
	defer dir.Close()
	children, _ := dir.Names() // what is not listed stays
	var made []string
	for _, child := range children {
		made = append(made, f.madeIn(paths.Join(rel, child), staying, mixed)...)
	}
	return made
}

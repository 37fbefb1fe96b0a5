package memory

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// sources returns every file whose links count: the notes, and those in subfolders.
func (f *folder) sources() []*note { return slices.Concat(f.notes, f.deeper) }

// connect finds the notes that each link leads to.
func (f *folder) connect() {
	deeper := map[string]bool{}
	for _, n := range f.deeper {
		deeper[n.file] = true
	}
	for _, from := range f.sources() {
		seen := map[*note]bool{from: true}
		for _, l := range from.links {
			exact := f.atPath(from.file, l)
			if exact != nil && exact != from && l.Redirectable() {
				from.redirectable = append(from.redirectable, exact)
			}
			targets := []*note{exact}
			leadsDeeper := deeper[path.Join(path.Dir(from.file), l.Target)]
			if exact == nil && !leadsDeeper {
				targets = f.byLastName(from, l)
			}
			for _, to := range targets {
				if to != nil && !seen[to] {
					seen[to] = true
					from.targets = append(from.targets, to)
					to.linkedFrom = append(to.linkedFrom, from)
				}
			}
		}
	}
}

// atPath returns the note that the path of a link in a file leads to, or nil.
func (f *folder) atPath(file string, l markdown.Link) *note {
	if l.Form == markdown.Wiki || l.IsURL() {
		return nil
	}
	target := text.ToUTF8(l.Target)
	absolute := paths.From(filepath.Join(f.path, path.Dir(file)), target)
	if rel, inside := paths.Relative(f.path, absolute); inside && !strings.Contains(rel, "/") {
		return f.meant(rel)
	}
	if n := f.meant(path.Base(target)); n != nil && f.isAt(path.Dir(target)) {
		return n
	}
	return nil
}

// isAt reports whether a path leads to this folder from the top of its repository, from
// the home folder or through a symlink. Every project has a folder of the same name.
func (f *folder) isAt(dir string) bool {
	inSubfolder := f.repo.folder != "" && f.repo.folder != "."
	if inSubfolder && strings.TrimPrefix(dir, "/") == f.repo.folder {
		return true
	}
	home, _ := os.UserHomeDir() // with none, ~ leads nowhere
	absolute := filepath.FromSlash(expand(dir, home))
	onNetwork := strings.HasPrefix(absolute, `\\`)
	return filepath.IsAbs(absolute) && !onNetwork && disk.Same(absolute, f.path)
}

// hasFolderName reports whether a path ends in a name in a folder that is called as this one is.
func (f *folder) hasFolderName(target string) bool {
	return path.Base(path.Dir(target)) == filepath.Base(f.path)
}

// byLastName returns the notes that a link may mean, going by its last name alone. What is
// in the archive has been put aside, and so have the links that it had.
func (f *folder) byLastName(from *note, l markdown.Link) []*note {
	foreign := l.IsURL() && !f.hasFolderName(l.Target)
	if foreign || paths.Within(from.file, archiveDir) {
		return nil
	}
	return f.named(keyOf(path.Base(l.Target)))
}

// isFixed reports whether not even the links in a file may be rewritten.
func (n *note) isFixed() bool { return n.locked || n.flaw != "" || n.isReserved() || n.held != nil }

// canFollow reports whether a file's links would still lead to a note in the archive.
// A link by name alone, [[name]], has no path that could go wrong.
func (n *note) canFollow(to *note) bool { return !n.isFixed() || !slices.Contains(n.redirectable, to) }

// redirected returns the bytes of a file with its links to archived notes rewritten.
// movedTo returns where a note is now, or "" if it has not moved.
func (f *folder) redirected(from *note, raw []byte, movedTo func(*note) string) []byte {
	return text.EncodingOf(raw).Encode(markdown.Redirect(string(text.FromBytes(raw)), func(l markdown.Link) (folder, suffix string) {
		to := f.atPath(from.file, l)
		if to == nil || movedTo(to) == "" {
			return "", ""
		}
		return archiveDir, to.suffixIn(movedTo(to))
	}))
}

// suffixIn returns what the note's name has gained at its place in the archive.
func (n *note) suffixIn(place string) string {
	return strings.TrimPrefix(stem(path.Base(place)), stem(n.file))
}

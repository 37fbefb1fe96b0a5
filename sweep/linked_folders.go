package sweep

import (
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/paths"
)

// chooseStandIns sees to it that no link to a folder is left dangling. The link then keeps the folder's
// index page or, if every file in the folder might go, the newest.
func (p *Plan) chooseStandIns(tracked []string) {
	sought := make(itemsByPath, len(p.Items))
	chosen := map[string]*Item{}
	holdsOthers := map[string]bool{}
	for i := range p.Items {
		it := &p.Items[i]
		isSought := it.Sought != nil && !it.DespiteLinks
		if isSought {
			sought[paths.NFC(it.Path)] = it
		}
		for dir := range upward(path.Dir(it.Path)) {
			switch other := chosen[dir]; {
			case !isSought:
				holdsOthers[dir] = holdsOthers[dir] || (it.isFile() && !it.goes())
			case dir != "." && (other == nil || it.standsBefore(other, dir)):
				chosen[dir] = it
			}
		}
	}
	for dir, it := range chosen {
		stays := (holdsOthers[dir] && !it.Tracked) || sought.leaveSomeOf(tracked, dir)
		if it.isIndexOf(dir) || !stays {
			it.Sought.StandsFor = append(it.Sought.StandsFor, dir)
		}
	}
}

// standsBefore reports whether the item is fitter than another to stand for a folder.
func (it *Item) standsBefore(other *Item, dir string) bool {
	switch {
	case it.isIndexOf(dir) != other.isIndexOf(dir):
		return it.isIndexOf(dir)
	case it.Tracked != other.Tracked:
		return it.Tracked
	}
	return it.AgeDays != nil && other.AgeDays != nil && *it.AgeDays < *other.AgeDays
}

func (it *Item) isIndexOf(dir string) bool {
	isName := func(name string) bool { return strings.EqualFold(name, it.Path[len(dir)+1:]) }
	return slices.ContainsFunc([]string{"readme.md", "readme.rst", "index.md", "index.rst", "index.html"}, isName)
}

// leaveSomeOf reports whether one of the sorted files lies in dir, and in none of the items.
func (items itemsByPath) leaveSomeOf(files []string, dir string) bool {
	return slices.ContainsFunc(paths.Below(files, dir), func(file string) bool { return items.around(paths.NFC(file)) == nil })
}

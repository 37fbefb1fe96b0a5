package sweep

import (
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// keepGuarded keeps each of a target's items that the guard covers. Measure has done
// that for most targets, but one may also make its items by itself.
func (g Guard) keepGuarded(root string, target TargetName, items []Item) {
	byFolder := map[string]Guard{}
	for i := range items {
		it := &items[i]
		if !it.Changes() && it.Action != Delete { // status gives no operations
			continue // its own reason stands, such as that it is in use
		}
		if !it.isFile() {
			if verdict := g.checkBranching(root, it); verdict != nil {
				it.Hold(*verdict)
			}
			continue
		}
		dir := path.Dir(it.Path)
		near, known := byFolder[dir]
		if !known {
			near = g.For(target, dir)
			if filepath.IsAbs(dir) {
				near = g.From(root, dir)
			}
			byFolder[dir] = near
		}
		name := it.Path
		if filepath.IsAbs(dir) {
			name = path.Base(name)
		}
		if verdict := near.Check(name, nil); verdict != nil {
			it.Hold(*verdict)
		}
	}
}

// statusFolders is how many folders a status may list only to warn of a pattern with ** that matches nothing.
const statusFolders = 100

// unmatchedKeeps returns a warning for each of the project's keep patterns that matches nothing on disk.
func (g Guard) unmatchedKeeps(root *disk.Dir, items []Item, purpose Purpose) []string {
	var patterns []glob.Pattern
	for _, p := range g.protections {
		pattern, _ := p.pattern.(glob.Pattern) // as each of the settings is
		if p.source == projectKeep && !slices.ContainsFunc(items, func(it Item) bool { return it.Reason == Pinned && p.covers(it.Path) }) {
			patterns = append(patterns, pattern)
		}
	}
	maxFolders := math.MaxInt
	if purpose.Brief() {
		maxFolders = statusFolders
	}
	var warnings []string
	for _, pattern := range glob.Unmatched(root, patterns, maxFolders) {
		warnings = append(warnings, fmt.Sprintf("the keep pattern %s matches nothing; patterns start at the root, and **/ matches any folder",
			text.ShellQuote(pattern.String())))
	}
	return slices.Compact(warnings)
}

// checkBranching returns the verdict for a branch or a worktree that the user keeps, or nil. A
// worktree on a kept branch stays with it.
func (g Guard) checkBranching(root string, it *Item) *Verdict {
	if it.Branch != nil {
		if verdict := g.CheckBranch(*it.Branch); verdict != nil {
			return verdict
		}
	}
	if strings.HasPrefix(it.Path, gitops.HeadsPrefix) {
		return nil
	}
	folder := paths.From(root, it.Path)
	for _, p := range g.protections {
		onDisk := p.from != "" // an answer, or a pattern that starts with ~
		if onDisk && p.pattern.Covers(filepath.ToSlash(folder)) {
			return new(Kept(p.reason, "kept by "+p.by))
		}
	}
	return nil
}

package worktrees

import (
	"fmt"
	"slices"

	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/protection"
)

// pin is a pattern by which someone has said that something stays.
type pin struct {
	root    string // the folder that it starts at
	pattern glob.Pattern
	by      string
}

type pins []pin

// readPins returns the keep patterns, and the protected rules that a person wrote, of this
// worktree and of the main one. The built-in rules are left out: every checkout has such files.
func (r *repository) readPins() (pins, error) {
	var all pins
	for _, root := range slices.Compact([]string{r.Root, homeOf(r.Repo)}) {
		dir, err := nofollow.Open(root)
		if err != nil {
			return nil, err
		}
		set, err := protection.Read(dir)
		dir.Close()
		if err != nil {
			return nil, err
		}
		for _, pattern := range slices.Concat(set.Keep, set.UserKeep) {
			all = append(all, pin{root: root, pattern: pattern.Loose(), by: fmt.Sprintf("the keep pattern %q", pattern)})
		}
		for _, rule := range set.Rules {
			if slices.ContainsFunc(protection.BuiltIn(), func(builtIn protection.Rule) bool { return builtIn.Name == rule.Name }) {
				continue
			}
			for _, pattern := range rule.Paths {
				all = append(all, pin{root: root, pattern: pattern.Loose(), by: "the protected rule " + rule.Name})
			}
		}
	}
	return all, nil
}

// covering says which pin covers the folder, or is "".
func (all pins) covering(folder string) string {
	for _, p := range all {
		if rel, inside := names.Relative(p.root, folder); inside && p.pattern.Covers(rel) {
			return "kept by " + p.by
		}
	}
	return ""
}

// within returns a function that says which pin matches a path below the folder, or gives "".
// For a file that git does not hold, a pattern also starts at the worktree's own top.
func (all pins) within(folder string) func(below string, loose bool) string {
	starts := make([]string, len(all))
	for i, p := range all {
		if rel, inside := names.Relative(p.root, folder); inside && p.pattern.Reaches(rel) {
			starts[i] = rel
		}
	}
	return func(below string, loose bool) string {
		for i, p := range all {
			fromRoot := starts[i] != "" && p.pattern.Match(names.Join(starts[i], below))
			if fromRoot || (loose && p.pattern.Covers(below)) {
				return "it contains " + below + ", which is kept by " + p.by
			}
		}
		return ""
	}
}

package sweep

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/internal/walk"
)

// Guard holds the protections that apply across targets. They match in any
// letter case and Unicode form.
type Guard struct{ fences []fence }

type fence struct {
	pattern glob.Pattern
	owner   TargetName // the target that may pass
	owned   bool
	reason  Reason
	by      string
	// everywhere is set for a pattern of the user's own, which most projects do not match.
	everywhere bool
}

// Pin protects whatever a keep pattern matches.
func (g *Guard) Pin(pattern glob.Pattern) {
	g.add(fence{pattern: pattern.Loose(), reason: Pinned, by: fmt.Sprintf("the keep pattern %q", pattern)})
}

// pinEverywhere is Pin for a pattern of the user's own settings.
func (g *Guard) pinEverywhere(pattern glob.Pattern) {
	g.add(fence{pattern: pattern.Loose(), reason: Pinned, by: fmt.Sprintf("your own keep pattern %q", pattern), everywhere: true})
}

// Protect protects whatever a pattern of the protected rule matches.
func (g *Guard) Protect(rule string, pattern glob.Pattern) {
	g.add(fence{pattern: pattern.Loose(), reason: Protected, by: "the protected rule " + rule})
}

// Reserve keeps every target but owner away from what the pattern matches. With
// no owner it keeps all of them away.
func (g *Guard) Reserve(owner TargetName, pattern glob.Pattern) {
	by := "git-sweep itself"
	if owner != "" {
		by = "the " + string(owner) + " target"
	}
	g.add(fence{pattern: pattern.Loose(), owner: owner, owned: true, reason: Protected, by: by})
}

// Foreign reports whether path is reserved against the target, which then does not list it.
func (g Guard) Foreign(target TargetName, path string) bool {
	return slices.ContainsFunc(g.fences, func(f fence) bool { return f.owned && f.owner != target && f.pattern.Covers(path) })
}

// For returns the protections that can concern the target's items in the folder
// dir, which are quicker to check than all of them.
func (g Guard) For(target TargetName, dir string) Guard {
	return Guard{slices.DeleteFunc(slices.Clone(g.fences), func(f fence) bool {
		mayPass := f.owned && f.owner == target
		elsewhere := dir != "." && !f.pattern.Reaches(dir) && !f.pattern.Covers(dir)
		return mayPass || elsewhere
	})}
}

// Check returns the verdict for a path that must stay whatever its target thinks:
// one with a hazard, or one that is protected. Otherwise it returns nil. Call it on
// the result of For.
func (g Guard) Check(path string, hazard *walk.Hazard) *Verdict {
	if hazard != nil {
		return new(Kept(Unsafe, hazard.String()))
	}
	for _, f := range g.fences {
		if f.pattern.Covers(path) {
			return new(Kept(f.reason, "kept by "+f.by))
		}
	}
	return nil
}

// Protecting returns the verdict of the keep pattern or protected rule that covers path, or nil.
func (g Guard) Protecting(path string) *Verdict {
	return Guard{slices.DeleteFunc(slices.Clone(g.fences), func(f fence) bool { return f.owned })}.Check(path, nil)
}

// measure walks a file or folder, and also looks for protected things inside it.
func (g Guard) measure(parent *nofollow.Dir, name, path string, limits walk.Options) (walk.Tree, *Verdict) {
	var inner []fence
	for _, f := range g.fences {
		if f.pattern.Reaches(path) {
			inner = append(inner, f)
		}
	}
	var inside *Verdict
	if visit := limits.Visit; len(inner) > 0 {
		limits.Visit = func(dir *nofollow.Dir, rel string, info nofollow.Info) {
			for _, f := range inner {
				if inside == nil && f.pattern.Match(path+"/"+rel) {
					inside = new(Kept(f.reason, fmt.Sprintf("contains %s, which is kept by %s", rel, f.by)))
				}
			}
			if visit != nil {
				visit(dir, rel, info)
			}
		}
	}
	tree := walk.Measure(parent, name, limits)
	if v := g.Check(path, tree.Hazard); v != nil {
		return tree, v
	}
	return tree, inside
}

// idlePins returns a warning for each keep pattern that matches nothing on disk.
func (g Guard) idlePins(root *nofollow.Dir, items []Item) []string {
	var warnings []string
	for _, f := range g.fences {
		if f.reason != Pinned || f.everywhere || slices.ContainsFunc(items, func(it Item) bool { return it.Reason == Pinned && f.pattern.Covers(it.Path) }) {
			continue
		}
		found := false
		// A folder that cannot be listed hides nothing that could be swept.
		_ = glob.Find(root, []glob.Pattern{f.pattern}, func(string, fs.FileMode) error {
			found = true
			return fs.SkipAll
		})
		if !found {
			warnings = append(warnings, fmt.Sprintf("the keep pattern %s matches nothing; patterns start at the root, and **/ matches any folder",
				quote.Shell(f.pattern.String())))
		}
	}
	return warnings
}

// add puts up a fence, unless it stands already.
func (g *Guard) add(f fence) {
	same := func(other fence) bool { return other.by == f.by && other.pattern.String() == f.pattern.String() }
	if !slices.ContainsFunc(g.fences, same) {
		g.fences = append(slices.Clip(g.fences), f)
	}
}

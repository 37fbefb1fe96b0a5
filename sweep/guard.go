package sweep

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// Guard answers whether a path may be touched. It holds the keep patterns, the user's answers, the protected
// rules and the folders that belong to one target. They match in any letter case and Unicode form.
type Guard struct {
	protections []protection
	branches    []keptBranch
}

// protection is one pattern of a Guard.
type protection struct {
	pattern matcher
	// from leads from where the pattern starts to the folder whose paths the guard is asked about.
	from   string
	reason Reason
	by     string
	source protectionSource
	owner  TargetName // of a reserved folder: the target that may pass
}

// protectionSource says where a protection comes from.
type protectionSource int

const (
	projectKeep  protectionSource = iota
	otherSetting                  // the user's keep, or a protected rule that a person wrote
	answered                      // see Answer
	builtInRule
	reservedFolder
)

func (p protection) covers(path string) bool { return p.pattern.Covers(paths.Join(p.from, path)) }
func (p protection) reaches(dir string) bool {
	dir = paths.Join(p.from, dir)
	return dir == "" || dir == "." || p.pattern.Reaches(dir)
}

func (g Guard) only(wanted func(protection) bool) Guard {
	g.protections = slices.DeleteFunc(slices.Clone(g.protections), func(p protection) bool { return !wanted(p) })
	return g
}

// Written returns the protections that a person wrote. The others keep targets out of each other's
// way, and would keep every worktree and every memory folder.
func (g Guard) Written() Guard {
	return g.only(func(p protection) bool { return p.source != builtInRule && p.source != reservedFolder })
}

// Unreserved returns the keep patterns and the protected rules.
func (g Guard) Unreserved() Guard {
	return g.only(func(p protection) bool { return p.source != reservedFolder })
}

// Relative leaves out the patterns that name one place on the disk, so that the rest can start anywhere.
func (g Guard) Relative() Guard { return g.only(func(p protection) bool { return p.from == "" }) }

// Below returns the guard for paths that start at the folder dir.
func (g Guard) Below(dir string) Guard {
	below := g.only(func(p protection) bool { return p.reaches(dir) || p.covers(dir) })
	for i := range below.protections {
		below.protections[i].from = paths.Join(below.protections[i].from, dir)
	}
	return below
}

// With returns the protections of both guards.
func (g Guard) With(other Guard) Guard {
	return Guard{protections: slices.Concat(g.protections, other.protections), branches: slices.Concat(g.branches, other.branches)}
}

// Foreign reports whether path is reserved against the target, which then does not list it.
func (g Guard) Foreign(target TargetName, path string) bool {
	return slices.ContainsFunc(g.protections, func(p protection) bool {
		return p.source == reservedFolder && p.owner != target && p.covers(path)
	})
}

// For returns the protections that can concern the target's items in the folder
// dir, which are quicker to check than all of them.
func (g Guard) For(target TargetName, dir string) Guard {
	return g.only(func(p protection) bool {
		mayPass := p.source == reservedFolder && p.owner == target
		return !mayPass && (p.reaches(dir) || p.covers(dir))
	})
}

// Check returns the verdict for a path that must stay whatever its target thinks:
// one with a hazard, or one that is protected. Otherwise it returns nil. Call it on
// the result of For.
func (g Guard) Check(path string, hazard *disk.Hazard) *Verdict {
	if hazard != nil {
		return new(Kept(Unsafe, hazard.String()))
	}
	for _, p := range g.protections {
		if p.covers(path) {
			return new(Kept(p.reason, "kept by "+p.by))
		}
	}
	return nil
}

// CheckInside returns the verdict for a folder that has rel in it, if rel is protected.
func (g Guard) CheckInside(rel string) *Verdict {
	for _, p := range g.protections {
		if p.covers(rel) {
			return new(Kept(p.reason, fmt.Sprintf("contains %s, which is kept by %s", rel, p.by)))
		}
	}
	return nil
}

// Measure walks a file or folder, and also looks for protected things inside it.
func (g Guard) Measure(parent *disk.Dir, name, path string, limits disk.WalkOptions) (disk.Tree, *Verdict) {
	var inside *Verdict
	reached := slices.ContainsFunc(g.protections, func(p protection) bool { return p.reaches(path) })
	if visit := limits.Visit; reached {
		inner := g.Below(path)
		limits.Visit = func(dir *disk.Dir, rel string, info disk.Info) {
			if inside == nil {
				inside = inner.CheckInside(rel)
			}
			if visit != nil {
				visit(dir, rel, info)
			}
		}
	}
	tree := disk.Measure(parent, name, limits)
	return tree, cmp.Or(g.Check(path, tree.Hazard), inside)
}

// matcher is the paths that a protection is about: a glob.Pattern, or a PathSet.
type matcher interface {
	// Covers reports whether it has the path, or a folder above it.
	Covers(path string) bool
	// Reaches reports whether it may have something below the folder.
	Reaches(dir string) bool
}

// From returns the protections that a person wrote, for paths that start at an absolute folder. root is
// the guard's own. Outside that, a pattern that starts with ** still holds.
func (g Guard) From(root, folder string) Guard {
	rel, inside := paths.Relative(root, folder)
	if !inside {
		rel = strings.TrimPrefix(filepath.ToSlash(folder), "/")
	}
	moved := g.Written()
	for i := range moved.protections {
		if p := &moved.protections[i]; p.from == "" {
			p.from = rel
		} else {
			p.from = filepath.ToSlash(folder)
		}
	}
	return moved
}

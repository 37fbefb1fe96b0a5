package workflow

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/target/worktrees"
)

// Locate returns a typed path as an absolute one that starts with the project's
// root, if it lies there by any route.
func (p *Place) Locate(typed string) string {
	abs := paths.From(p.Here, typed)
	rest := ""
	for above := abs; ; above = filepath.Dir(above) {
		if resolved, err := filepath.EvalSymlinks(above); err == nil && resolved == p.Root {
			return filepath.Join(resolved, rest)
		}
		if above == filepath.Dir(above) {
			return abs
		}
		rest = filepath.Join(filepath.Base(above), rest)
	}
}

// FromRoot returns a typed path as the plan lists it.
func (p *Place) FromRoot(typed string) (string, error) {
	rel, inside := paths.Relative(p.Root, p.Locate(typed))
	if !inside || typed == "" {
		return "", fault.New(fault.UnknownPath, "%s is not inside %s", text.ShellQuote(typed), p.Root)
	}
	return rel, nil
}

// FromHere returns a path of the plan as the user would type it.
func (p *Place) FromHere(rel string) string {
	typed, _ := paths.Relative(p.Here, filepath.Join(p.Root, rel))
	if strings.HasPrefix(typed, "-") {
		return "./" + typed
	}
	return typed
}

// itemPath returns a path that was typed after --path as a plan of these targets lists it.
// A worktree may lie outside the root, and a branch is no file.
func (p *Place) itemPath(typed string, chosen []sweep.TargetName) (string, error) {
	switch {
	case p.Home:
		return filepath.ToSlash(resolveAbove(paths.From(p.Here, typed))), nil
	case namesBranch(typed, chosen):
		return typed, nil
	case slices.Contains(chosen, worktrees.WorktreesName) && typed != "":
		return worktrees.PathOf(p.Root, p.Locate(typed)), nil
	}
	return p.FromRoot(typed)
}

// asTyped is the reverse of itemPath. What lies outside the root has an absolute path.
func (p *Place) asTyped(path string, chosen []sweep.TargetName) string {
	if filepath.IsAbs(path) || namesBranch(path, chosen) {
		return path
	}
	return p.FromHere(path)
}

func namesBranch(path string, chosen []sweep.TargetName) bool {
	return slices.Contains(chosen, worktrees.BranchesName) && strings.HasPrefix(path, gitops.HeadsPrefix)
}

// refOrAbsolute returns a name for an item that is the same in every worktree: its ref, or its absolute path.
func refOrAbsolute(base, item string) string {
	if strings.HasPrefix(item, gitops.HeadsPrefix) {
		return item
	}
	return filepath.ToSlash(paths.From(base, item))
}

// resolveAbove frees an absolute path of symlinks, but for its last name.
func resolveAbove(abs string) string {
	return filepath.Join(disk.ResolveExisting(filepath.Dir(abs)), filepath.Base(abs))
}

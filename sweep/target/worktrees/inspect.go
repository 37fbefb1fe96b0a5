package worktrees

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/rebuildable"
)

// contents is what a look inside a worktree found. Paths are from the worktree's top.
type contents struct {
	tree   disk.Tree
	newest time.Time // of the files that show someone at work
	unsafe string
	pinned string

	changed    []gitops.ChangedFile
	inner      []string // the work in repositories inside it, in words
	untracked  []string // ignored files and folders, and the others that are no work
	onlyCopies []string // those of them that no tool makes again
}

func (c contents) hasMoreThanCommits() bool {
	return len(c.changed)+len(c.inner)+len(c.untracked)+len(c.onlyCopies) > 0
}

// inspector looks inside worktrees. It may look inside several at once.
type inspector struct {
	*repository
	guards    guards
	catalogue *config.Rulebook
}

func (r *repository) inspector(guards guards) inspector {
	return inspector{repository: r, guards: guards, catalogue: config.BuiltInRulebook()}
}

// inspection is one look inside one worktree.
type inspection struct {
	inspector
	contents
	folder  string
	others  []string                       // the repository's worktrees that lie in it, which are judged by themselves
	asked   bool                           // git has given its status
	ignored map[string]bool                // a folder has no slash here
	litter  map[string]bool                // not ignored, and yet no work
	checked map[string]bool                // git folders that were searched for work
	tools   map[string]*rebuildable.Folder // of the folders that are or hold something untracked; nil for no tool's
	nested  []string                       // the folders that the walk found to be, or to have, a git folder
}

func (in inspector) begin(c *checkout) *inspection {
	return &inspection{inspector: in, folder: c.Folder, others: c.innerPaths(), ignored: map[string]bool{}, litter: map[string]bool{}, checked: map[string]bool{}, tools: map[string]*rebuildable.Folder{}}
}

// inspect walks the worktree. It asks git about it only if its .git can be trusted.
func (in inspector) inspect(ctx context.Context, c *checkout, trusted bool) contents {
	look := in.begin(c)
	if trusted && c.Record != "" {
		look.askGit(ctx, c)
	}
	defer look.closeTools()
	look.findTools()
	look.walk(ctx)
	if trusted {
		look.checkNested(ctx)
	}
	if trusted && c.Record != "" {
		for _, gitDir := range gitops.SubmoduleGitDirs(c.GitDir) {
			look.checkCommits(ctx, "the submodule "+filepath.Base(gitDir), gitDir)
		}
	}
	look.findOnlyCopies()
	return look.contents
}

func (look *inspection) markUnsafe(why string) { look.unsafe = cmp.Or(look.unsafe, why) }

func (look *inspection) askGit(ctx context.Context, c *checkout) {
	settings := look.settings
	if settings.Varies() {
		settings = nil
	}
	s, err := look.StatusOf(ctx, c.Folder, c.GitDir, settings)
	switch {
	case err != nil:
		look.markUnsafe("it cannot be read: " + err.Error())
	case s.Head != look.headOf(c):
		look.markUnsafe("its HEAD changed while it was read, or names no branch that git lists")
	default:
		look.asked = true
		look.add(ctx, "", s)
	}
}

// add takes in the status of the work tree at rel, and of its submodules.
func (look *inspection) add(ctx context.Context, rel string, s gitops.Status) {
	whole := func(below string) string { return strings.TrimPrefix(rel+"/", "/") + below }
	for _, ignored := range s.Ignored {
		look.ignored[strings.TrimSuffix(whole(ignored), "/")] = true
		// What lies beside an inner worktree is listed file by file, in the walk.
		if !look.leadsToInnerWorktree(whole(ignored)) {
			look.untracked = append(look.untracked, whole(ignored))
		}
	}
	for _, c := range s.Changed {
		c.Path = whole(c.Path)
		if look.inInnerWorktree(c.Path) {
			continue
		}
		if look.isNoWork(c) {
			look.litter[c.Path] = true
			look.untracked = append(look.untracked, c.Path)
		} else {
			look.changed = append(look.changed, c)
		}
	}
	for _, submodule := range s.Submodules {
		look.checkSubmodule(ctx, whole(submodule))
	}
}

// inInnerWorktree reports whether a path is, or lies in, one of the repository's other worktrees.
func (look *inspection) inInnerWorktree(rel string) bool {
	return slices.ContainsFunc(look.others, func(other string) bool { return paths.Within(rel, other) })
}

// leadsToInnerWorktree reports whether a folder, which ends in a slash, is or holds one of them.
func (look *inspection) leadsToInnerWorktree(folder string) bool {
	return slices.ContainsFunc(look.others, func(other string) bool { return strings.HasPrefix(other+"/", folder) })
}

// isNoWork reports whether a change is one that nobody would commit.
func (look *inspection) isNoWork(c gitops.ChangedFile) bool {
	if c.State == gitops.Untracked {
		return disk.IsClutter(c.Path) || look.isBarred(c.Path) || look.isSharedLink(c.Path)
	}
	return c.State == gitops.Edited && disk.IsClutter(c.Path)
}

// isSharedLink reports whether a file is a symlink to its namesake outside the worktree, by which
// an agent shares node_modules or .env.
func (look *inspection) isSharedLink(rel string) bool {
	link := filepath.Join(look.folder, rel)
	target, err := os.Readlink(link)
	target = paths.From(filepath.Dir(link), target)
	_, inside := paths.Relative(look.folder, target)
	return err == nil && !inside && filepath.Base(target) == filepath.Base(link)
}

// isBarred reports whether the built-in catalogue keeps the file out of commits.
func (look *inspection) isBarred(file string) bool {
	match, barred := look.catalogue.Barred(strings.TrimSuffix(file, "/"))
	if !barred {
		return false
	}
	info, err := os.Lstat(filepath.Join(look.folder, match.Item))
	return err == nil && match.Fits(info.Mode(), info.Size())
}

func (look *inspection) walk(ctx context.Context) {
	parent, err := disk.Open(filepath.Dir(look.folder))
	if err != nil {
		look.markUnsafe("it cannot be read: " + disk.Cause(err).Error())
		return
	}
	defer parent.Close()
	guard := look.guards.around(look.folder)
	ofOnlyCopies, err := look.guards.ofOnlyCopies(look.folder)
	if err != nil {
		look.markUnsafe("its settings cannot be read: " + err.Error())
	}
	ofOnlyCopies = ofOnlyCopies.With(guard)
	changed := map[string]bool{}
	for _, c := range look.changed {
		changed[c.Path] = true
	}
	var tool *rebuildable.Folder
	toolAt := ""  // its path, with a slash
	passing := "" // the ignored folder that the walk is in, with its slash
	visit := func(_ *disk.Dir, rel string, info disk.Info) {
		if look.inInnerWorktree(rel) {
			return
		}
		ignored := true
		switch {
		case passing != "" && strings.HasPrefix(rel, passing):
		case look.ignored[rel] || path.Base(rel) == ".git":
			passing = rel + "/"
		default:
			ignored = false
		}
		byTool := false
		if inside, inTool := strings.CutPrefix(rel, toolAt); tool == nil || !inTool {
			tool = look.tools[rel]
			if tool != nil {
				toolAt = rel + "/"
			}
			if ignored && !info.Mode.IsDir() && look.leadsToInnerWorktree(passing) && !disk.IsClutter(rel) {
				look.onlyCopies = append(look.onlyCopies, rel)
			}
		} else if tool.Wrote(inside, info) {
			byTool = ignored
		} else {
			byTool = ignored && tool.MayHaveWritten(inside)
			look.onlyCopies = append(look.onlyCopies, rel)
		}
		if info.ModTime.After(look.newest) && !byTool && showsWork(rel, info) {
			look.newest = info.ModTime
		}
		asked := guard
		// An orphan has no index that would say what git holds.
		if ignored || look.litter[rel] || changed[rel] || !look.asked {
			asked = ofOnlyCopies
		}
		if look.pinned != "" || rel == ".git" {
			return
		}
		if kept := asked.CheckInside(rel); kept != nil {
			look.pinned = "it " + kept.Detail
		}
	}
	look.tree = disk.Measure(parent, filepath.Base(look.folder), disk.WalkOptions{Visit: visit, Meet: look.judgeHazard, Until: ctx.Done(), Apart: look.others})
	if look.tree.Hazard != nil {
		look.judgeHazard(look.tree.Hazard) // the only one, if the top is no folder
	}
}

// showsWork reports whether the time of a file tells when someone was at work. A file manager and
// git write theirs when they only look.
func showsWork(rel string, info disk.Info) bool {
	return info.Mode.IsRegular() && !disk.IsClutter(rel) && !strings.Contains("/"+rel+"/", "/.git/")
}

// judgeHazard judges a hazard. Links and sockets move with their folder, and harm nothing.
func (look *inspection) judgeHazard(h *disk.Hazard) {
	switch h.Kind {
	case disk.Symlink, disk.SpecialFile:
	case disk.NestedRepository:
		if h.At != ".git" {
			look.nested = append(look.nested, h.At)
		}
	case disk.MountPoint:
		if h.At == "" {
			look.markUnsafe("it is a mount point")
		}
		look.markUnsafe("it contains a mount point, " + h.At)
	case disk.Trash:
		look.markUnsafe("it contains " + h.String())
	case disk.Unreadable, disk.DepthLimit, disk.EntryLimit:
		look.markUnsafe("it cannot be read whole: " + h.String())
	}
}

// findTools opens the tools' folders among the untracked ones. A virtualenv ignores itself from
// within, so git lists its parts and not the folder.
func (look *inspection) findTools() {
	top, err := disk.Open(look.folder)
	if err != nil {
		return
	}
	defer top.Close()
	for _, untracked := range look.untracked {
		for folder := path.Dir(untracked); folder != "."; folder = path.Dir(folder) {
			if _, asked := look.tools[folder]; asked {
				break
			}
			look.tools[folder] = nil
			if parent, _, err := top.Parent(folder); err == nil {
				look.tools[folder] = rebuildable.Open(parent, rebuildable.Location{Root: look.folder, Path: folder})
				parent.Close()
			}
		}
	}
}

func (look *inspection) closeTools() {
	for _, tool := range look.tools {
		if tool != nil {
			tool.Close()
		}
	}
}

// findOnlyCopies adds, to what the walk found in the tools' folders, the untracked files outside them
// and the repositories inside.
func (look *inspection) findOnlyCopies() {
	inTool := func(rel string) bool {
		for folder := path.Dir(rel); folder != "."; folder = path.Dir(folder) {
			if look.tools[folder] != nil {
				return true
			}
		}
		return false
	}
	for _, untracked := range look.untracked {
		if !inTool(untracked) && !disk.IsClutter(path.Base(untracked)) && !look.isSharedLink(untracked) {
			look.onlyCopies = append(look.onlyCopies, untracked)
		}
	}
	for _, at := range look.nested {
		if inTool(at) {
			look.onlyCopies = append(look.onlyCopies, strings.TrimSuffix(at, ".git"))
		}
	}
	// A plan names only the first few, and those at the top matter most.
	depth := func(untracked string) int { return strings.Count(untracked, "/") }
	slices.SortStableFunc(look.onlyCopies, func(a, b string) int { return cmp.Or(depth(a)-depth(b), strings.Compare(a, b)) })
}

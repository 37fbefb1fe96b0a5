package trash

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/rebuildable"
)

// divide sorts the worktree's files, and adds their sizes to t.all unless it fails.
func (t *thinning) divide(ctx context.Context, repo *gitops.Repo, above *disk.Dir) error {
	var known bool
	var err error
	if t.note, known, err = t.readThinned(); err != nil {
		return err
	}
	d := &divider{thinning: t, repo: repo, first: !known}
	if d.first {
		t.note.Sorted = map[string]sorted{}
		if d.unignored, err = t.unignored(ctx); err != nil {
			return err
		}
	}
	if err := d.folder(ctx, above, filesDir, "", 0); err != nil {
		return err
	}
	for _, folder := range d.tools {
		if !slices.Contains(t.note.Barred, folder.command) {
			t.rebuildable = append(t.rebuildable, folder.made...)
			t.toolFolders = append(t.toolFolders, folder.path)
			t.commands = append(t.commands, folder.command)
		}
	}
	t.all.Add(d.seen)
	disk.CountOnce(len(t.rebuildable), func(i int) *disk.Tree { return &t.rebuildable[i].tree })
	return nil
}

// unignored returns what git tracks or would add, with the folders above it.
func (t *thinning) unignored(ctx context.Context) (map[string]bool, error) {
	files, err := t.git.Unignored(ctx, t.top, t.kept())
	unignored := paths.FoldersAbove(files)
	for _, rel := range files { // a submodule is listed as a file is
		unignored[rel] = true
	}
	return unignored, err
}

// divider is one walk that measures and sorts a worktree's files.
type divider struct {
	*thinning
	repo      *gitops.Repo
	first     bool            // no emptying has written a note yet
	unignored map[string]bool // only for the first
	seen      disk.Tree
	tools     []toolFolder // those that have something of their tool's
}

// toolFolder is a tool's folder in a worktree, with what the tool made there.
type toolFolder struct {
	path    paths.Raw
	command string
	made    []thinnable
}

// openToolFolder returns the folder at rel if it is a tool's, and holds nothing that git tracks or would add.
func (d *divider) openToolFolder(parent *disk.Dir, rel string) *rebuildable.Folder {
	at := rebuildable.Location{Root: d.checkout.folder, Path: rel, MovedTo: d.top}
	switch {
	case d.first && !d.unignored[rel]:
		return rebuildable.Open(parent, at)
	case slices.Contains(d.note.Rebuildable, paths.Raw(rel)):
		return rebuildable.Reopen(parent, at)
	}
	return nil
}

// subfolder sorts the folder at rel.
func (d *divider) subfolder(ctx context.Context, parent *disk.Dir, rel string, depth int) error {
	folder := d.openToolFolder(parent, rel)
	if folder == nil {
		return d.folder(ctx, parent, path.Base(rel), rel, depth)
	}
	defer folder.Close()
	first := d.note.Sorted[rel]
	earlier := rebuildable.Look{Own: d.note.ownIn(rel), Stamp: first.Stamp}
	parts := folder.Split(ctx, earlier)
	d.seen.Add(parts.Whole)
	for _, inside := range parts.Own {
		if _, known := slices.BinarySearch(earlier.Own, inside); !known {
			d.note.Own = append(d.note.Own, paths.Raw(paths.Join(rel, inside)))
		}
	}
	if d.first {
		d.note.Sorted[rel] = sorted{Stamp: parts.Whole.Stamp, Command: folder.Command}
		d.note.Rebuildable = append(d.note.Rebuildable, paths.Raw(rel))
		d.note.Folders = append(d.note.Folders, entry{Path: paths.Raw(rel), Mode: fs.ModeDir, ModTime: instantOf(folder.Since)})
	}
	tool := toolFolder{path: paths.Raw(rel), command: cmp.Or(first.Command, folder.Command)}
	if parts.BarsCommand && !slices.Contains(d.note.Barred, tool.command) {
		d.note.Barred = append(d.note.Barred, tool.command)
	}
	for _, inside := range parts.Made {
		tree := parts.Whole
		if inside != "" { // otherwise it is the only part
			tree = disk.MeasureAt(parent, paths.Join(path.Base(rel), inside), disk.WalkOptions{Until: ctx.Done(), AnyFile: true})
		}
		tool.made = append(tool.made, thinnable{entry: entry{Path: paths.Raw(paths.Join(rel, inside))}, tree: tree})
	}
	if len(tool.made) > 0 {
		d.tools = append(d.tools, tool)
	}
	return ctx.Err()
}

// folder leaves alone what it cannot read, what it could not write again, and whatever is another repository's.
func (d *divider) folder(ctx context.Context, parent *disk.Dir, name, rel string, depth int) error {
	dir, err := parent.Sub(name)
	if err != nil {
		return ctx.Err() // it counts for nothing
	}
	defer dir.Close()
	self, selfErr := dir.Lstat(".")
	children, listErr := dir.List()
	hasDotGit := slices.ContainsFunc(children, func(e disk.Entry) bool { return paths.IsGit(e.Name) })
	foreign := rel != "" && (hasDotGit || disk.SealedListing(name, children) != "" || self.Mounted)
	if selfErr != nil || listErr != nil || foreign || self.Mode&0o200 == 0 || depth > disk.MaxDepth {
		d.leave(ctx, parent, name)
		return ctx.Err()
	}
	if d.first {
		d.note.Folders = append(d.note.Folders, entry{Path: paths.Raw(rel), Mode: self.Mode, ModTime: instantOf(self.ModTime)})
	}
	for _, child := range children {
		childRel := paths.Join(rel, child.Name)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case paths.CheckInside(childRel) != nil:
			d.leave(ctx, dir, child.Name)
		case child.Type.IsRegular():
			d.file(ctx, dir, childRel)
		case !child.Type.IsDir():
			d.leave(ctx, dir, child.Name)
		default:
			if err := d.subfolder(ctx, dir, childRel, depth+1); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// leave only measures what is not to be sorted.
func (d *divider) leave(ctx context.Context, parent *disk.Dir, name string) {
	d.seen.Add(disk.Measure(parent, name, disk.WalkOptions{Until: ctx.Done()}))
}

// file passes over one that is empty or has another name too, since destroying it frees nothing.
func (d *divider) file(ctx context.Context, dir *disk.Dir, rel string) {
	f, err := dir.OpenFile(path.Base(rel))
	if err != nil {
		d.leave(ctx, dir, path.Base(rel))
		return
	}
	defer f.Close()
	tree := disk.SingleFile(f.Info)
	d.seen.Add(tree)
	if f.Info.Size == 0 || f.Info.Links > 1 {
		return
	}
	if content, err := d.repo.Hash(f.ReaderUntil(ctx)); err == nil {
		e := entry{Path: paths.Raw(rel), Mode: f.Info.Mode, ModTime: instantOf(f.Info.ModTime), Blob: content.Raw}
		d.held = append(d.held, thinnable{entry: e, tree: tree})
	}
}

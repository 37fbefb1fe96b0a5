package sweep

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/guess"
	"github.com/git-sweep/git-sweep/sweep/links"
)

// Head is the files of the commit that is checked out.
type Head struct {
	Commit gitops.ID
	Files  []gitops.Difference // sorted
	repo   *gitops.Repo
}

// AtHead returns the place as HEAD has it. A plan of that sees neither the work tree nor the index, and
// its operation is Uncommit.
func (p *Place) AtHead(ctx context.Context) (*Place, error) {
	commit, err := p.Repo.Head(ctx)
	if err != nil {
		return nil, err
	}
	if commit == "" {
		return nil, fault.New(fault.GitError, "this branch has no commit yet, so nothing committed can be removed; for the files on disk, use `git sweep pick`")
	}
	files, err := p.Repo.TreeAt(ctx, commit)
	there := *p
	there.Head = &Head{Commit: commit, Files: files, repo: p.Repo}
	return &there, err
}

// Uncommit leaves a file or folder of HEAD out of a new commit. The engine never gets one.
type Uncommit struct {
	Path string
	From gitops.ID
}

// Subject implements Op.
func (o Uncommit) Subject() (string, disk.Stamp) {
	sum := sha256.Sum256([]byte(o.From))
	return o.Path, disk.Stamp(sum[:])
}

func pathOf(f gitops.Difference) string { return f.Path }

// File returns the file at path.
func (h *Head) File(path string) (gitops.Difference, bool) {
	if found := paths.AtFunc(h.Files, path, pathOf); len(found) > 0 {
		return found[0], true
	}
	return gitops.Difference{}, false
}

// Within returns the file at path, or those below it.
func (h *Head) Within(path string) []gitops.Difference {
	if found := paths.AtFunc(h.Files, path, pathOf); len(found) > 0 {
		return found
	}
	return paths.BelowFunc(h.Files, path, pathOf)
}

// Paths lists the files, sorted.
func (h *Head) Paths() []string {
	all := make([]string, len(h.Files))
	for i, f := range h.Files {
		all[i] = f.Path
	}
	return all
}

// Read returns the content of each of the files.
func (h *Head) Read(ctx context.Context, files ...gitops.Difference) ([][]byte, error) {
	holdings := make([]gitops.Holding, len(files))
	for i, f := range files {
		holdings[i].Blob = f.New
	}
	contents := make([][]byte, len(files))
	var unread error
	err := h.repo.Extract(ctx, holdings, func(i int, copyTo gitops.CopyFunc) {
		var content bytes.Buffer
		if err := copyTo(&content); err != nil {
			unread = fault.New(fault.GitError, "cannot read HEAD's %s: %w", files[i].Path, err)
		}
		contents[i] = content.Bytes()
	})
	return contents, cmp.Or(err, unread)
}

func typeOf(f gitops.Difference) fs.FileMode {
	switch {
	case f.Regular():
		return 0
	case f.Gitlink():
		return fs.ModeDir
	}
	return fs.ModeSymlink
}

// folders is walkFolders for the commit. What is committed counts also where git would ignore it.
func (h *Head) folders() *folderWalker {
	entries := map[string][]disk.Entry{".": nil}
	for _, f := range h.Files {
		kind := typeOf(f)
		for name, known := f.Path, false; !known; name = path.Dir(name) {
			dir := path.Dir(name)
			_, known = entries[dir]
			entries[dir] = append(entries[dir], disk.Entry{Name: path.Base(name), Type: kind})
			kind = fs.ModeDir
		}
	}
	listed := &folderWalker{}
	for _, dir := range slices.Sorted(maps.Keys(entries)) {
		if !slices.ContainsFunc(strings.Split(dir, "/"), guess.Unsearched) {
			listed.folders = append(listed.folders, Folder{Path: dir, Entries: entries[dir]})
		}
	}
	return listed
}

// headLinkers is linkers for the commit.
func (p *Place) headLinkers() links.Files {
	blobs := slices.DeleteFunc(slices.Clone(p.Head.Files), gitops.Difference.Gitlink)
	return links.Files{Repo: p.Repo, Blobs: blobs, Least: LeastLink(p.Config)}
}

// measureHead is Measure and Inventory for the commit.
func (p *Place) measureHead(ctx context.Context, target TargetName, guards map[string]Guard, paths []string) ([]Candidate, error) {
	var blobs []gitops.ID
	for _, rel := range paths {
		for _, f := range p.Head.Within(rel) {
			blobs = append(blobs, f.New)
		}
	}
	sizes := p.Repo.BlobSizes(ctx, blobs)
	found := make([]Candidate, len(paths))
	for i, rel := range paths {
		c := &found[i]
		c.Path = rel
		for _, f := range p.Head.Within(rel) {
			c.Tree.Files++
			size, downloaded := sizes[f.New]
			c.Tree.Bytes += size
			inside := strings.TrimPrefix(f.Path[len(rel):], "/")
			c.Entries = append(c.Entries, Entry{Path: inside, Git: &gitops.File{Path: f.Path, Content: gitops.Content{Raw: f.New}}})
			c.Hold = cmp.Or(c.Hold, guards[path.Dir(rel)].Check(f.Path, nil), p.keepsCommitted(target, f, downloaded))
		}
	}
	return found, ctx.Err()
}

// keepsCommitted returns the verdict on a file that is committed on purpose, or may be, or nil.
func (p *Place) keepsCommitted(target TargetName, f gitops.Difference, downloaded bool) *Verdict {
	switch {
	case slices.ContainsFunc(p.Config.Check.Allow, func(allowed glob.Pattern) bool { return allowed.Covers(f.Path) }):
		return new(Kept(Pinned, "the settings list it under [check] allow"))
	case f.Gitlink():
		return new(Kept(Unsafe, f.Path+" is another repository"))
	case !f.Regular() && target != Litter: // a tool's own link is litter like the rest
		return new(Kept(Unsafe, "it is a symlink"))
	case !downloaded && target != Litter: // a stray is also judged by what it says
		return &Verdict{Action: Keep, Reason: Unsafe, Detail: "this clone has not downloaded it", Unless: FetchFiles}
	}
	return nil
}

// TrackedPaths lists, sorted, the files that git tracks. The caller must not change the list.
func (p *Place) TrackedPaths(ctx context.Context) ([]string, error) {
	if p.Head != nil {
		return p.Head.Paths(), nil
	}
	return p.Reading(ctx).tracked()
}

// ReadStart returns at most so many of a file's first bytes.
func (p *Place) ReadStart(ctx context.Context, file string, most int) ([]byte, error) {
	if p.Head != nil {
		committed, _ := p.Head.File(file)
		contents, err := p.Head.Read(ctx, committed)
		return contents[0][:min(len(contents[0]), most)], err
	}
	f, err := p.Dir.OpenPath(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f.Reader(), int64(most)))
}

// NamesIn lists a folder, as far as it can be read.
func (p *Place) NamesIn(folder string) (names []string, isFolder bool) {
	if p.Head != nil {
		for _, f := range p.Head.Within(folder) {
			if below, inside := strings.CutPrefix(f.Path, folder+"/"); inside {
				name, _, _ := strings.Cut(below, "/")
				names = append(names, name)
			}
		}
		return slices.Compact(names), len(names) > 0
	}
	dir, err := p.Dir.Descend(folder)
	if err != nil {
		return nil, false
	}
	defer dir.Close()
	names, _ = dir.Names()
	return names, true
}

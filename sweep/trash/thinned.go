package trash

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// thinned is what emptying may have destroyed of a worktree's files. It is written
// first, so undo looks at what is really missing.
type thinned struct {
	Files   []entry `json:"files"`   // with the blob of each
	Folders []entry `json:"folders"` // that held any of them, for their times
	// Rebuildable lists the folders that were found so while the ignore rules and the
	// markers were still among the files.
	Rebuildable []paths.Raw `json:"rebuildable"`
	// Own lists what no tool wrote in those folders, as found while they were whole.
	Own []paths.Raw `json:"own,omitempty"`
	// Sorted has how each of those folders was then.
	Sorted map[string]sorted `json:"sorted,omitempty"`
	// Barred lists the commands that would overwrite some of Own, so that what they make stays.
	Barred []string `json:"barred,omitempty"`
	// Destroyed lists those of the folders that have lost the rest.
	Destroyed []paths.Raw `json:"destroyed,omitempty"`
	// Commands make those folders again.
	Commands []string `json:"commands,omitempty"`
}

// ownIn returns those of Own that lie in a tool's folder, by their paths from there.
func (t thinned) ownIn(folder string) (files []string) {
	for _, own := range t.Own {
		if inside, within := paths.Relative(folder, string(own)); within {
			files = append(files, inside)
		}
	}
	return files
}

// sorted is a tool's folder as the first emptying saw it, with all the project's files around it.
type sorted struct {
	Stamp   disk.Stamp `json:"stamp"`
	Command string     `json:"command"`
}

// parseThinned refuses a list with a path that leaves the worktree.
func parseThinned(text string) (thinned, error) {
	var t thinned
	if err := json.Unmarshal([]byte(text), &t); err != nil {
		return thinned{}, err
	}
	files := slices.Clone(t.Rebuildable)
	for _, e := range t.Files {
		files = append(files, e.Path)
	}
	for _, e := range t.Folders {
		if e.Path != "" {
			files = append(files, e.Path)
		}
	}
	for _, p := range files {
		if err := paths.CheckInside(string(p)); err != nil {
			return thinned{}, fmt.Errorf("path %q %w", p, err)
		}
	}
	return t, nil
}

// noteFolders returns where the note is kept. A trash on another device has it too, since a copy
// of the repository shares that trash, and must learn what is gone from it.
func (c *checkout) noteFolders() []string {
	if side, _ := c.side(); side != "" {
		return []string{side, c.kept()}
	}
	return []string{c.kept()}
}

// readThinned also reports whether the worktree has been thinned at all.
func (c *checkout) readThinned() (t thinned, found bool, err error) {
	var text string
	for _, dir := range c.noteFolders() {
		if text == "" && err == nil {
			text, err = write.ReadNote(dir, thinnedNote)
		}
	}
	if err != nil || text == "" {
		return t, false, err
	}
	if t, err = parseThinned(text); err != nil {
		return t, false, fmt.Errorf("cannot read %s: %w", filepath.Join(c.kept(), thinnedNote), err)
	}
	return t, true, nil
}

// unthin writes, from history, the files that emptying has destroyed of the worktree at
// files. After a failure it has written all that it could.
func (c *checkout) unthin(ctx context.Context, u *undoing, files string) (thinned, error) {
	t, found, err := c.readThinned()
	if !found {
		return t, err
	}
	top, err := disk.Open(files)
	if err != nil {
		return t, err
	}
	defer top.Close()
	var absent []fileFromGit
	for _, e := range t.Files {
		_, err := top.LstatPath(string(e.Path))
		if disk.Missing(err) {
			absent = append(absent, fileFromGit{step: c.st, entry: e})
		} else if err != nil {
			return t, err
		}
	}
	defer func() { _ = removeTreeUntil(ctx, c.sweep.scratch, rebuiltName(c.st)) }() // the next writer clears it away too
	failure := u.extract(ctx, absent)
	fromPack := c.packedFiles(ctx, u)
	lacking := 0
	for _, f := range absent {
		if ctx.Err() != nil {
			return t, errInterrupted
		}
		rel := filepath.FromSlash(string(f.entry.Path))
		if f.tried && f.err == nil {
			f.err = moveIn(ctx, filepath.Join(c.sweep.scratchPath(), rebuiltName(c.st), rel), filepath.Join(files, rel), filepath.Dir(files))
		}
		written := f.tried && f.err == nil
		if !written && !fromPack(f.entry, filepath.Join(files, rel)) {
			lacking++
			failure = cmp.Or(failure, f.err)
		}
	}
	for _, e := range t.Folders {
		_ = os.Chtimes(filepath.Join(files, string(e.Path)), e.ModTime.time(), e.ModTime.time()) // nothing goes by a folder's time
	}
	if lacking > 0 {
		return t, fmt.Errorf("%s that the trash left to git cannot be brought back: %w", text.Count(lacking, "file"), cmp.Or(failure, ctx.Err()))
	}
	return t, nil
}

// packedFiles returns a function that writes a file from the worktree's pack, and reports
// whether it could. A copy needs that, since it adds no object to the repository.
func (c *checkout) packedFiles(ctx context.Context, u *undoing) func(e entry, to string) bool {
	open := sync.OnceValues(func() (*write.Blobs, error) {
		git, err := u.git.open(ctx, u.store)
		if err != nil {
			return nil, err
		}
		return git.OpenBlobs(ctx, c.kept())
	})
	return func(e entry, to string) bool {
		if !u.copying {
			return false
		}
		blobs, err := open()
		a := disk.Attributes{Mode: e.Mode, ModTime: e.ModTime.time()}
		return err == nil && blobs.Write(ctx, string(e.Blob), to, a) == nil
	}
}

// nameUnbuilt says which rebuildable folders the worktree at folder has come back without.
func (u *undoing) nameUnbuilt(t thinned, folder string) {
	var absent []paths.Raw
	for _, rel := range t.Rebuildable {
		there, _ := write.Exists(filepath.Join(folder, string(rel)))
		// A folder with nothing of a person's goes in one step, or not at all.
		inParts := slices.Contains(t.Destroyed, rel) && len(t.ownIn(string(rel))) > 0
		if !there || inParts {
			absent = append(absent, rel)
		}
	}
	if len(absent) > 0 {
		u.lacks(folder, listFolders(absent), t.Commands...)
	}
}

// listFolders names each folder, except that very many of one name, as with __pycache__, are counted.
func listFolders(all []paths.Raw) string {
	const many = 5
	var folders []string
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(all))) {
		folders = append(folders, string(folder))
	}
	count := map[string]int{}
	for _, folder := range folders {
		count[path.Base(folder)]++
	}
	var listed []string
	for _, folder := range folders {
		if name := path.Base(folder); count[name] > many {
			folder = fmt.Sprintf("%d folders called %s", count[name], name)
		}
		if !slices.Contains(listed, folder) {
			listed = append(listed, folder)
		}
	}
	return strings.Join(listed, ", ")
}

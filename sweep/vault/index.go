package vault

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// noteIndex lists a vault's files by name, as Obsidian sees them: without hidden
// folders. Its paths start at the project's root.
type noteIndex struct {
	byName map[string][]string // by folded file name
	sparse map[string]bool     // tracked, and left off the disk on purpose
	// gap names a place that could not be searched, where a missing note may be.
	gap string
}

func indexNotes(ctx context.Context, p *sweep.Project, root, leaveOut string) *noteIndex {
	x := &noteIndex{byName: map[string][]string{}, sparse: map[string]bool{}}
	add := func(file string) {
		name := names.Fold(path.Base(file))
		x.byName[name] = append(x.byName[name], file)
	}
	var search func(dir *nofollow.Dir, rel string, depth int)
	search = func(dir *nofollow.Dir, rel string, depth int) {
		entries, err := dir.Entries()
		if err != nil || ctx.Err() != nil {
			x.gap = rel
		}
		slices.SortFunc(entries, func(a, b nofollow.Entry) int { return strings.Compare(a.Name, b.Name) })
		for _, e := range entries {
			switch child := names.Join(rel, e.Name); {
			case e.Name[0] == '.' && !isMarkdown(e.Name), child == leaveOut || ctx.Err() != nil:
			case e.Type&fs.ModeSymlink != 0 && leadsToFolder(p, child):
				x.gap = child
			case !e.Type.IsDir():
				add(child)
			default:
				sub, err := dir.Sub(e.Name)
				if err != nil {
					x.gap = child
					continue
				}
				if depth < walk.MaxDepth {
					search(sub, child, depth+1)
				} else {
					x.gap = child
				}
				sub.Close()
			}
		}
	}
	if dir, err := p.Dir.Descend(root); err != nil {
		x.gap = root
	} else {
		search(dir, root, 0)
		dir.Close()
	}
	if p.Repo == nil || !p.Repo.HasGit() {
		return x
	}
	skipped, err := p.Repo.SkipWorktree(ctx, root)
	if err != nil {
		x.gap = "git's index"
	}
	for _, file := range skipped {
		if !names.Within(file, leaveOut) && !slices.Contains(x.byName[names.Fold(path.Base(file))], file) {
			x.sparse[file] = true
			add(file)
		}
	}
	return x
}

// find returns the files that are spelt like wanted, a name or a whole path: in the
// same letter case if there are any, otherwise in any.
func (x *noteIndex) find(wanted string, wholePath bool) []string {
	for _, form := range []func(string) string{names.NFC, names.Fold} {
		var found []string
		for _, file := range x.byName[names.Fold(path.Base(wanted))] {
			compared := file
			if !wholePath {
				compared = path.Base(file)
			}
			if form(compared) == form(wanted) {
				found = append(found, file)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

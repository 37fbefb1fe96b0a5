package dependencies

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/rebuildable"
)

// toolFolder is an open folder in which a tool writes.
type toolFolder struct {
	*rebuildable.Folder
	path string
}

// toolFolders returns the outermost folders of tools that hold nothing which git tracks or would add.
// It leaves what agents wrote to the rules of litter, and what another worktree links to. The caller closes the folders.
func toolFolders(ctx context.Context, p *sweep.Place) ([]toolFolder, error) {
	status, err := p.Repo.StatusOf(ctx, p.Root, p.Repo.GitDir, nil)
	if err != nil || len(status.Ignored) == 0 {
		return nil, err
	}
	unignored, err := p.Repo.TrackedPaths(ctx)
	if err != nil {
		return nil, err
	}
	for _, changed := range status.Changed {
		unignored = append(unignored, changed.Path)
	}
	holdsWork := paths.FoldersAbove(unignored)
	rules := config.NewRulebook(p.Config)
	var found []toolFolder
	// A virtualenv ignores itself from within, so git lists its parts and not the folder.
	for _, folder := range slices.Sorted(maps.Keys(paths.FoldersAbove(status.Ignored))) {
		inAnother := slices.ContainsFunc(found, func(outer toolFolder) bool { return paths.Within(folder, outer.path) })
		_, isLitter := rules.Owner(folder)
		if holdsWork[folder] || inAnother || isLitter || rebuildable.MayBeCache(folder) {
			continue
		}
		parent, hazard := disk.Enter(p.Dir, path.Dir(folder))
		if hazard != nil {
			continue
		}
		if tool := rebuildable.Open(parent, rebuildable.Location{Root: p.Root, Path: folder}); tool != nil {
			found = append(found, toolFolder{Folder: tool, path: folder})
		}
		parent.Close()
	}
	var namesakes []string
	for _, folder := range found {
		namesakes = append(namesakes, folder.path)
	}
	links := sweep.ReadSharedLinks(p.Repo.OtherWorktrees(), namesakes...)
	return slices.DeleteFunc(found, func(folder toolFolder) bool {
		shared := links.Into(p.Root, folder.path) != ""
		if shared {
			folder.Close()
		}
		return shared
	}), nil
}

package home

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/sweep"
)

// repository is one that an entry lies in: of dotfiles around a host's folder, or of sessions below it.
type repository struct {
	top     string
	guard   sweep.Guard   // for paths from the top
	tracked sweep.PathSet // absolute
	err     error
}

// repositories reads each once, also concurrently.
type repositories struct {
	mu       sync.Mutex
	byFolder map[string]*repository
}

// around returns the nearest repository around an absolute folder. Outside git that is an empty one.
func (all *repositories) around(ctx context.Context, folder string) *repository {
	all.mu.Lock()
	defer all.mu.Unlock()
	if r, known := all.byFolder[folder]; known {
		return r
	}
	top, inGit := gitops.Locate(folder)
	top = filepath.ToSlash(top)
	if !inGit {
		all.byFolder[folder] = &repository{top: folder}
		return all.byFolder[folder]
	}
	if all.byFolder[top] == nil {
		all.byFolder[top] = readRepository(ctx, top)
	}
	all.byFolder[folder] = all.byFolder[top]
	return all.byFolder[folder]
}

func readRepository(ctx context.Context, top string) *repository {
	guard, err := sweep.GuardAt(filepath.FromSlash(top))
	if err != nil {
		return &repository{top: top, err: err}
	}
	repo, err := gitops.OpenOther(ctx, filepath.FromSlash(top))
	var files []string
	if err == nil {
		files, err = repo.TrackedPaths(ctx)
	}
	if err != nil {
		return &repository{top: top, err: fmt.Errorf("git cannot tell what the repository at %s tracks: %w", top, err)}
	}
	for i, file := range files {
		files[i] = path.Join(top, file)
	}
	return &repository{top: top, guard: guard.Written(), tracked: sweep.NewPathSet(files)}
}

// keeps returns the verdict on an absolute path that the repository tracks, or may. Otherwise it returns nil.
func (r *repository) keeps(abs string) *sweep.Verdict {
	switch {
	case r.err != nil:
		return new(sweep.Kept(sweep.Unsafe, r.err.Error()))
	case r.tracked.Touches(abs):
		return new(sweep.Kept(Tracked, "a repository around it tracks it"))
	}
	return nil
}

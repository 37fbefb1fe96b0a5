package commit

import (
	"context"
	"os"
	"runtime"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// fileLimit is the largest hook or configuration that is read, in bytes.
const fileLimit = 1 << 20

// reader reads a repository's hook, and the settings of its manager. It runs none of them.
type reader struct {
	*gitops.Repo
	hookDir gitops.HookDir
	branch  func() string
	event   string // the hook that is asked about
}

func newReader(ctx context.Context, repo *gitops.Repo) (*reader, error) {
	dir, err := repo.HookDir(ctx)
	return &reader{Repo: repo, hookDir: dir, event: commitHook, branch: sync.OnceValue(func() string { return repo.CurrentBranch(ctx) })}, err
}

// forMerges returns the reader of the hook that git runs for a merge without conflicts.
func (r *reader) forMerges() *reader {
	merges := *r
	merges.event = mergeHook
	return &merges
}

// path returns where a file is that a hook names. Git starts a hook at the root.
func (r *reader) path(file string) string { return paths.From(r.Root, file) }

// shown returns a path from the root, if it lies there.
func (r *reader) shown(file string) string {
	if rel, inside := paths.Relative(r.Root, r.path(file)); inside {
		return rel
	}
	return file
}

// read returns a regular file of up to fileLimit bytes.
func (r *reader) read(file string) (text string, ok bool) { return readSmall(r.path(file)) }

func readSmall(path string) (text string, ok bool) {
	bytes, err := disk.ReadSmall(path, fileLimit)
	return string(bytes), err == nil
}

func (r *reader) exists(file string) bool { return disk.Exists(r.path(file)) }

// first returns the first of the files that exists, or "".
func (r *reader) first(files ...string) string {
	for _, file := range files {
		if r.exists(file) {
			return file
		}
	}
	return ""
}

func executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (runtime.GOOS == "windows" || info.Mode()&0o100 != 0)
}

package gitops

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/git-sweep/git-sweep/internal/gitrun"
)

// Config returns the last value of a key in git's configuration, or "".
func (r *Repo) Config(ctx context.Context, key string) (string, error) {
	return r.git.Config(ctx, key)
}

// UserConfig returns a key of the user's own git configuration, for use outside a
// repository. It is "" when the key is not set, or there is no git.
func UserConfig(ctx context.Context, key string) (string, error) {
	g := gitrun.New("").Without(gitrun.RepositoryVariables...)
	if g.Exe == "" {
		return "", nil
	}
	return g.Config(ctx, key, "--global", "--includes")
}

// HookDir is where git looks for this work tree's hooks.
type HookDir struct {
	Path string // absolute; it may not exist
	// Global says that core.hooksPath is set outside the repository's own configuration.
	Global bool
}

// HookDir asks git where the hooks are.
func (r *Repo) HookDir(ctx context.Context) (HookDir, error) {
	out, err := r.git.Config(ctx, "core.hooksPath", "--show-scope", "--type=path")
	if err != nil {
		return HookDir{}, err
	}
	scope, path, set := strings.Cut(out, "\x00")
	switch {
	case !set:
		return HookDir{Path: filepath.Join(r.CommonDir, "hooks")}, nil
	case path == "": // git then runs /pre-commit
		path = string(filepath.Separator)
	case !filepath.IsAbs(path) && path[0] != '/':
		path = filepath.Join(r.Root, path)
	}
	return HookDir{Path: filepath.Clean(path), Global: scope != "local" && scope != "worktree"}, nil
}

package gitops

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
	"github.com/git-sweep/git-sweep/internal/disk"
)

// Config returns the last value of a key in git's configuration, or "".
func (r *Repo) Config(ctx context.Context, key string) (string, error) {
	return r.git.Config(ctx, key)
}

// UserConfig returns a key of the user's own git configuration, for use outside a
// repository. It is "" when the key is not set, or there is no git.
func UserConfig(ctx context.Context, key string) (string, error) {
	g := run.New("").Without(run.RepositoryVariables...)
	if g.Exe == "" {
		return "", nil
	}
	return g.Config(ctx, key, "--global", "--includes")
}

// IgnoresCase reports whether git takes Plan.md on disk for the plan.md that it tracks.
func (r *Repo) IgnoresCase(ctx context.Context) (bool, error) {
	value, err := r.git.Config(ctx, "core.ignorecase", "--type=bool")
	return value == "true", err
}

// LocalConfig is Config for the repository's own file.
func (r *Repo) LocalConfig(ctx context.Context, key string) (string, error) {
	return r.git.Config(ctx, key, "--local")
}

// SettingsMark changes when one of the usual files of git's configuration does, or the branch, on which an
// included one may depend. It starts no git.
func (r *Repo) SettingsMark() string {
	home, _ := os.UserHomeDir() // then there is no such file
	mark := run.SmallFile(filepath.Join(r.GitDir, "HEAD"))
	for _, file := range []string{os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig"), userFile("config"), filepath.Join(r.CommonDir, "config")} {
		if info, err := os.Stat(file); err == nil {
			mark += fmt.Sprint(" ", info.ModTime().UnixNano(), info.Size())
		}
	}
	return mark
}

// userFile returns where git looks for one of the user's files, or "" without a home.
func userFile(name string) string { return disk.UserPath("XDG_CONFIG_HOME", ".config", "git/"+name) }

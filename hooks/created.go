package hooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/gitrun"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/internal/rulebook"
	"github.com/git-sweep/git-sweep/internal/stray"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// AfterCreate returns what the agent should hear about a file that it has just made, or "".
// It starts git only for a file that is named like a stray.
func AfterCreate(ctx context.Context, e Event, getenv func(string) string) string {
	dir, err := filepath.EvalSymlinks(filepath.Dir(e.File))
	if err != nil {
		return ""
	}
	path := filepath.Join(dir, filepath.Base(e.File))
	root, inGit := gitops.Locate(dir)
	file, _ := names.Relative(root, path)
	if _, fits := stray.Fit(file); !inGit || !fits {
		return ""
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	cfg, _ := settingsIn(root) // AfterEdit reports broken settings
	if !unwelcome(cfg, file) || !untrackedAndUnignored(ctx, root, file) {
		return ""
	}
	return fmt.Sprintf(messagesFor(getenv).stray, quote.Escape(file), removal(rootOf(e.Dir), e.Dir, root, file))
}

// unwelcome reports whether the settings leave a file a stray that is worth a word.
func unwelcome(cfg *config.Config, file string) bool {
	allowed := slices.ContainsFunc(cfg.Check.Allow, func(p glob.Pattern) bool { return p.Covers(file) })
	pinned := slices.ContainsFunc(cfg.Keep, func(p glob.Pattern) bool { return p.Loose().Covers(file) })
	if allowed || pinned || cfg.Check.Severity.Stray == config.Off {
		return false
	}
	_, isStray := rulebook.New(cfg).Stray(file)
	return isStray
}

func untrackedAndUnignored(ctx context.Context, root, file string) bool {
	git := gitrun.New(root).Without(gitrun.RepositoryVariables...)
	listed, err := git.Output(ctx, nil, "ls-files", "-z", "--others", "--exclude-standard", "--", file)
	return err == nil && listed != ""
}

// removal returns the command that takes a file of the project at root, for an agent that
// works in dir, in the project at home.
func removal(home, dir, root, file string) string {
	command := "git sweep -C " + quote.Shell(root) + " rm "
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && home == root {
		if rel, err := filepath.Rel(resolved, filepath.Join(root, file)); err == nil {
			command = "git sweep rm "
			file = filepath.ToSlash(rel)
		}
	}
	if file[0] == '-' {
		file = "./" + file
	}
	return command + quote.Shell(file)
}

package write

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
	"github.com/git-sweep/git-sweep/internal/fault"
)

// Commit makes a commit as the user: git finds the author, and signs, as it does for `git commit`. The
// tree comes from an index of its own, so that nothing which the user has staged gets in.
type Commit struct {
	Root, GitDir string
	Message      string
	// Output gets what git and the user's hooks print.
	Output io.Writer
}

func (c Commit) git() run.Runner { return run.AsUser(c.Root, c.GitDir) }

// CheckIdentity fails if git would not know whom to name in the commit.
func (c Commit) CheckIdentity(ctx context.Context) error {
	for _, role := range []string{"GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"} {
		if _, err := c.git().Line(ctx, "var", role); err != nil && ctx.Err() == nil {
			return fault.New(fault.GitError, "git does not know whom to name as the author, so nothing was changed; "+
				"run `git config --global user.name NAME` and `git config --global user.email ADDRESS`")
		}
	}
	return ctx.Err()
}

// Stage only puts the files in the index, as they are on disk. They are sorted, and start at the root.
func (c Commit) Stage(ctx context.Context, files []string) error { return c.stage(ctx, c.git(), files) }

func (c Commit) stage(ctx context.Context, git run.Runner, files []string) error {
	lastFirst := slices.Clone(files)
	slices.Reverse(lastFirst) // git moves all later entries up for each that it removes
	return git.Attached(ctx, run.Terminated(lastFirst, 0), c.Output, "update-index", "--add", "--remove", "-z", "--stdin")
}

// OnHead commits the files as they are on disk, with the user's hooks, and returns the commit's id. It is
// `git commit --only`, which compares each path with every entry of the index. The caller then stages them.
func (c Commit) OnHead(ctx context.Context, files []string) (string, error) {
	scratch, err := os.MkdirTemp(c.GitDir, "sweep-index-") // git renames the index into it
	if err != nil {
		return "", fault.New(fault.GitError, "%w", err)
	}
	defer os.RemoveAll(scratch)
	index := filepath.Join(scratch, "index")
	before := c.head(ctx)
	// This keeps what the user's index knows of each file, which spares reading them all.
	err = c.git().Attached(ctx, nil, c.Output, "read-tree", "--reset", "-i", "--no-recurse-submodules", "--index-output="+index, "HEAD")
	if err != nil {
		return "", err
	}
	git := c.git().With("GIT_INDEX_FILE=" + index)
	if err := c.stage(ctx, git, files); err != nil {
		return "", err
	}
	err = git.Attached(ctx, []byte(c.Message), c.Output, "commit", "--quiet", "--no-edit", "--file=-")
	// An interruption may have come during a hook that runs after the commit.
	if after := c.head(context.WithoutCancel(ctx)); err == nil || after != before {
		return after, nil
	}
	return "", err
}

// head returns the commit that is checked out, or "" on a branch that has none.
func (c Commit) head(ctx context.Context) string {
	id, _ := run.For(c.Root, c.GitDir).Line(ctx, "rev-parse", "--quiet", "--verify", "HEAD")
	return id
}

// Aside makes a commit of a tree, which no ref reaches yet, and returns its id. It runs no hook, since
// one would look at the work tree, which the commit is not of.
func (c Commit) Aside(ctx context.Context, parent, tree string) (string, error) {
	signs, err := c.git().Config(ctx, "commit.gpgSign", "--type=bool")
	if err != nil {
		return "", err
	}
	args := []string{"commit-tree", "-p", parent, tree}
	advice := "mend what git reported"
	if signs == "true" {
		args = append(args, "--gpg-sign")
		advice = "commit.gpgSign is set, so see that git can sign with your key"
	}
	id, err := c.git().Output(ctx, []byte(c.Message), args...)
	if err != nil {
		return "", fault.New(fault.GitError, "the commit failed, so nothing was changed (%w); %s, and try again", err, advice)
	}
	return strings.TrimSpace(id), nil
}

package gitwrite

import (
	"bufio"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/git-sweep/git-sweep/internal/gitrun"
)

// searchedCommits is how many of a branch's latest commits Holds looks through.
const searchedCommits = 20_000

// Holds sets each of the blobs to true that the history of the tips has. It stops once all are found.
func (r *Repo) Holds(ctx context.Context, tips []string, blobs map[string]bool) error {
	left := len(blobs)
	if left == 0 || len(tips) == 0 {
		return nil
	}
	return r.git.Stream(ctx, gitrun.Terminated(tips, '\n'), func(out *bufio.Reader) error {
		for left > 0 {
			line, err := out.ReadSlice('\n')
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			id := string(line[:len(line)-1])
			if found, wanted := blobs[id]; wanted && !found {
				blobs[id] = true
				left--
			}
		}
		return gitrun.ErrEnough
	}, "rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--max-count="+strconv.Itoa(searchedCommits), "--stdin")
}

// Unignored lists what git tracks or would add in the worktree at files, whose record is
// in kept. A submodule or another repository is one path.
func (r *Repo) Unignored(ctx context.Context, files, kept string) ([]string, error) {
	git := r.git.With("GIT_WORK_TREE="+files, "GIT_INDEX_FILE="+filepath.Join(kept, keptRecord, "index"))
	git.Dir = files
	var paths []string
	err := git.Stream(ctx, nil, func(out *bufio.Reader) error {
		return gitrun.EachField(out, func(path string) error {
			paths = append(paths, strings.TrimSuffix(path, "/"))
			return nil
		})
	}, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return paths, err
}

package gitops

import (
	"context"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/gitrun"
)

// Ignored reports whether git's ignore rules cover path, tracked or not. End a
// folder that may not exist with a slash.
func (r *Repo) Ignored(ctx context.Context, path string) (bool, error) {
	unignored, err := r.Unignored(ctx, []string{path})
	return err == nil && len(unignored) == 0, err
}

// Unignored returns those of the paths that no ignore rule covers, in their order.
func (r *Repo) Unignored(ctx context.Context, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	asked := make([]string, len(paths))
	for i, path := range paths {
		asked[i] = "./" + path // or a leading colon would be pathspec magic
	}
	// check-ignore refuses literal pathspecs, and with -v it lists a negated match too.
	out, err := r.git.Without("GIT_LITERAL_PATHSPECS").Output(ctx, gitrun.Terminated(asked, 0), "check-ignore", "--no-index", "-z", "--stdin")
	if err != nil && !gitrun.SaidNo(err) {
		return nil, err
	}
	ignored := map[string]bool{}
	for path := range strings.SplitSeq(out, "\x00") {
		ignored[strings.TrimPrefix(path, "./")] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return ignored[path] }), nil
}

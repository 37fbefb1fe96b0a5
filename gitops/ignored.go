package gitops

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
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
	out, err := r.checkIgnore(ctx, paths)
	if err != nil {
		return nil, err
	}
	ignored := map[string]bool{}
	for path := range strings.SplitSeq(out, "\x00") {
		ignored[strings.TrimPrefix(path, "./")] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return ignored[path] }), nil
}

// IgnoreLine returns the file and the number of the line that decides about path, also if it is a
// negated one. Both are empty if there is none.
func (r *Repo) IgnoreLine(ctx context.Context, path string) (file, line string) {
	out, _ := r.checkIgnore(ctx, []string{path}, "-v") // without an answer there is no line to name
	if parts := strings.Split(out, "\x00"); len(parts) > 2 {
		return filepath.ToSlash(parts[0]), parts[1]
	}
	return "", ""
}

func (r *Repo) checkIgnore(ctx context.Context, paths []string, options ...string) (string, error) {
	asked := make([]string, len(paths))
	for i, path := range paths {
		asked[i] = "./" + path // or a leading colon would be pathspec magic
	}
	args := append([]string{"check-ignore", "--no-index", "-z", "--stdin"}, options...)
	out, err := r.git.Without("GIT_LITERAL_PATHSPECS").Output(ctx, run.Terminated(asked, 0), args...) // it refuses literal pathspecs
	if run.SaidNo(err) {
		return out, nil
	}
	return out, err
}

// ExcludeFile returns the repository's own ignore file, which is not committed.
func (r *Repo) ExcludeFile() string { return filepath.Join(r.CommonDir, "info", "exclude") }

// GlobalIgnoreFile returns the user's ignore file for all repositories, which need not exist. It is "" if git
// reads none. A relative path starts at the root of each work tree.
func (r *Repo) GlobalIgnoreFile(ctx context.Context) (string, error) {
	return r.git.Config(ctx, "core.excludesFile", "--type=path", "--default="+userFile("ignore"))
}

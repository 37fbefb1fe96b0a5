package gitops

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// Staged returns how the index differs from HEAD within the scopes, or everywhere
// without any. A rename is a deletion and an addition.
func (r *Repo) Staged(ctx context.Context, scopes ...string) ([]Difference, error) {
	if len(scopes) > maxScopes {
		scopes = nil
	}
	return r.differences(ctx, "diff", append([]string{"--cached", "--"}, scopes...)...)
}

// SkipWorktree returns the tracked paths within scope that git does not expect
// on disk, as in a sparse checkout.
func (r *Repo) SkipWorktree(ctx context.Context, scope string) ([]string, error) {
	var paths []string
	err := r.eachIndexed(ctx, []string{scope}, func(e indexEntry) {
		if e.skipped {
			paths = append(paths, e.path)
		}
	})
	return paths, err
}

type indexEntry struct {
	path, mode string
	object     ID
	skipped    bool // not expected on disk
}

// eachIndexed yields the index's entries within the scopes, or all without any. Use it
// in place of ls-files, which writes tree objects when it expands a sparse index.
func (r *Repo) eachIndexed(ctx context.Context, scopes []string, yield func(indexEntry)) error {
	asked := scopes
	pass := yield
	if len(scopes) > 0 && r.Sparse() {
		asked = TopFolders(scopes) // a sparse folder may lie above a scope
		pass = func(e indexEntry) {
			if slices.ContainsFunc(scopes, func(scope string) bool { return paths.Within(e.path, scope) }) {
				yield(e)
			}
		}
	}
	return r.eachListed(ctx, 4, func(parts []string, path string) error { // tag, mode, object, stage
		if !strings.HasSuffix(path, "/") {
			pass(indexEntry{path: path, mode: parts[1], object: ID(parts[2]), skipped: parts[0] == "S"})
			return nil
		}
		return r.eachListed(ctx, 3, func(parts []string, below string) error { // mode, type, object
			pass(indexEntry{path: path + below, mode: parts[0], object: ID(parts[2]), skipped: true})
			return nil
		}, "ls-tree", "-r", "-z", "--full-tree", parts[2])
	}, append([]string{"ls-files", "-z", "-t", "--stage", "--sparse", "--"}, asked...)...)
}

// eachListed runs a command whose records are so many words, a tab and a path.
func (r *Repo) eachListed(ctx context.Context, words int, do func(parts []string, path string) error, args ...string) error {
	return r.git.Stream(ctx, nil, func(out *bufio.Reader) error {
		return run.EachField(out, func(record string) error {
			meta, path, _ := strings.Cut(record, "\t")
			if parts := strings.Split(meta, " "); len(parts) == words && path != "" {
				return do(parts, path)
			}
			return fmt.Errorf("unexpected record %q", record)
		})
	}, args...)
}

// StagedOrIntended is Staged for the whole index, with each file that was added with
// --intent-to-add as an addition of no bytes.
func (r *Repo) StagedOrIntended(ctx context.Context) ([]Difference, error) {
	return r.differences(ctx, "diff", "--cached", "--ita-visible-in-index", "--")
}

// StagedAgainst returns how the index differs from a commit.
func (r *Repo) StagedAgainst(ctx context.Context, commit ID) ([]Difference, error) {
	return r.differences(ctx, "diff", "--cached", string(commit), "--")
}

// Tracked returns every path of the index, as a difference from an empty tree.
func (r *Repo) Tracked(ctx context.Context) ([]Difference, error) {
	var all []Difference
	err := r.eachIndexed(ctx, nil, func(e indexEntry) {
		all = append(all, Difference{Path: e.path, Status: 'A', Mode: e.mode, New: e.object})
	})
	// A path in conflict is listed once for each side.
	return slices.CompactFunc(all, func(a, b Difference) bool { return a.Path == b.Path }), err
}

// TrackedPaths lists the paths in the index, sorted. It is quicker than Tracked.
func (r *Repo) TrackedPaths(ctx context.Context) ([]string, error) {
	if r.Sparse() { // a plain ls-files would write to the repository as it expands the index
		files, err := r.Tracked(ctx)
		all := make([]string, len(files))
		for i, d := range files {
			all[i] = d.Path
		}
		return all, err
	}
	// A path in conflict is listed once for each side.
	all, err := r.listFiles(ctx)
	return slices.Compact(all), err
}

// UntrackedPaths lists the files that `git add` would newly take: within a few scopes, or else anywhere.
// Another repository is one path, which ends in a slash.
func (r *Repo) UntrackedPaths(ctx context.Context, scopes ...string) ([]string, error) {
	if len(scopes) > maxScopes {
		scopes = nil
	}
	return r.listFiles(ctx, append([]string{"--others", "--exclude-standard", "--sparse", "--"}, scopes...)...)
}

// IgnoredPaths lists the untracked files that git ignores. A folder of them is one path, which ends in a slash.
func (r *Repo) IgnoredPaths(ctx context.Context) ([]string, error) {
	return r.listFiles(ctx, "--others", "--ignored", "--directory", "--exclude-standard", "--sparse")
}

func (r *Repo) listFiles(ctx context.Context, options ...string) ([]string, error) {
	out, err := r.git.Output(ctx, nil, append([]string{"ls-files", "-z"}, options...)...)
	if err != nil || out == "" {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00"), nil
}

// Sparse reports whether the work tree has, or once had, a sparse checkout.
func (r *Repo) Sparse() bool { return isSparse(r.GitDir) }

func isSparse(gitDir string) bool {
	_, err := os.Stat(filepath.Join(gitDir, "info", "sparse-checkout"))
	return err == nil
}

// CountTracked returns how many entries the index has within scope.
func (r *Repo) CountTracked(ctx context.Context, scope string) (int, error) {
	n := 0
	err := r.eachIndexed(ctx, []string{scope}, func(indexEntry) { n++ })
	return n, err
}

// HasFewFiles reports, by the size of the index, whether the work tree has at most some 2,000 tracked files.
func (r *Repo) HasFewFiles() bool {
	info, err := os.Stat(filepath.Join(r.GitDir, "index"))
	return err != nil || info.Size() <= 200<<10
}

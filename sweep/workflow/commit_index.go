package workflow

import (
	"cmp"
	"context"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// tracked is a path that HEAD or the index has.
type tracked struct {
	path         string
	key          string    // what it is looked up by
	head, staged gitops.ID // each is empty where there is none
	conflicted   bool
	skipWorktree bool
}

// stagingArea is what a work tree's HEAD and index have.
type stagingArea struct {
	repo       *gitops.Repo
	ignoreCase bool
	files      []*tracked         // by key
	rewrites   map[rewrite]string // the digest that each had before, of the sweeps seen so far
}

// readStagingArea reads the tracked paths.
func readStagingArea(ctx context.Context, repo *gitops.Repo) (*stagingArea, error) {
	ignoreCase, err := repo.IgnoresCase(ctx)
	if err != nil {
		return nil, err
	}
	indexed, err := repo.Tracked(ctx)
	if err != nil {
		return nil, err
	}
	staged, err := repo.StagedOrIntended(ctx)
	if err != nil {
		return nil, err
	}
	skipped, err := repo.SkipWorktree(ctx, ".")
	if err != nil {
		return nil, err
	}
	x := &stagingArea{repo: repo, ignoreCase: ignoreCase}
	byPath := make(map[string]*tracked, len(indexed))
	at := func(path string) *tracked {
		if byPath[path] == nil {
			byPath[path] = &tracked{path: path, key: x.key(path)}
			x.files = append(x.files, byPath[path])
		}
		return byPath[path]
	}
	for _, d := range indexed {
		t := at(d.Path)
		t.head = d.New
		t.staged = d.New
	}
	for _, d := range staged {
		t := at(d.Path)
		t.head = d.Old
		t.conflicted = t.conflicted || d.Status == 'U'
	}
	for _, path := range skipped {
		at(path).skipWorktree = true
	}
	slices.SortFunc(x.files, func(a, b *tracked) int { return cmp.Compare(a.key, b.key) })
	return x, nil
}

func (x *stagingArea) key(path string) string {
	if x.ignoreCase {
		return paths.Fold(path)
	}
	return path
}

func (t *tracked) sortKey() string { return t.key }

// at returns the file that git takes path for, or nil.
func (x *stagingArea) at(path string) *tracked {
	found := paths.AtFunc(x.files, x.key(path), (*tracked).sortKey)
	if exact := slices.IndexFunc(found, func(t *tracked) bool { return t.path == path }); exact >= 0 {
		return found[exact]
	}
	if len(found) == 1 {
		return found[0]
	}
	return nil
}

func (x *stagingArea) below(dir string) []*tracked {
	return paths.BelowFunc(x.files, x.key(dir), (*tracked).sortKey)
}

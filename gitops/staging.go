package gitops

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// Staging is how the index differs from HEAD. A file that was added with --intent-to-add counts as
// an addition of no bytes. The zero value has no difference.
type Staging struct {
	repo       *Repo
	ignoreCase bool
	changes    []keyedChange // sorted
}

type keyedChange struct {
	Difference
	key string
}

// Staging reads the index. Outside git, and without the git executable, there is no difference.
func (r *Repo) Staging(ctx context.Context) (Staging, error) {
	if r == nil || !r.HasGit() {
		return Staging{}, nil
	}
	changes, err := r.StagedOrIntended(ctx)
	if err != nil || len(changes) == 0 {
		return Staging{}, err
	}
	s := Staging{repo: r}
	s.ignoreCase, err = r.IgnoresCase(ctx)
	for _, d := range changes {
		s.changes = append(s.changes, keyedChange{Difference: d, key: s.key(d.Path)})
	}
	slices.SortFunc(s.changes, func(a, b keyedChange) int { return strings.Compare(a.key, b.key) })
	return s, err
}

// key is the same for all spellings that git takes for one path. On macOS it records the composed
// form, whatever the disk has.
func (s Staging) key(path string) string {
	if s.ignoreCase {
		return paths.Fold(path)
	}
	return paths.NFC(path)
}

// Within returns the differences at or below path.
func (s Staging) Within(path string) (within []Difference) {
	if len(s.changes) == 0 {
		return nil
	}
	key := s.key(path)
	keyOf := func(c keyedChange) string { return c.key }
	for _, c := range slices.Concat(paths.AtFunc(s.changes, key, keyOf), paths.BelowFunc(s.changes, key, keyOf)) {
		within = append(within, c.Difference)
	}
	return within
}

// Version returns a file at or below path of which the index has a version that HEAD lacks, or "".
func (s Staging) Version(path string) string {
	for _, d := range s.Within(path) {
		if d.Status != 'D' {
			return d.Path
		}
	}
	return ""
}

// OnlyVersion is Version for one that the disk lacks too. Committing a removal would drop its only copy.
func (s Staging) OnlyVersion(ctx context.Context, path string) string {
	for _, d := range s.Within(path) {
		if d.Status != 'D' && !s.repo.FileIs(ctx, s.repo.Root, d.Path, d.New) {
			return d.Path
		}
	}
	return ""
}

// FileIs reports whether the file or symlink at a path below folder holds the blob.
func (r *Repo) FileIs(ctx context.Context, folder, path string, blob ID) bool {
	root, err := disk.Open(folder)
	if err != nil {
		return false
	}
	defer root.Close()
	f, err := root.OpenPath(path)
	if err != nil {
		link, err := os.Readlink(filepath.Join(folder, path))
		return err == nil && r.HashBytes([]byte(link)).Is(blob)
	}
	defer f.Close()
	content, err := r.Hash(f.ReaderUntil(ctx))
	return err == nil && content.Is(blob)
}

package write

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// maxPointer is the size past which Git LFS takes no blob for a pointer.
const maxPointer = 1024

// lfsStore returns the folder in which Git LFS keeps its objects.
func (r *Repo) lfsStore() string {
	storage := cmp.Or(r.setting("lfs.storage"), "lfs")
	return filepath.Join(paths.From(r.common, storage), "objects")
}

func (r *Repo) lfsPath(oid string) string { return filepath.Join(r.lfsStore(), oid[:2], oid[2:4], oid) }

func isLFSName(oid string) bool { return len(oid) == 64 && isHex(oid) }

// keepLFS links into kept the LFS objects that the packed blobs point to, since `git lfs
// prune` drops those that no ref reaches.
func (r *Repo) keepLFS(ctx context.Context, ids []string, kept string) error {
	if inUse, err := Exists(r.lfsStore()); !inUse || len(ids) == 0 {
		return err
	}
	sizes, err := r.git.Output(ctx, run.Terminated(ids, '\n'), "cat-file", "--buffer", "--batch-check")
	if err != nil {
		return err
	}
	var small []string
	for line := range strings.Lines(sizes) {
		id, size, isBlob := strings.Cut(strings.TrimSpace(line), " blob ")
		if n, _ := strconv.Atoi(size); isBlob && n <= maxPointer {
			small = append(small, id)
		}
	}
	blobs, err := r.git.Output(ctx, run.Terminated(small, '\n'), "cat-file", "--buffer", "--batch")
	if err != nil {
		return err
	}
	for line := range strings.Lines(blobs) {
		oid, isPointer := strings.CutPrefix(strings.TrimSpace(line), "oid sha256:")
		if !isPointer || !isLFSName(oid) {
			continue
		}
		// One that was never downloaded is not ours to keep.
		if err := link(r.lfsPath(oid), filepath.Join(kept, keptLFS, oid)); err != nil && !disk.Missing(err) {
			return err
		}
	}
	if err := syncFolder(filepath.Join(kept, keptLFS)); !disk.Missing(err) {
		return err
	}
	return nil
}

func (r *Repo) returnLFS(kept string) error {
	objects, err := os.ReadDir(filepath.Join(kept, keptLFS))
	if err != nil && !disk.Missing(err) {
		return err
	}
	for _, object := range objects {
		if !isLFSName(object.Name()) {
			continue
		}
		if err := link(filepath.Join(kept, keptLFS, object.Name()), r.lfsPath(object.Name())); err != nil {
			return err
		}
	}
	return nil
}

// HasLFS reports whether kept may hold objects of Git LFS, which no commit stands in for.
func HasLFS(kept string) bool {
	has, err := Exists(filepath.Join(kept, keptLFS))
	return has || err != nil
}

package write

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
	"github.com/git-sweep/git-sweep/internal/disk"
)

// Pack saves in kept every object that the branch and the worktree need, apart from the
// default branch's history, which it has pin keep. Either may be nil. The record is still
// in its place.
func (r *Repo) Pack(ctx context.Context, b *Branch, w *Worktree, kept string, pin func(commits []string) error) error {
	git := r.git
	args := []string{"rev-list", "--objects-edge-aggressive", "--missing=allow-promisor", "--ignore-missing", "--single-worktree"}
	var wanted, required []string
	if b != nil {
		wanted = b.IDs()
		required = append(required, b.Tip)
	}
	if w != nil {
		record := r.recordPath(string(w.Record))
		ids, err := r.idsInRecord(ctx, record)
		if err != nil {
			return err
		}
		wanted = append(wanted, ids...)
		if w.Head != "" {
			required = append(required, w.Head)
		}
		git = git.With("GIT_DIR=" + record)
		args = append(args, "--indexed-objects") // with the cache-tree and resolve-undo
	}
	wanted = slices.Compact(slices.Sorted(slices.Values(append(wanted, required...))))
	input := run.Terminated(wanted, '\n')
	var leftOut []string
	base := r.leftOut(ctx, b, w)
	forks := r.forksOf(ctx, wanted...)
	if base != "" {
		leftOut = append(leftOut, base)
		ends := leftOut
		if forks != nil && r.remoteDefault != "" {
			ends = forks
		}
		for _, id := range ends {
			input = fmt.Appendf(input, "^%s\n", id)
		}
	}
	out, err := git.Output(ctx, input, append(args, "--stdin")...)
	if err != nil {
		return err
	}
	found := parseListing(out, wanted)
	for _, id := range required {
		if !slices.Contains(found.tips, id) {
			return fmt.Errorf("git does not have its commit %s; `git fsck` says more", id)
		}
	}
	if r.isShallow() { // the next fetch may cut them off from the base
		leftOut = append(leftOut, found.edges...)
	}
	if err := pin(leftOut); err != nil {
		return err
	}
	light := w == nil && r.swept.light != nil && r.swept.light()
	if err := r.writePack(ctx, found, kept, light); err != nil {
		return err
	}
	if err := r.keepLFS(ctx, found.ids, kept); err != nil {
		return err
	}
	if err := r.keepShallow(found.ids, kept); err != nil {
		return err
	}
	if forks != nil && base != "" {
		noteEdges(kept, base, found.edges)
	}
	return Note(kept, tipsNote, strings.Join(found.tips, "\n")+"\n")
}

// listing is what rev-list found.
type listing struct {
	lines []byte   // for pack-objects
	ids   []string // of the objects to pack, sorted
	tips  []string // the commits to pack, and whatever else was wanted and exists
	edges []string // the commits at which the pack ends
}

// parseListing reads the output of rev-list. A line that starts with a dash is a commit that is left out.
func parseListing(out string, wanted []string) listing {
	var l listing
	for line := range strings.Lines(out) {
		entry, leftOut := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "-")
		id, _, hasPath := strings.Cut(entry, " ")
		if leftOut {
			l.edges = append(l.edges, id)
		} else {
			l.lines = append(l.lines, line...)
			l.ids = append(l.ids, id)
		}
		_, isWanted := slices.BinarySearch(wanted, id)
		packedCommit := !leftOut && !hasPath
		if isWanted || packedCommit {
			l.tips = append(l.tips, id)
		}
	}
	slices.Sort(l.ids)
	l.ids = slices.Compact(l.ids)
	return l
}

// writePack writes the pack, unless it would be empty, and has git read it back. A light one is compressed
// anew: to copy an object as it is packed, git may first sort every object that it has.
func (r *Repo) writePack(ctx context.Context, l listing, kept string, light bool) error {
	if len(l.ids) == 0 {
		return nil
	}
	pack := filepath.Join(kept, packFile)
	args := []string{"pack-objects", "--quiet", "--stdout", "--delta-base-offset"}
	if light {
		args = append(args, "--no-reuse-object")
	}
	err := writeNew(pack, disk.Attributes{Mode: 0o444}, func(w io.Writer) error {
		return r.git.Stream(ctx, l.lines, func(out *bufio.Reader) error {
			_, err := out.WriteTo(w)
			return err
		}, args...)
	})
	if err != nil {
		return err
	}
	index := filepath.Join(kept, "objects.idx")
	defer func() { _ = os.Remove(index) }() // undo makes its own
	if _, err := r.indexPack(ctx, pack, index, "none"); err != nil {
		return err
	}
	content, err := os.ReadFile(index)
	if err != nil {
		return err
	}
	if !indexLists(content, l.ids) {
		return errors.New("its objects do not read back whole; `git fsck` says more")
	}
	return nil
}

// indexPack hashes every object of a pack, writes their index, and returns the pack's
// name. fsync is the value for core.fsync.
func (r *Repo) indexPack(ctx context.Context, pack, index, fsync string) (string, error) {
	return r.git.Line(ctx, "-c", "core.fsync="+fsync, "index-pack", "--index-version=2", "--no-rev-index", "-o", index, pack)
}

// indexLists reports whether a pack's index, of version 2, has exactly the sorted ids.
func indexLists(index []byte, ids []string) bool {
	const idsStart = 8 + 256*4 // after the header, and a table that ends with their number
	want, err := hex.DecodeString(strings.Join(ids, ""))
	if err != nil || len(index) < idsStart {
		return false
	}
	return int(binary.BigEndian.Uint32(index[idsStart-4:])) == len(ids) && bytes.HasPrefix(index[idsStart:], want)
}

// Packed reports whether Pack ended. Until then no record or branch has gone.
func Packed(kept string) (bool, error) { return Exists(filepath.Join(kept, tipsNote)) }

package write

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
)

// ErrDisconnected is in the chain of an error about commits that lack part of their history.
var ErrDisconnected = errors.New("the history that it rests on was rewritten, and git has collected it")

// Objects is a pack from the trash that was found whole and connected, and is not yet in the repository.
type Objects struct {
	repo *Repo
	kept string
	pack string // without its extension; empty when there was nothing to pack
	name string // its checksum
	// shallow lists the pack's commits that git must be told again have no parents here.
	shallow []string
}

// CheckObjects reads the pack in kept, and makes sure that with it the repository has all
// that the tips and the record's index need. It writes only in kept.
func (r *Repo) CheckObjects(ctx context.Context, kept string) (*Objects, error) {
	tips, err := ReadNote(kept, tipsNote)
	if err != nil {
		return nil, err
	}
	o, err := r.stage(ctx, kept)
	if err != nil {
		return nil, err
	}
	git := r.git
	if o.pack != "" {
		staging := filepath.Join(kept, stagingDir)
		git = git.With("GIT_ALTERNATE_OBJECT_DIRECTORIES=" + quotedPath(staging))
		if git, err = o.findShallow(ctx, git, staging); err != nil {
			return nil, err
		}
	}
	// Where there is no such file, git takes the index for empty.
	git = git.With("GIT_INDEX_FILE=" + filepath.Join(kept, keptRecord, "index"))
	ids := strings.Fields(tips)
	if edges := r.pinnedEdges(ctx, kept); edges != nil && connectedTo(ctx, git, ids, edges, "--indexed-objects") == nil {
		return o, nil
	}
	return o, connected(ctx, git, ids, "--indexed-objects")
}

// stagingDir, in kept, is a store of objects that has the pack alone.
const stagingDir = "staging"

// stage has git hash every object of the pack in kept, if there is one, and makes them readable.
func (r *Repo) stage(ctx context.Context, kept string) (*Objects, error) {
	o := &Objects{repo: r, kept: kept}
	if hasPack, err := Exists(filepath.Join(kept, packFile)); !hasPack {
		return o, err
	}
	o.pack = filepath.Join(kept, stagingDir, "pack", "pack-kept")
	err := link(filepath.Join(kept, packFile), o.pack+".pack")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(o.pack + ".idx") // an earlier try's; git reports one that is in the way
	if o.name, err = r.indexPack(ctx, o.pack+".pack", o.pack+".idx", "pack-metadata"); err != nil {
		return nil, fmt.Errorf("its pack in the trash cannot be read: %w", err)
	}
	return o, nil
}

// quotedPath keeps git from splitting a path at a colon.
func quotedPath(path string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(path) + `"`
}

// CheckConnected fails with ErrDisconnected unless the repository has all of the commits' history.
func (r *Repo) CheckConnected(ctx context.Context, ids []string) error {
	return connected(ctx, r.git, ids)
}

func connected(ctx context.Context, git run.Runner, ids []string, more ...string) error {
	return connectedTo(ctx, git, ids, []string{"--branches", "--remotes"}, more...)
}

// connectedTo checks the history of the ids as far as the revisions that are known to be whole.
func connectedTo(ctx context.Context, git run.Runner, ids, whole []string, more ...string) error {
	if slices.ContainsFunc(ids, func(id string) bool { return !isID(id) }) {
		return errors.New("the list of its commits in the trash is damaged")
	}
	args := slices.Concat([]string{"rev-list", "--quiet", "--objects", "--missing=allow-promisor", "--single-worktree"}, more,
		[]string{"--stdin", "--not"}, whole, []string{"--"})
	_, err := git.Output(ctx, run.Terminated(ids, '\n'), args...)
	if exit, failed := errors.AsType[*run.ExitError](err); failed && exit.Stderr != "" {
		return fmt.Errorf("%w (%w)", ErrDisconnected, err)
	}
	return err
}

// Install adds the objects to the repository, and those of Git LFS to its store.
func (o *Objects) Install(ctx context.Context) error {
	if o.pack == "" {
		return nil
	}
	if !isID(o.name) {
		return fmt.Errorf("git index-pack printed %q", o.name)
	}
	if err := o.repo.addShallow(o.shallow); err != nil {
		return err
	}
	add := o.addPack
	if o.repo.packsAdded.Add(1) > fewItems && o.isSmall() { // every git that follows would open each pack
		add = func() error { return o.addLoose(ctx) }
	}
	if err := add(); err != nil {
		return err
	}
	return o.repo.returnLFS(o.kept)
}

// isSmall reports whether the pack is one that git itself would not keep after a fetch.
func (o *Objects) isSmall() bool {
	const mostBytes, mostObjects, countAt = 1 << 20, 100, 8
	if info, err := os.Stat(o.pack + ".pack"); err != nil || info.Size() > mostBytes {
		return false
	}
	pack, _ := os.ReadFile(o.pack + ".pack")
	return len(pack) >= countAt+4 && binary.BigEndian.Uint32(pack[countAt:]) < mostObjects
}

func (o *Objects) addLoose(ctx context.Context) error {
	pack, err := os.ReadFile(o.pack + ".pack")
	if err == nil {
		_, err = o.repo.git.Output(context.WithoutCancel(ctx), pack, "-c", "core.fsync=loose-object", "-c", "core.fsyncMethod=batch", "unpack-objects", "-q")
	}
	return err
}

func (o *Objects) addPack() error {
	// A collection spares what is new, even before a ref reaches it.
	now := time.Now()
	_ = os.Chtimes(o.pack+".pack", now, now)
	packs := filepath.Join(o.repo.common, "objects", "pack")
	for _, extension := range []string{".pack", ".idx"} { // git sees a pack once it has an index
		if err := link(o.pack+extension, filepath.Join(packs, "pack-"+o.name+extension)); err != nil {
			return err
		}
	}
	return syncFolder(packs)
}

// Reaches reports whether the commits called tips reach every one of the commits called ids.
func (r *Repo) Reaches(ctx context.Context, tips, ids []string) (bool, error) {
	input := run.Terminated(ids, '\n')
	for _, tip := range tips {
		input = fmt.Appendf(input, "^%s\n", tip)
	}
	beyond, err := r.git.Output(ctx, input, "rev-list", "--max-count=1", "--stdin")
	return err == nil && beyond == "", err
}

// KeptTips returns the ids that the pack in kept was written for.
func KeptTips(kept string) ([]string, error) {
	tips, err := ReadNote(kept, tipsNote)
	return slices.DeleteFunc(strings.Fields(tips), func(id string) bool { return !isID(id) }), err
}

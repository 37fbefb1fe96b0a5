package write

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/internal/run"
)

// Git walks the default branch down to where a branch left it, whenever it is asked about both.
// So that a sweep of many branches does not take that walk for each, git is asked once where they all
// left it, and the pack of each notes those commits for its undo.

// fewItems is the number of branches up to which that is not worth it.
const fewItems = 16

// sweptCommits has the commits of all that a sweep is about to take.
type sweptCommits struct {
	mu       sync.Mutex
	branches int
	ids      []string

	asking sync.Once
	forks  map[string][]string
	light  func() bool // whether they are many, and their own objects take up little; nil if they are few
}

// expect notes the commits of a branch that Pack may be called for.
func (r *Repo) expect(b *Branch) {
	r.swept.mu.Lock()
	defer r.swept.mu.Unlock()
	r.swept.branches++
	r.swept.ids = append(r.swept.ids, b.IDs()...)
}

// forksOf returns the commits at which the history of the ids meets that of the default branch. It returns
// nil if the sweep is small, or that is unknown. A shallow clone may lose the history between any two.
func (r *Repo) forksOf(ctx context.Context, ids ...string) []string {
	r.swept.asking.Do(func() {
		r.swept.mu.Lock()
		defer r.swept.mu.Unlock()
		if bases := r.DefaultTips(true); r.swept.branches > fewItems && len(bases) > 0 && !r.isShallow() {
			r.swept.forks, _ = gitops.Forks(ctx, r.git, r.swept.ids, bases[0]) // without them, git is asked for each
			ids := r.swept.ids
			r.swept.light = sync.OnceValue(func() bool { return r.areLight(ctx, ids, bases[0]) })
		}
	})
	var forks []string
	for _, id := range ids {
		if r.swept.forks[id] == nil {
			return nil
		}
		forks = append(forks, r.swept.forks[id]...)
	}
	return slices.Compact(slices.Sorted(slices.Values(forks)))
}

// areLight reports whether the objects that the ids have beyond base take up little room.
func (r *Repo) areLight(ctx context.Context, ids []string, base string) bool {
	const mostBytes = 16 << 20
	input := run.Terminated(slices.Concat(ids, []string{"^" + base}), '\n')
	out, _ := r.git.Output(ctx, input, "rev-list", "--objects", "--disk-usage", "--ignore-missing", "--stdin") // then there is no number
	bytes, err := strconv.Atoi(strings.TrimSpace(out))
	return err == nil && bytes <= mostBytes
}

// edgesFile, in kept, has a pinned commit, and then the commits of its history at which the pack ends.
// It only saves time, so it is not synced and may be missing.
const edgesFile = "edges"

func noteEdges(kept, pinned string, edges []string) {
	_ = os.WriteFile(filepath.Join(kept, edgesFile), []byte(pinned+"\n"+strings.Join(edges, "\n")+"\n"), 0o600)
}

// pinnedEdges returns the commits at which the pack in kept ends, if a pin still keeps all their history.
func (r *Repo) pinnedEdges(ctx context.Context, kept string) []string {
	note, _ := readOptional(filepath.Join(kept, edgesFile))
	ids := strings.Fields(note)
	if len(ids) < 2 || slices.ContainsFunc(ids, func(id string) bool { return !isID(id) }) || r.isShallow() {
		return nil
	}
	r.readingPins.Do(func() {
		r.pinsFound = map[string]bool{}
		pins, _ := gitops.ReadRefs(ctx, r.git, gitops.PinPrefix) // one that is not listed counts as deleted
		for _, pin := range pins {
			r.pinsFound[pin.Object] = true
		}
	})
	if !r.pinsFound[ids[0]] {
		return nil
	}
	return ids[1:]
}

package apply

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
)

// rebuilt is an item that was made again from history, in the scratch folder.
type rebuilt struct {
	name string // empty when none of it could be made
	err  error  // what is missing from it
}

// syncsAtOnce is how many rebuilt files may wait for the disk together, so that a
// file system can serve them with one commit.
const syncsAtOnce = 32

// rebuild makes the emptied items of the records again, asking git once for all.
func (u *undoing) rebuild(ctx context.Context, records []*record) map[int]rebuilt {
	type file struct {
		st *step
		e  entry
	}
	var steps []*step
	var files []file
	var holdings []gitops.Holding
	for _, rec := range records {
		for i := range rec.Steps {
			st := &rec.Steps[i]
			if !u.due(st) || u.bin.trashed[st.name()] || len(u.bin.entries(st)) == 0 {
				continue
			}
			steps = append(steps, st)
			for _, e := range u.bin.entries(st) {
				if e.Blob != "" {
					files = append(files, file{st, e})
					holdings = append(holdings, e.holding())
				}
			}
		}
	}
	made := map[int]int{}
	failures := map[int]error{}
	if repo := u.store.project.Repo; repo != nil && len(files) > 0 {
		results := make([]error, len(files))
		tried := make([]bool, len(files))
		var writers errgroup.Group
		writers.SetLimit(syncsAtOnce)
		err := repo.Extract(ctx, holdings, func(i int, write gitops.CopyFunc) {
			// Git gives one blob at a time, but the next need not wait for this one's sync.
			copied := make(chan struct{})
			next := sync.OnceFunc(func() { close(copied) })
			tried[i] = true
			writers.Go(func() error {
				defer next()
				results[i] = u.inScratch(files[i].st, files[i].e, func(parent *nofollow.Dir, name string, a nofollow.Attributes) error {
					return parent.WriteFile(name, a, func(w io.Writer) error {
						defer next()
						return write(w)
					})
				})
				return nil
			})
			<-copied
		})
		_ = writers.Wait() // the errors are in results
		for i, f := range files {
			switch earlier := failures[f.st.N]; {
			case !tried[i]:
			case results[i] == nil:
				made[f.st.N]++
			case earlier == nil || gitops.Lost(earlier):
				// One failure that a second try might mend outweighs any number of losses.
				failures[f.st.N] = results[i]
			}
		}
		for _, st := range steps {
			if failures[st.N] == nil || err != nil {
				failures[st.N] = err
			}
		}
	}
	result := map[int]rebuilt{}
	for _, st := range steps {
		result[st.N] = u.complete(st, made[st.N], failures[st.N])
	}
	return result
}

func rebuiltName(st *step) string { return st.name() + ".history" }

// inScratch calls do with the place of an entry in its item's rebuilt copy.
func (u *undoing) inScratch(st *step, e entry, do func(*nofollow.Dir, string, nofollow.Attributes) error) error {
	rel := names.Join(rebuiltName(st), string(e.Path))
	parent, err := u.bin.scratch.MakeAll(path.Dir(rel), 0o700)
	if err != nil {
		return err
	}
	defer parent.Close()
	return do(parent, path.Base(rel), nofollow.Attributes{Mode: e.Mode, ModTime: e.ModTime.time()})
}

// complete gives a rebuilt item its folders, once made of its files are there.
func (u *undoing) complete(st *step, made int, failure error) rebuilt {
	entries := u.bin.entries(st)
	files := 0
	held := 0
	for _, e := range entries {
		if !e.Mode.IsDir() {
			files++
		}
		if e.Blob != "" {
			held++
		}
	}
	// A folder comes back without files that are gone for good, but not without
	// those that a second try might get. A copy stands in no second try's way.
	if made < held && !gitops.Lost(failure) && !u.copying || made == 0 && files > 0 {
		_ = removeTree(u.bin.scratch, rebuiltName(st)) // the next writer clears it away too
		if made > 0 && failure != nil {
			failure = fmt.Errorf("%w; use --to DIR to get the other files", failure)
		}
		return rebuilt{err: failure}
	}
	for _, e := range slices.Backward(entries) {
		if !e.Mode.IsDir() {
			continue
		}
		err := u.inScratch(st, e, func(parent *nofollow.Dir, name string, a nofollow.Attributes) error {
			dir, err := parent.MakeAll(name, 0o700)
			if err != nil {
				return err
			}
			dir.Close()
			return finishFolder(parent, name, a)
		})
		if err != nil {
			return rebuilt{err: err}
		}
	}
	if made < files {
		return rebuilt{rebuiltName(st), fmt.Errorf("only %d of its %d files came back; git does not hold the rest", made, files)}
	}
	return rebuilt{name: rebuiltName(st)}
}

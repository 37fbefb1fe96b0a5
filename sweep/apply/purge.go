package apply

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/sweep"
)

// barUnsound bars the items with a blob that does not read back whole. A plan
// compares only names of blobs, and a purge leaves no other copy.
func (r *run) barUnsound(ctx context.Context) {
	var holdings []gitops.Holding
	var owners []*sweep.Item
	for i, rec := range r.bin.records {
		for _, st := range rec.Steps {
			for _, e := range st.Entries {
				if e.Blob != "" {
					holdings = append(holdings, e.holding())
					owners = append(owners, r.items[i])
				}
			}
		}
	}
	sound, err := readBack(ctx, r.store.project.Repo, holdings)
	if err != nil && ctx.Err() == nil {
		r.warn("git could not answer, so what depends on it stays: %v", err)
	}
	for i, it := range owners {
		if !sound[i] {
			r.barred[it] = skip("git's copy of it cannot be read, so it is not destroyed; `git fsck` says more")
		}
	}
}

// readBack reports, for each holding, whether git gives its bytes.
func readBack(ctx context.Context, repo *gitops.Repo, holdings []gitops.Holding) ([]bool, error) {
	sound := make([]bool, len(holdings))
	if repo == nil || len(holdings) == 0 {
		return sound, nil
	}
	return sound, repo.Extract(ctx, holdings, func(i int, write gitops.CopyFunc) { sound[i] = write(io.Discard) == nil })
}

// purgeRewritten destroys the earlier versions of rewritten files as `trash empty
// --all` does, so that the journal says where git has them.
func (r *run) purgeRewritten(ctx context.Context) {
	var payloads []*payload
	for i := range r.bin.records {
		rec := &r.bin.records[i]
		for j := range rec.Steps {
			if st := &rec.Steps[j]; st.Kind == rewriteStep && r.bin.placeOf(st) != Untouched {
				payloads = append(payloads, &payload{bin: r.bin, rec: rec, step: st})
			}
		}
	}
	var e Emptying
	err := r.store.assess(ctx, EmptyRequest{All: true, Now: r.bin.Time}, payloads, &e)
	// What could not be looked up stays, or undo would not find it in git.
	if i := slices.IndexFunc(payloads, func(p *payload) bool { return p.tree.Hazard != nil }); err == nil && i >= 0 {
		err = errors.New(payloads[i].tree.Hazard.String())
	} else if err == nil && len(e.Warnings) > 0 {
		err = errors.New("git could not say whether it holds the earlier version")
	}
	if err == nil {
		r.store.destroy(ctx, payloads, e.Items)
	}
	for i, p := range payloads {
		if err != nil {
			r.purged(p.step, err)
		} else if e.Items[i].Outcome != sweep.Done {
			r.purged(p.step, skip(e.Items[i].Problem))
		}
	}
}

func (r *run) purged(st *step, err error) {
	if err != nil {
		r.warn("%s was swept, but not destroyed (%v); `git sweep trash empty --all` tries again", st.Path, err)
	}
}

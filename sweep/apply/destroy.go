package apply

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/sweep"
)

// destroy removes the payloads whose items are to be deleted, once each sweep's
// journal says what git holds of them.
func (s *Store) destroy(ctx context.Context, payloads []*payload, items []sweep.Item) {
	var going []int
	events := map[*bin][]event{}
	notes := make([]event, len(payloads))
	for i, p := range payloads {
		if items[i].Action == sweep.Delete {
			notes[i] = p.emptied()
			going = append(going, i)
			events[p.bin] = append(events[p.bin], notes[i])
		}
	}
	failures := map[*bin]error{}
	for b, list := range events {
		failures[b] = b.log(list...)
	}
	remove := func(chosen []int) {
		// Every item must get an outcome, so the loop itself is never cancelled.
		_ = parallel.Each(context.WithoutCancel(ctx), len(chosen), func(n int) {
			s.progress(n+1, len(chosen))
			settle(&items[chosen[n]], payloads[chosen[n]].destroy(ctx, &items[chosen[n]]))
		})
	}
	// A full disk is when the space is needed most. What undo can rebuild by the
	// receipt alone goes even so, and makes room to record the rest.
	var first, waiting []int
	for _, i := range going {
		b := payloads[i].bin
		_, missed := b.journal.missed[notes[i].Step]
		if failures[b] == nil || notes[i].Entries == nil && b.journal.finished && !missed {
			first = append(first, i)
		} else {
			waiting = append(waiting, i)
		}
	}
	remove(first)
	for b, list := range events {
		if failures[b] != nil {
			failures[b] = b.log(list...)
		}
	}
	remove(slices.DeleteFunc(waiting, func(i int) bool {
		err := failures[payloads[i].bin]
		if err != nil {
			settle(&items[i], fmt.Errorf("cannot record it in the receipt: %w", err))
		}
		return err != nil
	}))
}

// emptied returns the event that goes before a payload is destroyed.
func (p *payload) emptied() event {
	now := entriesOf(p.entries)
	e := event{Kind: emptiedEvent, Step: p.step.N, Unheld: !allHeld(now)}
	_, again := p.bin.journal.emptied[p.step.N]
	if lastCommit(now) != "" && (again || !slices.Equal(now, p.step.Entries)) {
		e.Entries = now
	}
	return e
}

func (p *payload) destroy(ctx context.Context, it *sweep.Item) error {
	if ctx.Err() != nil {
		return errInterrupted
	}
	// A program that had the file open when it was swept may still be writing to it.
	if it.Reason != OnlyCopy && unchanged(p.bin.items, p.step.name(), p.tree.Stamp) != nil {
		return skip("it changed in the trash after git was asked")
	}
	return p.bin.destroy(p.step)
}

// removeUnbegun removes the folders of sweeps that were killed before their receipt
// was in place. The caller holds the lock.
func (s *Store) removeUnbegun() {
	for _, place := range s.places() {
		store, err := nofollow.Open(place)
		if err != nil {
			continue
		}
		ids, _ := store.Names()
		for _, id := range ids {
			if unbegun(filepath.Join(place, id)) {
				_ = removeTree(store, id) // a few bytes, and the next run tries again
			}
		}
		store.Close()
	}
}

// unbegun reports whether dir holds no more than a sweep writes before its receipt.
func unbegun(dir string) bool {
	entries, err := os.ReadDir(dir)
	foreign := func(e os.DirEntry) bool {
		return !slices.Contains([]string{itemsDir, scratchDir, journalFile}, e.Name())
	}
	return err == nil && !slices.ContainsFunc(entries, foreign) && !holdsAnything(filepath.Join(dir, itemsDir))
}

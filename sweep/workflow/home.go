package workflow

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/target"
)

// OpenHome is the Opener of the place for what agents keep in the user's home folder. dir is only where typed paths start.
func OpenHome(_ context.Context, dir string, now func() time.Time) (*Place, error) {
	here, err := resolveFolder(dir)
	if err != nil {
		return nil, err
	}
	return withSettings(openHomeTrash(here, now))
}

func openHomeTrash(here string, now func() time.Time) (*Place, error) {
	place, err := sweep.OpenHome()
	if err != nil {
		return nil, err
	}
	return &Place{Place: place, Store: storeOf(place), Here: here, Now: now}, nil
}

// OpenerFor returns what opens the place for a plan of the targets or, given one, for a token's.
func OpenerFor(chosen []sweep.TargetName, token string, now time.Time) Opener {
	if o, _, err := sweep.ParseToken(token, now); err == nil { // planning reports one that is invalid
		chosen = o.Targets
	}
	if slices.Contains(chosen, sweep.Home) {
		return OpenHome
	}
	return Open
}

// addHome makes the home folder a member, with no settings yet. It returns nil for a user who has none.
func (places *Places) addHome() *Member {
	p, err := openHomeTrash(places.here, places.now)
	if err != nil {
		return nil
	}
	for _, m := range places.Working() {
		m.Place.Store.IncludeHome(false)
	}
	m := &Member{Root: p.Root, Name: "home folder", Place: p, Role: HomeFolder}
	places.Members = append(places.Members, m)
	return m
}

// AddHome adds the home folder to the places of a search, as a part of their round.
func (places *Places) AddHome() {
	round := rand.Text()
	if others := places.Working(); len(others) > 0 {
		round = others[0].Place.round
	}
	if m := places.addHome(); m != nil {
		m.Place.round = round
		m.Err = m.Place.ReadSettings()
	}
}

// ReachHome lets work on past sweeps reach those of the home folder.
func (places *Places) ReachHome() {
	if !places.Recursive {
		places.Members[0].Place.Store.IncludeHome(true)
		return
	}
	if m := places.addHome(); m != nil {
		m.Place.Configure(config.Default()) // no setting bears on its trash
		places.dropEmptyHome()
	}
}

// dropEmptyHome takes the home folder off the list if nothing was found there, and it has no sweeps to see to.
func (places *Places) dropEmptyHome() {
	m := places.WithRole(HomeFolder)
	switch {
	case m == nil, len(m.Items()) > 0:
		return
	case m.Status != nil:
		if !m.Status.isEmpty() {
			return
		}
	case m.Place.Store.HasSweeps():
		return
	}
	places.drop(m)
}

// homeStatus is Status for the home folder, which has one target.
func (p *Place) homeStatus(ctx context.Context, o sweep.Options) (*Status, error) {
	o.Targets = []sweep.TargetName{sweep.Home}
	o.Purpose = sweep.ForStatus
	plan, err := p.build(ctx, o)
	if err == nil {
		err = p.spareWhenUnattended(plan)
	}
	if err != nil {
		return nil, err
	}
	status := &Status{Root: p.Root, Targets: []target.Row{}, Hints: []sweep.Hint{}, Plan: plan, Tidy: plan.Changing()}
	if row := target.RowOf(sweep.Home, plan.Items, o.Recovery); row.Items > 0 {
		status.Targets = append(status.Targets, *row)
	}
	status.Kinds = p.statusKinds(plan, nil)
	status.Trash = p.Trash(o.Now, "")
	status.Warnings = append([]string{}, slices.Concat(plan.Warnings, status.Trash.Warnings)...)
	return status, nil
}

// CompressedSize returns the room on the disk that the items which were compressed take up now.
func CompressedSize(items []sweep.Item) int64 {
	var all []disk.Footprint
	for i := range items {
		if it := &items[i]; it.Action == sweep.Compress && it.Outcome == sweep.Done {
			all = append(all, disk.FootprintAt(context.Background(), it.Path+sweep.CompressedSuffix))
		}
	}
	return disk.Freed(all...)
}

package workflow

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// Undo reverses one round in every member that had a part in it, and gives each member a
// Result. The round is the newest that is not yet undone or, with id, that of the sweep
// called so. With to, each member's copies go in a folder of its name below that.
//
// If tidy ran that round from this folder, all its places become members, and the list Recursive.
func (places *Places) Undo(ctx context.Context, id, to string) error {
	noted := ""
	if id == "" {
		noted = places.joinNotedRound(ctx)
	}
	if !places.Recursive { // the store knows which sweep is meant
		return places.undoEach(ctx, to, func(m *Member, to string) (*trash.Result, error) { return m.Place.Store.Undo(ctx, id, to) })
	}
	round := noted
	if id == "" && noted == "" {
		switch newest := places.newestToUndo(); {
		case newest == nil:
		case newest.Round == "":
			id = newest.ID
		default:
			round = newest.Round
		}
	}
	var alone *Member // has the sweep, which is of no round
	if id != "" {
		m, named, err := places.Find(id)
		if err != nil {
			return err
		}
		round = named.Round
		alone = m
	}
	return places.undoEach(ctx, to, func(m *Member, to string) (*trash.Result, error) {
		if to != "" {
			to = filepath.Join(to, strings.ReplaceAll(m.Name, "../", ""))
		}
		switch {
		case round != "":
			return m.Place.Store.UndoRound(ctx, round, to)
		case m == alone:
			return m.Place.Store.Undo(ctx, id, to)
		}
		return &trash.Result{Items: []sweep.Item{}}, nil
	})
}

func (places *Places) undoEach(ctx context.Context, to string, undo func(m *Member, to string) (*trash.Result, error)) error {
	return places.each(ctx, func(m *Member) error {
		result, err := undo(m, to)
		if err == nil {
			m.Result = m.Place.rememberUndo(ctx, result, to)
			m.Place.warnOfUntracked(ctx, result, to)
		}
		return err
	})
}

// joinNotedRound returns the round that tidy last ran from this folder, and adds its places to the
// list. It returns "" if there is none left to undo, or if the members have something newer.
func (places *Places) joinNotedRound(ctx context.Context) string {
	tidied, others := places.openNotedRound(ctx)
	if tidied == nil {
		return ""
	}
	if newest := places.newestToUndo(); newest != nil && newest.Round != tidied.Round && newest.After(tidied) {
		(&Places{Members: others}).Close()
		return ""
	}
	if !places.Recursive {
		places.Recursive = true
		places.Members[0].Name = "."
	}
	places.Members = append(places.Members, others...)
	if places.WithRole(HomeFolder) == nil {
		places.ReachHome()
	}
	return tidied.Round
}

// newestToUndo returns a sweep of what the members would undo by themselves, or nil.
func (places *Places) newestToUndo() *trash.Sweep {
	if !places.Recursive {
		latest, _ := places.Members[0].Place.Store.Latest() // a later undo reports it
		return latest
	}
	newest := newestRoundToUndo(places.rounds())
	if !places.implied {
		return newest
	}
	// Without -r, a sweep that was made in one of them alone counts too.
	for _, m := range places.Working() {
		latest, _ := m.Place.Store.Latest() // rounds has warned of it
		alone := latest != nil && latest.Round == ""
		if alone && (newest == nil || latest.After(newest)) {
			newest = latest
		}
	}
	return newest
}

// rounds returns, for each member and newest first, the sweeps that are part of a round.
func (places *Places) rounds() [][]*trash.Sweep {
	var all [][]*trash.Sweep
	for _, m := range places.Repositories() { // the home folder has a part in rounds that were run anywhere
		sweeps, warnings := m.Place.Store.List()
		for _, warning := range warnings {
			if named := m.Name + ": " + warning; !slices.Contains(places.Warnings, named) {
				places.Warnings = append(places.Warnings, named)
			}
		}
		all = append(all, slices.DeleteFunc(sweeps, func(past *trash.Sweep) bool { return past.Round == "" }))
	}
	return all
}

// newestRoundToUndo returns a sweep of the newest round that is not yet undone, or nil. It goes by the order
// within each project first, since that holds whatever the clock does.
func newestRoundToUndo(rounds [][]*trash.Sweep) *trash.Sweep {
	var open []*trash.Sweep
	overtaken := map[string]bool{}
	for _, sweeps := range rounds {
		first := slices.IndexFunc(sweeps, needsUndo)
		if first < 0 {
			continue
		}
		open = append(open, sweeps[first])
		for _, earlier := range sweeps[first+1:] {
			overtaken[earlier.Round] = overtaken[earlier.Round] || earlier.Round != sweeps[first].Round
		}
	}
	if current := slices.DeleteFunc(slices.Clone(open), func(past *trash.Sweep) bool { return overtaken[past.Round] }); len(current) > 0 {
		open = current
	}
	var newest *trash.Sweep
	for _, past := range open {
		if newest == nil || past.After(newest) {
			newest = past
		}
	}
	return newest
}

// needsUndo reports whether an undo has anything to do for a sweep. One that cannot be read counts, and so does one
// of which tidy has destroyed all, so that undo says so and does not reverse an earlier round in its place.
func needsUndo(past *trash.Sweep) bool {
	if past.Load() != nil || past.Unfinished() {
		return true
	}
	if past.Origin == trash.ByTidy && !past.UndoTried() {
		return true
	}
	return slices.ContainsFunc(past.Contents(), trash.Past.Recoverable)
}

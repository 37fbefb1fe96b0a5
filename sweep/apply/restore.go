package apply

import (
	"cmp"
	"context"
	"slices"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/sweep"
)

// Wanted is a path to restore, in the two ways that a receipt may know it.
type Wanted struct {
	Absolute string
	// Typed is the path as it was given, for a folder outside the project.
	Typed string
}

// Restore brings back single items, each from the newest sweep that took it. to is as for Undo.
func (s *Store) Restore(ctx context.Context, wanted []Wanted, to string) (*Result, error) {
	unlock, _, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	sweeps, warnings := s.List()
	result := &Result{Items: []sweep.Item{}, Warnings: append([]string{}, warnings...)}
	chosen := map[*Sweep][]*record{}
	for _, w := range wanted {
		past, records, err := s.took(sweeps, w)
		if err != nil {
			return nil, err
		}
		for _, rec := range records {
			if !slices.Contains(chosen[past], rec) {
				chosen[past] = append(chosen[past], rec)
			}
		}
	}
	last := -1
	for i, past := range sweeps {
		if len(chosen[past]) > 0 {
			last = i
		}
	}
	for _, past := range sweeps[:last+1] {
		if s.Local(past) && past.records == nil { // it may have taken a later version
			if err := past.Load(); err != nil {
				result.Warnings = append(result.Warnings, err.Error())
			}
		}
		if len(chosen[past]) == 0 {
			continue
		}
		slices.SortFunc(chosen[past], func(a, b *record) int { return a.Steps[0].N - b.Steps[0].N })
		err := s.reverse(ctx, past, chosen[past], to, settledEvent, result)
		if err == nil {
			continue
		}
		if len(result.Items) == 0 {
			return nil, err
		}
		for _, rec := range chosen[past] {
			it := rec.item()
			settle(&it, err)
			result.Items = append(result.Items, it)
		}
	}
	return result, nil
}

// Took returns the newest sweep of this worktree that took the path, with its item.
func (s *Store) Took(w Wanted) (*Sweep, Past, error) {
	sweeps, _ := s.List()
	past, records, err := s.took(sweeps, w)
	if err != nil {
		return nil, Past{}, err
	}
	contents := past.Contents()
	return past, contents[slices.IndexFunc(contents, func(p Past) bool { return p.Path == string(records[0].Path) })], nil
}

// took reads a name as one in a folder outside the project only if no sweep took the path itself.
func (s *Store) took(sweeps []*Sweep, w Wanted) (*Sweep, []*record, error) {
	var unreadable []string
	var byName *Sweep
	var named []*record
	for _, past := range sweeps {
		if !s.Local(past) {
			continue
		}
		if past.records == nil {
			if err := past.Load(); err != nil {
				unreadable = append(unreadable, err.Error())
				continue
			}
		}
		rel, inside := names.Relative(cmp.Or(string(past.Base), s.project.Root), w.Absolute)
		if !inside {
			if past.Base != "" && len(named) == 0 {
				byName = past
				named = past.recordsAbove(w.Typed)
			}
			continue
		}
		switch records := past.recordsAbove(rel); {
		case len(records) == 0:
		case rel != string(records[0].Path):
			return nil, nil, fault.New(fault.UnknownPath, "the folder %s was swept whole; restore that, perhaps with --to DIR", quote.Shell(string(records[0].Path)))
		default:
			return past, records, nil
		}
	}
	if len(named) > 0 && string(named[0].Path) == w.Typed {
		return byName, named, nil
	}
	if len(unreadable) > 0 {
		return nil, nil, fault.New(fault.TrashError, "%s", unreadable[0])
	}
	return nil, nil, fault.New(fault.UnknownPath, "no sweep in this worktree took %s; `git sweep log` lists the sweeps", quote.Shell(w.Typed))
}

// recordsAbove returns the records of what the sweep took at rel, or at a folder around it.
func (s *Sweep) recordsAbove(rel string) []*record {
	var records []*record
	for i := range s.records {
		if rec := &s.records[i]; len(rec.Steps) > 0 && names.Within(rel, string(rec.Path)) && s.mayHaveDone(&rec.Steps[0]) {
			records = append(records, rec)
		}
	}
	return records
}

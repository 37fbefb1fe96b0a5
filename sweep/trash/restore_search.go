package trash

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// Wanted is something to restore, in the two ways that a receipt may know it.
type Wanted struct {
	Absolute string
	// Typed is the path as it was given, which may also be a bare name, a glob or a branch.
	Typed string
}

// Fit says how something swept answers to what was typed. A greater one is better.
type Fit int

// The fits.
const (
	NoFit       Fit = iota
	InAWorktree     // like Alike, for a file of a swept worktree, most of which are the repository's own
	Alike           // its name, the end of its path or its branch is what was typed, or matches that glob
	Below           // it lay in the folder that was typed
	ByName          // it is that branch, or has that path in a folder outside the project
	ByPath          // it lay there
)

// Match is what a store has for one Wanted.
type Match struct {
	Fit   Fit
	Found []Swept // the newest version of each
	Every bool    // all of them are meant; otherwise they are candidates
	Older *Sweep  // the newest sweep that still has an older version, of an exact fit
}

// exactMatches is what the sweeps know of one wanted path.
type exactMatches struct {
	byPath, byName Swept
	older          *Sweep
}

// lead ties a path that a receipt may have to a wanted one.
type lead struct {
	wanted int
	byName bool
	inside string // the wanted path below that one, if it is a folder around it
}

// pathSearch looks for many paths in one pass over the receipts.
type pathSearch struct {
	store    *Store
	wanted   []Wanted
	named    bool // the user has named the sweep, so a path may be given as its receipt has it
	matches  []exactMatches
	leads    map[string]map[string][]lead // by a sweep's folder, then by path
	warnings []string                     // about receipts that cannot be read
}

func (s *Store) newSearch(wanted []Wanted, warnings []string) *pathSearch {
	return &pathSearch{store: s, wanted: wanted, matches: make([]exactMatches, len(wanted)), leads: map[string]map[string][]lead{}, warnings: warnings}
}

// sweepsToRestore returns, newest first, the sweep that id names or, without one, those of all the
// clone's worktrees. A new worktree inherits nothing from an old one of its name.
func (s *Store) sweepsToRestore(id string) (sweeps []*Sweep, warnings []string, err error) {
	if id != "" {
		s.adopt(id)
		past, err := s.Find(id)
		return []*Sweep{past}, nil, err
	}
	sweeps, warnings = s.List()
	return slices.DeleteFunc(sweeps, func(past *Sweep) bool { return past.orphaned && past.Base == "" }), warnings, nil
}

// Lookup returns the exact fit for each wanted path, from the newest sweep that took it or from the one
// that id names, with a warning for each receipt that cannot be read.
func (s *Store) Lookup(ctx context.Context, wanted []Wanted, id string) ([]Match, []string, error) {
	sweeps, warnings, err := s.sweepsToRestore(id)
	if err != nil {
		return nil, nil, err
	}
	q := s.newSearch(wanted, warnings)
	q.named = id != ""
	for i := 0; i < len(sweeps) && ctx.Err() == nil; i++ {
		q.look(ctx, sweeps[i])
	}
	matches := make([]Match, len(wanted))
	for i := range matches {
		matches[i] = q.result(i)
	}
	return matches, q.warnings, ctx.Err()
}

// leadsInto returns the leads for the sweeps whose paths start where those of past do.
func (q *pathSearch) leadsInto(past *Sweep) map[string][]lead {
	if leads, known := q.leads[past.base]; known {
		return leads
	}
	leads := map[string][]lead{}
	add := func(rel string, l lead) {
		for at := rel; at != path.Dir(at); at = path.Dir(at) {
			l.inside = strings.TrimPrefix(rel[len(at):], "/")
			leads[at] = append(leads[at], l)
		}
	}
	for i, w := range q.wanted {
		rel, inside := paths.Relative(past.base, w.Absolute)
		if inside {
			add(rel, lead{wanted: i})
		}
		// A worktree outside the project has an absolute path.
		add(filepath.ToSlash(w.Absolute), lead{wanted: i})
		if q.named || (!inside && past.Base != "") {
			add(path.Clean(filepath.ToSlash(w.Typed)), lead{wanted: i, byName: true})
		}
		ref := gitops.HeadsPrefix + strings.TrimPrefix(w.Typed, gitops.HeadsPrefix)
		leads[ref] = append(leads[ref], lead{wanted: i, byName: true})
	}
	q.leads[past.base] = leads
	return leads
}

// look follows the leads into one sweep. The newest must come first.
func (q *pathSearch) look(ctx context.Context, past *Sweep) {
	if err := past.Load(); err != nil {
		q.warnings = append(q.warnings, err.Error())
		return
	}
	defer past.unload()
	leads := q.leadsInto(past)
	for i := range past.records {
		rec := &past.records[i]
		if len(leads[string(rec.Path)]) == 0 || !past.mayHaveDone(&rec.Steps[0]) {
			continue
		}
		contents := sync.OnceValue(func() func(string) bool { return past.contents(ctx, rec.ownStep()) })
		for _, l := range leads[string(rec.Path)] {
			if l.inside == "" || contents()(l.inside) {
				q.matches[l.wanted].add(past, rec, l)
			}
		}
	}
}

func (m *exactMatches) add(past *Sweep, rec *record, l lead) {
	newest := &m.byPath
	if l.byName {
		newest = &m.byName
	}
	switch {
	case newest.Sweep == nil:
		*newest = past.swept(rec, l.inside)
	case newest.Sweep != past && m.older == nil && (l.inside != "" || past.stillHas(rec)):
		m.older = past
	}
}

// stillHas reports whether the trash or history has what the record took.
func (s *Sweep) stillHas(rec *record) bool {
	return slices.ContainsFunc(rec.Steps, func(st step) bool {
		place := s.locationOf(&st)
		return place == InTrash || place == InHistory
	})
}

func (q *pathSearch) result(i int) Match {
	switch m := q.matches[i]; {
	case m.byPath.Sweep != nil:
		return Match{Fit: ByPath, Found: []Swept{m.byPath}, Older: m.older}
	case m.byName.Sweep != nil:
		return Match{Fit: ByName, Found: []Swept{m.byName}, Older: m.older}
	}
	return Match{}
}

// NotSwept returns the error for a wanted path that nothing fits, given the warnings of the search.
func (s *Store) NotSwept(w Wanted, warnings []string) error {
	if len(warnings) > 0 {
		return fault.New(fault.TrashError, "%s", warnings[0])
	}
	advice := append([]string{"`git sweep find` searches names and text everywhere"}, s.movedAdvice()...)
	return fault.New(fault.UnknownPath, "no sweep here has %s; %s", text.ShellQuote(w.Typed), strings.Join(advice, "; "))
}

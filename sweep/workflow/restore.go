package workflow

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// Restoring says what to bring back.
type Restoring struct {
	Here  string   // the absolute folder that the command runs in
	Typed []string // paths, bare names, globs and branches
	Sweep string   // the ID of the one sweep to look in, if any
	To    string   // the folder to write copies below, if any
}

// Candidate is something swept, with the place whose trash knows it.
type Candidate struct {
	trash.Swept
	Member *Member // nil if its place has moved or gone
}

// AmbiguousError says that something typed fits several things, so that nothing was restored.
type AmbiguousError struct {
	Typed      string
	Candidates []Candidate
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("%s fits %d swept items, so nothing was restored", text.ShellQuote(e.Typed), len(e.Candidates))
}

// choice is the best that the members have for one thing typed.
type choice struct {
	fit        trash.Fit
	candidates []Candidate
	every      bool
	older      *trash.Sweep
}

func (c *choice) consider(m *Member, match trash.Match) {
	if match.Fit == trash.NoFit || match.Fit < c.fit {
		return
	}
	if match.Fit > c.fit {
		*c = choice{fit: match.Fit, every: true, older: match.Older}
	}
	c.every = c.every && match.Every
	for _, found := range match.Found {
		c.candidates = append(c.candidates, Candidate{Swept: found, Member: m})
	}
}

// Restore brings back all that was typed or, if any of it fits nothing or is ambiguous, none of it.
// It gives each member a Result.
func (places *Places) Restore(ctx context.Context, req Restoring) error {
	choices, warnings, err := places.choose(ctx, req)
	if err != nil {
		return err
	}
	var chosen []Candidate
	for i, c := range choices {
		switch {
		case c.fit == trash.NoFit:
			return places.notSwept(ctx, req.Here, req.Typed[i], warnings)
		case len(c.candidates) > 1 && !c.every:
			return fault.New(fault.UnknownPath, "%w", &AmbiguousError{Typed: req.Typed[i], Candidates: c.candidates})
		}
		chosen = append(chosen, c.candidates...)
	}
	if err := places.RestoreChosen(ctx, chosen, req.To); err != nil {
		return err
	}
	warnings = append(warnings, olderVersions(choices, req.Typed)...)
	if places.Recursive {
		places.Warnings = append(places.Warnings, warnings...)
	} else {
		result := places.Members[0].Result
		result.Warnings = append(result.Warnings, warnings...)
	}
	return nil
}

// notSwept returns the error for something typed in the folder here that nothing fits.
func (places *Places) notSwept(ctx context.Context, here, typed string, warnings []string) error {
	for _, m := range places.Members {
		if m.Err != nil {
			warnings = append(warnings, fmt.Sprintf("%s was not found, and %s could not be read: %v", text.ShellQuote(typed), m.Name, m.Err))
		}
	}
	p := places.Working()[0].Place // OpenSwept leaves at least one
	abs := resolveAbove(paths.From(here, typed))
	if other := p.cloneAround(abs); other != nil && !places.has(other) && len(warnings) == 0 {
		rel, _ := paths.Relative(other.Root, abs)
		return fault.New(fault.UnknownPath, "%s lies in another repository; run `git sweep -C %s restore %s`",
			text.ShellQuote(typed), text.ShellQuote(other.Root), text.ShellQuote(rel))
	}
	for _, m := range places.Working() {
		// What could not be read may have a copy, so that is said first.
		if err := m.Place.Store.DestroyedAsRebuildable(ctx, m.Place.wanted(here, []string{typed})[0], here); err != nil && len(warnings) == 0 {
			return err
		}
	}
	return p.Store.NotSwept(trash.Wanted{Typed: typed}, warnings)
}

// has reports whether a member is a work tree of the repository.
func (places *Places) has(repo *gitops.Repo) bool {
	return slices.ContainsFunc(places.Working(), func(m *Member) bool {
		return m.Place.Repo != nil && disk.Same(m.Place.Repo.CommonDir, repo.CommonDir)
	})
}

// choose looks for exact fits first, since the others take a look inside every swept folder.
func (places *Places) choose(ctx context.Context, req Restoring) (choices []choice, warnings []string, err error) {
	members := places.Working()
	if req.Sweep != "" && places.Recursive {
		m, _, err := places.Find(req.Sweep)
		if err != nil {
			return nil, nil, err
		}
		members = []*Member{m}
	}
	choices = make([]choice, len(req.Typed))
	for _, m := range members {
		matches, unread, err := m.Place.Store.Lookup(ctx, m.Place.wanted(req.Here, req.Typed), req.Sweep)
		if err != nil {
			return nil, nil, err
		}
		warnings = append(warnings, unread...)
		for i, match := range matches {
			choices[i].consider(m, match)
		}
	}
	var open []*choice
	var typed []string
	for i := range choices {
		if choices[i].fit == trash.NoFit {
			open = append(open, &choices[i])
			typed = append(typed, req.Typed[i])
		}
	}
	if len(open) == 0 {
		return choices, warnings, nil
	}
	for _, m := range members {
		matches, err := m.Place.Store.Similar(ctx, m.Place.wanted(req.Here, typed), req.Here, req.Sweep)
		if err != nil {
			return nil, nil, err
		}
		for i, match := range matches {
			open[i].consider(m, match)
		}
	}
	return choices, warnings, nil
}

// wanted returns what was typed in the absolute folder here, as the place's receipts may know it.
func (p *Place) wanted(here string, typed []string) []trash.Wanted {
	wanted := make([]trash.Wanted, len(typed))
	for i, each := range typed {
		abs := p.Locate(paths.From(here, each))
		if _, inside := paths.Relative(p.Root, abs); !inside || p.RootIsHome() {
			abs = resolveAbove(abs)
		}
		wanted[i] = trash.Wanted{Absolute: abs, Typed: each}
	}
	return wanted
}

// RestoreChosen brings back candidates, keeps each for good, and gives each member a Result. With to, it
// writes copies instead, in a folder for each member's name below that.
func (places *Places) RestoreChosen(ctx context.Context, chosen []Candidate, to string) error {
	byMember := map[*Member][]trash.Swept{}
	for _, c := range chosen {
		byMember[c.Member] = append(byMember[c.Member], c.Swept)
	}
	return places.each(ctx, func(m *Member) (err error) {
		if len(byMember[m]) == 0 {
			m.Result = &trash.Result{Items: []sweep.Item{}}
			return nil
		}
		copies := ""
		if to != "" {
			copies = filepath.Join(to, m.Name)
		}
		m.Result, err = m.Place.restore(ctx, byMember[m], copies)
		return err
	})
}

func (p *Place) restore(ctx context.Context, chosen []trash.Swept, to string) (*trash.Result, error) {
	result, back, err := p.Store.Restore(ctx, chosen, to)
	if err != nil {
		return nil, err
	}
	answers := make([]cloneAnswer, len(back))
	for i, found := range back {
		answers[i] = p.keepingRestored(p.destinationOf(found.Sweep), found.Path())
	}
	// What came back before an interrupt counts too.
	if err := p.saveAnswers(context.WithoutCancel(ctx), answers); err != nil {
		result.Warnings = append(result.Warnings, fmt.Sprintf("a sweep may take it again: %v", err))
	}
	return result, nil
}

// destinationOf returns the folder to which a sweep's files go back: that of its worktree, unless that has gone.
func (p *Place) destinationOf(past *trash.Sweep) string {
	if past.Base != "" || p.Store.Local(past) || past.NeedsRepair {
		return past.Folder()
	}
	if other := gitops.At(past.Folder()); other != nil && other.Root == past.Folder() && disk.Same(other.CommonDir, p.Repo.CommonDir) {
		return past.Folder()
	}
	return p.Root
}

// olderVersions returns a sentence for each sweep that has an older version of something typed.
func olderVersions(choices []choice, typed []string) []string {
	var sweeps []*trash.Sweep
	names := map[*trash.Sweep][]string{}
	for i, c := range choices {
		if c.older == nil {
			continue
		}
		if names[c.older] == nil {
			sweeps = append(sweeps, c.older)
		}
		names[c.older] = append(names[c.older], typed[i])
	}
	var sentences []string
	for _, past := range sweeps {
		what := text.ShellQuote(names[past][0])
		if more := len(names[past]) - 1; more > 0 {
			what += " and of " + text.Count(more, "other path")
		}
		sentences = append(sentences, fmt.Sprintf("sweep %s still has an older version of %s; add `--from %[1]s --to DIR` for a copy", past.ID, what))
	}
	return sentences
}

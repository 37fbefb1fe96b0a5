package litter

import (
	"context"
	"errors"
	"path"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// artifact is a claim with the facts that decide it.
type artifact struct {
	sweep.Candidate
	rule    *config.Rule
	age     sweep.Dated
	tracked bool // HEAD or the index has it, or something in it
	// unheld says why git's copy is not good enough for it to go, or is "".
	unheld string
}

// measured is some claims after a walk, with what HEAD and the index have of them.
type measured struct {
	artifacts []artifact
	survey    *gitops.Survey
	staged    map[string]bool // where the index differs from HEAD, with the folders above
	gitErr    error           // with it, any of them may be tracked
}

// measure walks the claims while git reads HEAD and the index. Unless it fails, the
// caller closes the survey.
func measure(ctx context.Context, p *sweep.Project, o sweep.Options, claims []claim) (*measured, error) {
	byPath := make(map[string]claim, len(claims))
	paths := make([]string, len(claims))
	for i, c := range claims {
		byPath[c.path] = c
		paths[i] = c.path
	}
	slices.Sort(paths)
	m := &measured{survey: p.Survey(ctx, o, scopesOf(paths)...), staged: map[string]bool{}}
	candidates, err := p.Measure(ctx, sweep.Litter, paths, walk.Options{})
	if err != nil {
		m.survey.Close()
		return nil, err
	}
	staged, err := p.Staged()
	m.gitErr = errors.Join(err, m.survey.Head(ctx, nil))
	for _, d := range staged {
		for rel := d.Path; rel != "." && !m.staged[rel]; rel = path.Dir(rel) {
			m.staged[rel] = true
		}
	}
	m.artifacts = make([]artifact, len(candidates))
	for i, candidate := range candidates {
		c := byPath[candidate.Path]
		switch {
		case c.rule.Class == config.Protected:
			candidate.Hold = new(sweep.Kept(sweep.Protected, "never swept"))
		case c.rule.Class == config.Private && candidate.Hold == nil:
			candidate.Hold = new(sweep.Kept(private, "personal, so never swept"))
		case c.contains != "" && candidate.Hold == nil:
			candidate.Hold = new(sweep.Kept(overlap, "holds "+c.contains))
		}
		m.artifacts[i] = artifact{Candidate: candidate, rule: c.rule, age: ageOnDisk(candidate.Tree, o.Now), tracked: m.tracks(c.path)}
	}
	return m, nil
}

// tracks also tries the composed form, which git on macOS records whatever the disk has.
func (m *measured) tracks(path string) bool {
	composed := names.NFC(path)
	has := func(form string) bool { return m.staged[form] || m.survey.Tracks(form) }
	return has(path) || (composed != path && has(composed))
}

// scopesOf returns the few places that git must be asked about for the paths.
func scopesOf(paths []string) []string {
	scopes := make([]string, len(paths))
	for i, p := range paths {
		scopes[i] = path.Dir(p)
		if scopes[i] == "." {
			scopes[i] = p
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// ageOnDisk is the age of the youngest file, or of the youngest folder where there is none.
func ageOnDisk(t walk.Tree, now time.Time) sweep.Dated {
	switch {
	case !t.NewestFile.IsZero():
		return sweep.DatedAt(t.NewestFile, sweep.FromMtime, now)
	case t.Newest.IsZero():
		return sweep.Dated{}
	}
	return sweep.DatedAt(t.Newest, sweep.FromMtime, now)
}

// examine gathers the facts about the claims. It reads only the files that git may
// hold, and starts no git at all when there is no claim.
func examine(ctx context.Context, p *sweep.Project, o sweep.Options, claims []claim, found *sweep.Findings) ([]artifact, error) {
	if len(claims) == 0 {
		return nil, nil
	}
	m, err := measure(ctx, p, o, claims)
	if err != nil {
		return nil, err
	}
	defer m.survey.Close()
	found.GitTrouble(m.gitErr)
	var read []*sweep.Candidate
	for i := range m.artifacts {
		if a := &m.artifacts[i]; p.Repo != nil && (a.tracked || a.rule.Class == config.Shared || o.Explains(a.Path)) {
			read = append(read, &a.Candidate)
		}
	}
	files, err := p.Inventory(ctx, read)
	if err != nil {
		return nil, err
	}
	if err := m.survey.Head(ctx, files); m.gitErr == nil {
		found.GitTrouble(err)
	}
	found.GitTrouble(m.survey.History(ctx, files))
	found.GitTrouble(m.survey.Date(ctx, toDate(m.artifacts, o)))
	for i := range m.artifacts {
		a := &m.artifacts[i]
		if a.tracked && a.Entries != nil && a.Tree.Files > 0 {
			a.age = youngest(a.Entries, o.Now)
		}
		a.unheld = m.unheld(a, p, o.Recovery)
	}
	return m.artifacts, nil
}

// toDate returns the files whose last commit must be found. That takes a walk through
// history, which status can spare where no age can matter.
func toDate(all []artifact, o sweep.Options) []*gitops.File {
	var files []*gitops.File
	for i := range all {
		if a := &all[i]; o.Purpose != sweep.ForStatus || a.rule.Class != config.Shared || limitsOf(a.rule, o).set() {
			files = append(files, sweep.Files(a.Entries)...)
		}
	}
	return files
}

// youngest returns the age of the youngest file. It is unknown if that of any file is.
func youngest(entries []sweep.Entry, now time.Time) sweep.Dated {
	var age sweep.Dated
	for _, e := range entries {
		if e.Git == nil {
			continue
		}
		switch own := sweep.FileAge(e.Git, e.ModTime, now); {
		case own.From == "":
			return own
		case age.From == "" || own.Time.After(age.Time):
			age = own
		}
	}
	return age
}

// unheld says why git's copy does not let the artifact go: it must hold every file of
// a shared one, and every tracked file of any other.
func (m *measured) unheld(a *artifact, p *sweep.Project, need gitops.Requirement) string {
	shared := a.rule.Class == config.Shared
	switch {
	case m.gitErr != nil:
		return "git could not say whether it holds it"
	case !shared && !a.tracked:
		return ""
	case p.Repo == nil:
		return "there is no repository to hold it"
	case need == gitops.RequireOff:
		return "with recovery off, nothing counts as held by git"
	case shared && a.Tree.Files == 0:
		return "git cannot hold an empty folder"
	}
	for _, e := range a.Entries {
		mustBeHeld := e.Git != nil && (shared || m.tracks(e.Git.Path))
		if !mustBeHeld || e.Git.Recovery.Satisfies(need) {
			continue
		}
		why := "git does not hold its present bytes; commit it first"
		switch {
		case e.Git.Why != "":
			why = e.Git.Why
		case e.Git.Recovery == gitops.Committed:
			why = "it is committed, but not pushed"
		}
		if e.Path != "" {
			why = e.Path + ": " + why
		}
		return why
	}
	return ""
}

package litter

import (
	"context"
	"slices"

	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// SessionEnd returns the target for a sweep that nobody watches. It lists only what
// goes: expired, untracked, disposable items of the built-in catalogue. The project's
// rules can keep more of them and can add none, and no option widens it. It reads
// no file and no history.
func SessionEnd(c *config.Config) sweep.Target { return sessionEnd{c} }

type sessionEnd struct{ config *config.Config }

func (sessionEnd) Name() sweep.TargetName { return sweep.Litter }

func (t sessionEnd) Scan(ctx context.Context, p *sweep.Project, o sweep.Options) (sweep.Findings, error) {
	var found sweep.Findings
	disposable := slices.DeleteFunc(config.Catalogue(), func(r config.Rule) bool { return r.Class != config.Disposable })
	rules := t.config.Rules()
	for i := range rules {
		rules[i].OlderThan = max(rules[i].OlderThan, config.DisposableAge)
		rules[i].MaxTotal = 0
	}
	var claims []claim
	for _, c := range newSearch(p, disposable, false).find(ctx) {
		c.rule = unattendedOwner(p, rules, c.path)
		if c.rule != nil {
			claims = append(claims, c)
		}
	}
	gitMissing := p.Repo != nil && !p.Repo.HasGit()
	if len(claims) == 0 || gitMissing {
		return found, nil
	}
	o = sweep.Options{Now: o.Now}
	m, err := measure(ctx, p, o, claims)
	if err != nil {
		return found, err
	}
	defer m.survey.Close()
	found.GitTrouble(m.gitErr)
	if m.gitErr != nil {
		return found, nil //nolint:nilerr // It is a warning, and everything stays.
	}
	// Tracked items take no place among the newest, because their mtimes prove nothing.
	untracked := slices.DeleteFunc(m.artifacts, func(a artifact) bool { return a.tracked })
	for i, v := range decideAll(untracked, o) {
		if v.Action == sweep.Delete {
			found.Items = append(found.Items, untracked[i].item(p, v))
		}
	}
	return found, nil
}

// unattendedOwner returns the rule in force that has exactly path as a disposable
// item, unless another rule of the project could own something inside it.
func unattendedOwner(p *sweep.Project, rules config.Rules, path string) *config.Rule {
	owner := rules.Covering(path)
	if owner == nil || owner.Class != config.Disposable {
		return nil
	}
	namesIt := func(g glob.Pattern) bool { return itemPattern(p, g).Match(path) }
	if !owner.BuiltIn && !slices.ContainsFunc(owner.Paths, namesIt) {
		return nil
	}
	for i := 0; &rules[i] != owner; i++ {
		// The guard looks inside for what protected rules own.
		if r := &rules[i]; !r.BuiltIn && r.Class != config.Protected && slices.ContainsFunc(r.Paths, func(g glob.Pattern) bool { return g.Reaches(path) }) {
			if info, err := p.Dir.LstatPath(path); err != nil || info.Mode.IsDir() {
				return nil
			}
		}
	}
	return owner
}

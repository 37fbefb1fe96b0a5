package litter

import (
	"context"
	"slices"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// SessionEnd returns the target for a sweep that nobody watches. It lists only what
// goes: expired, untracked, disposable items. No option widens it. It reads no history.
func SessionEnd(c *config.Config) sweep.Target { return sessionEnd{c} }

type sessionEnd struct{ config *config.Config }

func (sessionEnd) Name() sweep.TargetName { return sweep.Litter }

func (t sessionEnd) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
	var found sweep.Findings
	book := config.NewRulebook(t.config)
	matches, _ := findEverywhere(ctx, p, book, book.Rules, false, &found)
	matches = slices.DeleteFunc(matches, func(c *match) bool { return c.rule.Class != config.Disposable })
	gitMissing := p.Repo != nil && !p.Repo.HasGit()
	if len(matches) == 0 || gitMissing {
		return found, nil
	}
	o = sweep.Options{Now: o.Now}
	set, matches, err := measure(ctx, p, o, matches)
	if err != nil {
		return found, err
	}
	defer set.Close()
	found.GitTrouble(set.GitErr)
	if set.GitErr != nil {
		return found, nil //nolint:nilerr // It is a warning, and everything stays.
	}
	// Tracked items take no place among the newest, because their mtimes prove nothing.
	untracked := slices.DeleteFunc(artifactsOf(p, set, matches), func(a artifact) bool { return a.Tracked })
	for i, v := range decideAll(untracked, o) {
		if v.Action == sweep.Delete && v.Reason != overBudget { // a budget takes what has not expired
			found.Items = append(found.Items, untracked[i].item(p, book, o, v))
		}
	}
	return found, nil
}

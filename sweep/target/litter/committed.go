package litter

import (
	"context"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// Committed returns the target for a place at HEAD. What may not be committed goes at any age.
func Committed(c *config.Config) sweep.Target { return committed{target{c}} }

type committed struct{ target }

func (t committed) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
	o.AnyAge = true
	book := config.NewRulebook(t.config)
	found := sweep.Findings{Warnings: t.config.RuleWarnings()}
	all, err := examine(ctx, p, o, findInHead(ctx, p, book), &found)
	if err != nil {
		return found, err
	}
	verdicts := decideAll(all, o)
	for i := range verdicts {
		if verdicts[i].Reason == sweep.Expired && config.BarsCommits(all[i].rule) {
			verdicts[i].Detail = "it does not belong in git"
		}
	}
	found.Items, err = itemsOf(ctx, p, book, o, all, verdicts)
	slices.SortFunc(found.Items, func(a, b sweep.Item) int { return strings.Compare(a.Path, b.Path) })
	return found, err
}

// findInHead returns the matches among the commit's files.
func findInHead(ctx context.Context, p *sweep.Place, book *config.Rulebook) []*match {
	var matches []*match
	itemOf := map[string]string{}
	known := map[string]bool{}
	for _, f := range p.Head.Files {
		if ctx.Err() != nil {
			return nil
		}
		m, owned := committedOwner(ctx, p, book, f)
		if !owned {
			continue
		}
		itemOf[f.Path] = m.Item
		if !known[m.Item] {
			known[m.Item] = true
			matches = append(matches, &match{path: m.Item, rule: m.Rule, start: m.Start})
		}
	}
	for i, m := range matches {
		inside := p.Head.Within(m.path)
		isForeign := func(f gitops.Difference) bool { return itemOf[f.Path] != m.path && !guess.Marker(f.Path) }
		if foreign := slices.IndexFunc(inside, isForeign); foreign >= 0 {
			matches[i].contains = inside[foreign].Path
		}
	}
	return matches
}

// committedOwner returns a file's rule, unless that leaves it to the project whether to commit it.
func committedOwner(ctx context.Context, p *sweep.Place, book *config.Rulebook, f gitops.Difference) (config.Match, bool) {
	m, owned := book.Owner(f.Path)
	if owned && m.Rule.Class == config.Protected {
		m, owned = book.Barred(f.Path)
	}
	if !owned || m.Rule.MayCommit || p.Guard.Foreign(sweep.Litter, f.Path) {
		return m, false
	}
	if _, inWorktree := guess.WorktreeOf(f.Path); inWorktree {
		return m, false
	}
	if m.Rule.MaxBytes == nil {
		return m, true
	}
	size, known := p.Repo.BlobSizes(ctx, []gitops.ID{f.New})[f.New]
	return m, known && f.Regular() && m.Fits(0, size)
}

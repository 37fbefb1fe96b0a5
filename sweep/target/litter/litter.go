// Package litter sweeps what the built-in catalogue and a project's own rules
// name. A project's patterns start at the root, and the catalogue's in any folder.
package litter

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/scan"
)

// The reasons that only litter gives.
const (
	overBudget sweep.Reason = "over-budget"
	inUse      sweep.Reason = "in-use"
	overlap    sweep.Reason = "overlap" // it holds what a rule of higher precedence owns
)

// hintAge is the age that status tries on the local rules that have none.
const hintAge config.Age = 30

// Target returns the target for the rules in force.
func Target(c *config.Config) sweep.Target { return target{c} }

type target struct{ config *config.Config }

func (target) Name() sweep.TargetName { return sweep.Litter }

func (t target) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
	book := config.NewRulebook(t.config)
	rules := book.Rules
	selected := o.Rules
	for _, name := range selected {
		if err := book.CheckName(name); err != nil {
			return sweep.Findings{}, err
		}
	}
	selects := func(rule string) bool { return len(selected) == 0 || slices.Contains(selected, rule) }
	found := sweep.Findings{Warnings: t.config.RuleWarnings()}
	matches, search := findEverywhere(ctx, p, book, rules, !o.Purpose.Brief(), &found)
	matches = slices.DeleteFunc(matches, func(c *match) bool { return !selects(c.rule.Name) })
	found.Warnings = append(found.Warnings, search.warnings(t.config.FileRules, selected)...)
	all, err := examine(ctx, p, o, matches, &found)
	if err != nil {
		return found, err
	}
	verdicts := decideAll(all, o)
	if found.Items, err = itemsOf(ctx, p, book, o, all, verdicts); err != nil {
		return found, err
	}
	for i := range all {
		if o.Explains(all[i].Path) {
			found.Notes = all[i].notes(o) // the innermost comes last
		}
	}
	if o.Purpose == sweep.ForStatus {
		found.Hints = hints(all, verdicts, o)
		found.Remark = sharedRemark(found.Items, rules, o)
	}
	slices.SortFunc(found.Items, func(a, b sweep.Item) int { return strings.Compare(a.Path, b.Path) })
	countOnce(found.Items)
	if o.Purpose == sweep.ForExplain {
		found.Items = innermost(found.Items, o)
	}
	return found, nil
}

// countOnce takes each item's size off the folder item around it. Items are sorted.
func countOnce(items []sweep.Item) {
	around := map[string]*sweep.Item{}
	for i := range items {
		it := &items[i]
		for dir := path.Dir(it.Path); len(around) > 0 && dir != "."; dir = path.Dir(dir) {
			if outer := around[dir]; outer != nil {
				outer.Bytes = max(outer.Bytes-it.Bytes, 0)
				outer.Files = max(outer.Files-it.Files, 0)
				break
			}
		}
		if slices.Contains([]sweep.Reason{overlap, sweep.Protected, scan.Private, sweep.Pinned, sweep.Unsafe}, it.Reason) {
			around[it.Path] = it
		}
	}
}

// innermost leaves, of the items that an explained path belongs to, only the innermost.
func innermost(items []sweep.Item, o sweep.Options) []sweep.Item {
	for i, it := range slices.Backward(items) {
		if o.Names(it.Path) {
			return append(slices.DeleteFunc(items[:i], func(it sweep.Item) bool { return o.Names(it.Path) }), items[i:]...)
		}
	}
	return items
}

// hints says what an age would free among the local rules that have none.
func hints(all []artifact, now []sweep.Verdict, o sweep.Options) []sweep.Hint {
	o.OlderThan = hintAge
	hint := sweep.Hint{Target: sweep.Litter, Flag: "--older-than " + hintAge.String()}
	for i, then := range decideAll(all, o) {
		if now[i].Reason == sweep.NoAgeSet && then.Action == sweep.Delete {
			hint.Add(all[i].Tree.Bytes)
		}
	}
	if hint.Items == 0 {
		return nil
	}
	return []sweep.Hint{hint}
}

// sharedRemark says how to sweep the largest shared rule that has no limit, as far as
// git holds it. It cannot say how much is old, because status does not date those.
func sharedRemark(items []sweep.Item, rules config.Rules, o sweep.Options) string {
	var rule string
	var most sweep.Total
	for _, r := range rules {
		if r.Class != config.Shared {
			continue
		}
		held := sweep.Sum(items, func(it *sweep.Item) bool {
			return it.Rule == r.Name && it.Reason == sweep.NoAgeSet && it.Recovery.Satisfies(o.Recovery)
		})
		if held.Bytes > most.Bytes {
			rule = r.Name
			most = held
		}
	}
	if rule == "" {
		return ""
	}
	return fmt.Sprintf("git holds %s of %s; `git sweep plan litter --rule %[2]s --older-than %s` shows what can go.", config.Size(most.Bytes), rule, hintAge)
}

// notes returns the evidence that explain shows.
func (a *artifact) notes(o sweep.Options) []sweep.Note {
	limits := limitsOf(a.rule, o)
	var patterns, set []string
	for _, p := range a.rule.Paths {
		patterns = append(patterns, p.String())
	}
	if limits.anyAge {
		set = append(set, "at any age")
	} else if limits.olderThan > 0 {
		set = append(set, "older than "+limits.olderThan.String())
	}
	if limits.budget > 0 {
		set = append(set, "over "+limits.budget.String())
	}
	text := cmp.Or(strings.Join(set, ", or "), "nothing")
	if limits.keepLast > 0 && len(set) > 0 {
		text += fmt.Sprintf(", but never the newest %d", limits.keepLast)
	}
	return []sweep.Note{
		{Label: "class", Text: string(a.rule.Class)},
		{Label: "defined in", Text: cmp.Or(a.rule.File, "the built-in catalogue")},
		{Label: "patterns", Text: strings.Join(patterns, ", ")},
		{Label: "sweeps", Text: text},
	}
}

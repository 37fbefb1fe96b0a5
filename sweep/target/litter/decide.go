package litter

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/scan"
)

// limits is how much of one rule's litter stays. Zero is no limit.
type limits struct {
	olderThan config.Age
	keepLast  int
	budget    config.Size
	named     bool // by --rule
	anyAge    bool
	old       string // what is old enough, in words
}

func (l limits) set() bool { return l.anyAge || l.olderThan > 0 || l.budget > 0 }

// limitsOf puts the flags over the rule's own limits. An age meant for scratch files
// must not reach what a team commits, so a shared rule has to be named.
func limitsOf(r *config.Rule, o sweep.Options) limits {
	l := limits{olderThan: r.OlderThan, keepLast: o.KeepLastOr(int(r.KeepLast)), budget: r.MaxTotal, named: slices.Contains(o.Rules, r.Name)}
	l.anyAge = o.AnyAge && (l.named || r.Class != config.Shared)
	switch r.Class {
	case config.Disposable:
		l.olderThan = cmp.Or(o.OlderThan, l.olderThan, config.DisposableAge)
	case config.Local:
		l.olderThan = cmp.Or(o.OlderThan, l.olderThan)
	case config.Shared:
		if l.named {
			l.olderThan = cmp.Or(o.OlderThan, l.olderThan)
		}
	case config.Private, config.Protected:
		return limits{}
	}
	l.old = "older than " + text.Count(int(l.olderThan), "day")
	if l.anyAge {
		l.old = "of any age"
	}
	return l
}

// group is the artifacts that share a budget and the places among the newest. What a tool
// wrote in one folder must not push out what it wrote in another.
type group struct {
	rule  *config.Rule
	start string
}

// decideAll returns the verdict on each artifact. Each group is decided apart.
func decideAll(all []artifact, o sweep.Options) []sweep.Verdict {
	groups := map[group][]int{}
	for i := range all {
		g := group{rule: all[i].rule, start: all[i].start}
		groups[g] = append(groups[g], i)
	}
	verdicts := make([]sweep.Verdict, len(all))
	for g, newestFirst := range groups {
		sweep.SortNewestFirst(newestFirst, func(i int) sweep.Rank { return sweep.Rank{Time: all[i].Age.Time, Name: all[i].Path} })
		l := limitsOf(g.rule, o)
		var rank int
		var staying int64
		for _, i := range newestFirst {
			a := &all[i]
			// Neither a link such as "latest", a wrong date nor clutter may use up a place.
			holdsOnlyClutter := a.Tree.Files > 0 && a.Tree.NewestFile.IsZero()
			isClutter := disk.IsClutter(a.Path) || holdsOnlyClutter
			if a.Tree.Hazard == nil && a.Age.Flaw() == "" && !isClutter {
				rank++
			}
			place := rank
			if isClutter {
				place = math.MaxInt
			}
			verdicts[i] = decide(a, l, place)
			// The size of an overlap includes what is another rule's.
			if verdicts[i].Action == sweep.Keep && verdicts[i].Reason != overlap {
				staying += a.Tree.Bytes
			}
		}
		for _, i := range slices.Backward(newestFirst) {
			switch a := &all[i]; {
			case l.budget == 0 || staying <= int64(l.budget) || verdicts[i].Reason != sweep.Recent:
			case a.Unheld != "":
				verdicts[i] = sweep.Kept(scan.Uncommitted, a.Unheld)
			default:
				verdicts[i] = sweep.Deleted(overBudget, "among the oldest of a rule that is over "+l.budget.String())
				staying -= a.Tree.Bytes
			}
		}
	}
	return verdicts
}

// decide applies all but the budget, in order, to the rank-th newest artifact of a rule.
func decide(a *artifact, l limits, rank int) sweep.Verdict {
	young := !l.anyAge && l.olderThan > 0 && !a.Age.OlderThan(l.olderThan, sweep.AfterTheDay)
	switch {
	case a.Hold != nil:
		return *a.Hold
	case !l.set() && a.rule.Class == config.Shared && l.named:
		return sweep.Kept(sweep.NoAgeSet, "--older-than lets it go, once git holds it")
	case !l.set() && a.rule.Class == config.Shared:
		return sweep.Kept(sweep.NoAgeSet, "--older-than lets it go only together with --rule")
	case !l.set():
		return sweep.Kept(sweep.NoAgeSet, "may be the only copy; --older-than lets it go")
	case a.Age.Flaw() != "":
		return sweep.Kept(sweep.BadDate, a.Age.Flaw())
	case young && (l.budget == 0 || rank > l.keepLast):
		return sweep.Kept(sweep.Recent, "not "+l.old)
	case rank <= l.keepLast:
		return sweep.Kept(sweep.KeepLast, fmt.Sprintf("among the newest %d", l.keepLast))
	case l.olderThan == 0 && !l.anyAge:
		return sweep.Kept(sweep.Recent, "within the budget of "+l.budget.String())
	case a.Unheld != "":
		return sweep.Kept(scan.Uncommitted, a.Unheld)
	case a.rule.Class == config.Shared:
		return sweep.Deleted(sweep.InHistory, l.old+", and git holds it")
	}
	return sweep.Deleted(sweep.Expired, l.old)
}

package litter

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/scan"
)

func TestRetentionTakesEnoughAndNoMore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		rule := &config.Rule{Class: config.Local, MaxTotal: config.Size(random.IntN(40))}
		rule.OlderThan, rule.KeepLast = config.Age(random.IntN(12)), config.Count(random.IntN(4))
		all := make([]artifact, random.IntN(12)) // newest first, a day apart
		for i := range all {
			all[i] = artifact{Subject: new(scan.Subject), match: &match{rule: rule}}
			all[i].Age = sweep.DatedAt(testrepo.DaysAgo(i), sweep.FromMtime, testrepo.Now())
			all[i].Path, all[i].Tree.Bytes = fmt.Sprint(i), random.Int64N(10)
			switch random.IntN(8) {
			case 0:
				all[i].Unheld = "edited"
			case 1:
				all[i].Hold = new(sweep.Kept(sweep.Pinned, ""))
			}
		}
		verdicts := decideAll(all, sweep.Options{})
		var staying int64
		newestOver, oldestFree := -1, -1
		for i, v := range verdicts {
			free := all[i].Unheld == "" && all[i].Hold == nil && i >= int(rule.KeepLast)
			if v.Action == sweep.Delete && !free || (v.Reason == sweep.Expired) != (free && rule.OlderThan > 0 && i > int(rule.OlderThan)) {
				t.Fatalf("round %d: item %d is %v", round, i, v)
			}
			if v.Action == sweep.Keep {
				if staying += all[i].Tree.Bytes; free {
					oldestFree = i
				}
			} else if v.Reason == overBudget && newestOver < 0 {
				newestOver = i
			}
		}
		switch budget := int64(rule.MaxTotal); {
		case budget > 0 && staying > budget && oldestFree >= 0:
			t.Fatalf("round %d: over the budget, though item %d could go", round, oldestFree)
		case newestOver >= 0 && (budget == 0 || oldestFree > newestOver || staying+all[newestOver].Tree.Bytes <= budget):
			t.Fatalf("round %d: item %d did not have to go", round, newestOver)
		}
	}
}

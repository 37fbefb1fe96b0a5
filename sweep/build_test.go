package sweep

import (
	"slices"
	"strings"
	"testing"
)

func TestGatheredItemsKeepTheirOrderAndTheirParts(t *testing.T) {
	t.Parallel()
	pathsOf := func(items []Item) string {
		var all strings.Builder
		for _, it := range items {
			all.WriteString(it.Path)
		}
		return all.String()
	}
	for _, lists := range [][]string{{"abc", "d"}, {"a", "", "bcde", "fg"}, {"ab", "cde"}, {"", "a"}, {""}} {
		for _, spare := range []int{0, 10} {
			parts := make([]Findings, len(lists))
			for i, list := range lists {
				parts[i].Items = make([]Item, 0, len(list)+spare)
				for _, name := range list {
					parts[i].Items = append(parts[i].Items, Item{Path: string(name)})
				}
			}
			var plan Plan
			plan.gather(parts)
			isWhole := func(part Findings, list string) bool { return pathsOf(part.Items) == list }
			if got := pathsOf(plan.Items); got != strings.Join(lists, "") || !slices.EqualFunc(parts, lists, isWhole) {
				t.Errorf("%q with room for %d more gave %q", lists, spare, got)
			}
		}
	}
}

package render

import (
	"bytes"
	"encoding/json"
	"strconv"
	"testing"

	"github.com/git-sweep/git-sweep/sweep"
)

func TestItemsAreWrittenWholeAndInOrder(t *testing.T) {
	for _, n := range []int{0, 1, 256, 257, 2048, 5000} {
		items := make([]sweep.Item, n)
		for i := range items {
			items[i].Path = strconv.Itoa(i)
		}
		var out bytes.Buffer
		var got struct{ Items []sweep.Item }
		s := &Screen{Stdout: &out}
		if err := s.writeItems(NewEnvelope(ResultPlan), items); err != nil || json.Unmarshal(out.Bytes(), &got) != nil || got.Items == nil || len(got.Items) != n {
			t.Fatalf("%d items: %v: %.200s", n, err, &out)
		}
		for i, it := range got.Items {
			if it.Path != items[i].Path {
				t.Fatalf("item %d of %d is %s", i, n, it.Path)
			}
		}
	}
}

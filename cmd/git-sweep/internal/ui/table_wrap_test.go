package ui

import (
	"slices"
	"testing"
)

func TestALastCellThatDoesNotFitGoesOnBelow(t *testing.T) {
	rows := [][]Span{{Plain.Of("a long title"), Plain.Of("2, 386 KB")}, {Plain.Of("chat"), Faint.Of("none: may be the only copy")}}
	var got []string
	for _, row := range wrapLastColumn(rows, 36) {
		got = append(got, row[0].Text+"|"+row[1].Text)
	}
	if want := []string{"a long title|2, 386 KB", "chat|none: may be the only", "|copy"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

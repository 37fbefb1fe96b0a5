package ui

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/sweep"
)

func printed(mode ColorMode, do func(*Printer)) string {
	var out strings.Builder
	p := NewPrinter(&out, mode)
	do(p)
	_ = p.Flush()
	return out.String()
}

func TestTablesAlignWideCharacters(t *testing.T) {
	got := printed(Never, func(p *Printer) {
		p.Table([]Align{Left, Right}, [][]Span{{Plain.Of("日本"), Plain.Of("1")}, {Plain.Of("e\u0301"), Plain.Of("100")}})
	})
	if want := "日本    1\ne\u0301     100\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestNamesAreEscaped(t *testing.T) {
	items := []sweep.Item{{Path: "evil\x1b[2J\n.md", Outcome: sweep.Failed, Problem: "\x1b[2J"}}
	out := printed(Auto, func(p *Printer) { p.Problems(items) })
	if strings.Contains(out, "\x1b") || !strings.Contains(out, `evil\x1b[2J\n.md`) {
		t.Errorf("a name was not escaped:\n%q", out)
	}
}

func TestWrapBreaksNoCommandPathOrSize(t *testing.T) {
	for text, want := range map[string]string{
		"run `git sweep undo` now":         "run|`git sweep undo`|now",
		"it takes (12.5 KB) here":          "it takes|(12.5 KB)|here",
		"see a/very/long/path.md there":    "see|a/very/long/path.md|there",
		"see 'my long name.md', git's own": "see|'my long name.md',|git's own",
		"長い行です。折り返します。":                    "長い行です。|折り返します|。",
	} {
		if got := strings.Join(Wrap(text, 12), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCutting(t *testing.T) {
	got := []string{CutEnd("abcdef", 4), CutStart("abcdef", 4), CutEnd("日本語", 4), CutStart("日本語", 4), CutEnd("abcd", 4), CutEnd("a", 0), CutEnd("\x1b", 9)}
	if want := `abc…|…def|日…|…語|abcd||\x1b`; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestWhatAnInterruptionLeftIsCounted(t *testing.T) {
	items := slices.Repeat([]sweep.Item{{Path: "a.log", Outcome: sweep.Skipped, Problem: sweep.NotReached}}, 3)
	items = append(items, sweep.Item{Path: "b.log", Outcome: sweep.Skipped, Problem: "it has changed"})
	const want = "skipped b.log\n        it has changed\nskipped 3 items\n        git-sweep was interrupted\n"
	if out := printed(Auto, func(p *Printer) { p.Problems(items) }); out != want {
		t.Errorf("got %q", out)
	}
}

//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestWhatWasMovedInTheTrashIsNotCalledGone(t *testing.T) {
	t.Parallel()
	for _, move := range []string{`mv $S "$HOME/away" && ln -s "$HOME/away" $S`, "mv $S/items/0 $S/items/0.old && rm $S/summary.json"} {
		w := newWorld(t)
		w.Write(".playwright-mcp/a.log", "a\n")
		w.Age(".playwright-mcp", 60)
		w.mustType(".", "S=.git/sweep/"+w.report(0, "apply", "--yes").ID+"; "+move)
		for line, code := range map[string]int{"trash": 0, "log": 0, "trash empty --all --yes": 1} {
			said := w.sweep(code, strings.Fields(line)...).stdout
			if strings.Contains(said, "is empty") || strings.Contains(said, "No sweeps yet") {
				t.Errorf("after %s, %s said:\n%s", move, line, said)
			}
		}
	}
}

func TestAStrayCharacterInSettingsIsNamed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for text, want := range map[string]string{
		"{\n\u00a0\"autoMemoryDirectory\": \"x\"}": "U+00A0 in column 1",
		"{“autoMemoryDirectory”: 1}":               "U+201C",
	} {
		w.Write(".claude/settings.json", text)
		for _, line := range []string{"hook install --agent claude", "plan memory"} {
			if said := w.sweep(2, strings.Fields(line)...).stderr; !strings.Contains(said, want) {
				t.Errorf("%s said of %q:\n%s", line, text, said)
			}
		}
	}
}

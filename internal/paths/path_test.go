package paths

import (
	"encoding/json"
	"path/filepath"
	"testing"
)

func TestARawNameSurvivesJSON(t *testing.T) {
	for _, name := range []string{"plain.md", "new\nline", "bad\xff\xfeab", "日本語", ""} {
		var back Raw
		text, err := json.Marshal(Raw(name))
		if err != nil || json.Unmarshal(text, &back) != nil || string(back) != name {
			t.Errorf("%q came back from %s as %q", name, text, back)
		}
	}
}

func TestFromStartsOnlyARelativeNameAtTheFolder(t *testing.T) {
	dir, other := t.TempDir(), t.TempDir()
	for name, want := range map[string]string{
		"a/../b/c":     filepath.Join(dir, "b", "c"),
		other + "/./d": filepath.Join(other, "d"),
	} {
		if got := From(dir, name); got != want {
			t.Errorf("From(%q) = %q, want %q", name, got, want)
		}
	}
}

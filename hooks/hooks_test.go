package hooks

import (
	"encoding/json"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/git-sweep/git-sweep/internal/textfile"
	"github.com/git-sweep/git-sweep/sweep/config"
)

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func measureText(text string) measured {
	m, _ := measure(func(w io.Writer) error { _, err := io.WriteString(w, text); return err }, true)
	return m
}

func TestMeasure(t *testing.T) {
	for text, want := range map[string]measured{
		"": {}, textfile.BOM: {}, "a": {lines: 1}, "a\r\nb\r\n": {lines: 2}, "\n\nlast": {lines: 3},
		strings.Repeat("x", 1<<20) + "\nb": {lines: 2},
		"Archive":                          {lines: 1, archive: true},
		textfile.BOM + "Archived\r\n":      {lines: 1, archive: true},
		"完了分はArchiveへ":                     {lines: 1, archive: true},
		"## アーカイブ":                         {lines: 1, archive: true},
		"Archives unArchived archive Archive_1 アーカイブ": {lines: 1},
		"Archive\x00": {lines: 1, binary: true},
		inUTF16(strings.Repeat("上\r\n", 20000) + "📦 アーカイブ"): {lines: 20001, archive: true},
	} {
		if got := measureText(text); got != want {
			t.Errorf("%.40q: %+v, want %+v", text, got, want)
		}
	}
}

// FuzzMeasure slides a text across the end of a chunk.
func FuzzMeasure(f *testing.F) {
	for back := range uint8(22) {
		f.Add(" Archived ", back)
		f.Add(" Archivedx", back)
		f.Add("xArchive\n"+strings.Repeat(" ", 40), back+20)
		f.Add("📦 アーカイブ", back)
	}
	marker := regexp.MustCompile(`\bArchived?\b|(📦|##) アーカイブ`)
	f.Fuzz(func(t *testing.T, text string, back uint8) {
		text = strings.Repeat(".", chunkSize-int(back)) + text
		want := measured{lines: len(strings.Split(strings.TrimSuffix(text, "\n"), "\n")), archive: marker.MatchString(text)}
		if got := measureText(text); got != want {
			t.Errorf("%+v, want %+v", got, want)
		}
	})
}

func TestEventsAsHostsSendThem(t *testing.T) {
	here := t.TempDir()
	const plain = "{\r\n\"cwd\": \"sub\",\r\n\"tool_input\": {\"file_path\": \"../CLAUDE.md\"}}\r\n"
	for _, text := range []string{
		plain, textfile.BOM + plain, inUTF16(plain), strings.NewReplacer("cwd", "CWD", "file_path", "File_Path").Replace(plain),
		`{"tool_response": [1], "cwd": "sub", "tool_input": {"file_path": "../CLAUDE.md"}}`,
		`{"tool_input": "patch", "cwd": "sub", "tool_response": {"filePath": "../CLAUDE.md"}}`,
		`{"cwd": "sub", "tool_input": {"file_path": "../CLAUDE.md"}, "tool_response": {"filePath": "other"}}`,
	} {
		got, err := parseEvent([]byte(text), here)
		if want := (Event{filepath.Join(here, "sub"), filepath.Join(here, "CLAUDE.md")}); err != nil || got != want {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func FuzzEvent(f *testing.F) {
	for _, text := range []string{"", "{", `{"cwd":1}`, `{"cwd":"a","tool_input":{"file_path":"b"}}`, inUTF16("{}") + "x"} {
		f.Add(text)
	}
	here := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		e, err := parseEvent([]byte(text), here)
		if !filepath.IsAbs(e.Dir) || e.File != "" && (err != nil || !filepath.IsAbs(e.File)) {
			t.Errorf("%+v, %v", e, err)
		}
	})
}

// FuzzSettings holds that adding the hooks gives valid JSON, and that removing them
// gives back the same bytes.
func FuzzSettings(f *testing.F) {
	for _, text := range []string{
		noSettings, `{"a":1}`, "\ufeff{\r\n\t\"a\": [1, {\"b\": \"}\\\"\"}]\r\n}\r\n", `{"hooks": 1}`, `{"hooks":{"SessionEnd":{}}}`, `[]`, `{,}`, ``,
		`{"hooks":{"a":1},"hooks":{"PostToolUse":[null,{"hooks":7},{"hooks":[{"command":3}]}]}}`, `{ "hooks" : { "Stop" : [ ] } , "z" : null }`,
		"{\r\n\t}", `{"hooks": { }}`, `{"hooks":{"SessionStart":[ ],"SessionEnd":[]}}`, `{"hooks":{"PostToolUse":[]},"a":{}}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		s, err := parseSettings(raw)
		before := s.text
		if s.mode = 0o644; err != nil || strings.Contains(raw, "sweep") || s.install(true) != nil {
			return
		}
		for _, h := range claudeHooks() {
			if !json.Valid([]byte(s.text)) || !h.present(s.text) {
				t.Fatalf("added %s: %s", h.name, s.text)
			}
		}
		if s.uninstall(); s.text != before {
			t.Errorf("%q came back as %q", before, s.text)
		}
	})
}

func TestWithLimitKeepsTheRest(t *testing.T) {
	for before, want := range map[string]string{
		"":                               "[limits]\n\"A.md\" = 7\n",
		"keep = []":                      "keep = []\n\n[limits]\n\"A.md\" = 7\n",
		"\ufeff[limits] # x\r\n[runs]":   "\ufeff[limits] # x\r\n\"A.md\" = 7\r\n[runs]",
		"[limits]\n'A.md' = \"100\" # y": "[limits]\n'A.md' = 7 # y",
	} {
		if got := string(withLimit([]byte(before), "A.md", 7)); got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		} else if cfg, err := config.Parse([]byte(got)); err != nil || cfg.Limits["A.md"] != 7 {
			t.Errorf("%q: %v", got, err)
		}
	}
}

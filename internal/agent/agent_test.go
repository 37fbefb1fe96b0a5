package agent

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/git-sweep/git-sweep/internal/textfile"
)

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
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
		s, err := claude{}.file().parse(raw)
		before := s.text
		if s.mode = 0o644; err != nil || strings.Contains(raw, "sweep") || s.install(true) != nil {
			return
		}
		for _, h := range s.file.entries {
			if !json.Valid([]byte(s.text)) || !h.present(s.text) {
				t.Fatalf("added %s: %s", h.name, s.text)
			}
		}
		if s.uninstall(); s.text != before {
			t.Errorf("%q came back as %q", before, s.text)
		}
	})
}

package agent

import (
	"os"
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
		if err != nil || got.Dir != filepath.Join(here, "sub") || len(got.Files) != 1 || got.Files[0].Path != filepath.Join(here, "CLAUDE.md") {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func FuzzEvent(f *testing.F) {
	for _, text := range []string{"", "{", `{"cwd":1}`, `{"cwd":"a","tool_input":{"file_path":"b"}}`, inUTF16("{}") + "x"} {
		f.Add(text)
	}
	recordings, _ := filepath.Glob("testdata/events/*") // the pattern is valid
	for _, name := range recordings {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	here := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		e, err := parseEvent([]byte(text), here)
		if !filepath.IsAbs(e.Dir) || (err == nil) != (e.Host != nil) || len(e.Files) > maxFiles {
			t.Errorf("%+v, %v", e, err)
		}
		for _, file := range e.Files {
			if err != nil || !filepath.IsAbs(file.Path) {
				t.Errorf("%+v, %v", file, err)
			}
		}
	})
}

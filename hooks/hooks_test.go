package hooks

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/internal/text"
)

func TestMain(m *testing.M) { os.Exit(testrepo.Isolate(m)) }

func measureText(text string) measured {
	m, _ := measure(func(w io.Writer) error { _, err := io.WriteString(w, text); return err }, true)
	return m
}

func TestMeasure(t *testing.T) {
	for content, want := range map[string]measured{
		"": {}, text.BOM: {}, "a": {lines: 1}, "a\r\nb\r\n": {lines: 2}, "\n\nlast": {lines: 3},
		strings.Repeat("x", 1<<20) + "\nb": {lines: 2},
		"Archive":                          {lines: 1, archive: true},
		text.BOM + "Archived\r\n":          {lines: 1, archive: true},
		"完了分はArchiveへ":                     {lines: 1, archive: true},
		"## アーカイブ":                         {lines: 1, archive: true},
		"Archives unArchived archive Archive_1 アーカイブ": {lines: 1},
		"Archive\x00": {lines: 1, binary: true},
		inUTF16(strings.Repeat("上\r\n", 20000) + "📦 アーカイブ"): {lines: 20001, archive: true},
	} {
		if got := measureText(content); got != want {
			t.Errorf("%.40q: %+v, want %+v", content, got, want)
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
		text = strings.Repeat(".", 4096-int(back)) + text
		want := measured{lines: len(strings.Split(strings.TrimSuffix(text, "\n"), "\n")), archive: marker.MatchString(text)}
		if got := measureText(text); got != want {
			t.Errorf("%+v, want %+v", got, want)
		}
	})
}

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

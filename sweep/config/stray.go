package config

import (
	"bytes"
	"strings"

	"github.com/git-sweep/git-sweep/internal/textfile"
)

// strayCharacter describes the character outside ASCII that a syntax error points at, or
// returns "". The column counts bytes.
func (d document) strayCharacter(line, column int, message string) string {
	lines := bytes.Split(d, []byte("\n"))
	if line < 1 || line > len(lines) {
		return ""
	}
	text := lines[line-1]
	at := min(max(column-1, 0), len(text))
	switch {
	case strings.Contains(message, "escape") && bytes.HasPrefix(text[at:], []byte(`\`)):
		at++
	case strings.Contains(message, "new lines") || strings.Contains(message, "terminated"):
		// The string was closed with a quote of the wrong kind.
		if quote := bytes.LastIndexAny(text, textfile.CurlyQuotes); quote >= 0 {
			at = quote
		}
	}
	return textfile.Stray(text, at)
}

package config

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// strayCharacter describes the character outside ASCII that a syntax error points at, or
// returns "". The parser's own message names only its first byte. The column counts bytes.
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
		if quote := bytes.LastIndexAny(text, curlyQuotes); quote >= 0 {
			at = quote
		}
	}
	r, size := utf8.DecodeRune(text[at:])
	switch {
	case size == 0 || r < utf8.RuneSelf:
		return ""
	case size == 1:
		return fmt.Sprintf("the byte 0x%02X is not UTF-8; save the file as UTF-8", text[at])
	}
	return fmt.Sprintf("unexpected character %#U in column %d; %s", r, utf8.RuneCount(text[:at])+1, remedy(r))
}

const curlyQuotes = "“”„‘’«»"

func remedy(r rune) string {
	switch {
	case strings.ContainsRune(curlyQuotes, r):
		return `type a straight quote (") in its place`
	case unicode.IsSpace(r):
		return "it only looks like a space, so type one in its place"
	case !unicode.IsPrint(r):
		return "it is invisible, so type the line again"
	}
	return "outside quotes and comments, use only ASCII"
}

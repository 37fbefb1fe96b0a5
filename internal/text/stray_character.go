package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CurlyQuotes are the quotes that a word processor or a web page puts for straight ones.
const CurlyQuotes = "“”„‘’«»"

// StrayCharacter describes the character at a byte offset of text, or returns "" if that is
// ordinary ASCII. A parser's own message names only its first byte.
func StrayCharacter(text []byte, at int) string {
	if bytes.IndexByte(text, 0) >= 0 {
		return "it has NUL bytes, as UTF-16 and a damaged file do; save it as UTF-8"
	}
	r, size := utf8.DecodeRune(text[at:])
	switch {
	case size == 0 || r < utf8.RuneSelf:
		return ""
	case size == 1:
		return fmt.Sprintf("the byte 0x%02X is not UTF-8; save the file as UTF-8", text[at])
	}
	line := text[bytes.LastIndexByte(text[:at], '\n')+1 : at]
	return fmt.Sprintf("unexpected character %#U in column %d; %s", r, utf8.RuneCount(line)+1, remedy(r))
}

func remedy(r rune) string {
	switch {
	case strings.ContainsRune(CurlyQuotes, r):
		return `type a straight quote (") in its place`
	case unicode.IsSpace(r):
		return "it only looks like a space, so type one in its place"
	case !unicode.IsPrint(r):
		return "it is invisible, so type the line again"
	}
	return "outside quotes and comments, use only ASCII"
}

// JSONError returns the error of reading text as JSON, reworded if a stray character caused it.
func JSONError(text []byte, err error) error {
	bad, isSyntax := errors.AsType[*json.SyntaxError](err)
	if !isSyntax || !strings.HasPrefix(bad.Error(), "invalid character") {
		return err
	}
	at := max(0, min(int(bad.Offset), len(text))-1)
	if stray := StrayCharacter(text, at); stray != "" {
		return errors.New(stray)
	}
	return err
}

// CheckJSON returns nil, or an error that begins with "is not valid JSON" and names the line of the fault in the
// JSON that starts at a place in content.
func CheckJSON(content []byte, start int) error {
	bad, isSyntax := errors.AsType[*json.SyntaxError](json.Unmarshal(content[start:], new(json.RawMessage)))
	if !isSyntax {
		return nil
	}
	before := bytes.TrimRight(content[:min(len(content), start+int(bad.Offset))], "\r\n")
	line := bytes.Count(before, []byte("\n")) + 1
	return fmt.Errorf("is not valid JSON on line %d: %w", line, JSONError(content[start:], bad))
}

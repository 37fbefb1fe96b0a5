package ui

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/git-sweep/git-sweep/internal/quote"
)

func runeWidth(r rune) int {
	switch {
	case r < 0x300:
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Width returns how many columns text takes on a terminal, once it is escaped.
func Width(text string) int {
	n := 0
	for _, r := range quote.Escape(text) {
		n += runeWidth(r)
	}
	return n
}

// Pad fills text up with spaces to so many columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-Width(text)))
}

// CutEnd escapes text, and shortens it at the end to at most so many columns.
func CutEnd(text string, columns int) string {
	text = quote.Escape(text)
	if Width(text) <= columns {
		return text
	}
	used := 0
	for i, r := range text {
		used += runeWidth(r)
		if used >= columns && columns > 0 {
			return text[:i] + "…"
		}
	}
	return ""
}

// CutStart is CutEnd for a path, whose end matters most.
func CutStart(text string, columns int) string {
	text = quote.Escape(text)
	excess := Width(text) - columns
	if excess <= 0 {
		return text
	}
	for i, r := range text {
		if excess < 0 {
			return "…" + text[i:]
		}
		excess -= runeWidth(r)
	}
	return ""
}

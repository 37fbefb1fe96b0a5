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

// wrap breaks escaped text into lines of at most limit columns: at spaces, and
// inside a word only where it is longer than a line.
func wrap(text string, limit int) []string {
	var lines []string
	for {
		used := 0
		end := len(text)
		for i, r := range text {
			used += runeWidth(r)
			if used > limit && i > 0 {
				end = i
				break
			}
		}
		if end == len(text) {
			return append(lines, text)
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			end = space
		}
		lines = append(lines, text[:end])
		text = strings.TrimPrefix(text[end:], " ")
	}
}

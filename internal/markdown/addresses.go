package markdown

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Address is the path in a link, less any query, fragment or line number.
type Address struct {
	Span
	Readings []string // what it may mean, the likeliest first
}

// Addresses returns, in order, every path in the links of text that are not fenced or between backticks.
// Unlike Links it has a link inside another, and each address of a tag.
func Addresses(text string) []Address {
	var all []Address
	code := Code(text)
	for at := range openings(text) {
		for len(code) > 0 && code[0].End <= at {
			code = code[1:]
		}
		if len(code) > 0 && code[0].Start <= at {
			continue
		}
		for _, written := range addressesAt(text[at:min(len(text), at+maxLink)], startsBlock(text[:at])) {
			if a, isPath := addressIn(text, at+written.Start, at+written.End); isPath {
				all = append(all, a)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Address) int { return a.Start - b.Start })
	var apart []Address
	for _, a := range all {
		if len(apart) == 0 || apart[len(apart)-1].End <= a.Start {
			apart = append(apart, a)
		}
	}
	return apart
}

var (
	srcsetAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|,)\s*([^\s,]+)`) })
	afterPath     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)(?:\?.*|(?::\d+)+(?:-\d+)?)$`) })
)

// addressesAt reads the link that may start text.
func addressesAt(text string, atBlockStart bool) []Span {
	if text[0] == '[' {
		l, _ := bracketAt(text, atBlockStart, nil)
		return []Span{{Start: l.pathStart, End: l.pathEnd}}
	}
	if m := bracketedPath().FindStringSubmatchIndex(text); m != nil {
		return []Span{{Start: m[2], End: m[3]}}
	}
	var spans []Span
	for _, a := range attributesAt(text) {
		if a.name != "srcset" {
			spans = append(spans, a.value)
			continue
		}
		for _, m := range srcsetAddress().FindAllStringSubmatchIndex(text[a.value.Start:a.value.End], -1) {
			spans = append(spans, Span{Start: a.value.Start + m[2], End: a.value.Start + m[3]})
		}
	}
	return spans
}

func addressIn(text string, start, end int) (a Address, isPath bool) {
	var l Link
	l.setTarget(text, start, end)
	written := afterPath().ReplaceAllString(text[l.pathStart:l.pathEnd], "")
	a.Span = Span{Start: l.pathStart, End: l.pathStart + len(written)}
	written = strings.TrimPrefix(written, "file://")
	onWindows := html.UnescapeString(strings.ReplaceAll(written, `\`, "/"))
	if decoded, err := url.PathUnescape(onWindows); err == nil {
		onWindows = decoded
	}
	a.Readings = slices.Compact([]string{unescape(written), onWindows, written})
	return a, written != "" && !l.IsURL()
}

// EscapeAddress returns a path as it can stand in a link of any form.
func EscapeAddress(file string) string {
	var escaped []byte
	for _, c := range []byte(file) {
		notUTF8 := c >= utf8.RuneSelf && !utf8.ValidString(file)
		if c <= ' ' || strings.IndexByte("%()[]#?\"'<>&,:|\\`\x7f", c) >= 0 || notUTF8 {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}

package memory

import (
	"net/url"
	"path"
	"strings"
)

// link is a [title](target) or a [[target|title]] in some text.
type link struct {
	start, end    int
	title, target string
	wiki          bool
}

// maxLink bounds the search for a link's end, so that the work stays in line with
// the size of the text.
const maxLink = 1024

// findLinks returns the links in text, in order. Their targets have no fragment.
func findLinks(text string) []link {
	var links []link
	for at := 0; ; {
		i := strings.IndexByte(text[at:], '[')
		if i < 0 {
			return links
		}
		at += i
		l, ok := linkAt(text[at:min(len(text), at+maxLink)])
		if !ok {
			at++
			continue
		}
		l.start = at
		l.end = at + l.end
		links = append(links, l)
		at = l.end
	}
}

// linkAt reads the link at the start of text, which is a bracket.
func linkAt(text string) (link, bool) {
	title := closing(text, '[', ']')
	if title < 0 {
		return link{}, false
	}
	if rest := text[title+1:]; strings.HasPrefix(rest, "(") {
		if end := closing(rest, '(', ')'); end > 0 {
			return link{end: title + end + 2, title: text[1:title], target: destination(rest[1:end])}, true
		}
	}
	if text[1] != '[' || text[title-1] != ']' {
		return link{}, false
	}
	target, alias, aliased := strings.Cut(text[2:title-1], "|")
	if !aliased {
		alias = target
	}
	target, _, _ = strings.Cut(strings.TrimSuffix(target, `\`), "#")
	return link{end: title + 1, title: alias, target: strings.TrimSpace(target), wiki: true}, true
}

// closing returns where, on its line, the bracket that starts text is closed, or -1.
func closing(text string, left, right byte) int {
	if strings.IndexByte(text, right) < 0 { // much quicker than counting
		return -1
	}
	depth := 0
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case left:
			depth++
		case right:
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// destination returns the path in a link's parentheses.
func destination(text string) string {
	text = strings.TrimSpace(text)
	if inner, ok := strings.CutPrefix(text, "<"); ok {
		text, _, _ = strings.Cut(inner, ">")
	} else if n := len(text); n > 0 && (text[n-1] == '"' || text[n-1] == '\'') {
		text, _, _ = strings.Cut(text, " "+text[n-1:])
	}
	if i := strings.LastIndexByte(text, '#'); i >= 0 && (isMarkdown(text[:i]) || !isMarkdown(text)) {
		text = text[:i]
	}
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	if strings.Contains(text, "://") {
		return text
	}
	return path.Clean(strings.ReplaceAll(strings.TrimSpace(text), `\_`, "_"))
}

package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// indexEdit is what is to change in the index.
type indexEdit struct {
	gone func(*note) bool
	dead map[string]bool // the targets of the dead links to drop
	add  []*note         // to be listed, unless they are gone
}

func (e indexEdit) drops(l indexLink) bool {
	noteGoes := l.note != nil && e.gone(l.note)
	knownDead := l.dead && e.dead[repair(l.target)]
	return noteGoes || knownDead
}

// edited returns the index's text after the edit. Every other byte stays.
func (x *index) edited(e indexEdit) string {
	if x.frozen() {
		return x.text()
	}
	var b strings.Builder
	// A parent is a line that the present one is indented under.
	type parent struct {
		indent  int
		dropped bool
	}
	var above []parent
	blanks := "" // held back until it is known whether they are inside a dropped entry
	for _, line := range x.lines {
		if strings.TrimSpace(line.text) == "" {
			blanks += line.text
			continue
		}
		indent := len(line.text) - len(strings.TrimLeft(line.text, " \t"))
		for len(above) > 0 && above[len(above)-1].indent >= indent {
			above = above[:len(above)-1]
		}
		continues := len(above) > 0 && above[len(above)-1].dropped
		// A web address in a continuation is part of the entry. Another note's entry is not.
		hasEntry := slices.ContainsFunc(line.links, func(l indexLink) bool { return (l.note != nil || l.dead) && !e.drops(l) })
		allGo := len(line.links) > 0 && !slices.ContainsFunc(line.links, func(l indexLink) bool { return !e.drops(l) })
		restOfDropped := continues && !hasEntry
		entryGoes := allGo && line.isEntry()
		drop := restOfDropped || entryGoes
		if !continues || !drop {
			b.WriteString(blanks)
		}
		if !drop {
			b.WriteString(line.without(e))
		}
		above = append(above, parent{indent: indent, dropped: drop})
		blanks = ""
	}
	b.WriteString(blanks)
	for _, n := range e.add {
		if e.gone(n) {
			continue
		}
		if b.Len() > 0 && !strings.HasSuffix(b.String(), x.newline[len(x.newline)-1:]) {
			b.WriteString(x.newline)
		}
		b.WriteString(entryFor(n) + x.newline)
	}
	return b.String()
}

// isEntry reports whether the line is about its first link, as opposed to a heading
// or a sentence that mentions it.
func (l indexLine) isEntry() bool {
	before, isItem := cutBullet(strings.TrimLeft(l.text[:l.links[0].start], " \t"))
	if strings.HasPrefix(before, "#") || strings.ContainsFunc(before, unicode.IsLetter) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(l.text[l.links[0].end:], " \t*_"))
	return isItem || !unicode.IsLetter(next)
}

// without returns the line less the links to drop. One in a list of links goes with
// its separator. One in a sentence leaves its title, so that the sentence still reads.
func (l indexLine) without(e indexEdit) string {
	separated := func(i int) bool { // from the next link
		return i >= 0 && i+1 < len(l.links) && strings.Trim(l.text[l.links[i].end:l.links[i+1].start], " ,;·•/|+&") == ""
	}
	var out []byte
	at := 0
	kept := -1 // kept is where out ends after the last link of this list that stays
	for i, link := range l.links {
		if !separated(i - 1) {
			kept = -1
		}
		out = append(out, l.text[at:link.start]...)
		at = link.end
		switch {
		case !e.drops(link):
			out = append(out, l.text[link.start:link.end]...)
			kept = len(out)
		case separated(i):
			at = l.links[i+1].start
		case kept >= 0:
			out = out[:kept]
		default:
			out = append(out, link.title...)
		}
	}
	return string(out) + l.text[at:]
}

// entryFor returns a new line for the index. Nothing from the note can form a link,
// a comment or code in it.
func entryFor(n *note) string {
	plain := func(text string, limit int) string {
		text = strings.NewReplacer("[[", "", "]]", "", "[", "(", "]", ")", "`", "", `\`, "/", "<!--", "").Replace(text)
		return oneLine(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, repair(text)), limit)
	}
	var target strings.Builder
	for _, c := range []byte(n.file) {
		notUTF8 := c >= utf8.RuneSelf && !utf8.ValidString(n.file)
		if c <= ' ' || strings.IndexByte("%()[]<>#\"'`\\\x7f", c) >= 0 || notUTF8 {
			fmt.Fprintf(&target, "%%%02X", c)
		} else {
			target.WriteByte(c)
		}
	}
	entry := fmt.Sprintf("- [%s](%s)", plain(cmp.Or(n.name, n.title, stem(n.file)), 60), &target)
	first, _, _ := strings.Cut(n.body, "\n")
	if text := plain(cmp.Or(n.description, strings.TrimLeft(first, "#")), 150); text != "" {
		entry += " — " + text
	}
	return entry
}

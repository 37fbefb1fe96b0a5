package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/text"
)

// addedHeading is the heading that a repair lists notes under. The index's last one may say "Finished".
const addedHeading = "Other notes"

// withEntries lists the notes under a heading of their own, standing rules first, as long
// as the whole index is loaded. It also returns those that found no room.
func (x *index) withEntries(text string, notes []*note, descriptions map[*note]string) (string, []*note) {
	if len(notes) == 0 {
		return text, nil
	}
	rank := func(n *note) int {
		if n.isStanding() {
			return 0
		}
		return 1
	}
	notes = slices.Clone(notes)
	slices.SortStableFunc(notes, func(a, b *note) int { return rank(a) - rank(b) })
	before, after := x.roomForEntries(text)
	entries := ""
	added := 0
	for _, n := range notes[:min(len(notes), MaxIndexLines)] {
		more := entries + entryFor(n, descriptions[n]) + x.newline
		if !measure(before + more + after).Whole.Fits() {
			break
		}
		entries = more
		added++
	}
	if added == 0 {
		return text, notes
	}
	return before + entries + after, notes[added:]
}

// roomForEntries cuts the index at the end of the section for added notes, which it makes if need be.
func (x *index) roomForEntries(text string) (before, after string) {
	ending := x.newline[len(x.newline)-1:]
	if text != "" && !strings.HasSuffix(text, ending) {
		text += x.newline
	}
	at := 0
	end := -1 // of the section's last line that is not blank
	inOurs := false
	var fences markdown.Fences
	topHeadings := 0
	for line := range strings.SplitAfterSeq(text, ending) {
		at += len(line)
		inCode := fences.InCode(line)
		if level, title := markdown.Heading(line); !inCode && level > 0 {
			inOurs = title == addedHeading
			if level == 1 {
				topHeadings++
			}
		}
		if inOurs && strings.TrimSpace(line) != "" {
			end = at
		}
	}
	if end >= 0 {
		return text[:end], text[end:]
	}
	if text != "" && !strings.HasSuffix(text, x.newline+x.newline) {
		text += x.newline
	}
	marks := "##"
	if topHeadings > 1 { // they are its sections, and a lower heading would be part of the last
		marks = "#"
	}
	return text + marks + " " + addedHeading + x.newline + x.newline, ""
}

// plainText returns one line in which nothing can form a link, a comment or code.
func plainText(content string, limit int) string {
	content = strings.NewReplacer("[[", "", "]]", "", "[", "(", "]", ")", "`", "", `\`, "/", "<!--", "", "<", "‹").Replace(content)
	return shortened(text.OneLine(text.ToUTF8(content)), limit)
}

// entryFor returns a new line for the index, with a new description or else the note's own.
func entryFor(n *note, description string) string {
	entry := fmt.Sprintf("- [%s](%s)", plainText(cmp.Or(n.name, n.title, stem(n.file)), 60), markdown.EscapeAddress(n.file))
	first, _, _ := strings.Cut(n.body, "\n")
	text := plainText(description, maxDescription)
	if text == "" {
		text = plainText(cmp.Or(n.description, strings.TrimLeft(first, "#")), 150)
	}
	if text != "" {
		entry += " — " + text
	}
	return entry
}

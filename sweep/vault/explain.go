package vault

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
)

func explainSnapshot(s *snapshot, o sweep.Options, r *resolver) []sweep.Note {
	notes := []sweep.Note{{Label: "threshold", Text: fmt.Sprintf("old means more than %s", phrase.Count(int(o.OlderThan), "day"))}}
	if s.source != nil {
		notes = append(notes, sweep.Note{Label: "source", Text: cmp.Or(s.source.detail, s.source.path)})
	}
	if s.batch != "" {
		notes = append(notes, sweep.Note{Label: "batch", Text: s.batch})
	}
	for _, note := range r.backlinks(s.Path) {
		notes = append(notes, sweep.Note{Label: "linked from", Text: note})
	}
	return notes
}

// backlinks returns the notes that link to the file, by a wikilink or a Markdown link.
func (r *resolver) backlinks(file string) []string {
	var linking []string
	for _, files := range r.index().byName {
		for _, note := range files {
			if isMarkdown(note) && r.links(note, names.Fold(file)) {
				linking = append(linking, note)
			}
		}
	}
	slices.Sort(linking)
	return linking
}

func (r *resolver) links(note, folded string) bool {
	f, err := r.project.Dir.OpenPath(note)
	if err != nil {
		return false
	}
	defer f.Close()
	encoded := strings.NewReplacer("%20", " ", "%28", "(", "%29", ")", "%7c", "|")
	// A line of any length is read in pieces, each with the end of the one before.
	const overlap = 4 << 10
	lines := bufio.NewReaderSize(f.Reader(), 64<<10)
	var carried []byte
	for {
		piece, more, err := lines.ReadLine()
		if err != nil {
			return false
		}
		line := slices.Concat(carried, piece)
		carried = nil
		if more {
			carried = bytes.Clone(line[len(line)-overlap:])
		}
		if !bytes.Contains(line, []byte("]")) {
			continue
		}
		text := names.Fold(string(line))
		for link := range wikilinks(text) {
			for _, target := range linkTargets(link) {
				if strings.HasSuffix("/"+folded, "/"+target) || strings.HasSuffix("/"+folded, "/"+target+".md") {
					return true
				}
			}
		}
		if _, address, ok := strings.Cut(text, "]("); ok && strings.Contains(encoded.Replace(address), path.Base(folded)) {
			return true
		}
	}
}

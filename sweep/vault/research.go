package vault

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-sweep/git-sweep/internal/frontmatter"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// match is the research notes that fit an inbox file best.
type match struct {
	notes  []sweep.Need
	exact  bool // by path, name or URL, not just by words
	shared bool // only by a name that another file has too
}

func (m match) String() string {
	paths := make([]string, len(m.notes))
	for i, note := range m.notes {
		paths[i] = note.Path
	}
	return listed(paths)
}

// research indexes the research notes by what they cite and what they are called.
type research struct {
	inbox    string // the processed folder, from the vault's root
	root     string
	notes    []sweep.Need
	inboxed  map[string]int // how many inbox files have each folded name
	byURL    map[string][]int
	byName   map[string][]citation // by the folded name of the cited file
	byWord   map[string][]int
	vault    func() *noteIndex
	warnings []string
}

type citation struct {
	note     int
	path     string // folded
	wikilink bool
}

func readResearch(ctx context.Context, p *sweep.Project, c *config.Config, files []inboxFile) (*research, error) {
	r := &research{
		inbox: c.Inbox.Dir.String(), root: c.Vault.Root.String(), inboxed: map[string]int{},
		byURL: map[string][]int{}, byName: map[string][]citation{}, byWord: map[string][]int{},
		vault: newResolver(ctx, p, c).index,
	}
	for i := range files {
		r.inboxed[names.Fold(path.Base(files[i].Path))]++
	}
	var paths []string
	for _, f := range walk.Files(p.Dir, c.NotesDir()) {
		switch {
		case p.Guard.Foreign("", f.Path):
		case f.Hazard != nil:
			r.warnings = append(r.warnings, fmt.Sprintf("%s was not searched for research notes: %s", f.Path, f.Hazard))
		case isMarkdown(f.Path):
			paths = append(paths, f.Path)
		}
	}
	type sources struct {
		urls  []string
		files []citedFile
		err   error
	}
	r.notes = make([]sweep.Need, len(paths))
	read := make([]sources, len(paths))
	err := walk.Each(ctx, p.Dir, paths, func(i int, parent *nofollow.Dir, hazard *walk.Hazard) {
		if hazard != nil {
			read[i].err = fmt.Errorf("%s", hazard)
			return
		}
		read[i].err = withFile(parent, path.Base(paths[i]), frontmatter.HeadSize, func(o opened) error {
			r.notes[i] = sweep.Need{Path: paths[i], Was: walk.Single(o.Info).Stamp}
			block, err := o.block()
			read[i].urls, read[i].files = citations(block)
			return err
		})
	})
	for i, note := range read {
		if note.err != nil {
			r.warnings = append(r.warnings, fmt.Sprintf("%s does not count as a research note: %v", paths[i], nofollow.Cause(note.err)))
			continue
		}
		for _, url := range note.urls {
			r.byURL[url] = append(r.byURL[url], i)
		}
		for _, cited := range note.files {
			if file := cited.among(r.inboxed); file != "" {
				r.byName[path.Base(file)] = append(r.byName[path.Base(file)], citation{note: i, path: file, wikilink: cited.wikilink})
			}
		}
		for _, word := range distinctiveWords(paths[i]) {
			r.byWord[word] = append(r.byWord[word], i)
		}
	}
	return r, err
}

// distinctiveWords returns the words of four or more letters in a file's name.
func distinctiveWords(file string) []string {
	name := names.Fold(path.Base(file))
	name = strings.TrimSuffix(name, extension(name))
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	words = slices.DeleteFunc(words, func(word string) bool { return utf8.RuneCountInString(word) < 4 })
	slices.Sort(words)
	return slices.Compact(words)
}

func (r *research) matchAll(files []inboxFile) {
	for i := range files {
		if f := &files[i]; !gitsOwn(f.Path) {
			f.match = r.match(f, r.inboxed[names.Fold(path.Base(f.Path))] > 1)
		}
	}
}

// match prefers notes that cite the file. Failing those, it takes the notes whose
// names share the most distinctive words with its name, and at least two.
func (r *research) match(f *inboxFile, hasNamesake bool) match {
	var exact, byName []int
	for _, url := range f.urls {
		exact = append(exact, r.byURL[url]...)
	}
	// A note may cite the file from before it was moved into the processed folder.
	inside := strings.TrimPrefix(f.Path, names.Join(r.root, r.inbox)+"/")
	now := names.Fold(names.Join(r.inbox, inside))
	before := names.Fold(names.Join(path.Dir(r.inbox), inside))
	for _, c := range r.byName[path.Base(now)] {
		switch {
		case !strings.Contains(c.path, "/"):
			byName = append(byName, c.note)
			hasNamesake = hasNamesake || r.mayMeanAnother(c, f)
		case strings.HasSuffix("/"+c.path, "/"+now), strings.HasSuffix("/"+now, "/"+c.path),
			c.path == before, path.Dir(r.inbox) != "." && strings.HasSuffix(c.path, "/"+before):
			exact = append(exact, c.note)
		}
	}
	if hasNamesake && len(exact) > 0 {
		byName = nil
	}
	if len(exact)+len(byName) > 0 {
		return match{notes: r.pick(append(exact, byName...)), exact: true, shared: hasNamesake && len(exact) == 0}
	}
	shared := map[int]int{}
	for _, word := range distinctiveWords(f.Path) {
		for _, note := range r.byWord[word] {
			shared[note]++
		}
	}
	var best []int
	most := 2
	for note, n := range shared {
		if n > most {
			best = nil
			most = n
		}
		if n == most {
			best = append(best, note)
		}
	}
	return match{notes: r.pick(best)}
}

// mayMeanAnother reports whether a bare name is a wikilink, which is looked up across
// the vault, and finds something there besides the file and the note that has the link.
func (r *research) mayMeanAnother(c citation, f *inboxFile) bool {
	return c.wikilink && slices.ContainsFunc(r.vault().byName[c.path], func(file string) bool {
		return file != f.Path && file != r.notes[c.note].Path
	})
}

func (r *research) pick(indexes []int) []sweep.Need {
	slices.Sort(indexes)
	var notes []sweep.Need
	for _, i := range slices.Compact(indexes) {
		notes = append(notes, r.notes[i])
	}
	return notes
}

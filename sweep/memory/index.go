package memory

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/textfile"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// Claude Code loads only so much of the index.
const (
	loadedLines = 200
	loadedBytes = 25_000
)

// index is MEMORY.md.
type index struct {
	exists   bool
	tree     walk.Tree
	flaw     string // why it cannot be read; usually ""
	locked   bool
	encoding encoding
	mark     string // a byte order mark in UTF-8, or ""
	newline  string
	lines    []indexLine
}

type indexLine struct {
	text  string // with its ending
	links []indexLink
}

// indexLink is a link with what it leads to. With neither a note nor dead, that is
// something which is none of our business.
type indexLink struct {
	link
	note *note
	dead bool
}

// readIndex also marks the notes that are listed.
func (f *folder) readIndex(dir *nofollow.Dir) *index {
	raw, info, err := dir.ReadFile(indexFile, maxFile)
	x := &index{exists: !nofollow.Missing(err), newline: "\n"}
	if err != nil {
		if x.exists {
			x.flaw = unreadable(err)
		}
		return x
	}
	decoded, enc := decode(raw)
	x.tree = walk.Single(info)
	x.encoding = enc
	if !isText(raw, decoded, enc) {
		x.flaw = notText
		return x
	}
	text, marked := strings.CutPrefix(string(decoded), textfile.BOM)
	if marked {
		x.mark = textfile.BOM
	}
	x.newline = lineEnding(text)
	x.locked = hasLock(text)
	inCode := false
	for line := range strings.SplitAfterSeq(text, x.newline[len(x.newline)-1:]) {
		l := indexLine{text: line}
		inCode = inCode != isFence(line)
		if !inCode {
			for _, found := range linksOutsideCode(line) {
				l.links = append(l.links, f.follow(dir, found))
			}
		}
		if line != "" {
			x.lines = append(x.lines, l)
		}
	}
	return x
}

// linksOutsideCode returns a line's links. A definition, "[label]: target", is one.
func linksOutsideCode(line string) []link {
	if label, target, ok := strings.Cut(line, "]: "); ok && strings.LastIndexByte(label, '[') == 0 && !strings.Contains(label, "]") {
		target = destination(target)
		if isMarkdown(target) && !strings.Contains(target, " ") {
			return []link{{end: len(strings.TrimRight(line, "\r\n")), target: target}}
		}
	}
	ticks := 0
	at := 0
	total := strings.Count(line, "`")
	return slices.DeleteFunc(findLinks(line), func(l link) bool {
		ticks += strings.Count(line[at:l.start], "`")
		at = l.start
		return ticks%2 == 1 && ticks < total
	})
}

func (f *folder) follow(dir *nofollow.Dir, l link) indexLink {
	target := repair(l.target)
	if rel, inside := names.Relative(f.path, target); inside && filepath.IsAbs(target) {
		target = rel
	}
	found := indexLink{link: l, note: f.byFile[l.target]}
	if found.note == nil {
		found.note = f.meant(target, l.wiki)
	}
	switch {
	case found.note != nil:
		found.note.listed = true
	case !l.wiki && isMarkdown(target) && filepath.IsLocal(target) && !strings.ContainsAny(target, ":~"):
		// A path through a folder that is not here is probably one in the project.
		_, above := dir.LstatPath(path.Dir(target))
		_, err := dir.LstatPath(target)
		found.dead = nofollow.Missing(err) && (above == nil || path.Dir(target) == archiveDir)
	}
	return found
}

// meant returns the note that a target stands for, though it may be spelled otherwise.
func (f *folder) meant(target string, wiki bool) *note {
	for _, file := range []string{target, target + ".md", url.PathEscape(target)} {
		if n := f.byFile[file]; n != nil {
			return n
		}
	}
	near := f.named(keyOf(target))
	if wiki && len(near) > 0 {
		return near[0]
	}
	for _, n := range near {
		if names.Fold(n.file) == names.Fold(target) {
			return n
		}
	}
	return nil
}

// frozen reports whether the index has to stay as it is.
func (x *index) frozen() bool { return x.flaw != "" || x.locked }

// pin returns the verdict of a note that cannot leave, because its entry cannot.
func (x *index) pin(n *note) *sweep.Verdict {
	switch {
	case x.flaw != "":
		return new(sweep.Kept(sweep.Unsafe, indexFile+" may list it, and cannot be changed: "+x.flaw))
	case x.locked && n.listed:
		return new(sweep.Kept(linked, indexFile+" lists it, and has the mempenny-lock marker"))
	}
	return nil
}

func (x *index) text() string {
	var b strings.Builder
	for _, l := range x.lines {
		b.WriteString(l.text)
	}
	return b.String()
}

// Health is the state of the index.
type Health struct {
	Exists    bool     `json:"exists"`
	Problem   string   `json:"problem,omitempty"` // why it cannot be read
	DeadLinks []string `json:"dead_links"`
	Unlisted  []string `json:"unlisted"`
	PastLimit []string `json:"past_limit"` // the notes that are listed only where nothing is loaded
	Before    Loaded   `json:"loaded_before"`
	After     Loaded   `json:"loaded_after"`
	Fix       bool     `json:"fix"` // whether the plan repairs it
}

// Loaded is the part of the index that an agent gets to see.
type Loaded struct {
	Lines int        `json:"lines"`
	Bytes sweep.Size `json:"bytes"`
}

// loaded counts the whole lines within the limits.
func loaded(text string) (l Loaded) {
	for line := range strings.Lines(text) {
		if l.Lines == loadedLines || int(l.Bytes)+len(line) > loadedBytes {
			break
		}
		l.Lines++
		l.Bytes += sweep.Size(len(line))
	}
	return l
}

func (f *folder) health() Health {
	x := f.index
	h := Health{Exists: x.exists, Problem: x.flaw, DeadLinks: []string{}, Unlisted: []string{}, PastLimit: []string{}, Before: loaded(x.text())}
	seen := map[string]bool{}
	for i, line := range x.lines {
		for _, l := range line.links {
			switch {
			case l.dead && !seen[l.target]:
				seen[l.target] = true
				h.DeadLinks = append(h.DeadLinks, repair(l.target))
			case l.note != nil && !seen[l.note.file]:
				seen[l.note.file] = true
				if i >= h.Before.Lines {
					h.PastLimit = append(h.PastLimit, l.note.file)
				}
			}
		}
	}
	for _, n := range f.notes {
		if !n.listed && x.flaw == "" {
			h.Unlisted = append(h.Unlisted, n.file)
		}
	}
	return h
}

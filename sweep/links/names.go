package links

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/text"
)

// soughtFile is a target, or a file in one.
type soughtFile struct {
	path   string // folded
	target *Target
}

// setting says what must stand around a name for it to count, where its folder does not come before it.
type setting int

const (
	anywhere  setting = iota
	nearby            // the file lies beside the text, or at the root
	asPath            // it is plainly a path from its own folder
	asFolder          // a slash follows it
	asLink            // it lacks its extension, and ends a link or a path
	asModule          // a program imports it
	asLinkEnd         // it is a folder at which a link ends, or that a program reads whole
)

// needle is one spelling of one name.
type needle struct {
	*soughtFile
	setting setting
}

// span is how far a spelling reaches before and after the end of its last word.
type span struct{ before, after int }

// nameIndex finds many names in one pass. It cuts the text into words, and looks back from
// each one that a name ends in. All its text is folded.
type nameIndex struct {
	bySpelling map[string][]needle
	byLastWord map[string][]span
	wordless   []string // the spellings with no letter or digit of ASCII
	// likely has a bit for the shape of each last word, which spares most words the map.
	likely [1 << 10]uint64
	// byExtension has the files that a glob keeps.
	byExtension map[string][]*soughtFile
	beyondASCII bool // some name is
	beyondLinks bool // less than a link counts for some file
	// namesakes has, by name, all the files that are called as a sought one is.
	namesakes func() map[string][]string
}

func newNameIndex(targets []*Target) *nameIndex {
	x := &nameIndex{bySpelling: make(map[string][]needle, len(targets)), byLastWord: map[string][]span{}, byExtension: map[string][]*soughtFile{}}
	for _, t := range targets {
		x.addFile(t, t.Path)
		for _, file := range t.Files {
			x.addFile(t, file)
		}
		for _, folder := range t.StandsFor {
			sought := &soughtFile{path: Fold(folder), target: t}
			x.add(linkName(path.Base(sought.path)), needle{soughtFile: sought, setting: asLinkEnd})
		}
	}
	return x
}

func (x *nameIndex) namesakesAmong(files Files) map[string][]string {
	all := slices.Clone(files.OnDisk)
	for _, blob := range files.Blobs {
		all = append(all, blob.Path)
	}
	byName := map[string][]string{}
	for _, file := range all {
		if name := Fold(path.Base(file)); x.bySpelling[linkName(name)] != nil {
			byName[name] = append(byName[name], Fold(file))
		}
	}
	return byName
}

// linkName returns a name as a link may have it, which for a page or a picture is without its extension.
func linkName(name string) string {
	if extension := path.Ext(name); extension != name && (isMarkup(name) || isPicture(name)) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

func (x *nameIndex) addFile(t *Target, file string) {
	sought := &soughtFile{path: Fold(file), target: t}
	name := path.Base(sought.path)
	if t.Least == Link {
		x.add(linkName(name), needle{soughtFile: sought, setting: asLink})
		return
	}
	x.beyondLinks = true
	if linkName(name) != name {
		x.add(linkName(name), needle{soughtFile: sought, setting: asLink})
	}
	if t.Least == Name && markdown.IsFile(name) && strings.Contains(name, "-") { // as GitHub's wikis spell a title
		x.add(strings.ReplaceAll(linkName(name), "-", " "), needle{soughtFile: sought, setting: asLink})
	}
	n := needle{soughtFile: sought}
	isFolder := file == t.Path && len(t.Files) > 0
	extension := path.Ext(name)
	switch {
	case isVersion(name):
		n.setting = asPath
	case common(name) && extension != "":
		n.setting = nearby
	case common(name):
		n.setting = asPath
	case isFolder && name[0] != '.': // it may be named after the project, or a feature
		n.setting = asFolder
	}
	x.add(name, n)
	if t.Least > Name {
		return
	}
	x.byExtension[extension] = append(x.byExtension[extension], sought)
	x.markLikely([]byte(strings.TrimPrefix(extension, ".")))
	if strings.Contains(name, " ") {
		x.add(strings.ReplaceAll(name, " ", "+"), n) // in a query
	}
	if stem := strings.TrimSuffix(name, extension); t.ByStem && stem != name {
		if common(stem) {
			n.setting = asModule
		}
		x.add(stem, n)
	}
}

// common reports whether a name is too plain to tell one file from another: a single
// word with no extension, a number, or one of a few that every project has.
func common(name string) bool {
	stem, _, hasExtension := strings.Cut(name, ".")
	bareWord := !hasExtension && !strings.ContainsAny(stem, "_- ")
	number := stem != "" && strings.Trim(stem, "=0123456789") == ""
	return bareWord || number || slices.Contains([]string{
		"index", "readme", "main", "app", "config", "settings", "package", "data", "cache", "state", "status",
		"metrics", "memory", "test", "log", "daemon", "plan", "notes", "todos", "tasks", "progress", "__init__",
	}, stem) || slices.Contains([]string{".gitignore", ".gitkeep", ".ds_store"}, name)
}

// isVersion reports whether a name reads as a version, like that of the file which `pip install a>=3.9.0` makes.
func isVersion(name string) bool {
	return name[0] == '=' || strings.Trim(name, ".0123456789") == ""
}

func (x *nameIndex) add(spelling string, n needle) {
	earlier := x.bySpelling[spelling]
	x.bySpelling[spelling] = append(earlier, n)
	if earlier != nil || spelling == "" {
		return
	}
	x.beyondASCII = x.beyondASCII || utf8.RuneCountInString(spelling) < len(spelling)
	end := len(spelling)
	for end > 0 && !inWord(spelling[end-1]) {
		end--
	}
	start := end
	for start > 0 && inWord(spelling[start-1]) {
		start--
	}
	word := spelling[start:end]
	reach := span{before: end, after: len(spelling) - end}
	switch {
	case word == "":
		x.wordless = append(x.wordless, spelling)
	case !slices.Contains(x.byLastWord[word], reach):
		x.byLastWord[word] = append(x.byLastWord[word], reach)
		x.markLikely([]byte(word))
	}
}

func inWord(c byte) bool { return c-'a' < 26 || c-'0' < 10 }

func shapeOf(word []byte) uint16 {
	return uint16(len(word))*2053 + uint16(word[0])*257 + uint16(word[len(word)/2])*31 + uint16(word[len(word)-1])
}

func (x *nameIndex) markLikely(word []byte) {
	if len(word) > 0 {
		shape := shapeOf(word)
		x.likely[shape/64] |= 1 << (shape % 64)
	}
}

// scan adds what a piece of the file source names, as it is written and as it is meant. The
// ASCII of the piece is in lower case.
func (x *nameIndex) scan(written []byte, source string, named hits) {
	if !x.beyondLinks && !mayHaveLinks(written, source) {
		return
	}
	if bytes.IndexByte(written, 0) >= 0 { // UTF-16 with no byte order mark, or UTF-32
		x.scan(slices.DeleteFunc(bytes.Clone(written), func(c byte) bool { return c == 0 }), source, named)
	}
	meant := unescape(written)
	if x.beyondASCII && !utf8.Valid(meant) {
		meant = []byte(text.ToUTF8(string(meant)))
	}
	if x.beyondASCII || bytes.Contains(meant, []byte("\u00a0")) || bytes.Contains(meant, []byte("\u202f")) {
		written = foldRest(written)
		meant = foldRest(meant)
	}
	anyName := x.scanWords(written, source, named)
	if !bytes.Equal(meant, written) && x.scanWords(meant, source, named) && isPage(source) {
		x.scanLinks(string(meant), source, named)
		anyName = true
	}
	if anyName && isPage(source) {
		x.scanLinks(string(written), source, named)
	}
}

// scanWords finds the names and globs. It reports whether any name is there, in whatever setting.
func (x *nameIndex) scanWords(text []byte, source string, named hits) (anyName bool) {
	globsFrom := 0 // the text before it has been searched for globs
	for end := 0; end < len(text); end++ {
		if text[end] == '*' && end >= globsFrom {
			globsFrom = x.globAround(text, end, source, named)
		}
		start := end
		for end < len(text) && inWord(text[end]) {
			end++
		}
		if end == start {
			continue
		}
		if shape := shapeOf(text[start:end]); x.likely[shape/64]&(1<<(shape%64)) != 0 {
			anyName = x.namesEndingAt(text, start, end, source, named) || anyName
			if start > globsFrom && text[start-1] == '.' {
				globsFrom = x.globAround(text, start, source, named)
			}
		}
		end-- // what ends the word may be a star
	}
	for _, spelling := range x.wordless {
		for start := 0; ; start++ {
			further := bytes.Index(text[start:], []byte(spelling))
			if further < 0 {
				break
			}
			start += further
			anyName = x.nameAt(text, start, start+len(spelling), source, named) || anyName
		}
	}
	return anyName
}

// namesEndingAt finds the names whose last word lies between two places in text.
func (x *nameIndex) namesEndingAt(text []byte, wordStart, wordEnd int, source string, named hits) (anyName bool) {
	for _, reach := range x.byLastWord[string(text[wordStart:wordEnd])] {
		start, end := wordEnd-reach.before, wordEnd+reach.after
		if start < 0 || end > len(text) {
			continue
		}
		gluedOn := inWord(text[start]) && endsInWord(text[:start])
		if !gluedOn && !continues(text[end:]) {
			anyName = x.nameAt(text, start, end, source, named) || anyName
		}
	}
	return anyName
}

// nameAt adds what the text between two places names, and reports whether a link there may name more.
func (x *nameIndex) nameAt(text []byte, start, end int, source string, named hits) (mayBeLink bool) {
	needles := x.bySpelling[string(text[start:end])]
	inSentence := start >= 2 && text[start-1] == ' ' && inWord(text[start-2]) // where no link starts
	mayCount := func(n needle) bool { return n.setting != asLink || !inSentence }
	if !slices.ContainsFunc(needles, mayCount) {
		return false
	}
	m := mention{before: text[:start], name: string(text[start:end]), after: text[end:], source: Fold(source)}
	if slices.ContainsFunc(needles, func(n needle) bool { return n.setting != asLink && n.setting != asLinkEnd }) {
		m.inOtherFolder = slices.ContainsFunc(x.namesakes()[m.name], m.followsFolderOf)
	}
	var kind Kind
	var counts bool
	for i, n := range needles {
		// All the items of a folder may stand for it.
		if asBefore := i > 0 && n.path == needles[i-1].path && n.setting == needles[i-1].setting; !asBefore {
			kind, counts = m.of(n)
			mayBeLink = mayBeLink || n.setting != asLinkEnd || (endsPath(m.after) && !inSentence)
		}
		if counts {
			named.add(n.target, kind)
		}
	}
	return mayBeLink
}

package sweep

import (
	"iter"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// maxIgnoreFile is the size of the largest ignore file that shortens the walk.
const maxIgnoreFile = 1 << 20

// ignoreFile is one of git's ignore files. It only spares calls of git, such as one for each level of the
// walk, and so answers what is certain: in doubt, ignoresFolder says no and mayIgnore says yes.
type ignoreFile struct {
	folder  string
	content string
	lines   []ignoreLine
	unread  bool        // it is there, but too large, a symlink or not ours to read
	outer   *ignoreFile // the one that decides where this one is silent
}

type ignoreLine struct {
	pattern  string
	negated  bool
	anchored bool // it matches the path from the file's folder, and otherwise any name
	folded   bool // it matches in any letter case
	// What every match begins and ends with, which turns most folders away cheaply.
	prefix, suffix string
}

// with returns the rules with one more file, which applies below folder. err is that of reading it.
func (f *ignoreFile) with(folder string, content []byte, err error) *ignoreFile {
	if disk.Missing(err) {
		return f
	}
	inner := &ignoreFile{folder: folder, content: string(text.TrimBOM(content)), unread: err != nil, outer: f}
	inner.lines = parseIgnoreLines(inner.content)
	return inner
}

// readIgnoreFiles reads those that apply to a whole work tree. A later one beats an earlier one.
func readIgnoreFiles(files ...string) (rules *ignoreFile) {
	for _, file := range files {
		content, err := disk.ReadSmall(file, maxIgnoreFile)
		rules = rules.with(".", content, err)
	}
	return rules
}

// patternsIn yields the lines that are neither blank nor comments, cut where git cuts them.
func patternsIn(content string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.SplitSeq(content, "\n") {
			line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
			if !strings.HasSuffix(line, `\ `) {
				line = strings.TrimRight(line, " ")
			}
			if line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

func parseIgnoreLines(content string) []ignoreLine {
	var lines []ignoreLine
	for raw := range patternsIn(content) {
		raw, negated := strings.CutPrefix(raw, "!")
		raw = strings.TrimSuffix(raw, "/")
		hasNamedClass := strings.Contains(raw, "[:") // such as [[:lower:]], which only git can read
		switch {
		case hasNamedClass && negated:
			lines = append(lines, ignoreLine{pattern: "*", negated: true})
		case negated: // git may ignore letter case
			anyCase := lineOf(paths.Fold(raw), true)
			anyCase.folded = true
			lines = append(lines, lineOf(raw, true), anyCase)
		case !hasNamedClass:
			lines = append(lines, lineOf(raw, false))
		}
	}
	return slices.DeleteFunc(lines, func(line ignoreLine) bool { return !doublestar.ValidatePattern(line.pattern) })
}

var plainBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

func lineOf(raw string, negated bool) ignoreLine {
	line := ignoreLine{negated: negated, anchored: strings.Contains(raw, "/")}
	// Git knows no braces, and its "a/**" does not match "a".
	line.pattern = plainBraces.Replace(strings.TrimPrefix(raw, "/"))
	if strings.HasSuffix(line.pattern, "/**") {
		line.pattern += "/*"
	}
	line.prefix = line.pattern
	if first := strings.IndexAny(line.pattern, `*?[\`); first >= 0 {
		line.prefix = line.pattern[:first]
		line.suffix = strings.TrimPrefix(line.pattern[strings.LastIndexAny(line.pattern, `*?]\`)+1:], "/")
	}
	return line
}

// ignoresFolder applies the last line that matches, of the innermost file that has one.
func (f *ignoreFile) ignoresFolder(path, name string) bool {
	for ; f != nil; f = f.outer {
		within := path
		if f.folder != "." {
			within = path[len(f.folder)+1:]
		}
		for i := range slices.Backward(f.lines) {
			line := &f.lines[i]
			subject := name
			if line.anchored {
				subject = within
			}
			if line.folded {
				subject = paths.Fold(subject)
			}
			possible := strings.HasPrefix(subject, line.prefix) && strings.HasSuffix(subject, line.suffix)
			if possible && doublestar.MatchUnvalidated(line.pattern, subject) {
				return !line.negated
			}
		}
	}
	return false
}

// mayIgnore reports whether a line could match a path, or a folder above it: the path has all of the line's
// plain words, in any letter case.
func (f *ignoreFile) mayIgnore(path string) bool {
	path = strings.ToLower(path)
	isLacking := func(word string) bool { return !strings.Contains(path, strings.ToLower(word)) }
	for ; f != nil; f = f.outer {
		if f.unread {
			return true
		}
		for line := range patternsIn(f.content) {
			if line[0] != '!' && !slices.ContainsFunc(plainWords(line), isLacking) {
				return true
			}
		}
	}
	return false
}

// plainWords returns the stretches of a pattern that can only match themselves. That leaves out
// what is not ASCII, which macOS may spell in another way.
func plainWords(pattern string) []string {
	if before, inside, found := strings.Cut(pattern, "["); found {
		pattern = before + "*" + inside[strings.LastIndex(inside, "]")+1:]
	}
	return strings.FieldsFunc(pattern, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`*?\/`, r) })
}

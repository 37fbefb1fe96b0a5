package sweep

import (
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// maxIgnoreFile is the size of the largest ignore file that shortens the walk.
const maxIgnoreFile = 1 << 20

// ignoreFile is one of git's ignore files. It only spares calls of git, such as one for each level of the
// walk, and so answers what is certain: in doubt, ignores says no and mayIgnore says yes.
type ignoreFile struct {
	folder string
	lines  []ignoreLine
	words  func() [][]string // the plain words of each line that ignores something
	outer  *ignoreFile       // the one that decides where this one is silent
}

type ignoreLine struct {
	pattern   string
	negated   bool
	anchored  bool // it matches the path from the file's folder, and otherwise any name
	ofFolders bool // it matches no file
	folded    bool // it matches in any letter case
	// What every match begins and ends with, which turns most folders away cheaply.
	prefix, suffix string
}

// with returns the rules with one more file, which applies below folder. err is that of reading it.
func (f *ignoreFile) with(folder string, content []byte, err error) *ignoreFile {
	if disk.Missing(err) {
		return f
	}
	patterns := patternsIn(string(text.TrimBOM(content)))
	words := sync.OnceValue(func() (all [][]string) {
		if err != nil { // it is too large, a symlink or not ours to read, and so may ignore anything
			return [][]string{nil}
		}
		for _, pattern := range patterns {
			if pattern[0] != '!' {
				all = append(all, plainWords(pattern))
			}
		}
		return all
	})
	return &ignoreFile{folder: folder, lines: parseIgnoreLines(patterns), words: words, outer: f}
}

// readIgnoreFiles reads those that apply to a whole work tree. A later one beats an earlier one.
func readIgnoreFiles(files ...string) (rules *ignoreFile) {
	for _, file := range files {
		content, err := disk.ReadSmall(file, maxIgnoreFile)
		rules = rules.with(".", content, err)
	}
	return rules
}

// patternsIn returns the lines that are neither blank nor comments, cut where git cuts them.
func patternsIn(content string) (patterns []string) {
	for line := range strings.SplitSeq(content, "\n") {
		line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line != "" && line[0] != '#' {
			patterns = append(patterns, line)
		}
	}
	return patterns
}

func parseIgnoreLines(patterns []string) []ignoreLine {
	var lines []ignoreLine
	for _, raw := range patterns {
		raw, negated := strings.CutPrefix(raw, "!")
		hasNamedClass := strings.Contains(raw, "[:")                                   // such as [[:lower:]], which only git can read
		hasInvertedClass := strings.Contains(raw, "[!") || strings.Contains(raw, "[^") // here it would match a slash too
		switch {
		case hasNamedClass && negated:
			lines = append(lines, ignoreLine{pattern: "*", negated: true})
		case negated: // git may ignore letter case
			anyCase := lineOf(paths.Fold(raw), true)
			anyCase.folded = true
			lines = append(lines, lineOf(raw, true), anyCase)
		case !hasNamedClass && !hasInvertedClass:
			lines = append(lines, lineOf(raw, false))
		}
	}
	return slices.DeleteFunc(lines, func(line ignoreLine) bool { return !doublestar.ValidatePattern(line.pattern) })
}

var plainBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

func lineOf(raw string, negated bool) ignoreLine {
	raw, ofFolders := strings.CutSuffix(raw, "/")
	line := ignoreLine{negated: negated, ofFolders: ofFolders, anchored: strings.Contains(raw, "/")}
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

// ignores applies the last line that matches, of the innermost file that has one.
func (f *ignoreFile) ignores(path, name string, isFolder bool) bool {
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
			possible := (isFolder || !line.ofFolders) && strings.HasPrefix(subject, line.prefix) && strings.HasSuffix(subject, line.suffix)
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
	path = "/" + strings.ToLower(path) + "/"
	isLacking := func(word string) bool { return !strings.Contains(path, word) }
	areAllThere := func(words []string) bool { return !slices.ContainsFunc(words, isLacking) }
	for ; f != nil; f = f.outer {
		if slices.ContainsFunc(f.words(), areAllThere) {
			return true
		}
	}
	return false
}

// plainWords returns, in lower case, the stretches of a pattern that can only match themselves. A pattern matches
// whole names, so it gets a slash at each end. What is not ASCII is left out, since macOS may spell it in another way.
func plainWords(pattern string) []string {
	pattern = "/" + strings.Trim(strings.ToLower(pattern), "/") + "/"
	if before, inside, found := strings.Cut(pattern, "["); found {
		pattern = before + "*" + inside[strings.LastIndex(inside, "]")+1:]
	}
	return strings.FieldsFunc(pattern, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`*?\`, r) })
}

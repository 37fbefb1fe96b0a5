package sweep

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// maxIgnoreFile is the size of the largest ignore file that shortens the walk.
const maxIgnoreFile = 1 << 20

// ignoreFile is one .gitignore, as far as folders are concerned. It only spares the walk
// the large ignored folders, which would take a call of git for each level. In doubt, a folder is not ignored.
type ignoreFile struct {
	folder string
	lines  []ignoreLine
	outer  *ignoreFile // the one that decides where this one is silent
}

type ignoreLine struct {
	pattern  string
	negated  bool
	anchored bool // it matches the path from the file's folder, and otherwise any name
	folded   bool // it matches in any letter case
	// What every match begins and ends with, which turns most folders away cheaply.
	prefix, suffix string
}

func readIgnoreFile(dir *disk.Dir, name, folder string, outer *ignoreFile) *ignoreFile {
	content, _, err := dir.ReadFile(name, maxIgnoreFile)
	if err != nil {
		return outer
	}
	return &ignoreFile{folder: folder, lines: parseIgnoreLines(string(text.TrimBOM(content))), outer: outer}
}

func parseIgnoreLines(text string) []ignoreLine {
	var lines []ignoreLine
	for raw := range strings.Lines(text) {
		raw = strings.TrimRight(raw, "\r\n")
		if !strings.HasSuffix(raw, `\ `) {
			raw = strings.TrimRight(raw, " ")
		}
		if raw == "" || raw[0] == '#' {
			continue
		}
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

func lineOf(raw string, negated bool) ignoreLine {
	line := ignoreLine{negated: negated, anchored: strings.Contains(raw, "/")}
	// Git knows no braces, and its "a/**" does not match "a".
	line.pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(raw, "/"))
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

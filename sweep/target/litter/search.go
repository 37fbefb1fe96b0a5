package litter

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// match is a file or folder with the one rule that it belongs to.
type match struct {
	path       string
	rule       *config.Rule
	start      string // the folder in which the pattern starts
	toolFolder string // goes too, once it is empty
	// contains describes something inside it that is not this rule's to take.
	contains string
}

// rulePattern is one pattern of a rule, in the form that matches its items.
type rulePattern struct {
	rule    *config.Rule
	written string
	pattern glob.Pattern
	sought  bool // the search goes where it points
	matched bool
	hidden  bool // it points into a folder that the search did not enter
}

// search finds the items of some rules on disk, from one folder.
type search struct {
	place    *sweep.Place
	start    string        // that folder, from the root
	dir      *disk.Dir     // and open
	patterns []rulePattern // in order of precedence
	matches  []*match
	open     []int // the matched folders around the present path, outermost first
	err      error
}

// newSearch prepares a search. Without listProtected, what protected rules own is
// not looked for, and still belongs to no other rule. Below the root only the
// catalogue's patterns start.
func newSearch(p *sweep.Place, start string, dir *disk.Dir, rules config.Rules, listProtected bool) *search {
	s := &search{place: p, start: start, dir: dir}
	entries, _ := dir.Entries() // find names the folder if it cannot be listed
	opens := func(pattern glob.Pattern) bool {
		return slices.ContainsFunc(entries, func(e disk.Entry) bool { return pattern.Opens(e.Name) })
	}
	for _, protected := range []bool{true, false} {
		for i := range rules {
			r := &rules[i]
			anywhere := r.Anywhere && !protected
			if (r.Class == config.Protected) != protected || (start != "." && !anywhere) {
				continue
			}
			for _, written := range r.Paths {
				if anywhere && !opens(written) {
					continue
				}
				k := rulePattern{rule: r, written: written.String(), sought: listProtected || !protected}
				if protected {
					k.pattern = written.Loose()
				} else {
					k.pattern = itemPattern(dir, written)
				}
				s.patterns = append(s.patterns, k)
			}
		}
	}
	return s
}

// itemPattern returns the pattern whose matches are the items. It is the one that was
// written, unless that means a folder's contents: "logs/**", or a folder that is
// named outright and has a marker file, which must stay.
func itemPattern(start *disk.Dir, written glob.Pattern) glob.Pattern {
	text := strings.TrimSuffix(strings.TrimPrefix(written.String(), "./"), "/")
	dir, contents := strings.CutSuffix(text, "/**")
	if !contents && glob.Escape(text) == text {
		contents = slices.ContainsFunc([]string{"/.gitignore", "/.gitkeep"}, func(marker string) bool {
			_, err := start.LstatPath(text + marker)
			return err == nil
		})
	}
	if contents {
		if inside, err := glob.Parse(dir + "/*"); err == nil {
			return inside
		}
	}
	return written
}

// find returns the matches, parents first.
func (s *search) find(ctx context.Context) []*match {
	var patterns []glob.Pattern
	for _, k := range s.patterns {
		if k.sought {
			patterns = append(patterns, k.pattern)
		}
	}
	for _, folder := range guess.WorktreeFolders() {
		patterns = append(patterns, glob.Literal(folder).Loose())
	}
	s.err = glob.Find(s.dir, patterns, func(path string, kind fs.FileMode) error {
		if ctx.Err() != nil {
			return fs.SkipAll
		}
		enter := s.visit(path, kind)
		for i := range s.patterns {
			if k := &s.patterns[i]; !k.rule.BuiltIn && !k.matched {
				k.matched = k.pattern.Match(path)
				passedOver := !enter && kind.IsDir() && k.pattern.Reaches(path)
				k.hidden = k.hidden || passedOver
			}
		}
		if !enter {
			return fs.SkipDir
		}
		return nil
	})
	return s.matches
}

// visit gives a match to its rule, and reports whether to look inside it. rel is from the start.
func (s *search) visit(rel string, kind fs.FileMode) bool {
	path := paths.Join(s.start, rel)
	for len(s.open) > 0 && !paths.Within(path, s.matches[s.open[len(s.open)-1]].path) {
		s.open = s.open[:len(s.open)-1]
	}
	folded := paths.Fold(rel)
	if slices.Contains(guess.WorktreeFolders(), folded) {
		s.markOpen(path + ", a folder of worktrees")
		return false
	}
	first := slices.IndexFunc(s.patterns, func(k rulePattern) bool { return k.pattern.MayCover(folded) && k.covers(rel) })
	if first < 0 {
		return kind.IsDir()
	}
	if !s.patterns[first].sought || s.place.Guard.Foreign(sweep.Litter, path) {
		return false
	}
	rule := s.patterns[first].rule
	if rule.Class != config.Protected && guess.Marker(path) {
		return false
	}
	earlierReaches := func(ofSameRule bool) bool {
		return kind.IsDir() && slices.ContainsFunc(s.patterns[:first], func(k rulePattern) bool {
			return k.sought && (k.rule == rule) == ofSameRule && k.pattern.Reaches(rel)
		})
	}
	if !s.fits(rule, rel) || (rule.Anywhere && earlierReaches(true)) { // the items are further in, if anywhere
		return true
	}
	if len(s.open) == 0 || s.matches[s.open[len(s.open)-1]].rule != rule {
		c := &match{path: path, rule: rule, start: s.start}
		if tool := toolFolderOf(rel); rule.Anywhere && tool != "" {
			c.toolFolder = paths.Join(s.start, tool)
		}
		if len(s.open) > 0 {
			s.markOpen(c.describe())
		}
		s.open = append(s.open, len(s.matches))
		s.matches = append(s.matches, c)
	}
	holdsWorktrees := slices.ContainsFunc(guess.WorktreeFolders(), func(folder string) bool { return paths.Within(folder, folded) })
	return kind.IsDir() && rule.Class != config.Protected && (earlierReaches(false) || holdsWorktrees)
}

// covers leaves out what lies in a folder that has the name of a small file.
func (k rulePattern) covers(rel string) bool {
	if k.rule.MaxBytes != nil {
		return k.pattern.Match(rel)
	}
	return k.pattern.Covers(rel)
}

func (s *search) fits(rule *config.Rule, rel string) bool {
	if rule.MaxBytes == nil {
		return true
	}
	info, err := s.dir.LstatPath(rel)
	return err == nil && config.Match{Rule: rule}.Fits(info.Mode, info.Size)
}

func (s *search) markOpen(foreign string) {
	for _, i := range s.open {
		if s.matches[i].contains == "" {
			s.matches[i].contains = foreign
		}
	}
}

// warnings names the folders that could not be listed, and the patterns which the
// project wrote that match nothing.
func (s *search) warnings(written config.Rules, selected []string) []string {
	var warnings []string
	if s.err != nil {
		warnings = append(warnings, "some folders could not be listed, so their litter stays: "+strings.ReplaceAll(s.err.Error(), "\n", "; "))
	}
	for _, k := range s.patterns {
		unselected := len(selected) > 0 && !slices.Contains(selected, k.rule.Name)
		own := written.Named(k.rule.Name)
		wroteIt := own != nil && own.Paths != nil
		if !wroteIt || k.rule.BuiltIn || !k.sought || k.matched || unselected {
			continue
		}
		if k.hidden {
			// Folders that cannot be listed have been named above.
			_ = glob.Find(s.place.Dir, []glob.Pattern{k.pattern}, func(string, fs.FileMode) error {
				k.matched = true
				return fs.SkipAll
			})
		}
		if !k.matched {
			warnings = append(warnings, fmt.Sprintf("the pattern %s of the rule %s matches nothing; patterns start at the root, and **/ matches any folder",
				text.ShellQuote(k.written), k.rule.Name))
		}
	}
	return warnings
}

package litter

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// claim is a file or folder with the one rule that it belongs to.
type claim struct {
	path string
	rule *config.Rule
	// contains describes something inside it that is not this rule's to take.
	contains string
}

// seeker is one pattern of a rule, in the form that matches its items.
type seeker struct {
	rule    *config.Rule
	written string
	pattern glob.Pattern
	sought  bool // the search goes where it points
	matched bool
	hidden  bool // it points into a folder that the search did not enter
}

// search finds the items of some rules on disk.
type search struct {
	project *sweep.Project
	seekers []seeker // in order of precedence
	claims  []claim
	open    []int // the claimed folders around the present path, outermost first
	err     error
}

// newSearch prepares a search. Without listProtected, what protected rules own is
// not looked for, and still belongs to no other rule.
func newSearch(p *sweep.Project, rules config.Rules, listProtected bool) *search {
	s := &search{project: p}
	for _, protected := range []bool{true, false} {
		for i := range rules {
			r := &rules[i]
			if (r.Class == config.Protected) != protected {
				continue
			}
			for _, written := range r.Paths {
				k := seeker{rule: r, written: written.String(), sought: listProtected || !protected}
				if protected {
					k.pattern = written.Loose()
				} else {
					k.pattern = itemPattern(p, written)
				}
				s.seekers = append(s.seekers, k)
			}
		}
	}
	return s
}

// itemPattern returns the pattern whose matches are the items. It is the one that was
// written, unless that means a folder's contents: "logs/**", or a folder that is
// named outright and has a marker file, which must stay.
func itemPattern(p *sweep.Project, written glob.Pattern) glob.Pattern {
	text := strings.TrimSuffix(strings.TrimPrefix(written.String(), "./"), "/")
	dir, contents := strings.CutSuffix(text, "/**")
	if !contents && glob.Escape(text) == text {
		contents = slices.ContainsFunc([]string{"/.gitignore", "/.gitkeep"}, func(marker string) bool {
			_, err := p.Dir.LstatPath(text + marker)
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

// find returns the claims, parents first.
func (s *search) find(ctx context.Context) []claim {
	var patterns []glob.Pattern
	for _, k := range s.seekers {
		if k.sought {
			patterns = append(patterns, k.pattern)
		}
	}
	for _, folder := range worktreeFolders() {
		patterns = append(patterns, glob.Literal(folder).Loose())
	}
	s.err = glob.Find(s.project.Dir, patterns, func(path string, kind fs.FileMode) error {
		if ctx.Err() != nil {
			return fs.SkipAll
		}
		enter := s.visit(path, kind)
		for i := range s.seekers {
			if k := &s.seekers[i]; !k.rule.BuiltIn && !k.matched {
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
	return s.claims
}

// visit gives a match to its rule, and reports whether to look inside it.
func (s *search) visit(path string, kind fs.FileMode) bool {
	for len(s.open) > 0 && !names.Within(path, s.claims[s.open[len(s.open)-1]].path) {
		s.open = s.open[:len(s.open)-1]
	}
	folded := names.Fold(path)
	if slices.Contains(worktreeFolders(), folded) {
		s.markOpen(path + ", a folder of worktrees")
		return false
	}
	first := slices.IndexFunc(s.seekers, func(k seeker) bool { return k.pattern.Covers(path) })
	if first < 0 || !s.seekers[first].sought || s.project.Guard.Foreign(sweep.Litter, path) {
		return false
	}
	rule := s.seekers[first].rule
	if rule.Class != config.Protected && config.Marker(path) {
		return false
	}
	if rule.MaxBytes != nil {
		info, err := s.project.Dir.LstatPath(path)
		if err != nil || !info.Mode.IsRegular() || info.Size > *rule.MaxBytes {
			return true
		}
	}
	if len(s.open) == 0 || s.claims[s.open[len(s.open)-1]].rule != rule {
		s.markOpen(fmt.Sprintf("%s, which belongs to the rule %s", path, rule.Name))
		s.open = append(s.open, len(s.claims))
		s.claims = append(s.claims, claim{path: path, rule: rule})
	}
	return kind.IsDir() && rule.Class != config.Protected &&
		(slices.ContainsFunc(s.seekers[:first], func(k seeker) bool { return k.sought && k.rule != rule && k.pattern.Reaches(path) }) ||
			slices.ContainsFunc(worktreeFolders(), func(folder string) bool { return names.Within(folder, folded) }))
}

func (s *search) markOpen(foreign string) {
	for _, i := range s.open {
		if s.claims[i].contains == "" {
			s.claims[i].contains = foreign
		}
	}
}

// warnings names the folders that could not be listed, and the patterns which the
// project wrote that match nothing.
func (s *search) warnings(written config.Rules, selected string) []string {
	var warnings []string
	if s.err != nil {
		warnings = append(warnings, "some folders could not be listed, so their litter stays: "+strings.ReplaceAll(s.err.Error(), "\n", "; "))
	}
	for _, k := range s.seekers {
		unselected := selected != "" && k.rule.Name != selected
		if k.rule.BuiltIn || !k.sought || k.matched || written.Named(k.rule.Name).Paths == nil || unselected {
			continue
		}
		if k.hidden {
			// Folders that cannot be listed have been named above.
			_ = glob.Find(s.project.Dir, []glob.Pattern{k.pattern}, func(string, fs.FileMode) error {
				k.matched = true
				return fs.SkipAll
			})
		}
		if !k.matched {
			warnings = append(warnings, fmt.Sprintf("the pattern %s of the rule %s matches nothing; patterns start at the root, and **/ matches any folder",
				quote.Shell(k.written), k.rule.Name))
		}
	}
	return warnings
}

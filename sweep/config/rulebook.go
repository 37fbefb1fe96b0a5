package config

import (
	"io/fs"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// Rulebook is the rules in force in one project.
type Rulebook struct {
	// Rules are those of litter, in order of precedence. Books may share them, so they must not be changed.
	Rules Rules

	config   *Config
	patterns [][]glob.Pattern // of each rule, as they are matched
	rooted   []*Rule          // whose patterns start at the root alone
	openers  openers
}

// NewRulebook returns the book for a project's settings.
func NewRulebook(c *Config) *Rulebook {
	if len(c.WrittenRules) > 0 {
		return indexRules(c)
	}
	b := *builtInRulebook()
	b.config = c
	return &b
}

func indexRules(c *Config) *Rulebook {
	b := &Rulebook{Rules: c.Rules(), config: c}
	for i := range b.Rules {
		r := &b.Rules[i]
		b.patterns = append(b.patterns, r.asMatched())
		if r.Anywhere {
			b.openers.add(r.Paths)
		} else {
			b.rooted = append(b.rooted, r)
		}
	}
	return b
}

// asMatched returns the rule's patterns, which are loose where they protect.
func (r *Rule) asMatched() []glob.Pattern {
	protects := r.Class == Protected || (r.Class == Private && !r.Anywhere)
	if !protects {
		return r.Paths
	}
	loose := make([]glob.Pattern, len(r.Paths))
	for i, pattern := range r.Paths {
		loose[i] = pattern.Loose()
	}
	return loose
}

var builtInRulebook = sync.OnceValue(func() *Rulebook { return indexRules(Default()) })

// BuiltInRulebook returns the book of a project with no settings. The caller must not change it.
func BuiltInRulebook() *Rulebook { return builtInRulebook() }

// Match is a path's place under a rule.
type Match struct {
	Rule *Rule
	// Start is the folder in which the pattern starts, "." for the root. A match whose
	// Start git ignores does not count, and only the caller can find that out.
	Start string
	// Item is the path itself, or the folder above it that the pattern matches.
	Item string
	// Pattern matches Item, from Start.
	Pattern glob.Pattern
}

// Fits reports whether an item of this mode and size counts. Some names are so plain
// that they count only for a small regular file; Rule.MaxBytes is set for those.
func (m Match) Fits(mode fs.FileMode, size int64) bool {
	return m.Rule.MaxBytes == nil || (mode.IsRegular() && size <= *m.Rule.MaxBytes)
}

// BarsCommits reports whether the rule's files are to stay out of git.
func BarsCommits(r *Rule) bool {
	byClass := r.Class == Disposable || r.Class == Local || r.Class == Private
	return byClass && !r.MayCommit
}

// Owner returns the rule that decides whether path is swept: a protected one, else the
// first that matches it or a folder above it. Only a protected rule owns a guess.Marker.
func (b *Rulebook) Owner(path string) (Match, bool) {
	return b.first(path, func(*Rule) bool { return true })
}

// Barred returns the rule by which path may not be committed. That is its owner, except
// that a personal file stays private where a built-in protected rule covers it too.
func (b *Rulebook) Barred(path string) (Match, bool) {
	m, found := b.Owner(path)
	if found && m.Rule.Class == Protected && m.Rule.BuiltIn {
		m, found = b.first(path, func(r *Rule) bool { return r.Class != Protected })
		found = found && m.Rule.Class == Private
	}
	if !found || !BarsCommits(m.Rule) {
		return Match{}, false
	}
	return m, true
}

func (b *Rulebook) first(path string, counts func(*Rule) bool) (Match, bool) {
	starts := b.starts(path)
	root := []start{{folded: paths.Fold(path)}}
	if len(starts) == 0 && !b.rootedMayCover(root[0].folded) {
		return Match{}, false
	}
	var first Match
	for i := range b.Rules {
		r := &b.Rules[i]
		protected := r.Class == Protected
		if !counts(r) || (first.Rule != nil && !protected) {
			continue
		}
		from := starts
		if !r.Anywhere || protected {
			from = root
		}
		m, found := matchRule(r, b.patterns[i], path, from)
		switch {
		case found && protected:
			return m, true
		case found:
			first = m
		}
	}
	if first.Rule == nil || guess.Marker(path) {
		return Match{}, false
	}
	return first, true
}

func (b *Rulebook) rootedMayCover(folded string) bool {
	for _, r := range b.rooted {
		for i := range r.Paths {
			if r.Paths[i].MayCover(folded) {
				return true
			}
		}
	}
	return false
}

// start is an offset in a path, with the rest of that folded.
type start struct {
	at     int
	folded string
}

// starts returns where in path a pattern of the catalogue may begin.
func (b *Rulebook) starts(path string) []start {
	var starts []start
	at := 0
	for name := range strings.SplitSeq(path, "/") {
		if b.Opens(name) {
			starts = append(starts, start{at: at, folded: paths.Fold(path[at:])})
		}
		if guess.Unsearched(name) {
			break
		}
		at += len(name) + 1
	}
	return starts
}

func matchRule(r *Rule, patterns []glob.Pattern, path string, starts []start) (Match, bool) {
	for _, s := range starts {
		at := s.at
		rest := path[at:]
		for i := range patterns {
			pattern := &patterns[i]
			if !pattern.MayCover(s.folded) {
				continue
			}
			item, found := pattern.Outermost(rest)
			if !found || (r.MaxBytes != nil && item != rest) {
				continue
			}
			m := Match{Rule: r, Start: ".", Item: path[:at] + item, Pattern: *pattern}
			if at > 0 {
				m.Start = path[:at-1]
			}
			return m, true
		}
	}
	return Match{}, false
}

// Stray returns the rule of strays that path fits by its name alone, unless that rule is
// turned off or a rule of litter owns the path.
func (b *Rulebook) Stray(path string) (guess.StrayRule, bool) {
	rule, fits := guess.Stray(path)
	if !fits || !b.StrayRuleOn(rule.Name) {
		return guess.StrayRule{}, false
	}
	_, owned := b.Owner(path)
	inVault := paths.Within(path, b.config.SnapshotsDir()) || paths.Within(path, b.config.InboxDir())
	if owned || inVault {
		return guess.StrayRule{}, false
	}
	return rule, true
}

// StrayRuleOn reports whether the project has left a rule of strays on.
func (b *Rulebook) StrayRuleOn(name string) bool {
	own := b.straySettings(name)
	return own.Enabled == nil || *own.Enabled
}

// StrayAge returns the age that the project gives a rule of strays, or zero.
func (b *Rulebook) StrayAge(name string) Age { return b.straySettings(name).OlderThan }

// straySettings leaves out a rule that has paths: it is one of litter, whatever its name.
func (b *Rulebook) straySettings(name string) Rule {
	own := b.config.WrittenRules.Named(name)
	if own == nil || own.Paths != nil {
		return Rule{}
	}
	return *own
}

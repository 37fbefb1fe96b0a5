package sweep

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/glob"
)

// Pattern returns the glob of an answer of the kind KeepPattern or KeepBranch.
func (a Answer) Pattern() (glob.Pattern, error) {
	name := string(a.Name)
	switch {
	case a.Kind == KeepBranch && !strings.ContainsAny(name, "*?["): // git allows none of these in a name
		return glob.Literal(name), nil
	case a.Absolute():
		return glob.ParseAbsolute(name)
	}
	return glob.Parse(name)
}

// Folder returns the absolute path of an answer that is InOnePlace.
func (a Answer) Folder(repo *gitops.Repo) string {
	folder := filepath.FromSlash(string(a.Name))
	if a.Absolute() || repo == nil {
		return folder
	}
	return filepath.Join(repo.Home(), folder)
}

const byAnswer = "your `git sweep keep` or `restore`; `git sweep keep --remove` takes that back"

// withAnswers returns the guard of the place at root with these answers, in place of any that it had.
func (g Guard) withAnswers(root string, repo *gitops.Repo, answers []Answer) Guard {
	g = g.only(func(p protection) bool { return p.source != answered })
	g.branches = nil
	add := func(pattern matcher, absolute bool, by string) {
		p := protection{pattern: pattern, reason: Pinned, by: by, source: answered}
		if absolute {
			p.from = filepath.ToSlash(root)
		}
		g.protections = append(g.protections, p)
	}
	var relative, absolute []string
	for _, a := range answers {
		switch {
		case a.Kind == KeepBranch:
			pattern, _ := a.Pattern() // reading the file has checked it
			g.branches = append(g.branches, keptBranch{pattern: pattern, restored: a.Restored})
		case a.Kind == KeepPattern:
			pattern, _ := a.Pattern()
			add(pattern.Loose(), a.Absolute(), fmt.Sprintf("your `git sweep keep` of %q; `git sweep keep --remove` takes that back", a.Name))
		case a.InOnePlace():
			absolute = append(absolute, filepath.ToSlash(a.Folder(repo)))
		case a.Kind == KeepPath:
			relative = append(relative, string(a.Name))
		}
	}
	if len(relative) > 0 {
		add(NewPathSet(relative), false, byAnswer)
	}
	if len(absolute) > 0 {
		add(NewPathSet(absolute), true, byAnswer)
	}
	return g
}

// Frozen returns the guard with its answers as they are now. A place that takes it on keeps them when it
// reads its own answers afresh.
func (g Guard) Frozen() Guard {
	g.protections = slices.Clone(g.protections)
	for i := range g.protections {
		if p := &g.protections[i]; p.source == answered {
			p.source = otherSetting
		}
	}
	return g
}

// keptBranch is an answer about branches.
type keptBranch struct {
	pattern  glob.Pattern
	restored bool
}

// IsBase reports whether the user has said that a branch is to last, and has not only restored it.
func (g Guard) IsBase(name string) bool {
	return slices.ContainsFunc(g.branches, func(b keptBranch) bool { return !b.restored && b.pattern.Covers(name) })
}

// CheckBranch returns the verdict for a branch that the user keeps, or nil. name is its short name.
func (g Guard) CheckBranch(name string) *Verdict {
	if slices.ContainsFunc(g.branches, func(b keptBranch) bool { return b.pattern.Covers(name) }) {
		return new(Kept(Pinned, "the branch "+name+" is kept by "+byAnswer))
	}
	return nil
}

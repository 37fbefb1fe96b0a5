package litter

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/links"
	"github.com/git-sweep/git-sweep/sweep/scan"
)

// artifact is a match with the facts that decide it.
type artifact struct {
	*scan.Subject
	*match
	// parts are a database and its journals, where the artifact stands for them all.
	parts []scan.Subject
}

// measure walks the matches, and holds those that stay whatever their age. The matches that
// it returns are those of the set's subjects, in order. Unless it fails, the caller closes the set.
func measure(ctx context.Context, p *sweep.Place, o sweep.Options, matches []*match) (*scan.Set, []*match, error) {
	slices.SortStableFunc(matches, func(a, b *match) int { return strings.Compare(a.path, b.path) })
	paths := make([]string, len(matches))
	for i, c := range matches {
		paths[i] = c.path
	}
	set, err := scan.Measure(ctx, p, o, sweep.Litter, paths)
	if err != nil {
		return nil, nil, err
	}
	there := matches[:len(set.All)]
	for i := range set.All {
		s := &set.All[i]
		for matches[0].path != s.Path { // it has vanished
			matches = matches[1:]
		}
		c := matches[0]
		there[i] = c
		switch {
		case c.rule.Class == config.Protected:
			s.Hold = new(sweep.Kept(sweep.Protected, "never swept"))
		case s.Hold != nil:
		case c.rule.Class == config.Private:
			s.Hold = new(sweep.Kept(scan.Private, "personal, so never swept"))
		case c.contains != "":
			s.Hold = new(sweep.Kept(overlap, "contains "+c.contains))
		case c.rule.Anywhere && p.Head == nil:
			s.Hold = heldByProcess(p.Dir, s.Path)
		}
		s.Whole = c.rule.Class == config.Shared
		// A commit's date takes a walk through history, which status can spare where no age can matter.
		s.Undated = o.Purpose.Brief() && s.Whole && !limitsOf(c.rule, o).set()
	}
	return set, there, nil
}

func artifactsOf(p *sweep.Place, set *scan.Set, matches []*match) []artifact {
	all := parallel.Results[artifact](len(matches))
	for i, c := range matches {
		all[i] = artifact{Subject: &set.All[i], match: c}
	}
	if p.Head != nil { // no program has a commit's files open
		return all
	}
	return joinDatabases(p.Dir, all)
}

// examine gathers the facts about the matches. It starts no git when there is none.
func examine(ctx context.Context, p *sweep.Place, o sweep.Options, matches []*match, found *sweep.Findings) ([]artifact, error) {
	if len(matches) == 0 {
		return nil, nil
	}
	set, matches, err := measure(ctx, p, o, matches)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	if err := set.Examine(ctx, found); err != nil {
		return nil, err
	}
	return artifactsOf(p, set, matches), nil
}

// ownFolder returns the folder that a tool fills with such files, if there is one. A link to it means them
// all. Shared plans go only at an age that the user gives, so a link to their folder does not keep them all.
func (a *artifact) ownFolder(owner config.Match) []string {
	if !a.rule.Anywhere || a.rule.Class == config.Shared || !strings.HasSuffix(owner.Pattern.String(), "/*") {
		return nil
	}
	return []string{path.Dir(a.Path)}
}

func (a *artifact) filesInside() []string {
	var files []string
	for _, e := range a.Entries {
		if e.Git != nil && e.Path != "" {
			files = append(files, paths.Join(a.Path, e.Path))
		}
	}
	return files
}

// itemsOf returns the item of each artifact, with its verdict.
func itemsOf(ctx context.Context, p *sweep.Place, book *config.Rulebook, o sweep.Options, all []artifact, verdicts []sweep.Verdict) ([]sweep.Item, error) {
	items := sweep.NewItems(len(all))
	return items, parallel.Each(ctx, len(all), func(i int) { items[i] = all[i].item(p, book, o, verdicts[i]) })
}

func (a *artifact) item(p *sweep.Place, book *config.Rulebook, o sweep.Options, v sweep.Verdict) sweep.Item {
	if v.Action == sweep.Delete && p.Head == nil && isBeingWritten(p.Dir, a.Path) {
		v = sweep.Kept(inUse, "a program has it open for writing")
	}
	overrulable := slices.Contains([]sweep.Reason{sweep.Recent, sweep.NoAgeSet, sweep.KeepLast}, v.Reason)
	it := a.Item(p, o, v, overrulable)
	it.Rule = a.rule.Name
	committedByTool := a.Tracked && a.rule.Anywhere && a.Hold == nil
	if it.Changes() || (committedByTool && !o.Purpose.Brief()) {
		owner, _ := book.Owner(a.Path)
		it.Sought = &links.Target{Path: a.Path, Files: a.filesInside(), Least: sweep.LeastLinkTo(a.rule, owner, a.Tracked), StandsFor: a.ownFolder(owner)}
	}
	it.ToolFolder = a.toolFolder
	it.Disposable = it.Action == sweep.Delete && a.builtInDisposable()
	if len(a.parts) > 0 {
		a.describeDatabase(p, o, &it)
	}
	return it
}

// builtInDisposable reports whether the catalogue itself has the artifact as disposable, under the
// rule that takes it. The settings may have given that name another class, or other paths.
func (a *artifact) builtInDisposable() bool {
	if a.rule.Class != config.Disposable || a.rule.BuiltIn {
		return a.rule.Class == config.Disposable
	}
	owner, owned := config.BuiltInRulebook().Owner(a.Path)
	return owned && owner.Rule.Name == a.rule.Name && owner.Rule.Class == config.Disposable
}

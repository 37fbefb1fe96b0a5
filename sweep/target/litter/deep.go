package litter

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// findEverywhere returns the matches of the rules from the root, and those of the catalogue's
// patterns from every other folder. It also returns the search of the root.
func findEverywhere(ctx context.Context, p *sweep.Place, book *config.Rulebook, rules config.Rules, listProtected bool, found *sweep.Findings) ([]*match, *search) {
	top := newSearch(p, ".", p.Dir, rules, listProtected)
	matches := top.find(ctx)
	if len(matches) > 0 {
		p.Index.Start()
	}
	var deep []*match
	for _, folder := range p.Folders(ctx) {
		opens := slices.ContainsFunc(folder.Entries, func(e disk.Entry) bool { return book.Opens(e.Name) })
		if folder.Path == "." || !opens || inWorktreeFolder(folder.Path) {
			continue
		}
		dir, err := p.Dir.Descend(folder.Path)
		if err != nil {
			continue // it has gone since it was listed
		}
		deep = append(deep, newSearch(p, folder.Path, dir, rules, false).find(ctx)...)
		dir.Close()
	}
	deep = slices.DeleteFunc(deep, func(c *match) bool {
		owner, owned := book.Owner(c.path)
		return !owned || !owner.Rule.Anywhere || owner.Rule.Class == config.Protected
	})
	deep, err := dropIgnoredStarts(ctx, p, deep)
	found.GitTrouble(err)
	return merge(matches, deep), top
}

func inWorktreeFolder(dir string) bool {
	folded := paths.Fold(dir)
	return slices.ContainsFunc(guess.WorktreeFolders(), func(folder string) bool { return paths.Within(folded, folder) })
}

// dropIgnoredStarts lets git itself say which of the matches start in an ignored folder.
func dropIgnoredStarts(ctx context.Context, p *sweep.Place, matches []*match) ([]*match, error) {
	if len(matches) == 0 || !p.HasGit() {
		return matches, nil
	}
	starts := make([]string, len(matches))
	for i, c := range matches {
		starts[i] = c.start
	}
	unignored, err := p.Repo.Unignored(ctx, slices.Compact(starts)) // sorted, as the folders were
	return slices.DeleteFunc(matches, func(c *match) bool {
		_, stands := slices.BinarySearch(unignored, c.start)
		return !stands
	}), err
}

// merge adds the deep matches, whose starts are sorted, to those from the root. What lies in
// an item from an outer start is part of that item, unless it is private.
func merge(matches, deep []*match) []*match {
	if len(deep) == 0 {
		return matches
	}
	at := make(map[string]int, len(matches)+len(deep))
	for i, c := range matches {
		at[c.path] = i
	}
	around := func(c *match) (outer []int) {
		for dir := path.Dir(c.path); dir != "."; dir = path.Dir(dir) {
			if i, matched := at[dir]; matched && matches[i].start != c.start {
				outer = append(outer, i)
			}
		}
		return outer
	}
	for _, c := range deep {
		isPrivate := c.rule.Class == config.Private
		same, matched := at[c.path]
		switch {
		case matched && isPrivate:
			matches[same] = c
		case !matched && (isPrivate || len(around(c)) == 0):
			at[c.path] = len(matches)
			matches = append(matches, c)
		}
	}
	for _, c := range matches {
		for _, i := range around(c) {
			if matches[i].contains == "" {
				matches[i].contains = c.describe()
			}
		}
	}
	return matches
}

func (c *match) describe() string {
	return fmt.Sprintf("%s, which belongs to the rule %s", c.path, c.rule.Name)
}

// toolFolderOf returns the folder of the tool whose pattern matched rel, or "" if rel lies in none.
func toolFolderOf(rel string) string {
	parts := strings.Split(rel, "/")
	own := 1
	if parts[0] == "docs" || parts[0] == "memory" { // a project has these for itself too
		own = 2
	}
	if len(parts) <= own {
		return ""
	}
	return strings.Join(parts[:own], "/")
}

package sweep

import (
	"path"

	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/protection"
	"github.com/git-sweep/git-sweep/internal/userdir"
)

// guard returns the caller's Guard with whatever the project's settings protect, so
// that no plan depends on its caller having read them.
func (p *Project) guard() (Guard, error) {
	if p.guarded {
		return p.Guard, nil
	}
	protected, err := protection.Read(p.Dir)
	if err != nil {
		return Guard{}, err
	}
	g := p.Guard
	for _, pattern := range protected.Keep {
		g.Pin(pattern)
	}
	for _, pattern := range protected.UserKeep {
		g.pinEverywhere(pattern)
	}
	for _, r := range protected.Reserved {
		g.Reserve(TargetName(r.Owner), r.Pattern)
	}
	for _, rule := range protected.Rules {
		for _, pattern := range rule.Paths {
			g.Protect(rule.Name, pattern)
		}
	}
	for _, rel := range p.ownFolders() {
		g.Reserve("", glob.Literal(rel))
	}
	return g, nil
}

// ownFolders returns those of the repository's git folders and the user's trashes that
// lie below the root under another name than .git.
func (p *Project) ownFolders() []string {
	folders := []string{userdir.State()}
	if p.Repo != nil {
		folders = append(folders, p.Repo.GitDir, p.Repo.CommonDir)
	}
	var below []string
	for _, folder := range folders {
		resolved, err := nofollow.Resolve(folder)
		if err != nil {
			continue
		}
		rel, inside := names.Relative(p.Root, resolved)
		if inside && names.CheckInside(rel) == nil {
			below = append(below, rel)
		}
	}
	return below
}

// keepGuarded keeps each of a target's items that the guard covers. Measure has done
// that for most targets, but one may also make its items by itself.
func (g Guard) keepGuarded(target TargetName, items []Item) {
	byFolder := map[string]Guard{}
	for i := range items {
		it := &items[i]
		if !it.Changes() || !it.isFile() {
			continue
		}
		dir := path.Dir(it.Path)
		near, known := byFolder[dir]
		if !known {
			near = g.For(target, dir)
			byFolder[dir] = near
		}
		if verdict := near.Check(it.Path, nil); verdict != nil {
			it.Hold(*verdict)
		}
	}
}

package sweep

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/links"
)

// Linkers are files that can hold links, with the places where more may be that cannot be listed.
type Linkers struct{ Files, Unlisted []string }

func (l *Linkers) add(more Linkers) {
	l.Files = append(l.Files, more.Files...)
	l.Unlisted = append(l.Unlisted, more.Unlisted...)
}

// SearchLinks prepares a search of the whole place. A target of a plan sets Item.Sought instead.
func (p *Place) SearchLinks(ctx context.Context, targets []*links.Target) *links.Search {
	return links.New(p.linkers(ctx, Linkers{}, true), targets)
}

// ExpectSearch lists the files that the plan's search for links will need. A target may call it beside its own work.
func (p *Place) ExpectSearch(ctx context.Context) {
	if p.HasGit() {
		p.tracked(ctx)
		p.Folders(ctx)
	}
}

// linkers lists what git tracks or does not ignore, its hooks, and outside git everything, with some more.
// In a page that git ignores a name alone does not count.
func (p *Place) linkers(ctx context.Context, more Linkers, inIgnoredFolders bool) links.Files {
	if p.Head != nil {
		return p.headLinkers()
	}
	var tracked, others Linkers
	var listing sync.WaitGroup
	var pages []string
	hooks := map[string]string{}
	usual := LeastLink(p.Config)
	if p.HasGit() {
		listing.Go(func() { tracked = p.tracked(ctx) })
		walked := p.folderList(ctx)
		for _, folder := range walked.folders {
			pages = append(pages, folder.linkersIfIgnored()...)
		}
		if inIgnoredFolders {
			pages = append(pages, p.ignoredPages(ctx, walked.ignored)...)
		}
		listing.Wait()
		inDoubt := walked.files(func(file string) bool { return !inSorted(tracked.Files, file) && links.CanName(file, usual(file)) }).Files
		others = p.untracked(ctx, slices.Concat(walked.unsearched, inDoubt))
		others.add(Linkers{Unlisted: walked.unlisted}) // git passes over them
		for name, script := range gitops.HookScripts(p.Repo.DefaultHookDir()) {
			hooks[".git/hooks/"+name] = script
		}
	} else {
		others = walkFolders(ctx, p.Dir, nil, isUnsearched).files(func(string) bool { return true })
	}
	others.add(more)
	others.Files = slices.DeleteFunc(others.Files, func(file string) bool {
		isRepository := strings.HasSuffix(file, "/")
		return inSorted(tracked.Files, file) || isRepository || strings.Contains("/"+file, "/node_modules/")
	})
	slices.Sort(others.Files)
	others.Files = slices.Compact(others.Files)
	ignored := slices.DeleteFunc(pages, func(page string) bool { return inSorted(tracked.Files, page) || inSorted(others.Files, page) })
	slices.Sort(ignored)
	least := func(file string) links.Kind {
		if inSorted(ignored, file) && !links.IsLauncher(file) {
			return max(usual(file), links.Path)
		}
		return usual(file)
	}
	return links.Files{
		Root: p.Root, Dir: p.Dir, Repo: p.Repo, Texts: hooks, Least: least,
		OnDisk: slices.Concat(tracked.Files, others.Files, ignored), Unlisted: slices.Concat(tracked.Unlisted, others.Unlisted),
	}
}

// tracked lists, sorted, what git tracks. Outside git that is nothing.
func (p *Place) tracked(ctx context.Context) Linkers {
	if p.Head == nil && !p.HasGit() {
		return Linkers{}
	}
	return listedByGit(p.TrackedPaths(ctx))
}

func inSorted(files []string, file string) bool {
	_, found := slices.BinarySearch(files, file)
	return found
}

// untracked lists the files that git neither tracks nor ignores, at least within the scopes. Where
// those are few, it spares git a second walk of the whole tree.
func (p *Place) untracked(ctx context.Context, scopes []string) Linkers {
	if len(scopes) == 0 {
		return Linkers{}
	}
	return listedByGit(p.Repo.UntrackedPaths(ctx, scopes...))
}

func listedByGit(files []string, err error) Linkers {
	if err != nil {
		return Linkers{Unlisted: []string{"git's list of files"}}
	}
	return Linkers{Files: files}
}

// files returns those that wanted accepts.
func (w *folderWalker) files(wanted func(file string) bool) Linkers {
	all := Linkers{Unlisted: w.unlisted}
	for _, folder := range w.folders {
		for _, e := range folder.Entries {
			if file := paths.Join(folder.Path, e.Name); !e.Type.IsDir() && wanted(file) {
				all.Files = append(all.Files, file)
			}
		}
	}
	return all
}

// LeastLink returns the least that counts in each file of a project. A record of past work, such as
// a transcript, names nearly everything, so only its links count.
func LeastLink(c *config.Config) func(file string) links.Kind {
	book := config.NewRulebook(c)
	records := []string{c.SnapshotsDir(), config.ReviewDir}
	isBarred := func(file string) bool {
		_, barred := book.Barred(file)
		return barred
	}
	return func(file string) links.Kind {
		owner, owned := book.Owner(file)
		protected := owned && owner.Rule.Class == config.Protected
		isRecord := slices.ContainsFunc(records, func(folder string) bool { return paths.Within(file, folder) })
		switch {
		case path.Base(file) == config.FileName:
			return links.Never
		case isRecord, protected && isBarred(file):
			return links.Link
		case !owned || protected:
			return links.Name
		case owner.Rule.Class == config.Shared && !isTranscript(owner.Rule):
			return links.Path
		}
		return links.Link
	}
}

// LeastLinkTo returns the least that keeps an item of a rule's. A project may well speak of a name that
// a tool always gives its file, or that a rule spells out, without needing this copy.
func LeastLinkTo(rule *config.Rule, owner config.Match, tracked bool) links.Kind {
	pattern := owner.Pattern.String()
	switch {
	case rule.Anywhere && (tracked || strings.HasSuffix(pattern, "/*")):
		return links.Name
	case !rule.Anywhere && owner.Item != pattern:
		return links.Path
	}
	return links.Link
}

func isTranscript(rule *config.Rule) bool { return strings.HasSuffix(rule.Name, "-history") }

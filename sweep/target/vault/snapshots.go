package vault

import (
	"cmp"
	"context"
	"path"
	"slices"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/links"
)

// Snapshots returns the target for the snapshot folder.
func Snapshots(c *config.Config) sweep.Target { return snapshots{c} }

type snapshots struct{ config *config.Config }

func (snapshots) Name() sweep.TargetName { return sweep.Snapshots }

func (t snapshots) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
	found := sweep.Findings{Lock: lockOf(p, t.config)}
	dir := t.config.SnapshotsDir()
	if absent(p, dir) {
		found.Warnings = misconfigured(p, t.config, "snapshots.dir", dir, t.config.Snapshots.Dir != config.Default().Snapshots.Dir)
		return found, nil
	}
	if o.Orphans && o.OlderThan > 0 {
		found.Warnings = append(found.Warnings, "--orphans takes orphans of any age; to respect --older-than, use --include-orphans instead")
	}
	found.Warnings = append(found.Warnings, leftBehind(p, t.config, o.Now)...)
	o.OlderThan = cmp.Or(o.OlderThan, t.config.Snapshots.OlderThan)
	o.KeepLast = o.KeepLastOr(int(t.config.Snapshots.KeepLast))
	survey := p.Survey(ctx, o, dir)
	defer survey.Close()
	notes := newResolver(ctx, p, t.config)
	files, err := readSnapshots(ctx, p, o, dir, notes)
	if err != nil {
		return found, err
	}
	var listing sync.WaitGroup
	defer listing.Wait()
	if o.Purpose != sweep.ForStatus && anyOld(files, o) {
		listing.Go(func() { p.ExpectSearch(ctx) })
	}
	found.Warnings = append(found.Warnings, linkBatches(files)...)

	// Status also says what the two flags would free, so it finds out as if they were given.
	widest := o
	if o.Purpose == sweep.ForStatus {
		widest.IncludeUndated = true
		widest.IncludeManifests = true
	}
	askGit(ctx, survey, files, widest, &found)
	if o.Purpose == sweep.ForStatus {
		found.Hints = hints(files, o)
	}

	if found.Items, err = snapshotItems(ctx, p, files, o); err != nil {
		return found, err
	}
	if o.Purpose != sweep.ForStatus {
		seekLinks(files, found.Items, o)
		found.Linkers = notes.linkers
		found.Settled = func(items []sweep.Item) []string { return noteSplits(files, items, o) }
	}
	for i := range files {
		if o.Explains(files[i].Path) {
			found.Notes = explainSnapshot(&files[i], o)
		}
	}
	return found, nil
}

func anyOld(files []snapshot, o sweep.Options) bool {
	return slices.ContainsFunc(files, func(s snapshot) bool { return s.age.OlderThan(o.OlderThan, sweep.AfterTheDay) })
}

// seekLinks lets a link keep each snapshot that may go. A manifest only lists its batch, and a log
// may well give the path of a snapshot that was taken.
func seekLinks(files []snapshot, items []sweep.Item, o sweep.Options) {
	var manifests []string
	for i := range files {
		if files[i].manifest != nil {
			manifests = append(manifests, files[i].Path)
		}
	}
	for i := range items {
		if it := &items[i]; it.Changes() || o.Explains(it.Path) {
			it.Sought = &links.Target{Path: it.Path, Least: links.Link, Except: manifests}
			it.DespiteLinks = !it.Changes()
		}
	}
}

// snapshotItems decides every file. One that is offered keeps its verdict, and gets the
// operations that it would have at any age.
func snapshotItems(ctx context.Context, p *sweep.Place, files []snapshot, o sweep.Options) ([]sweep.Item, error) {
	verdicts, after := decideAll(files, o)
	var offers []sweep.Verdict
	if o.Offer {
		offers, after = decideAll(files, anyAge(o))
	}
	items := sweep.NewItems(len(files))
	return items, parallel.Each(ctx, len(files), func(i int) {
		s := &files[i]
		basis := verdicts[i]
		offered := o.Offer && basis.Action == sweep.Keep && offers[i].Action == sweep.Delete
		if offered {
			basis = offers[i]
		}
		it := &items[i]
		*it = p.Item(&s.Candidate, basis, s.age)
		switch {
		case it.Reason == sweep.Expired:
			it.Needs = s.source.need
		case it.Changes() && o.Purpose != sweep.ForExplain:
			it.After = after[i]
		}
		if offered {
			it.Verdict = verdicts[i]
		}
	})
}

func readSnapshots(ctx context.Context, p *sweep.Place, o sweep.Options, dir string, notes *resolver) ([]snapshot, error) {
	// Dates prove nothing in git: after an edit, a snapshot and `git restore`, the
	// source looks untouched while the snapshot is the only copy of the edit.
	trustMtime := p.Repo == nil || o.Recovery == gitops.RequireOff
	var files []snapshot
	err := readFolder(ctx, p, sweep.Snapshots, dir,
		func(n int) { files = parallel.Results[snapshot](n) },
		func(i int) *scanned { return &files[i].scanned },
		func(i int, file opened) {
			s := &files[i]
			if isMarkdown(s.Path) {
				var block markdown.Frontmatter
				s.header, block = readFile(s.Path, file, o.Now)
				if s.isSnapshot() && s.date.given {
					s.age = s.date.Dated
					s.source = notes.sourceOf(s.Path, block)
				}
				mayGo := o.Offer || s.age.OlderThan(o.OlderThan, sweep.AfterTheDay)
				if s.source != nil && s.source.state == present && mayGo {
					untouchedSince := trustMtime && s.source.olderThan(s.age, o.Now)
					s.unchanged = notes.matches(ctx, s.source, file, block) || untouchedSince
				}
			}
			switch {
			case s.manifest != nil:
				s.age = s.manifest.completed.Dated
			case s.isSnapshot() && !s.date.given:
				_, stamp := splitName(path.Base(s.Path), o.Now)
				s.age = stamp.Dated
				s.date.flaw = stamp.flaw
			}
		})
	return files, err
}

// linkBatches gives each file its batch's protection, and returns the warnings.
func linkBatches(files []snapshot) []string {
	var b batches
	for i := range files {
		s := &files[i]
		b.add(s.Path, &s.header, s.unreadable != "" || s.Tree.Hazard != nil)
		if h := s.Tree.Hazard; h != nil && h.Kind == disk.Unreadable && extension(s.Path) == "" { // a folder
			b.cannotRead(s.Path)
		}
		if s.unreadable != "" {
			b.warn("%s stays: %s", s.Path, s.unreadable)
		}
	}
	for i := range files {
		files[i].batchFloor = b.floor(files[i].batch)
	}
	return b.warnings
}

// askGit looks every file up in HEAD, and goes through history only for those
// whose verdict depends on it.
func askGit(ctx context.Context, survey *gitops.Survey, files []snapshot, o sweep.Options, found *sweep.Findings) {
	var all, ageless, open []*gitops.File
	needsAge := func(s *snapshot) bool {
		if m := s.manifest; m != nil {
			return o.IncludeManifests && !m.prune && m.status == completed && !m.completed.given
		}
		return o.IncludeUndated && s.Entries != nil && s.isSnapshot() && !s.date.given && s.age.From == "" && s.date.flaw == ""
	}
	for i := range files {
		all = append(all, &files[i].git)
		if needsAge(&files[i]) {
			ageless = append(ageless, &files[i].git)
		}
	}
	found.GitTrouble(survey.Head(ctx, all))
	found.GitTrouble(survey.Date(ctx, ageless))
	for i := range files {
		if s := &files[i]; needsAge(s) {
			s.age = sweep.FileAge(&s.git, s.Tree.ModTime, o.Now)
		}
	}
	markNewest(files, o)
	for i := range files {
		s := &files[i]
		if s.git.Recovery.Satisfies(o.Recovery) && !o.Explains(s.Path) {
			continue
		}
		held := *s
		held.git.Recovery = gitops.Pushed
		matters := func(o sweep.Options) bool { return firstRule(&held, o).Reason != firstRule(s, o).Reason }
		mattersToOffer := o.Offer && matters(anyAge(o))
		if o.Explains(s.Path) || matters(o) || mattersToOffer {
			open = append(open, &s.git)
		}
	}
	found.GitTrouble(survey.History(ctx, open))
}

// markNewest marks the newest N of each source. Undated copies are counted apart,
// by name, so that including them never costs a dated snapshot its place.
func markNewest(files []snapshot, o sweep.Options) {
	if o.KeepLast == 0 {
		return
	}
	groups := map[string][]*snapshot{}
	for i := range files {
		switch s := &files[i]; {
		case !s.isSnapshot() || s.age.Flaw() != "" || noContent(s.Path) != "":
		case !s.date.given:
			stem, _ := splitName(path.Base(s.Path), o.Now)
			key := "undated " + paths.Fold(stem)
			groups[key] = append(groups[key], s)
		case s.source.state == present:
			groups["/"+s.source.path] = append(groups["/"+s.source.path], s)
		}
	}
	ranks := map[*snapshot]sweep.Rank{}
	for _, group := range groups {
		for _, s := range group {
			// Snapshots of one day often differ only by the time in their names.
			_, stamp := splitName(path.Base(s.Path), o.Now)
			ranks[s] = sweep.Rank{Time: s.age.Time, Finer: stamp.Time, Name: s.Path}
		}
		for _, s := range sweep.Newest(o.KeepLast, group, func(s *snapshot) sweep.Rank { return ranks[s] }) {
			s.newest = true
		}
	}
}

// hints says what --include-undated and --include-manifests would free.
func hints(files []snapshot, o sweep.Options) []sweep.Hint {
	withUndated := o
	withManifests := o
	withUndated.IncludeUndated = true
	withManifests.IncludeManifests = true
	now, _ := decideAll(files, o)
	var found []sweep.Hint
	try := func(flag string, wider sweep.Options) {
		hint := sweep.Hint{Target: sweep.Snapshots, Flag: flag}
		then, _ := decideAll(files, wider)
		for i := range files {
			if then[i].Action == sweep.Delete && now[i].Action == sweep.Keep {
				hint.Add(files[i].Tree.Bytes)
			}
		}
		if hint.Items > 0 {
			found = append(found, hint)
		}
	}
	try("--include-undated", withUndated)
	try("--include-manifests", withManifests)
	return found
}

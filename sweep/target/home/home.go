// Package home finds what agents' hosts keep in the user's home folder. Only what an exact pattern
// names can go, and never a folder above that: memory, chats and credentials lie right beside it.
package home

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/processes"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/rebuildable"
)

// Target is the target for the place that sweep.OpenHome opens.
type Target struct {
	// WorktreePlaces are the absolute folders in which agents keep the worktrees of any repository.
	WorktreePlaces []string
}

// Name implements sweep.Target.
func (Target) Name() sweep.TargetName { return sweep.Home }

// Covers reports whether an absolute path, which is free of symlinks, lies in a host's folder.
func (t Target) Covers(p *sweep.Place, path string) bool {
	return slices.ContainsFunc(roots(p.Root, t.WorktreePlaces), func(r root) bool {
		_, inside := paths.Relative(disk.ResolveExisting(r.path), path)
		return inside && filepath.IsAbs(r.path)
	})
}

// FoldersIn returns the hosts' folders that lie in an absolute folder, or are it, as in a repository of dotfiles.
func FoldersIn(top string) (folders []string) {
	home, _ := os.UserHomeDir() // "" leaves those that a variable names
	for _, r := range roots(home, nil) {
		resolved := disk.ResolveExisting(r.path)
		if _, inside := paths.Relative(top, resolved); inside && filepath.IsAbs(r.path) {
			folders = append(folders, filepath.ToSlash(resolved))
		}
	}
	return folders
}

// scan is one look at the home folder.
type scan struct {
	place     *sweep.Place
	options   sweep.Options
	processes func() processes.Table
	claude    func() liveSessions
	inGit     repositories
}

// entry is a file or folder that may become an item, with the facts about it.
type entry struct {
	in    *folder
	rule  rule
	class class    // its rule's, unless it holds something of a person's
	files []string // from the folder; a thread has several, and its own comes first
	lock  sweep.HostLock
	about string // its project, or the like

	trees  []disk.Tree    // one for each file
	hold   *sweep.Verdict // it stays, whatever a person says
	user   string         // says what is using it
	unseen string         // says why something could be using it unseen

	elsewhere []paths.Raw    // where its host may move it
	unshrunk  *sweep.Verdict // why a large session is not compressed
	forks     []*entry       // need its messages
	parts     []*entry       // lie in it
}

func (e *entry) path() string { return e.in.absolute(e.files[0]) }

// keep holds the entry, unless it has a reason to stay already.
func (e *entry) keep(reason sweep.Reason, detail string) {
	e.hold = cmp.Or(e.hold, new(sweep.Kept(reason, detail)))
}

// Scan implements sweep.Target.
func (t Target) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
	if !p.Home || len(o.Rules) > 0 { // those are rules of litter and strays
		return sweep.Findings{}, nil
	}
	s := &scan{place: p, options: o, inGit: repositories{byFolder: map[string]*repository{}}}
	s.processes = sync.OnceValue(func() processes.Table { return p.Processes(ctx) })
	s.claude = sync.OnceValue(s.liveClaudeSessions)
	var folders []*folder
	for _, r := range roots(p.Root, t.WorktreePlaces) {
		if f := s.open(r, folders); f != nil {
			defer f.close()
			folders = append(folders, f)
		}
	}
	var entries []*entry
	for _, f := range folders {
		if f.dir != nil && f.find != nil {
			f.find(ctx, f)
		}
		entries = append(entries, f.entries...)
	}
	entries = append(entries, others(folders, entries)...)
	if err := parallel.Each(ctx, len(entries), func(i int) { entries[i].examine(ctx) }); err != nil {
		return sweep.Findings{}, err
	}
	entries = slices.DeleteFunc(entries, (*entry).negligible)
	return sweep.Findings{Items: s.items(entries)}, nil
}

func (s *scan) items(entries []*entry) []sweep.Item {
	disk.CountOnce(len(entries), func(i int) *disk.Tree { return &entries[i].trees[0] })
	keepNewest(entries, s.options.KeepLast)
	items := make([]sweep.Item, len(entries))
	going := map[string]bool{}
	for i, e := range entries {
		items[i] = e.item(s.options)
		going[items[i].Path] = items[i].Changes() && s.options.Selects(items[i].Path)
	}
	for i, e := range entries {
		e.yieldToParts(&items[i], going)
	}
	return items
}

// item returns the entry with the decision about it.
func (e *entry) item(o sweep.Options) sweep.Item {
	it := sweep.Item{Path: e.path(), Rule: string(e.rule), Recovery: gitops.NoRepo, Footprint: e.trees[0].Footprint}
	for _, tree := range e.trees {
		it.Bytes += tree.Bytes
		it.Repeated += tree.Repeated
		it.Files += tree.Files
	}
	f := e.facts(o)
	it.SetAge(f.age)
	var offered bool
	it.Verdict, offered = decide(f)
	mayBePicked := offered && o.Offer
	if it.Action == sweep.Keep && !mayBePicked {
		return it
	}
	for i, rel := range e.files {
		file := sweep.HostFile{Root: e.in.real, Path: e.in.absolute(rel), Was: e.trees[i].Stamp, Lock: e.lock}
		if it.Action == sweep.Compress {
			it.Ops = append(it.Ops, sweep.CompressFile{HostFile: file, Elsewhere: e.elsewhere})
		} else {
			it.Ops = append(it.Ops, sweep.TrashWhole{HostFile: file})
		}
	}
	for _, fork := range e.forks {
		it.After = append(it.After, fork.path())
	}
	it.Disposable = e.class == log && !rebuildable.ByHand(it.Path)
	if e.class == remade {
		it.RebuiltBy = e.in.program
	}
	return it
}

func (e *entry) newest() (newest time.Time) {
	for _, tree := range e.trees {
		at := tree.Newest
		if e.rule == shadows && !tree.NewestFile.IsZero() { // sweeping its packs has renewed a folder's time
			at = tree.NewestFile
		}
		if at.After(newest) {
			newest = at
		}
	}
	return newest
}

func (e *entry) facts(o sweep.Options) facts {
	f := facts{class: e.class, why: e.rule.row().why, idle: cmp.Or(o.OlderThan, e.rule.row().idle), about: e.about, hold: e.hold, user: e.user, unshrunk: e.unshrunk}
	if newest := e.newest(); !newest.IsZero() {
		f.age = sweep.DatedAt(newest, sweep.FromMtime, o.Now)
	}
	f.named = o.Names(e.path())
	f.unseen = e.unseen
	return f
}

// yieldToParts takes from a folder's item the items that lie in it. While one of those goes, the folder cannot.
func (e *entry) yieldToParts(it *sweep.Item, going map[string]bool) {
	if it.Action != sweep.Keep {
		return
	}
	for _, part := range e.parts {
		it.Bytes -= part.trees[0].Bytes
		if going[part.path()] && it.Changes() {
			it.Hold(sweep.Kept(sweep.Depends, "it can be picked once the abandoned packs in it are swept"))
		}
	}
}

// keepNewest keeps the n newest of each rule.
func keepNewest(entries []*entry, n int) {
	byRule := map[rule][]*entry{}
	for _, e := range entries {
		byRule[e.rule] = append(byRule[e.rule], e)
	}
	for _, all := range byRule {
		for _, e := range sweep.Newest(n, all, func(e *entry) sweep.Rank { return sweep.Rank{Time: e.newest(), Name: e.path()} }) {
			e.keep(sweep.KeepLast, fmt.Sprintf("among the newest %d", n))
		}
	}
}

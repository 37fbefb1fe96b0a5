package sweep

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// Candidate is a measured file or folder that a target is about to decide on.
type Candidate struct {
	Path string
	Tree disk.Tree
	// Hold is the verdict when it must stay whatever the target's rules say.
	Hold *Verdict
	// Entries lists it for git, once Inventory has read it.
	Entries []Entry
}

// Entry is one file or folder of a candidate.
type Entry struct {
	Path    string // below the candidate; empty for the candidate itself
	Mode    fs.FileMode
	ModTime time.Time
	Git     *gitops.File // nil for a folder
}

// Measure walks the sorted paths in parallel and applies the guard to each. A path
// that has vanished is left out.
func (p *Place) Measure(ctx context.Context, target TargetName, paths []string, limits disk.WalkOptions) ([]Candidate, error) {
	if err := p.ReadSettings(); err != nil {
		return nil, err
	}
	guards := map[string]Guard{}
	for _, rel := range paths {
		if _, known := guards[path.Dir(rel)]; !known {
			guards[path.Dir(rel)] = p.Guard.For(target, path.Dir(rel))
		}
	}
	if p.Head != nil {
		return p.measureHead(ctx, target, guards, paths)
	}
	limits.Until = ctx.Done()
	found := parallel.Results[Candidate](len(paths))
	err := disk.EachParent(ctx, p.Dir, paths, func(i int, parent *disk.Dir, hazard *disk.Hazard) {
		c := &found[i]
		guard := guards[path.Dir(paths[i])]
		c.Path = paths[i]
		if hazard != nil {
			c.Tree.Hazard = hazard
			c.Hold = guard.Check(c.Path, hazard)
			return
		}
		c.Tree, c.Hold = guard.Measure(parent, path.Base(c.Path), c.Path, limits)
	})
	there := found[:0]
	for _, c := range found {
		if !c.Tree.Hazard.Missing() {
			there = append(there, c)
		}
	}
	disk.CountOnce(len(there), func(i int) *disk.Tree { return &there[i].Tree })
	return there, err
}

// Inventory hashes every file of the candidates, in parallel, and returns the files
// for a gitops.Survey. Reading is the costly part of a scan, so pass only those that
// git may hold. One that cannot be read, or has changed, is held as unsafe.
func (p *Place) Inventory(ctx context.Context, candidates []*Candidate) ([]*gitops.File, error) {
	paths := make([]string, len(candidates))
	for i, c := range candidates {
		paths[i] = c.Path
	}
	if p.Head != nil { // Measure has listed them
		paths = nil
	}
	err := disk.EachParent(ctx, p.Dir, paths, func(i int, parent *disk.Dir, hazard *disk.Hazard) {
		c := candidates[i]
		if c.Tree.Hazard != nil {
			return
		}
		if hazard == nil {
			var tree disk.Tree
			c.Entries, tree = ReadEntries(ctx, p.Repo, parent, path.Base(c.Path), c.Path)
			hazard = tree.Hazard
			if hazard == nil && tree.Stamp != c.Tree.Stamp {
				hazard = disk.HazardOf("", errors.New("it changed while it was read"))
			}
		}
		if hazard != nil {
			c.Entries = nil
			c.Hold = new(Kept(Unsafe, hazard.String()))
		}
	})
	var files []*gitops.File
	for _, c := range candidates {
		files = append(files, Files(c.Entries)...)
	}
	return files, err
}

// ReadEntries lists and hashes name in parent, which git knows as gitPath. Parents
// come before their children. The entries are whole unless the tree has a hazard.
func ReadEntries(ctx context.Context, repo *gitops.Repo, parent *disk.Dir, name, gitPath string) ([]Entry, disk.Tree) {
	entries := []Entry{{}}
	var unreadable *disk.Hazard
	entry := func(dir *disk.Dir, name, rel string, mode fs.FileMode, mtime time.Time) Entry {
		e := Entry{Path: rel, Mode: mode, ModTime: mtime}
		if !mode.IsRegular() {
			return e
		}
		e.Git = &gitops.File{Path: paths.Join(gitPath, rel)}
		f, err := dir.OpenFile(name)
		if err == nil {
			e.Git.Content, err = repo.Hash(f.ReaderUntil(ctx))
			f.Close()
		}
		if err != nil && unreadable == nil {
			unreadable = disk.HazardOf(rel, err)
		}
		return e
	}
	tree := disk.Measure(parent, name, disk.WalkOptions{Until: ctx.Done(), Visit: func(dir *disk.Dir, rel string, info disk.Info) {
		entries = append(entries, entry(dir, path.Base(rel), rel, info.Mode, info.ModTime))
	}})
	if tree.Hazard == nil {
		entries[0] = entry(parent, name, "", tree.Mode, tree.ModTime)
		tree.Hazard = unreadable
	}
	return entries, tree
}

// Files returns the files among the entries.
func Files(entries []Entry) []*gitops.File {
	var files []*gitops.File
	for _, e := range entries {
		if e.Git != nil {
			files = append(files, e.Git)
		}
	}
	return files
}

// RecoveryOf sums up what git holds of the entries, with a commit that has some of them.
func RecoveryOf(repo *gitops.Repo, entries []Entry) (gitops.Recovery, gitops.ID) {
	var files, held, pushed int
	var commit gitops.ID
	for _, e := range entries {
		if e.Git == nil {
			continue
		}
		files++
		if e.Git.Holding.Blob != "" {
			held++
			commit = e.Git.Holding.Commit
		}
		if e.Git.Recovery == gitops.Pushed {
			pushed++
		}
	}
	switch {
	case repo == nil:
		return gitops.NoRepo, ""
	case held == 0:
		return gitops.Uncommitted, ""
	case held < files:
		return gitops.Partial, commit
	case pushed == files:
		return gitops.Pushed, commit
	}
	return gitops.Committed, commit
}

// Item returns the item for a candidate: with its Hold if it has one, otherwise with
// the verdict and, for a deletion, the operation that carries it out.
func (p *Place) Item(c *Candidate, v Verdict, age Dated) Item {
	if c.Hold != nil {
		v = *c.Hold
	}
	it := Item{Path: c.Path, Verdict: v, Bytes: c.Tree.Bytes, Files: c.Tree.Files}
	it.Repeated = c.Tree.Repeated
	it.Footprint = c.Tree.Footprint
	it.SetAge(age)
	it.Recovery, it.Commit = RecoveryOf(p.Repo, c.Entries)
	if p.Head != nil && !it.Recovery.Satisfies(gitops.RequireCommitted) { // as in a partial clone
		it.Recovery = gitops.Committed
		it.Commit = p.Head.Commit
	}
	switch {
	case v.Action != Delete:
	case p.Head != nil:
		it.Ops = []Op{Uncommit{Path: c.Path, From: p.Head.Commit}}
	default:
		op := Trash{Path: c.Path, Was: c.Tree.Stamp, Mode: c.Tree.Mode, ModTime: c.Tree.ModTime}
		if it.Commit != "" {
			op.Entries = c.Entries
		}
		it.Ops = []Op{op}
	}
	return it
}

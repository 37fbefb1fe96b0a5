package trash

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/links"
	"github.com/git-sweep/git-sweep/sweep/rebuildable"
)

// Emptying judges a stored file or folder by the files in it.

// toolsPart is what a tool wrote of a stored file or folder.
type toolsPart struct {
	command string      // makes it again; "" if there is nothing
	files   []thinnable // nil if it is the whole item
	left    int64       // the bytes of the rest
}

// mayBeCache reports whether the step took an agent's cache that no setting calls an only copy.
func (p *stored) mayBeCache() bool {
	return p.step.Kind == trashStep && (p.rec.Disposable || p.rec.Target != sweep.Litter) && rebuildable.MayBeCache(string(p.step.Path))
}

// findToolsPart fills in p.byTool, once it is known what git holds.
func (p *stored) findToolsPart(ctx context.Context, req EmptyRequest) {
	if p.rec.RebuiltBy != "" {
		asSwept := p.tree.Hazard == nil && p.tree.Files == p.rec.Files && p.tree.Bytes+p.tree.Repeated == p.rec.Bytes+p.rec.Repeated
		_, begun := p.sweep.journal.emptied[p.step.N]
		if asSwept || (begun && p.tree.Hazard.Missing()) {
			p.byTool.command = p.rec.RebuiltBy
		}
		return
	}
	if !p.mayBeCache() {
		return
	}
	files, err := p.unheldFiles(ctx)
	if err != nil {
		return
	}
	var found toolsPart
	for _, f := range files {
		command := rebuildable.CacheCommand(paths.Join(string(p.step.Path), string(f.Path)))
		if f.Mode.IsRegular() && (command != "" || disk.IsClutter(string(f.Path))) {
			found.command = cmp.Or(command, found.command)
			found.files = append(found.files, f)
		}
	}
	found.left = p.tree.Bytes - sizeOf(found.files).Bytes
	switch {
	case found.command == "":
	case len(found.files) == p.tree.Files:
		p.byTool.command = found.command
	case !req.All && !p.disposable: // or all of it goes
		*p.byTool = found
	}
}

// start returns the folder from which the guard is asked about the stored item's files.
func (p *stored) start() string {
	if p.step.traits().ofHost {
		return string(p.step.Host.Root)
	}
	return p.sweep.base
}

// isDisposable reports whether a disposable rule took the item, its tool wrote each file that git does
// not hold, and the user has kept none of those since. The rule for a host's file has named that very file.
func (p *stored) isDisposable(ctx context.Context, kept keptFunc) bool {
	if !p.rec.Disposable {
		return false
	}
	item := string(p.step.Path)
	ofHost := p.step.traits().ofHost
	if ofHost {
		item = p.step.belowRoot()
	}
	files, err := p.unheldFiles(ctx)
	listed := err == nil || (ofHost && disk.Missing(err))
	hasGrown := sizeOf(files).Bytes > p.rec.Bytes+p.rec.Repeated // a program had it open when it was swept
	return listed && !hasGrown && !slices.ContainsFunc(files, func(f thinnable) bool {
		file := paths.Join(item, string(f.Path))
		byTool := ofHost || rebuildable.Disposable(item, file)
		somebodys := f.Mode.IsRegular() && !disk.IsClutter(string(f.Path)) && !byTool
		return somebodys || kept(file)
	})
}

// spareLinked lets nothing expire that a file has come to name since its sweep, as by a merge.
func (s *Store) spareLinked(ctx context.Context, all []*stored) {
	var expiring []*stored
	var targets []*links.Target
	for _, p := range all {
		if p.disposable && !p.step.traits().ofHost && p.sweep.base == s.place.Root {
			expiring = append(expiring, p)
			target := &links.Target{Path: string(p.step.Path)}
			if owner, owned := config.BuiltInRulebook().Owner(target.Path); owned {
				target.Least = sweep.LeastLinkTo(owner.Rule, owner, false)
			}
			targets = append(targets, target)
		}
	}
	if len(targets) == 0 || s.place.ReadSettings() != nil { // without settings, keptIn has kept them all
		return
	}
	search := s.place.SearchLinks(ctx, targets)
	search.Read(ctx, nil)
	for i, p := range expiring {
		p.disposable = len(search.From(targets[i]))+len(search.Unread(targets[i].Least)) == 0
	}
}

// keptFunc reports whether the user keeps a path of a sweep.
type keptFunc func(path string) bool

// keptIn returns the keptFunc for paths that start at base. Where the settings cannot be read, all is kept.
func (s *Store) keptIn(base string) keptFunc {
	guard := s.place.Guard.Relative()
	if disk.Exists(base) {
		there, err := sweep.GuardAround(base)
		if err != nil {
			return func(string) bool { return true }
		}
		guard = guard.With(there)
	}
	guard = guard.Written()
	return func(path string) bool { return guard.Check(path, nil) != nil }
}

// unheldFiles lists the files of the stored item that git does not hold.
func (p *stored) unheldFiles(ctx context.Context) ([]thinnable, error) {
	held := map[paths.Raw]bool{}
	for _, e := range entriesOf(p.entries) {
		held[e.Path] = e.Blob != ""
	}
	copyPath := p.sweep.keptPath(p.step)
	if p.step.Kind == wholeStep {
		var err error
		if copyPath, _, err = p.sweep.wholeCopy(p.step); err != nil {
			return nil, err
		}
	}
	files, err := filesAt(ctx, copyPath)
	return slices.DeleteFunc(files, func(f thinnable) bool { return held[f.Path] }), err
}

// filesAt lists all but the folders of a copy in the trash, compressed or not.
func filesAt(ctx context.Context, copyPath string) ([]thinnable, error) {
	var files []thinnable
	add := func(rel string, info disk.Info) {
		if !info.Mode.IsDir() {
			files = append(files, thinnable{entry: entry{Path: paths.Raw(rel), Mode: info.Mode}, tree: disk.SingleFile(info)})
		}
	}
	if isArchived(copyPath) {
		err := readArchive(ctx, copyPath+archiveSuffix, func(m member) error {
			add(m.rel, m.info())
			return nil
		})
		return files, err
	}
	parent, err := disk.Open(filepath.Dir(copyPath))
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	_, err = walkAll(ctx, parent, filepath.Base(copyPath), func(_ *disk.Dir, _, rel string, info disk.Info) error {
		add(rel, info)
		return nil
	})
	return files, err
}

// maxHashed is the size of the largest compressed file that is looked for in git. It is read into memory.
const maxHashed = 16 << 20

// readCompressed is read for an item that lies in an archive.
func (p *stored) readCompressed(ctx context.Context, repo *gitops.Repo) {
	gitPath, inRepo := p.pathIn(repo)
	p.tree = disk.Measure(p.sweep.items, p.step.name()+archiveSuffix, disk.WalkOptions{})
	p.tree.Files = p.rec.Files
	if !inRepo {
		return
	}
	var entries []sweep.Entry
	err := readArchive(ctx, p.sweep.keptPath(p.step)+archiveSuffix, func(m member) error {
		e := sweep.Entry{Path: m.rel, Mode: m.Mode, ModTime: m.ModTime}
		if !m.Mode.IsDir() {
			if !m.Mode.IsRegular() || m.size > maxHashed {
				return errors.ErrUnsupported
			}
			content, err := io.ReadAll(m.content)
			if err != nil {
				return err
			}
			e.Git = &gitops.File{Path: paths.Join(gitPath, m.rel), Content: repo.HashBytes(content)}
		}
		entries = append(entries, e)
		return nil
	})
	if err == nil {
		p.entries = entries
	}
}

// destroyToolsFiles removes the files of a cache, and leaves what else lies in its folder.
func (p *stored) destroyToolsFiles(ctx context.Context) error {
	return eachUnchanged(p.sweep.keptPath(p.step), p.byTool.files, func(parent *disk.Dir, name string, was disk.Stamp) error {
		if ctx.Err() != nil {
			return errInterrupted
		}
		return Destroy(parent, name, was)
	})
}

// onlyCopiesIn names the files of a stored folder or worktree that neither git nor a tool can give back.
func (p *stored) onlyCopiesIn(ctx context.Context) []string {
	var files []thinnable
	var names []string
	spare := map[string]bool{"": true, ".git": true}
	switch t := p.thinning; {
	case t != nil && t.top != "":
		files, _ = filesAt(ctx, t.top) // the item itself is named in any case
		for _, f := range t.held {
			spare[string(f.Path)] = true
		}
		for _, folder := range t.note.Rebuildable {
			spare[string(folder)] = true
		}
		for _, own := range t.note.Own {
			names = append(names, string(own))
		}
	case p.step.traits().onFiles:
		files, _ = p.unheldFiles(ctx)
	}
	for _, f := range files {
		at := string(f.Path)
		for at != "." && !spare[at] {
			at = path.Dir(at)
		}
		if at == "." && f.tree.Bytes > 0 {
			names = append(names, string(f.Path))
		}
	}
	slices.Sort(names)
	return names
}

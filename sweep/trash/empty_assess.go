package trash

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
)

// stored is one step's copy in the trash.
type stored struct {
	sweep   *openSweep
	rec     *record
	step    *step
	entries []sweep.Entry // nil if it was not read, or cannot be
	tree    disk.Tree

	byTool     *toolsPart // of a file or folder; its parts share it
	disposable bool       // it may expire
	spared     bool       // it is an only copy from the home folder, and the request is about repositories
	onlyCopies []string   // the files in it that --all would destroy

	part      part
	thinning  *thinning // of a worktree
	reachedBy []string  // of a branch: commits that last, and reach all of its own
}

func (b *openSweep) storedItems() []*stored {
	var found []*stored
	for rec, st := range b.steps() {
		if b.trashed[st.name()] {
			found = append(found, (&stored{sweep: b, rec: rec, step: st}).parts()...)
		}
	}
	return found
}

// read measures the stored item and, where git may hold it, hashes its files.
func (p *stored) read(ctx context.Context, repo *gitops.Repo) {
	gitPath, inRepo := p.pathIn(repo)
	switch {
	case !p.step.traits().onFiles || p.part != whole: // assessGit and findToolsPart do
	case p.step.traits().ofHost:
		p.tree = p.sweep.measureWhole(ctx, p.step)
	case p.sweep.isCompressed(p.step):
		p.readCompressed(ctx, repo)
	case !inRepo || p.rec.RebuiltBy != "":
		p.tree = disk.Measure(p.sweep.items, p.step.name(), disk.WalkOptions{Until: ctx.Done(), AnyFile: p.rec.RebuiltBy != ""})
	default:
		p.entries, p.tree = sweep.ReadEntries(ctx, repo, p.sweep.items, p.step.name(), gitPath)
		if p.tree.Hazard != nil {
			p.entries = nil
		}
	}
}

// lookInside finds what only the files of a stored item can tell, once it is known what git holds.
func (p *stored) lookInside(ctx context.Context, req EmptyRequest, kept keptFunc) {
	if p.part != whole {
		return
	}
	ofHost := p.step.traits().ofHost // no git has a part of it
	p.disposable = req.Disposable && p.isDisposable(ctx, kept)
	if p.byTool != nil {
		p.findToolsPart(ctx, req)
	}
	if req.namesOnlyCopies() && !ofHost {
		p.onlyCopies = p.onlyCopiesIn(ctx)
	}
	if req.All && p.thinning != nil { // it goes in one piece
		p.thinning.held = nil
		p.thinning.rebuildable = nil
	}
}

// namesOnlyCopies reports whether a person is yet to see which only copies would go.
func (req EmptyRequest) namesOnlyCopies() bool { return req.All && req.Approved == nil }

// pathIn returns the stored item's path as git knows it. A sweep of another folder than the
// root, such as an agent's memory, may lie in the repository or outside it.
func (p *stored) pathIn(repo *gitops.Repo) (path string, inside bool) {
	if repo == nil {
		return "", false
	}
	if p.sweep.Base == "" {
		return string(p.step.Path), true
	}
	folder, inside := paths.Relative(repo.Root, string(p.sweep.Base))
	return paths.Join(folder, string(p.step.Path)), inside
}

// assess sets e.Items, one for each stored item.
func (s *Store) assess(ctx context.Context, git *gitOnce, req EmptyRequest, all []*stored, e *Emptying) error {
	repo := s.place.Repo
	if err := parallel.Each(ctx, len(all), func(i int) { all[i].read(ctx, repo) }); err != nil {
		return err
	}
	disk.CountOnce(len(all), func(i int) *disk.Tree { return &all[i].tree })
	var files []*gitops.File
	var paths []string
	for _, p := range all {
		if p.entries != nil {
			files = append(files, sweep.Files(p.entries)...)
			gitPath, _ := p.pathIn(repo)
			paths = append(paths, gitPath)
		}
	}
	gitErr := findInGit(ctx, repo, gitops.TopFolders(paths), files, req.Recovery)
	gitErr = errors.Join(gitErr, s.assessGit(ctx, git, req, all))
	kept := map[string]keptFunc{}
	for _, p := range all {
		if start := p.start(); req.Disposable && kept[start] == nil {
			kept[start] = s.keptIn(start)
		}
	}
	if err := parallel.Each(ctx, len(all), func(i int) { all[i].lookInside(ctx, req, kept[all[i].start()]) }); err != nil {
		return err
	}
	s.spareLinked(ctx, all)
	if err := ctx.Err(); err != nil {
		return err
	}
	warning := fmt.Sprintf("git could not answer, so what depends on it counts as an only copy: %v", gitErr)
	if gitErr != nil && !slices.Contains(e.Warnings, warning) {
		e.Warnings = append(e.Warnings, warning)
	}
	e.Items = make([]sweep.Item, len(all))
	aboutRepositories := !req.Narrowed() && (repo != nil || s.place.Home)
	for i, p := range all {
		p.spared = aboutRepositories && p.sweep.Home && !p.rec.Disposable
		e.Items[i] = p.item(repo, req)
		if warning := p.outOfReach(); warning != "" && !slices.Contains(e.Warnings, warning) {
			e.Warnings = append(e.Warnings, warning)
		}
	}
	return nil
}

// item returns the stored item as an item, with the verdict on it.
func (p *stored) item(repo *gitops.Repo, req EmptyRequest) sweep.Item {
	it := p.rec.item()
	it.SetPath(string(p.step.Path))
	it.Sweep = p.sweep.ID
	it.OnlyCopies = p.onlyCopies
	it.Bytes = p.tree.Bytes
	it.Files = p.tree.Files
	it.Recovery, it.Commit = sweep.RecoveryOf(repo, p.entries)
	it.SetAge(sweep.DatedAt(p.sweep.Time, sweep.FromSweep, req.Now))
	if !p.step.traits().onFiles {
		p.decideGit(&it, req)
		return it
	}
	allByTool := p.byTool != nil && p.byTool.command != "" && p.byTool.files == nil
	if p.byTool != nil && p.byTool.files != nil {
		made := sizeOf(p.byTool.files)
		it.Bytes -= made.Bytes
		it.Files -= made.Files
		if p.part != whole {
			it.Bytes = made.Bytes
			it.Files = made.Files
		}
	}
	switch detail := "sweep " + p.sweep.ID; {
	case it.Recovery.Satisfies(req.Recovery):
		it.Verdict = sweep.Deleted(sweep.InHistory, detail)
	case allByTool, p.part == rebuildableFolders:
		it.Verdict = sweep.Kept(Rebuildable, detail)
		if req.Rebuildable || req.All || (req.Disposable && p.rec.Disposable) {
			it.Action = sweep.Delete
		}
	case req.All && p.spared:
		it.Verdict = sweep.Kept(OnlyCopy, detail)
	case req.All, p.disposable:
		it.Verdict = sweep.Deleted(OnlyCopy, p.detailWithOnlyCopies())
	default:
		it.Verdict = sweep.Kept(OnlyCopy, detail)
	}
	return it
}

// NameOnlyCopies names the first of the files of one folder that are to be destroyed.
func NameOnlyCopies(files []string) string { return text.Some(files, 20) }

func (p *stored) detailWithOnlyCopies() string {
	if len(p.onlyCopies) == 0 {
		return "sweep " + p.sweep.ID
	}
	return "sweep " + p.sweep.ID + ": " + NameOnlyCopies(p.onlyCopies)
}

// findInGit fills in what git holds of the files, and disowns every blob that does
// not read back whole.
func findInGit(ctx context.Context, repo *gitops.Repo, scopes []string, files []*gitops.File, need gitops.Requirement) error {
	if len(files) == 0 {
		return nil
	}
	survey := repo.Survey(ctx, scopes, need == gitops.RequirePushed)
	defer survey.Close()
	headErr := survey.Head(ctx, files)
	historyErr := survey.History(ctx, files)
	held := slices.DeleteFunc(slices.Clone(files), func(f *gitops.File) bool { return f.Holding.Blob == "" })
	holdings := make([]gitops.Holding, len(held))
	for i, f := range held {
		holdings[i] = f.Holding
	}
	readable, readErr := readBack(ctx, repo, holdings)
	for i, f := range held {
		if !readable[i] {
			f.Recovery = gitops.Uncommitted
			f.Holding = gitops.Holding{}
			readErr = cmp.Or(readErr, errors.New("a blob does not read back whole: it is damaged (`git fsck` says more), or too large for git's memory"))
		}
	}
	return errors.Join(headErr, historyErr, readErr)
}

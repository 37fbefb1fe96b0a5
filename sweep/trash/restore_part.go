package trash

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// innerPart is a file or folder inside a swept folder or worktree. It comes back as a copy, so that what the
// trash has stays whole.
type innerPart struct {
	*record
	inside string
}

// restoreParts copies parts to their places or, with to, below that folder, and adds them to result.
func (s *Store) restoreParts(ctx context.Context, past *Sweep, parts []innerPart, to string, result *Result) (err error) {
	sweep.AnnounceChange(ctx)
	u := &undoing{store: s, copying: to != "", basePath: to}
	if !u.copying {
		u.basePath = s.destination(ctx, past, result)
	} else if err := s.checkOutsideGit(to); err != nil {
		return err
	}
	if u.sweep, err = past.open(ctx); err != nil {
		return err
	}
	defer u.sweep.close()
	for i, p := range parts {
		s.progress(i+1, len(parts))
		it := p.item()
		it.SetPath(paths.Join(string(p.Path), p.inside))
		size, err := u.copyPart(ctx, p)
		it.Bytes = size.Bytes
		it.Files = size.Files
		setOutcome(&it, unlessInterrupted(ctx, err))
		result.Items = append(result.Items, it)
	}
	result.Warnings = append(result.Warnings, u.warnings...)
	if result.ID == "" {
		result.ID = past.ID
		result.Base = string(past.Base)
	}
	return nil
}

// copyPart puts a part together in the scratch folder, and then moves it to a path that is free.
func (u *undoing) copyPart(ctx context.Context, p innerPart) (disk.Tree, error) {
	st := p.ownStep()
	if err := u.checkTrusted(st); err != nil {
		return disk.Tree{}, err
	}
	defer func() { _ = removeTreeUntil(ctx, u.sweep.scratch, rebuiltName(st)) }() // the next writer clears it away too
	name := path.Base(p.inside)
	staged, err := u.sweep.scratch.MakeAll(path.Dir(paths.Join(rebuiltName(st), p.inside)), 0o700)
	if err != nil {
		return disk.Tree{}, err
	}
	defer staged.Close()
	if err := u.stagePart(ctx, st, p.inside); err != nil {
		return disk.Tree{}, err
	}
	size := disk.Measure(staged, name, disk.WalkOptions{Until: ctx.Done(), AnyFile: true})
	if !u.copying && !u.sweep.journal.copied[st.N] {
		u.note(event{Kind: copiedEvent, Step: st.N})
	}
	parent, err := u.folderForPart(st, p.inside)
	if err != nil {
		return size, err
	}
	defer parent.Close()
	err = staged.Rename(name, parent, name)
	if disk.CrossDevice(err) {
		err = u.copyBeside(ctx, staged, name, parent, st, func(temp string) error { return parent.Rename(temp, parent, name) })
	}
	if errors.Is(err, fs.ErrExist) {
		return size, errExists
	}
	return size, cmp.Or(err, parent.Sync())
}

// stagePart writes a part below the step's rebuiltName, from the trash and from history.
func (u *undoing) stagePart(ctx context.Context, st *step, inside string) error {
	if err := u.sweep.expand(ctx, st); err != nil {
		return err
	}
	from, err := u.sweep.storageOf(st)
	if err != nil {
		return err
	}
	inCopy := from.copyHas(inside)
	if inCopy {
		rel := filepath.FromSlash(inside)
		if err := copyByPath(ctx, filepath.Join(from.copy, rel), filepath.Join(u.sweep.scratchPath(), rebuiltName(st), rel), true); err != nil {
			return err
		}
	}
	var files []fileFromGit
	for _, e := range from.inGit {
		if paths.Within(string(e.Path), inside) && !from.copyHas(string(e.Path)) {
			files = append(files, fileFromGit{step: st, entry: e, err: errors.New("git was not asked for it")})
		}
	}
	if !inCopy && len(files) == 0 {
		return errors.New("it is no longer in the trash, and git did not hold it")
	}
	err = u.extract(ctx, files)
	for _, f := range files {
		err = cmp.Or(err, f.err)
	}
	return err
}

// folderForPart makes the folder that a part goes in, and opens it.
func (u *undoing) folderForPart(st *step, inside string) (*disk.Dir, error) {
	start, item := u.basePath, string(st.Path)
	if outside := filepath.FromSlash(item); filepath.IsAbs(outside) {
		item = filepath.Base(outside)
		if !u.copying {
			start = filepath.Dir(outside)
		}
	}
	base, err := disk.MakePath(start, 0o777)
	if err != nil {
		return nil, err
	}
	defer base.Close()
	folder := paths.Join(item, path.Dir(inside))
	if hazard := disk.SealedOnTheWay(base, folder); hazard != nil {
		return nil, skip("it lies in a git folder or a trash: " + hazard.At)
	}
	above, err := base.MakeAllSynced(path.Dir(item), 0o777)
	if err != nil {
		return nil, err
	}
	above.Close()
	// A folder that only its owner could enter stays so.
	return base.MakeAllSynced(folder, cmp.Or(st.Mode.Perm(), 0o777)|0o700)
}

// clearCopies makes room for a worktree whose folder has nothing but unchanged copies of what the trash
// has at files. Otherwise it fails with errExists.
func (c *checkout) clearCopies(ctx context.Context, files string) error {
	if !c.sweep.journal.copied[c.st.N] || !disk.Exists(c.folder) {
		return nil
	}
	trash, err := disk.Open(filepath.Dir(files))
	if err != nil {
		return err
	}
	defer trash.Close()
	parent, err := disk.Open(filepath.Dir(c.folder))
	if err != nil {
		return err
	}
	defer parent.Close()
	name := filepath.Base(c.folder)
	copies := disk.Measure(parent, name, disk.WalkOptions{Until: ctx.Done(), AnyFile: true})
	if !(folderPair{whole: trash, remains: parent}).isPart(ctx, filepath.Base(files), name) {
		return errExists
	}
	return Destroy(parent, name, copies.Stamp)
}

package disk

import (
	"context"
	"crypto/sha256"
	"hash"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// MaxDepth is how deep folders may nest. Options can set a lower limit.
const MaxDepth = 128

// Tree is a measured file or folder.
type Tree struct {
	Mode       fs.FileMode
	ModTime    time.Time
	Stamp      Stamp
	Bytes      int64     // of its regular files, each counted once however many names it has
	Repeated   int64     // what the further names of those files would add
	Files      int       // everything but folders
	Newest     time.Time // the latest mtime, folders included and clutter left out
	NewestFile time.Time // the latest mtime of a file that is no clutter; zero with none
	Hazard     *Hazard   // nil when it is safe to sweep

	Footprint Footprint
}

// WalkOptions bound a walk and let the caller see each entry.
type WalkOptions struct {
	MaxDepth   int // how many levels below the top an entry may lie; 0 leaves only the package's MaxDepth
	MaxEntries int // entries below the top; 0 is no limit
	// Visit is called for every entry below the top, parents first, with the open
	// folder that holds it and its path from the top.
	Visit func(dir *Dir, rel string, info Info)
	// Meet is called for every hazard, where Tree.Hazard is only the first.
	Meet func(*Hazard)
	// Until, once it is closed, ends the walk with a hazard.
	Until <-chan struct{}
	// AnyFile takes a symlink or a special file for an entry like any other, and no hazard.
	AnyFile bool
	// AnyRepository does the same for a repository.
	AnyRepository bool
	// Apart lists folders, by their paths from the top, that are walked but left out of the sizes.
	Apart []string
}

// Measure walks name in parent. It goes on past a hazard, so that sizes stay
// complete, but it never enters a link or a mount and it stops at a limit.
func Measure(parent *Dir, name string, o WalkOptions) Tree {
	info, err := parent.Lstat(name)
	if err != nil {
		return Tree{Hazard: HazardOf("", err)}
	}
	if !info.Mode.IsDir() {
		t := SingleFile(info)
		if o.accepts(info) {
			t.Hazard = nil
		}
		if paths.IsGit(name) {
			t.Hazard = &Hazard{Kind: NestedRepository}
		}
		if t.Hazard == nil && info.Mode.IsRegular() {
			t.Hazard = unreadable(parent, name, info)
		}
		return t
	}
	w := walkers.Get().(*walker)
	defer walkers.Put(w)
	w.digest.Reset()
	*w = walker{WalkOptions: o, digest: w.digest, record: w.record[:0], device: info.Device}
	w.tree = Tree{Mode: info.Mode, ModTime: info.ModTime}
	if above, err := parent.Lstat("."); err == nil {
		w.device = above.Device
	}
	if paths.IsGit(name) {
		w.meet(&Hazard{Kind: NestedRepository})
	}
	w.record = appendRecord(w.record, "", info)
	w.changes.add(info)
	w.folder(parent, name, "", info, 0)
	if w.tree.Newest.IsZero() { // it holds only clutter, or could not be listed
		w.tree.Newest = info.ModTime
	}
	w.digest.Write(w.record)
	w.tree.Stamp = w.changes.stamp(w.digest.Sum(w.record[:0]))
	return w.tree
}

// SingleFile is the Tree of something that is not a folder.
func SingleFile(info Info) Tree {
	var buf [64]byte
	sum := sha256.Sum256(appendRecord(buf[:0], "", info))
	var changes changeTimes
	changes.add(info)
	t := Tree{
		Mode: info.Mode, ModTime: info.ModTime, Stamp: changes.stamp(sum[:]), Files: 1,
		Newest: info.ModTime, NewestFile: info.ModTime,
	}
	if kind := kindOf(info); kind != "" {
		t.Hazard = &Hazard{Kind: kind}
	} else {
		t.count(info)
	}
	return t
}

// MeasureAt measures the path rel below root.
func MeasureAt(root *Dir, rel string, o WalkOptions) Tree {
	parent, hazard := Enter(root, path.Dir(rel))
	if hazard != nil {
		return Tree{Hazard: hazard}
	}
	defer parent.Close()
	return Measure(parent, path.Base(rel), o)
}

// MeasurePath measures whatever is at a trusted path, and stops once ctx is done.
func MeasurePath(ctx context.Context, path string) Tree {
	parent, err := Open(filepath.Dir(path))
	if err != nil {
		return Tree{Hazard: HazardOf("", err)}
	}
	defer parent.Close()
	return Measure(parent, filepath.Base(path), WalkOptions{Until: ctx.Done(), AnyFile: true})
}

// EachParent calls do for every path in parallel, with the open folder that holds it
// or the hazard on the way there. Neighbours in paths share that folder, so sort them.
func EachParent(ctx context.Context, root *Dir, paths []string, do func(i int, parent *Dir, hazard *Hazard)) error {
	// A batch is small enough that a few large folders still spread over the processors.
	batch := min(max(len(paths)/64, 1), 256)
	return parallel.Each(ctx, (len(paths)+batch-1)/batch, func(b int) {
		for i, end := b*batch, min((b+1)*batch, len(paths)); i < end; {
			dir := path.Dir(paths[i])
			parent, hazard := Enter(root, dir)
			for ; i < end && path.Dir(paths[i]) == dir; i++ {
				if ctx.Err() == nil {
					do(i, parent, hazard)
				}
			}
			if hazard == nil {
				parent.Close()
			}
		}
	})
}

type walker struct {
	WalkOptions
	tree    Tree
	digest  hash.Hash
	record  []byte // entries not yet written to digest
	changes changeTimes
	device  uint64
	entries int
	stopped bool
}

// walkers saves a digest and a buffer for each of many small folders.
var walkers = sync.Pool{New: func() any { return &walker{digest: sha256.New(), record: make([]byte, 0, 2*recordBatch)} }}

// recordBatch is how many bytes of records are gathered before they are digested.
const recordBatch = 4 << 10

func (w *walker) meet(h *Hazard) {
	if w.AnyRepository && h.Kind == NestedRepository {
		return
	}
	if w.tree.Hazard == nil {
		w.tree.Hazard = h
	}
	if w.Meet != nil {
		w.Meet(h)
	}
	w.stopped = w.stopped || h.Kind == DepthLimit || h.Kind == EntryLimit
}

func (w *walker) folder(parent *Dir, name, rel string, info Info, depth int) {
	if depth > MaxDepth {
		w.meet(&Hazard{Kind: DepthLimit, At: rel})
		return
	}
	dir, err := parent.Sub(name)
	if err != nil {
		w.meet(HazardOf(rel, err))
		return
	}
	defer dir.Close()
	// Only folders are compared: an overlay file system gives files other device numbers.
	if info.Device != w.device || info.Mounted {
		w.meet(&Hazard{Kind: MountPoint, At: rel})
		return
	}
	children, err := dir.Names()
	if err != nil {
		w.meet(HazardOf(rel, err))
		return
	}
	w.tree.Footprint.space += info.Space
	w.dateFolder(dir, info, children)
	has := func(child string) bool {
		_, found := slices.BinarySearch(children, child)
		return found
	}
	if kind := Sealed(name, has); kind != "" {
		w.meet(&Hazard{Kind: kind, At: rel})
	}
	if w.MaxDepth > 0 && depth >= w.MaxDepth && len(children) > 0 {
		w.meet(&Hazard{Kind: DepthLimit, At: rel})
	}
	w.entries += len(children)
	if w.MaxEntries > 0 && w.entries > w.MaxEntries {
		w.meet(&Hazard{Kind: EntryLimit})
	}
	for _, child := range children {
		if w.stopped {
			return
		}
		w.entry(dir, child, rel, depth)
	}
	w.record = append(w.record, '/') // closes the folder, so that depth is part of the stamp
}

func (w *walker) entry(dir *Dir, name, above string, depth int) {
	info, err := dir.Lstat(name)
	if err != nil {
		w.meet(HazardOf(paths.Join(above, name), err))
		return
	}
	w.record = appendRecord(w.record, name, info)
	if len(w.record) > recordBatch {
		w.digest.Write(w.record)
		w.record = w.record[:0]
		w.stopIfAsked()
	}
	w.changes.add(info)
	if paths.IsGit(name) {
		w.meet(&Hazard{Kind: NestedRepository, At: paths.Join(above, name)})
	}
	if w.Visit != nil {
		w.Visit(dir, paths.Join(above, name), info)
	}
	if info.Mode.IsDir() {
		w.subfolder(dir, name, paths.Join(above, name), info, depth+1)
		return
	}
	w.tree.Files++
	w.dateFile(name, info)
	if w.accepts(info) {
		return
	}
	if kind := kindOf(info); kind != "" {
		w.meet(&Hazard{Kind: kind, At: paths.Join(above, name)})
		return
	}
	w.tree.count(info)
	if hazard := unreadable(dir, name, info); hazard != nil {
		hazard.At = paths.Join(above, name)
		w.meet(hazard)
	}
}

func (w *walker) subfolder(parent *Dir, name, rel string, info Info, depth int) {
	if !slices.Contains(w.Apart, rel) {
		w.folder(parent, name, rel, info, depth)
		return
	}
	before := w.tree
	w.tree.Footprint = Footprint{}
	w.folder(parent, name, rel, info, depth)
	w.tree.Bytes = before.Bytes
	w.tree.Repeated = before.Repeated
	w.tree.Files = before.Files
	w.tree.Footprint = before.Footprint
}

func (w *walker) stopIfAsked() {
	select {
	case <-w.Until:
		w.meet(HazardOf("", context.Canceled))
		w.stopped = true
	default:
	}
}

// unreadable returns the hazard of a regular file that the user may not read, or nil.
func unreadable(dir *Dir, name string, info Info) *Hazard {
	if err := dir.CheckReadable(name, info); err != nil {
		return HazardOf("", err)
	}
	return nil
}

// accepts reports whether info is of a symlink or a special file that AnyFile lets pass.
func (o *WalkOptions) accepts(info Info) bool {
	return o.AnyFile && !info.Mode.IsRegular() && !info.Mounted
}

func kindOf(info Info) HazardKind {
	switch {
	case info.Mode&fs.ModeSymlink != 0:
		return Symlink
	case !info.Mode.IsRegular() && !info.Mode.IsDir():
		return SpecialFile
	case info.Mounted && !info.Mode.IsDir():
		return MountPoint
	}
	return ""
}

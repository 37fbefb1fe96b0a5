package sweep

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// Folder is one folder with what it holds, in no particular order.
type Folder struct {
	Path    string // from the root, which is "."
	Entries []disk.Entry

	rules *ignoreFile
}

// Has reports whether the folder holds something of that name.
func (f Folder) Has(name string) bool {
	return slices.ContainsFunc(f.Entries, func(e disk.Entry) bool { return e.Name == name })
}

// Ignores is true if it is certain that the ignore files which the walk has read cover a file of the folder.
func (f Folder) Ignores(name string) bool {
	return f.rules.ignores(paths.Join(f.Path, name), name, false)
}

// MayIgnore is false if it is certain that none of the ignore files which the walk has read covers an entry.
func (f Folder) MayIgnore(name string) bool { return f.rules.mayIgnore(paths.Join(f.Path, name)) }

func (f Folder) isMarkedGenerated() bool {
	return slices.ContainsFunc(f.Entries, func(e disk.Entry) bool { return guess.MarksGenerated(e.Name) })
}

// isForeign reports whether the folder is another repository, or its git folder.
func (f Folder) isForeign() bool {
	return f.Path != "." && (f.Has(".git") || disk.SealedListing(path.Base(f.Path), f.Entries) != "")
}

// folderList lets the targets of one plan share one reading.
type folderList struct {
	once   sync.Once
	walked *folderWalker
}

// Folders returns the folders in which an agent may have worked, sorted. It reads names alone, on all
// processors, so that status can afford it on a large tree.
//
// It passes over symlinks, other repositories, guess.Unsearched folders, those that cannot be listed,
// and those that a .gitignore or info/exclude ignores. It does not know the user's global ignore file,
// so ask git about whatever is found. Outside git it lists the root alone.
func (p *Place) Folders(ctx context.Context) []Folder { return p.folderList(ctx).folders }

func (p *Place) folderList(ctx context.Context) *folderWalker {
	list := cmp.Or(p.folders, new(folderList))
	list.once.Do(func() {
		switch {
		case p.Head != nil:
			list.walked = p.Head.folders()
		case p.Repo == nil:
			entries, _ := p.Dir.Entries() // the targets say what could not be listed
			list.walked = &folderWalker{folders: []Folder{{Path: ".", Entries: entries}}}
		default:
			list.walked = walkFolders(ctx, p.Dir, readIgnoreFiles(p.Repo.ExcludeFile()), isUnsearched)
		}
	})
	return list.walked
}

// FoldersOf is Folders for a work tree that has not been opened as a place, and for a caller that knows
// the global ignore file. In place of guess.Unsearched, unwanted says which to pass over.
func FoldersOf(ctx context.Context, repo *gitops.Repo, globalIgnoreFile string, unwanted func(path string) bool) ([]Folder, error) {
	root, err := disk.Open(repo.Root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return walkFolders(ctx, root, readIgnoreFiles(globalIgnoreFile, repo.ExcludeFile()), unwanted).folders, ctx.Err()
}

func isUnsearched(folder string) bool { return guess.Unsearched(path.Base(folder)) }

func walkFolders(ctx context.Context, root *disk.Dir, rules *ignoreFile, unwanted func(path string) bool) *folderWalker {
	w := &folderWalker{unwanted: unwanted, queue: make(chan func(), 4*parallel.Workers())}
	var workers sync.WaitGroup
	for range parallel.Workers() {
		workers.Go(func() {
			for visit := range w.queue {
				visit()
			}
		})
	}
	w.enter(ctx, root, ".", ".", rules)
	w.open.Wait()
	close(w.queue)
	workers.Wait()
	slices.SortFunc(w.folders, func(a, b Folder) int { return strings.Compare(a.Path, b.Path) })
	return w
}

type folderWalker struct {
	unwanted func(path string) bool
	queue    chan func()    // visits to open folders; when it is full, a worker goes on by itself
	open     sync.WaitGroup // counts the folders that are not done

	mu         sync.Mutex
	folders    []Folder
	unlisted   []string // the folders that cannot be read
	unsearched []string // those that were passed over for their names
	ignored    []string // those that git ignores, and that may be a person's
}

func (w *folderWalker) noteFailure(path string, err error) {
	if err != nil && !disk.Missing(err) {
		w.noteUnlisted(path)
	}
}

func (w *folderWalker) noteUnlisted(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unlisted = append(w.unlisted, path)
}

func (w *folderWalker) noteIgnored(parent Folder, name string) {
	// A virtualenv has a .gitignore of its own, so the walk enters it.
	if guess.IgnoredAsGenerated(name) || (parent.Path != "." && parent.isMarkedGenerated()) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ignored = append(w.ignored, paths.Join(parent.Path, name))
}

func (w *folderWalker) enter(ctx context.Context, parent *disk.Dir, name, path string, rules *ignoreFile) {
	dir, err := parent.Sub(name)
	w.noteFailure(path, err)
	if err != nil {
		return
	}
	w.open.Add(1)
	visit := func() {
		defer w.open.Done()
		defer dir.Close()
		w.list(ctx, dir, path, rules)
	}
	select {
	case w.queue <- visit:
	default:
		visit()
	}
}

func (w *folderWalker) list(ctx context.Context, dir *disk.Dir, path string, rules *ignoreFile) {
	entries, err := dir.List()
	w.noteFailure(path, err)
	folder := Folder{Path: path, Entries: entries}
	if err != nil || folder.isForeign() || ctx.Err() != nil {
		return
	}
	if folder.Has(".gitignore") {
		content, _, err := dir.ReadFile(".gitignore", maxIgnoreFile)
		rules = rules.with(path, content, err)
	}
	folder.rules = rules
	w.mu.Lock()
	w.folders = append(w.folders, folder)
	w.mu.Unlock()
	for _, e := range entries {
		if !e.Type.IsDir() || paths.IsGit(e.Name) {
			continue
		}
		below := paths.Join(path, e.Name)
		switch {
		case rules.ignores(below, e.Name, true):
			w.noteIgnored(folder, e.Name)
		case w.unwanted(below):
			w.mu.Lock()
			w.unsearched = append(w.unsearched, below)
			w.mu.Unlock()
		case strings.Count(path, "/") >= disk.MaxDepth:
			w.noteUnlisted(below)
		default:
			w.enter(ctx, dir, e.Name, below, rules)
		}
	}
}

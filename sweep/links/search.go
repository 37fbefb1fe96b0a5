// Package links finds the files that name others: by a link, by a path, by a name or by a glob.
package links

import (
	"context"
	"slices"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// Kind is how plainly a text means a file. A later one is plainer.
type Kind int

// The kinds.
const (
	Name  Kind = iota // its name alone, or a glob
	Path              // its name, after that of its folder
	Link              // a link in a page, or a symlink
	Embed             // a page shows it
	Never             // as the least that counts: nothing does
)

// Target is a file or folder that others may name.
type Target struct {
	Path   string   // from the root
	Files  []string // what a folder holds, from the root; naming one of them names the folder
	ByStem bool     // it is a script, which is also named without its extension
	Least  Kind     // the least that counts
	Except []string // the files that need it only if they embed it, sorted
	// StandsFor are folders around it. A link to one of them, but not into it, is a link to it, and a
	// program that reads one whole names it.
	StandsFor []string
}

// Files are those to search. Their paths start at the root.
type Files struct {
	Root string    // absolute
	Dir  *disk.Dir // Root, open
	Repo *gitops.Repo

	OnDisk []string            // one that a sparse checkout leaves out is read from the index
	Blobs  []gitops.Difference // read from git, whatever the disk has
	Texts  map[string]string   // of files outside the work tree, by the names to show for them
	// Unlisted are the folders and pages that are known to be out of reach.
	Unlisted []string
	// Least returns the least that counts in a file. It may be nil, and is called concurrently.
	Least func(file string) Kind
}

// Search is one look for some targets. It reads no file twice.
type Search struct {
	files Files // those that are still to be read
	names *nameIndex

	mu     sync.Mutex
	from   map[*Target][]string
	unread map[string]Kind // with the plainest that each may hold
}

// New prepares a search, and reads nothing yet.
func New(files Files, targets []*Target) *Search { return NamesOf(targets).SearchIn(files) }

// Names are some targets, made ready for one search. That can be done while the files are listed.
type Names struct{ index *nameIndex }

// NamesOf is the first half of New.
func NamesOf(targets []*Target) Names { return Names{newNameIndex(targets)} }

// SearchIn is the second half of New.
func (n Names) SearchIn(files Files) *Search {
	n.index.namesakes = sync.OnceValue(func() map[string][]string { return n.index.namesakesAmong(files) })
	s := &Search{files: files, names: n.index, from: map[*Target][]string{}, unread: map[string]Kind{}}
	for _, place := range files.Unlisted {
		if s.leastIn(place) < Link {
			s.unread[place] = Link
		}
	}
	return s
}

// unreached stands for all the files that an interrupted search has not come to.
const unreached = "the rest of the files"

// Read searches the files that wanted accepts, or all if it is nil. What it cannot read is Unread.
// Once ctx is done it stops, and one entry there stands for the rest.
func (s *Search) Read(ctx context.Context, wanted func(file string) bool) {
	if wanted == nil {
		wanted = func(string) bool { return true }
	}
	onDisk := take(&s.files.OnDisk, wanted)
	blobs := take(&s.files.Blobs, func(blob gitops.Difference) bool { return wanted(blob.Path) })
	for file, text := range s.files.Texts {
		named := hits{}
		s.names.scan(appendLower(nil, []byte(text)), file, named)
		s.record(file, named, nil)
	}
	s.files.Texts = nil
	absent := s.readDisk(ctx, onDisk)
	s.readBlobs(ctx, append(blobs, s.leftOut(ctx, absent)...))
	if ctx.Err() != nil {
		s.unread[unreached] = Link
	}
	for target, from := range s.from {
		slices.Sort(from)
		s.from[target] = slices.Compact(from)
	}
}

// take returns the files that are wanted, and leaves a new list of the others.
func take[File any](files *[]File, wanted func(File) bool) []File {
	taken := make([]File, 0, len(*files))
	var left []File
	for _, file := range *files {
		if wanted(file) {
			taken = append(taken, file)
		} else {
			left = append(left, file)
		}
	}
	*files = left
	return taken
}

// From returns, sorted, those of the files read so far that name a target. The caller must not change the list.
func (s *Search) From(t *Target) []string { return s.from[t] }

// Unread returns, sorted, what could not be read and may name a target for which so much counts.
func (s *Search) Unread(least Kind) []string {
	var unread []string
	for file, plainest := range s.unread {
		if plainest >= least {
			unread = append(unread, file)
		}
	}
	slices.Sort(unread)
	return unread
}

func (s *Search) leastIn(file string) Kind {
	if s.files.Least == nil {
		return leastByName(file)
	}
	return max(leastByName(file), s.files.Least(file))
}

// record notes what one file names, and whether it failed to be read to its end.
func (s *Search) record(source string, named hits, err error) {
	if len(named) == 0 && err == nil { // as for most, which spares asking what counts in them
		return
	}
	least := s.leastIn(source)
	s.mu.Lock()
	defer s.mu.Unlock()
	if plainest, hasText := plainestIn(source); err != nil && hasText && plainest >= least {
		s.unread[source] = plainest
	}
	for target, kind := range named {
		_, excepted := slices.BinarySearch(target.Except, source)
		needed := !excepted || kind == Embed
		if kind >= max(least, target.Least) && needed && !paths.Within(source, target.Path) {
			s.from[target] = append(s.from[target], source)
		}
	}
}

// hits has the plainest way in which one file names each target.
type hits map[*Target]Kind

func (h hits) add(t *Target, kind Kind) { h[t] = max(h[t], kind) }

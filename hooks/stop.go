package hooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/hooks/agent"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// listingLimit leaves time to answer within the 5 seconds that a host gives the hook.
const listingLimit = 4 * time.Second

// coarsestFileTime is how far a file's time may lag behind the clock, as on FAT.
const coarsestFileTime = 2 * time.Second

// maxNamed is how many bytes of names the advice has. It has each name twice.
const maxNamed = maxAdvice / 3

// NoteStrays records the strays that are there when a session starts, so that BeforeStop can tell its own.
func NoteStrays(ctx context.Context, e agent.Event, getenv func(string) string) error {
	if !e.InSession() || e.Compacts() {
		return nil
	}
	ctx, stop := context.WithTimeout(ctx, listingLimit)
	defer stop()
	_, err := newSuspects(ctx, e, getenv)
	return err
}

// BeforeStop returns what an agent that is about to stop should hear about the strays that have appeared
// in its session, or "". A session hears of each file once, and never at two stops in a row.
func BeforeStop(ctx context.Context, e agent.Event, getenv func(string) string) (string, error) {
	if !e.InSession() || !e.MayGoOn() {
		return "", nil
	}
	ctx, stop := context.WithTimeout(ctx, listingLimit)
	defer stop()
	found, err := newSuspects(ctx, e, getenv)
	if err != nil {
		return "", err
	}
	say := wordsFor(getenv)
	var said []string
	for _, s := range found {
		strays, err := s.strays(ctx)
		if err != nil {
			return "", err
		}
		if len(strays) == 0 {
			continue
		}
		named := firstBytes(strays, maxNamed/len(found))
		advice := fmt.Sprintf(say.NewStrays, text.Escape(strings.Join(named, ", ")), removalCommand(e.Dir, s.repo.Root, named...))
		if rest := len(strays) - len(named); rest > 0 {
			advice += say.Gap + fmt.Sprintf(say.MoreStrays, rest)
		}
		said = append(said, advice)
	}
	return strings.Join(said, "\n"), nil
}

// suspects are the files of one work tree that are named like strays. Most stops have no new one, and
// start no git.
type suspects struct {
	repo  *gitops.Repo
	files []string
}

func suspectsIn(ctx context.Context, repo *gitops.Repo) (suspects, error) {
	s := suspects{repo: repo}
	folders, err := sweep.FoldersOf(ctx, repo)
	for _, folder := range folders {
		for _, e := range folder.Entries {
			if _, fits := guess.StrayIn(folder.Path, e.Name); fits && e.Type.IsRegular() {
				s.files = append(s.files, paths.Join(folder.Path, e.Name))
			}
		}
	}
	slices.Sort(s.files)
	return s, err
}

func (s suspects) path(file string) string { return filepath.Join(s.repo.Root, file) }

// strays returns those that git neither tracks nor ignores, and that the settings do not allow.
// It reads these while git works, since each takes a good part of the hook's time.
func (s suspects) strays(ctx context.Context) ([]string, error) {
	var unwelcome func(file string) bool
	var reading sync.WaitGroup
	reading.Go(func() { unwelcome = unwelcomeIn(s.repo.Root) })
	listed, err := s.repo.UntrackedPaths(ctx, s.files...)
	reading.Wait()
	untracked := map[string]bool{}
	for _, file := range listed {
		untracked[paths.NFC(file)] = true // on macOS git composes the names
	}
	return slices.DeleteFunc(s.files, func(file string) bool { return !untracked[paths.NFC(file)] || !unwelcome(file) }), err
}

// newSuspects adds to the session's record those that are there now, and returns the ones that are new.
func newSuspects(ctx context.Context, e agent.Event, getenv func(string) string) ([]suspects, error) {
	var found []suspects
	var all []string
	for _, repo := range workTreesOf(e.Folders(getenv)) {
		s, err := suspectsIn(ctx, repo)
		if err != nil {
			return nil, err
		}
		for _, file := range s.files {
			all = append(all, s.path(file))
		}
		found = append(found, s)
	}
	if len(found) == 0 {
		return nil, nil
	}
	unknown, since, err := e.Remember(ctx, all)
	if err != nil {
		return nil, fmt.Errorf("cannot keep the session's record: %w", err)
	}
	// The record lacks the old files of a work tree that the agent entered later, so the time counts too.
	isNew := map[string]bool{}
	for _, path := range unknown {
		isNew[path] = changedAfter(path, since.Add(-coarsestFileTime))
	}
	for i, s := range found {
		found[i].files = slices.DeleteFunc(s.files, func(file string) bool { return !isNew[s.path(file)] })
	}
	return slices.DeleteFunc(found, func(s suspects) bool { return len(s.files) == 0 }), nil
}

// workTreesOf leaves out a repository at the home folder, where git would list everything that the user has.
func workTreesOf(folders []string) []*gitops.Repo {
	home, _ := os.UserHomeDir() // then no repository is there
	var repos []*gitops.Repo
	for _, folder := range slices.Compact(folders) {
		repo := gitops.At(folder)
		if repo == nil || disk.Same(repo.Root, home) {
			continue
		}
		if !slices.ContainsFunc(repos, func(r *gitops.Repo) bool { return r.Root == repo.Root }) {
			repos = append(repos, repo)
		}
	}
	return repos
}

// changedAfter reports whether a regular file was written, copied or moved there after a time.
func changedAfter(path string, t time.Time) bool {
	dir, err := disk.Open(filepath.Dir(path))
	if err != nil {
		return false
	}
	defer dir.Close()
	info, err := dir.Lstat(filepath.Base(path))
	changed := info.ModTime.After(t) || info.ChangeTime > t.UnixNano()
	return err == nil && info.Mode.IsRegular() && changed
}

// firstBytes returns as many of the names as fit in so many bytes, and at least one.
func firstBytes(names []string, size int) []string {
	for i, name := range names {
		size -= len(name) + len(", ")
		if size < 0 {
			return names[:max(i, 1)]
		}
	}
	return names
}

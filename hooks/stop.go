package hooks

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/hooks/agent"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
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
	found, err := suspectsOf(ctx, e, getenv)
	if err != nil || len(found) == 0 {
		return err
	}
	_, err = e.Remember(ctx, pathsOf(found))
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
	found, err := newStrays(ctx, e, getenv)
	if err != nil {
		return "", err
	}
	say := wordsFor(getenv)
	var said []string
	for _, s := range found {
		named := firstBytes(s.files, maxNamed/len(found))
		advice := fmt.Sprintf(say.NewStrays, text.Escape(strings.Join(named, ", ")), removalCommand(e.Dir, s.repo.Root, named...))
		if rest := len(s.files) - len(named); rest > 0 {
			advice += say.Gap + fmt.Sprintf(say.MoreStrays, rest)
		}
		said = append(said, advice)
	}
	return strings.Join(said, "\n"), nil
}

// newStrays returns the strays that the session has not heard of, and adds them to its record. Most stops
// find no new name, and start no git. A name that is no stray now, as it is staged, may be one later.
func newStrays(ctx context.Context, e agent.Event, getenv func(string) string) ([]suspects, error) {
	found, err := suspectsOf(ctx, e, getenv)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	unknown, since, err := e.Unknown(ctx, pathsOf(found))
	if err != nil || len(unknown) == 0 {
		return nil, err
	}
	// The record lacks the old files of a work tree that the agent entered later, so the time counts too.
	var old, recent []string
	for _, path := range unknown {
		if changedAfter(path, since.Add(-coarsestFileTime)) {
			recent = append(recent, path)
		} else {
			old = append(old, path)
		}
	}
	found = only(found, recent)
	for i := range found {
		if err := found[i].keepStrays(ctx); err != nil {
			return nil, err
		}
	}
	added, err := e.Remember(ctx, append(pathsOf(found), old...))
	return only(found, added), err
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

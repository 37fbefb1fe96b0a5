package workflow

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// Tidy may sweep places that no search from its folder would find. So it notes them under that
// folder's name, in the user's state folder, for an undo that is run there.

// notedRound is one run of tidy.
type notedRound struct {
	Round string `json:"round"`
	// Repositories has the root of each, and then those of its other worktrees that were swept.
	Repositories [][]paths.Raw `json:"repositories"`
	Home         bool          `json:"home,omitempty"`
}

const (
	mostRounds    = 32 // that are noted for one folder
	maxRoundsFile = 16 << 20
)

// roundsFile returns the file for the rounds that are run from a folder. All of a work tree shares one.
func roundsFile(folder string) (dir, name string) {
	if top, inGit := gitops.Locate(folder); inGit && !IsFolderOfRepositories(folder) {
		folder = top
	}
	return filepath.Join(config.StateDir(), "rounds"), fmt.Sprintf("%.10x.json", sha256.Sum256([]byte(folder)))
}

// notedRounds returns the rounds that were run from the folder, newest first. Each sweep can be
// undone without them, so a file that cannot be read has none.
func notedRounds(folder string) []notedRound {
	path, name := roundsFile(folder)
	dir, err := disk.Open(path)
	if err != nil {
		return nil
	}
	defer dir.Close()
	var rounds []notedRound
	if content, _, err := dir.ReadFile(name, maxRoundsFile); err != nil || json.Unmarshal(content, &rounds) != nil {
		return nil
	}
	return rounds
}

// noteRound notes the repositories that are about to be swept, unless that is only the one that the command runs in.
func (places *Places) noteRound() error {
	var noted notedRound
	for _, m := range places.Working() {
		if !m.Proposal.Changes() {
			continue
		}
		noted.Round = m.Place.round
		if m.Role == HomeFolder {
			noted.Home = true
			continue
		}
		root := paths.Raw(cmp.Or(m.Of, m).Root)
		if n := len(noted.Repositories); n == 0 || noted.Repositories[n-1][0] != root {
			noted.Repositories = append(noted.Repositories, []paths.Raw{root})
		}
		if last := len(noted.Repositories) - 1; m.Of != nil {
			noted.Repositories[last] = append(noted.Repositories[last], paths.Raw(m.Root))
		}
	}
	around, _ := gitops.Locate(places.here)
	elsewhere := slices.ContainsFunc(noted.Repositories, func(roots []paths.Raw) bool { return string(roots[0]) != around })
	if !elsewhere && !noted.Home {
		return nil
	}
	if config.StateDir() == "" {
		return errors.New("there is no home folder")
	}
	rounds := append([]notedRound{noted}, notedRounds(places.here)...)
	content, err := json.Marshal(rounds[:min(len(rounds), mostRounds)])
	if err != nil {
		return err
	}
	path, name := roundsFile(places.here)
	dir, err := disk.MakePath(path, 0o700)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.ReplaceFile(name, content)
}

// openNotedRound finds the newest round that was run from this folder and is not yet undone. It returns
// one of its sweeps, or nil, and those of its places that are not members. The caller closes them.
func (places *Places) openNotedRound(ctx context.Context) (*trash.Sweep, []*Member) {
	for _, noted := range notedRounds(places.here) {
		var open *trash.Sweep
		others := Places{}
		for _, roots := range noted.Repositories {
			m := places.withTrashOf(string(roots[0]))
			if m == nil {
				m = places.withSweepFrom(noted.Round, roots)
			}
			if m == nil {
				m = places.openNoted(ctx, string(roots[0]))
				others.Members = append(others.Members, m)
			}
			if m.Err == nil {
				open = cmp.Or(open, m.Place.sweepToUndo(noted.Round))
			}
		}
		if noted.Home {
			open = cmp.Or(open, places.sweepToUndoAtHome(noted.Round))
		}
		if open != nil {
			return open, others.Members
		}
		others.Close()
	}
	return nil, nil
}

// openNoted returns a member for a repository of a round, which may have dropped out.
func (places *Places) openNoted(ctx context.Context, root string) *Member {
	m := places.memberAt(root)
	if !disk.Exists(root) {
		m.Err = fault.New(fault.InvalidRoot, "it is no longer there; if you moved it, run `git sweep undo` in it")
		return m
	}
	m.Place, m.Err = openRepository(ctx, root, OpenTrash, places.now)
	return m
}

// withSweepFrom returns the member that a repository has been moved to, or nil. It has a sweep that
// the round made at one of the roots.
func (places *Places) withSweepFrom(round string, roots []paths.Raw) *Member {
	if disk.Exists(string(roots[0])) { // then a member with its sweeps is a copy
		return nil
	}
	for _, m := range places.Repositories() {
		sweeps, _ := m.Place.Store.List() // undo reports what cannot be read
		if slices.ContainsFunc(sweeps, func(past *trash.Sweep) bool { return past.Round == round && slices.Contains(roots, past.Root) }) {
			return m
		}
	}
	return nil
}

// withTrashOf returns the member that is, or shares its trash with, the work tree at root, or nil.
func (places *Places) withTrashOf(root string) *Member {
	var common string
	if repo := gitops.At(root); repo != nil && repo.Root == root {
		common = repo.CommonDir
	}
	for _, m := range places.Members {
		inGit := m.Place != nil && m.Place.Repo != nil
		isRoot := m.Root == root && m.Role != HomeFolder
		if isRoot || (inGit && disk.Same(m.Place.Repo.CommonDir, common)) {
			return m
		}
	}
	return nil
}

// sweepToUndo returns a sweep of the round for which an undo has anything to do, or nil.
func (p *Place) sweepToUndo(round string) *trash.Sweep {
	sweeps, _ := p.Store.List() // undo reports what cannot be read
	if i := slices.IndexFunc(sweeps, func(past *trash.Sweep) bool { return past.Round == round && needsUndo(past) }); i >= 0 {
		return sweeps[i]
	}
	return nil
}

func (places *Places) sweepToUndoAtHome(round string) *trash.Sweep {
	p, err := openHomeTrash(places.here, places.now)
	if err != nil {
		return nil
	}
	defer p.Close()
	return p.sweepToUndo(round)
}

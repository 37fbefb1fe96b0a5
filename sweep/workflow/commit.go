package workflow

import (
	"context"
	"io"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// DefaultMessage is the subject of a sweep's commit, unless the user gives a message.
const DefaultMessage = "Sweep agent artifacts"

// CommitRequest says which sweep to commit.
type CommitRequest struct {
	ID      string // empty for all that the user started in this worktree
	Message string
	Output  io.Writer // gets what git and the user's hooks print
}

// Committed is what became of a sweep's changes to tracked files.
type Committed struct {
	ID     string    // the newest of Sweeps, or else of all; empty if there is no sweep
	Sweeps []string  // those that had something to commit, oldest first
	Commit gitops.ID // empty if none was made
	// Unfinished names the merge or the like because of which the paths were only staged.
	Unfinished string
	Paths      []string
	Skipped    []Skip
}

// Commit commits exactly the tracked paths that sweeps changed.
func (p *Place) Commit(ctx context.Context, req CommitRequest) (Committed, error) {
	if err := p.checkCanCommit(); err != nil {
		return Committed{}, err
	}
	sweeps, err := p.sweepsToCommit(req.ID)
	if err != nil || len(sweeps) == 0 {
		return Committed{}, err
	}
	index, err := readStagingArea(ctx, p.Repo)
	if err != nil {
		return Committed{}, err
	}
	changes, err := index.OfSweeps(ctx, sweeps)
	if err != nil {
		return Committed{}, err
	}
	done := Committed{ID: sweeps[0].ID, Sweeps: changes.Sweeps, Paths: changes.Files, Skipped: changes.Skipped}
	if len(changes.Files) == 0 {
		return done, nil
	}
	done.ID = changes.Sweeps[len(changes.Sweeps)-1]
	sweep.AnnounceChange(ctx)
	commit := write.Commit{Root: p.Root, GitDir: p.Repo.GitDir, Message: req.Message, Output: req.Output}
	done.Unfinished = p.Repo.BlocksCommit(ctx)
	if done.Unfinished != "" || !changes.ChangeHead {
		return done, refused(commit.Stage(ctx, changes.Files), "staged")
	}
	if err := commit.CheckIdentity(ctx); err != nil {
		return done, err
	}
	if commit.Message == "" {
		commit.Message = p.describeSweeps(changes).String()
	}
	id, err := commit.OnHead(ctx, changes.Files)
	if err != nil {
		return done, refused(err, "committed")
	}
	done.Commit = gitops.ID(id)
	if commit.Stage(context.WithoutCancel(ctx), changes.Files) != nil {
		done.Skipped = append(done.Skipped, Skip{Path: "git's index", Problem: "it does not show the commit yet; run `git sweep commit` again"})
	}
	return done, nil
}

func (p *Place) checkCanCommit() error {
	switch {
	case p.Repo == nil:
		return fault.New(fault.InvalidRoot, "%s is %w, so there is nothing to commit to", p.Root, gitops.ErrNoRepository)
	case !p.Repo.HasGit():
		return fault.New(fault.MissingGit, "%w; install git", gitops.ErrMissingGit)
	}
	return nil
}

func (p *Place) describeSweeps(changes uncommittedChanges) message {
	settings := config.Default()
	if p.ReadSettings() == nil { // they only give titles, so a broken file need not stand in the way
		settings = p.Config
	}
	m := message{subject: DefaultMessage, sections: sectionsOf(settings, changes.Removed), removed: pathsOf(changes.Removed)}
	others := section{title: "Moved or edited"}
	for _, file := range changes.Written {
		others.files = append(others.files, listedFile{path: file})
	}
	m.sections = append(m.sections, others)
	return m
}

func refused(err error, verb string) error {
	if err == nil || fault.CategoryOf(err) != fault.GitError {
		return err
	}
	return fault.New(fault.GitError, "nothing was %s (%w); mend what git or its hook reported, and try again", verb, err)
}

// sweepsToCommit returns the sweeps that are meant, newest first. That one is loaded.
func (p *Place) sweepsToCommit(id string) ([]*trash.Sweep, error) {
	if id != "" {
		past, err := p.Store.Find(id)
		if err != nil {
			return nil, err
		}
		if !p.Store.Local(past) {
			return nil, fault.New(fault.UnknownSweep, "sweep %s was made in another worktree, at %s; commit it there", past.ID, text.ShellQuote(string(past.Root)))
		}
		return []*trash.Sweep{past}, nil
	}
	sweeps, warnings := p.Store.List()
	if len(warnings) > 0 { // the unreadable one may be the newest
		return nil, fault.New(fault.TrashError, "%s; name the sweep to commit, from `git sweep log`", warnings[0])
	}
	// A hook takes no tracked file.
	sweeps = slices.DeleteFunc(sweeps, func(past *trash.Sweep) bool { return past.Origin != trash.ByUser || !p.Store.Local(past) })
	if len(sweeps) == 0 {
		return nil, nil
	}
	return sweeps, sweeps[0].Load()
}

// TracksAny reports whether git tracks any of the paths, so that a sweep of them leaves something to commit.
func (p *Place) TracksAny(ctx context.Context, paths []string) bool {
	if len(paths) == 0 {
		return false
	}
	survey := p.Repo.Survey(ctx, paths, false)
	defer survey.Close()
	return slices.ContainsFunc(paths, survey.Tracks)
}

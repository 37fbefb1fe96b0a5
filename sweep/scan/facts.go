package scan

import (
	"context"
	"errors"
	"path"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// Uncommitted is the reason of what may go only once git holds it.
const Uncommitted sweep.Reason = "uncommitted"

// Private is the reason of what a private rule owns.
const Private sweep.Reason = "private"

// Subject is a file or folder with the facts about it.
type Subject struct {
	sweep.Candidate
	Age     sweep.Dated
	Tracked bool // HEAD or the index has it, or something in it
	// Unheld says why git's copy is not good enough for it to go, or is "".
	Unheld string

	// The caller may set these before Examine.

	Whole   bool      // git must hold all of it, and not only what it tracks
	Undated bool      // its age cannot matter, so history need not be walked for it
	Touched time.Time // its last commit, where that is known already
}

// Set is some subjects, with what HEAD and the index have of them.
type Set struct {
	All []Subject // sorted by path
	// GitErr is why git could not say what it tracks. With it, any subject may be tracked.
	GitErr error

	place   *sweep.Place
	options sweep.Options
	survey  *gitops.Survey
	staging gitops.Staging
	// spelled has git's spelling of each folded path, under core.ignorecase alone.
	spelled map[string]string
}

// Measure walks the paths while git reads HEAD and the index. It reads no file. Unless it
// fails, the caller closes the set.
func Measure(ctx context.Context, p *sweep.Place, o sweep.Options, target sweep.TargetName, paths []string) (*Set, error) {
	paths = slices.Clone(paths)
	slices.Sort(paths)
	s := &Set{place: p, options: o}
	spellingErr := s.learnSpellings(ctx, paths)
	asked := slices.Clone(paths)
	for _, rel := range paths {
		if theirs := s.spelling(rel); theirs != rel {
			asked = append(asked, theirs)
		}
	}
	s.survey = p.Survey(ctx, o, scopesOf(asked)...)
	candidates, err := p.Measure(ctx, target, paths, disk.WalkOptions{})
	if err != nil {
		s.survey.Close()
		return nil, err
	}
	s.staging, err = p.Index.Staging()
	s.GitErr = errors.Join(spellingErr, err, s.survey.Head(ctx, nil))
	s.All = parallel.Results[Subject](len(candidates))
	for i, c := range candidates {
		s.All[i] = Subject{Candidate: c, Age: AgeOnDisk(c.Tree, o.Now), Tracked: s.tracks(c.Path)}
	}
	return s, nil
}

// Close ends the questions to git.
func (s *Set) Close() { s.survey.Close() }

// learnSpellings reads the index where git takes Plan.md on disk for the plan.md that it tracks.
func (s *Set) learnSpellings(ctx context.Context, subjects []string) error {
	if !s.place.HasGit() || s.plainlyUntracked(ctx, subjects) {
		return nil
	}
	if ignoreCase, err := s.place.Reading(ctx).IgnoresCase(); !ignoreCase {
		return err
	}
	tracked, err := s.place.TrackedPaths(ctx)
	s.spelled = make(map[string]string, len(tracked))
	for _, file := range tracked {
		for rel := file; rel != "." && s.spelled[paths.Fold(rel)] == ""; rel = path.Dir(rel) {
			s.spelled[paths.Fold(rel)] = rel
		}
	}
	return err
}

// plainlyUntracked reports whether a small index has nothing of the subjects, in any letter case. The
// plan mostly needs that listing anyway, so this saves asking git for its setting.
func (s *Set) plainlyUntracked(ctx context.Context, subjects []string) bool {
	if !s.place.Repo.HasFewFiles() {
		return false
	}
	tracked, err := s.place.TrackedPaths(ctx)
	inIndex := sweep.NewPathSet(tracked)
	return err == nil && !slices.ContainsFunc(subjects, inIndex.Touches)
}

func (s *Set) spelling(rel string) string {
	if len(s.spelled) == 0 || s.spelled[paths.Fold(rel)] == "" {
		return rel
	}
	return s.spelled[paths.Fold(rel)]
}

func (s *Set) has(rel string) bool { return len(s.staging.Within(rel)) > 0 || s.survey.Tracks(rel) }

// tracks also tries the composed form, which git on macOS records whatever the disk has.
func (s *Set) tracks(rel string) bool {
	return s.has(rel) || s.has(paths.NFC(rel)) || s.has(s.spelling(rel))
}

// scopesOf returns the few places that git must be asked about for the paths.
func scopesOf(paths []string) []string {
	scopes := make([]string, len(paths))
	for i, p := range paths {
		scopes[i] = path.Dir(p)
		if scopes[i] == "." {
			scopes[i] = p
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// AgeOnDisk is the age of the youngest file, or of the youngest folder where there is none.
func AgeOnDisk(t disk.Tree, now time.Time) sweep.Dated {
	switch {
	case !t.NewestFile.IsZero():
		return sweep.DatedAt(t.NewestFile, sweep.FromMtime, now)
	case t.Newest.IsZero():
		return sweep.Dated{}
	}
	return sweep.DatedAt(t.Newest, sweep.FromMtime, now)
}

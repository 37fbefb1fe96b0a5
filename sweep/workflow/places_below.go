package workflow

import (
	"context"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
)

// OpenBelow opens the place that dir is in. In a folder of repositories it opens those too, after the
// folder itself, which may have sweeps and answers of its own. The caller closes the list.
func OpenBelow(ctx context.Context, dir string, open Opener, now func() time.Time) (*Places, error) {
	own, err := OpenOne(ctx, dir, open, now)
	if err != nil || !IsFolderOfRepositories(own.Members[0].Place.Here) {
		return own, err
	}
	gitops.ForgetEnvironment() // GIT_DIR would make every one of them the same repository
	all, err := OpenAll(ctx, dir, open, now)
	if err != nil {
		own.Close()
		return nil, err
	}
	all.implied = true
	own.Members[0].Name = "."
	all.Members = slices.Concat(own.Members, all.Members)
	return all, nil
}

// OpenSwept is OpenBelow for work on past sweeps. It gives the folder alone if the sweep that id names is
// its own, or if no repository below has any. Otherwise the folder counts only if it has sweeps.
func OpenSwept(ctx context.Context, dir, id string, open Opener, now func() time.Time) (*Places, error) {
	places, err := OpenBelow(ctx, dir, open, now)
	if err != nil || !places.Recursive {
		return places, err
	}
	own, below := places.Members[0], places.Members[1:]
	hasSweeps := func(m *Member) bool { return m.Err == nil && m.Place.Store.HasSweeps() }
	namesOwn := id != "" && own.Place.Store.Knows(id)
	switch {
	case namesOwn || !slices.ContainsFunc(below, hasSweeps):
		places.keepOnly(own)
	case !hasSweeps(own):
		own.Place.Close()
		places.Members = below
	}
	return places, nil
}

// keepOnly closes the other members, and makes the list one of a single place.
func (places *Places) keepOnly(only *Member) {
	others := Places{Members: slices.DeleteFunc(slices.Clone(places.Members), func(m *Member) bool { return m == only })}
	others.Close()
	only.Name = ""
	places.Members = []*Member{only}
	places.Recursive = false
	places.Warnings = nil
}

// AddFolder adds the folder that was searched to the places of a status, unless that lies in a repository.
func (places *Places) AddFolder(ctx context.Context) {
	if _, inGit := gitops.Locate(places.here); inGit {
		return
	}
	m := &Member{Root: places.here, Name: "this folder", Role: SearchedFolder}
	m.Place, m.Err = Open(ctx, places.here, places.now)
	places.Members = append(places.Members, m)
}

// dropEmptyFolder takes that folder off the list if its status has nothing to show.
func (places *Places) dropEmptyFolder() {
	if m := places.WithRole(SearchedFolder); m != nil && m.Status.isEmpty() {
		places.drop(m)
	}
}

func (s *Status) isEmpty() bool { return len(s.Kinds)+s.Trash.Items+len(s.Trash.Interrupted) == 0 }

// drop closes a member, and takes it off the list.
func (places *Places) drop(m *Member) {
	m.Place.Close()
	places.Members = slices.DeleteFunc(places.Members, func(other *Member) bool { return other == m })
}

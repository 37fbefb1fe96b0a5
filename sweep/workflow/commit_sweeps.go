package workflow

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// OfSweeps returns what there is to commit of the sweeps, which come newest first.
func (x *stagingArea) OfSweeps(ctx context.Context, sweeps []*trash.Sweep) (all uncommittedChanges, err error) {
	x.rewrites = map[rewrite]string{}
	each := make([]uncommittedChanges, len(sweeps))
	for i, past := range slices.Backward(sweeps) {
		earlier := i > 0
		if earlier {
			if err := past.Load(); err != nil {
				problem := err.Error() + "; if `git status` shows files that it took, commit those yourself"
				all.Skipped = append(all.Skipped, Skip{Path: "sweep " + past.ID, Problem: problem})
				continue
			}
		}
		if each[i], err = x.Of(ctx, past.Effects(), earlier); err != nil {
			return all, err
		}
	}
	taken := map[string]bool{} // by a later sweep
	named := map[string]bool{} // as skipped, by a later sweep
	for i, changes := range each {
		changes.Files = slices.DeleteFunc(changes.Files, func(file string) bool { return taken[file] })
		changes.Removed = slices.DeleteFunc(changes.Removed, func(f takenFile) bool { return taken[f.path] })
		changes.Skipped = slices.DeleteFunc(changes.Skipped, func(s Skip) bool { return taken[s.Path] || named[s.Path] })
		if i > 0 && len(changes.Files) == 0 { // it may have been committed long ago, and its paths used again
			changes.Skipped = slices.DeleteFunc(changes.Skipped, func(s Skip) bool { return !s.awaitsCommit() })
		}
		all.add(sweeps[i], x, changes)
		for _, file := range changes.Files {
			taken[file] = true
		}
		for _, s := range changes.Skipped {
			named[s.Path] = true
		}
	}
	slices.Reverse(all.Sweeps)
	slices.Sort(all.Files)
	all.Written = slices.Compact(slices.Sorted(slices.Values(all.Written)))
	slices.SortFunc(all.Removed, func(a, b takenFile) int { return strings.Compare(a.path, b.path) })
	return all, nil
}

// add adds the changes of one sweep, and gives each removed file its item.
func (all *uncommittedChanges) add(past *trash.Sweep, x *stagingArea, changes uncommittedChanges) {
	all.Skipped = append(all.Skipped, changes.Skipped...)
	if len(changes.Files) == 0 {
		return
	}
	all.Sweeps = append(all.Sweeps, past.ID)
	all.Files = append(all.Files, changes.Files...)
	all.Written = append(all.Written, changes.Written...)
	all.ChangeHead = all.ChangeHead || changes.ChangeHead
	items := map[string]*sweep.Item{}
	for _, it := range past.Contents() {
		rel, _ := paths.Relative(x.repo.Root, paths.From(past.Folder(), it.Path))
		items[x.key(rel)] = &it.Item
	}
	for _, f := range changes.Removed {
		for at := f.path; f.item == nil && at != "."; at = path.Dir(at) {
			f.item = items[x.key(at)]
		}
		f.item = cmp.Or(f.item, &sweep.Item{Path: f.path, Verdict: sweep.Deleted(sweep.Depends, "")}) // as a database's journal does
		all.Removed = append(all.Removed, f)
	}
}

// rewrite is a file with the digest that a sweep gave it.
type rewrite struct{ path, after string }

// versionsBefore returns the digests that a file had before a sweep, and before each earlier one that led up
// to that with no edit of the user's between.
func (x *stagingArea) versionsBefore(w writtenFile) []string {
	var versions []string
	for version := w.Before; version != "" && !slices.Contains(versions, version); version = x.rewrites[rewrite{w.source.path, version}] {
		versions = append(versions, version)
	}
	return versions
}

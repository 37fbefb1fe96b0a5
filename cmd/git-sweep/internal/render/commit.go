package render

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/sweep"
)

// suggestCommit says how to commit the changes to tracked files. Git's state is the
// user's, so git-sweep never does it.
func (s View) suggestCommit(ctx context.Context, items []sweep.Item) {
	var paths []string
	owned := map[string]bool{} // folders that hold only a target's items
	for i := range items {
		if it := &items[i]; isDone(it) {
			paths = append(paths, it.Path)
			if it.Target == sweep.Snapshots || it.Target == sweep.Inbox || it.Target == sweep.Runs {
				owned[path.Dir(it.Path)] = true
			}
		}
	}
	survey := s.Project.Repo.Survey(ctx, paths, false)
	defer survey.Close()
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(p string) bool { return !survey.Tracks(p) })
	if len(paths) == 0 {
		return
	}
	if len(paths) > 2 && len(owned) > 0 {
		paths = s.byFolder(ctx, paths, owned)
	}
	git := "git"
	if s.Dir != "" || s.Project.Here != s.Project.Root {
		git += " -C " + quote.Shell(s.Project.Root)
	}
	// Git refuses to commit some paths alone in the middle of a merge.
	purpose := "To stage the change to tracked files:"
	named := "add -u"
	piped := "update-index -z --remove --stdin"
	if op := s.Project.Repo.Unfinished(); op == "" || op == "bisect" {
		purpose = "To commit the change to tracked files:"
		named = "commit " + commitMessage
		// With --only, an empty list is an error and not a commit of whatever is staged.
		piped = "--literal-pathspecs commit --only " + commitMessage + " --pathspec-from-file=- --pathspec-file-nul"
	}
	if len(paths) <= mostPathsShown {
		s.Text().Command(purpose, git+" "+named+" -- "+literalPaths(paths))
	} else { // have git list what is missing from their folders
		s.Text().Command(purpose, git+" ls-files -z --deleted -- "+literalPaths(foldersOf(paths))+" | "+git+" "+piped)
	}
}

const (
	commitMessage  = "-m 'Sweep agent artifacts'"
	mostPathsShown = 20
)

// literalPaths quotes paths for the shell, and for git.
func literalPaths(paths []string) string {
	words := make([]string, len(paths))
	for i, p := range paths {
		if strings.ContainsAny(p, `*?[\`) || p[0] == ':' {
			p = ":(literal)" + p
		}
		words[i] = quote.Shell(p)
	}
	return strings.Join(words, " ")
}

// foldersOf cuts too many paths to the greatest depth at which they are few enough to show.
func foldersOf(paths []string) []string {
	fewest := []string{"."}
	for depth := 1; ; depth++ {
		cut := make([]string, len(paths))
		for i, p := range paths {
			parts := strings.SplitN(p, "/", depth+1)
			cut[i] = strings.Join(parts[:min(depth, len(parts))], "/")
		}
		slices.Sort(cut)
		cut = slices.Compact(cut)
		if len(cut) > mostPathsShown {
			return fewest
		}
		fewest = cut
	}
}

// byFolder shortens a command by naming the owned folders in place of their items.
// Committing a folder takes every edit in it and replaces what is staged there, so
// any other folder, and one with something staged, is never named.
func (s View) byFolder(ctx context.Context, paths []string, owned map[string]bool) []string {
	staged, err := s.Project.Repo.StagedOrIntended(ctx)
	if err != nil {
		return paths
	}
	for dir := range owned {
		owned[dir] = !slices.ContainsFunc(staged, func(d gitops.Difference) bool { return names.Within(d.Path, dir) })
	}
	for i, p := range paths {
		if owned[path.Dir(p)] {
			paths[i] = path.Dir(p)
		}
	}
	slices.Sort(paths)
	return slices.CompactFunc(paths, names.Within)
}

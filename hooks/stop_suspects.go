package hooks

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/hooks/agent"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// suspects are the files of one work tree that are named like strays.
type suspects struct {
	repo    *gitops.Repo
	files   []string                // from its root, sorted
	folders map[string]sweep.Folder // those that hold the files, by path
}

// suspectsOf goes by names alone, in each of the session's work trees.
func suspectsOf(ctx context.Context, e agent.Event, getenv func(string) string) ([]suspects, error) {
	isSetApart := func(folder string) bool { return guess.FolderAt(folder).SetApart() }
	var found []suspects
	for _, repo := range workTreesOf(e.Folders(getenv)) {
		globalIgnoreFile, err := globalIgnoreFileOf(ctx, e, repo)
		if err != nil {
			return nil, err
		}
		folders, err := sweep.FoldersOf(ctx, repo, globalIgnoreFile, isSetApart)
		if err != nil {
			return nil, err
		}
		found = append(found, namedLikeStrays(repo, folders))
	}
	return found, nil
}

// globalIgnoreFileOf returns an absolute path, or "". It asks git only once in a session, unless the settings change.
func globalIgnoreFileOf(ctx context.Context, e agent.Event, repo *gitops.Repo) (string, error) {
	question := "the global ignore file for " + repo.Root + " with " + repo.SettingsMark()
	file, err := e.Recall(question, func() (string, error) { return repo.GlobalIgnoreFile(ctx) })
	if file != "" && !filepath.IsAbs(file) {
		file = filepath.Join(repo.Root, file)
	}
	return file, err
}

func namedLikeStrays(repo *gitops.Repo, folders []sweep.Folder) suspects {
	s := suspects{repo: repo, folders: map[string]sweep.Folder{}}
	for _, folder := range folders {
		for _, e := range folder.Entries {
			if _, fits := guess.StrayIn(folder.Path, e.Name); fits && e.Type.IsRegular() {
				s.files = append(s.files, paths.Join(folder.Path, e.Name))
				s.folders[folder.Path] = folder
			}
		}
	}
	slices.Sort(s.files)
	return s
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

// keepStrays leaves those that git neither tracks nor ignores, and that the settings do not allow.
// It reads these while git works, since each takes a good part of the hook's time.
func (s *suspects) keepStrays(ctx context.Context) error {
	var unwelcome func(file string) bool
	var reading sync.WaitGroup
	reading.Go(func() { unwelcome = unwelcomeIn(s.repo.Root) })
	listed, err := s.untracked(ctx)
	reading.Wait()
	untracked := map[string]bool{}
	for _, file := range listed {
		untracked[paths.NFC(file)] = true // on macOS git composes the names
	}
	s.files = slices.DeleteFunc(s.files, func(file string) bool { return !untracked[paths.NFC(file)] || !unwelcome(file) })
	return err
}

// untracked asks git only in doubt, since in a small repository starting it takes as long as git status.
func (s *suspects) untracked(ctx context.Context) ([]string, error) {
	isIgnored := func(file string) bool { return s.folders[path.Dir(file)].Ignores(path.Base(file)) }
	mayBeIgnored := func(file string) bool { return s.folders[path.Dir(file)].MayIgnore(path.Base(file)) }
	files := slices.DeleteFunc(slices.Clone(s.files), isIgnored)
	if len(files) == 0 {
		return nil, nil
	}
	if lacking, certain := s.repo.NotInIndex(files); certain && !slices.ContainsFunc(lacking, mayBeIgnored) {
		return lacking, nil
	}
	return s.repo.UntrackedPaths(ctx, files...)
}

func (s *suspects) path(file string) string { return filepath.Join(s.repo.Root, file) }

// pathsOf returns the absolute paths of them all.
func pathsOf(found []suspects) (all []string) {
	for _, s := range found {
		for _, file := range s.files {
			all = append(all, s.path(file))
		}
	}
	return all
}

// only leaves the files that have one of the absolute paths, and the work trees that have such a file.
func only(found []suspects, wanted []string) []suspects {
	slices.Sort(wanted)
	for i, s := range found {
		found[i].files = slices.DeleteFunc(s.files, func(file string) bool {
			_, isWanted := slices.BinarySearch(wanted, s.path(file))
			return !isWanted
		})
	}
	return slices.DeleteFunc(found, func(s suspects) bool { return len(s.files) == 0 })
}

package repositories

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// oneForEach keeps one work tree of each repository: the main one, else one that is on a
// trunk, else the first. The one that is kept can never be swept as a worktree.
func oneForEach(roots []string) []string {
	best := map[string]workTree{}
	var kept []string
	for _, root := range roots {
		tree := workTreeAt(root)
		rival, known := best[tree.common]
		switch {
		case tree.rank == mainTree:
			kept = append(kept, root)
			best[tree.common] = tree
		case !known || tree.rank > rival.rank:
			best[tree.common] = tree
		}
	}
	for _, tree := range best {
		if tree.rank != mainTree {
			kept = append(kept, tree.root)
		}
	}
	slices.Sort(kept)
	return kept
}

// rank says how well a work tree stands for its repository.
type rank int

const (
	linkedTree rank = iota
	linkedOnTrunk
	mainTree
)

type workTree struct {
	root   string
	common string // the git folder that all work trees of the repository share
	rank   rank
}

func workTreeAt(root string) workTree {
	own := gitDir(root)
	tree := workTree{root: root, common: own, rank: mainTree}
	if common, linked := pointer(filepath.Join(own, "commondir"), ""); linked {
		tree.common = common
		tree.rank = linkedTree
		if onTrunk(own) {
			tree.rank = linkedOnTrunk
		}
	}
	if resolved, err := filepath.EvalSymlinks(tree.common); err == nil {
		tree.common = resolved
	}
	return tree
}

func onTrunk(gitDir string) bool {
	branch := strings.TrimPrefix(smallFile(filepath.Join(gitDir, "HEAD")), "ref: refs/heads/")
	return slices.Contains([]string{"main", "master", "trunk", "develop"}, branch)
}

// isBare reports whether the .git in a folder is, or names, a bare repository. Such a
// folder is no work tree, and usually holds the repository's worktrees.
func isBare(folder string) bool {
	for _, name := range []string{"config", "config.worktree"} {
		for line := range strings.Lines(smallFile(filepath.Join(gitDir(folder), name))) {
			if strings.Join(strings.Fields(line), "") == "bare=true" {
				return true
			}
		}
	}
	return false
}

func gitDir(root string) string {
	dotGit := filepath.Join(root, ".git")
	if dir, isPointer := pointer(dotGit, "gitdir: "); isPointer {
		return dir
	}
	return dotGit
}

// pointer reads one of git's files that hold a path, relative to the file's folder.
func pointer(file, prefix string) (string, bool) {
	target, found := strings.CutPrefix(smallFile(file), prefix)
	if !found || target == "" {
		return "", false
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return target, true
}

// smallFile returns the text of a regular file of at most 1 MiB, less its last line
// ending. Any other file, and one that cannot be read, gives "".
func smallFile(path string) string {
	const longest = 1 << 20
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > longest {
		return ""
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return strings.TrimRight(string(text), "\r\n")
}

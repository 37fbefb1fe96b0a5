package write

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// A worktree and its record name each other in two files: .git in the folder, and gitdir
// in the record. A submodule's .git names a folder inside the record.

const (
	linkPrefix = "gitdir: "
	deadLink   = linkPrefix + "../removed-by-git-sweep\n"
	maxLink    = 64 << 10
)

// target returns the path that a link's text names, given the folder that holds the link.
func target(dir, text string) string {
	return paths.From(dir, pathIn(text))
}

func pathIn(text string) string {
	return filepath.FromSlash(strings.TrimRight(strings.TrimPrefix(text, linkPrefix), "\r\n"))
}

// pathLike returns the line that names path from dir: relative if the earlier text was.
func pathLike(earlier, dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil && !filepath.IsAbs(pathIn(earlier)) {
		path = rel
	}
	return filepath.ToSlash(path) + "\n"
}

// readDotGit leaves w as it is if .git is no file, as in some orphans.
func (w *Worktree) readDotGit() error {
	dir, err := disk.Open(string(w.Folder))
	if err != nil {
		return err
	}
	defer dir.Close()
	text, info, err := dir.ReadFile(".git", maxLink)
	if disk.Missing(err) || errors.Is(err, disk.ErrNotRegular) || errors.Is(err, disk.ErrSymlink) {
		return nil
	}
	w.DotGit = paths.Raw(text)
	w.DotGitMode = info.Mode
	w.DotGitTime = info.ModTime.UnixNano()
	return err
}

// Unlink points the .git of the folder, which is now at files, at a dead path. A process
// that followed the rename would otherwise stage its files in the next worktree of that
// name. The folder above files is the caller's, and takes a temporary file.
func (w *Worktree) Unlink(files string) error {
	if w.DotGit == "" {
		return nil
	}
	// It is not synced: undo takes the bytes from the receipt.
	temp := filepath.Join(filepath.Dir(files), "replacement")
	if err := os.WriteFile(temp, []byte(deadLink), 0o600); err != nil {
		return err
	}
	return os.Rename(temp, filepath.Join(files, ".git"))
}

// Relink makes the worktree at files, which is about to be renamed to folder, and the
// record called name name each other. Where nothing has moved, they get their own bytes
// back. For an orphan, name is "".
func (r *Repo) Relink(w *Worktree, name, files, folder, kept string) error {
	if w.DotGit == "" {
		return nil
	}
	dotGit := string(w.DotGit)
	asItWas := name == string(w.Record) && folder == string(w.Folder) && r.common == string(w.Common)
	if name != "" && !asItWas {
		record := r.recordPath(name)
		dotGit = linkPrefix + pathLike(dotGit, folder, record)
		gitdir := pathLike(string(w.Gitdir), record, filepath.Join(folder, ".git"))
		if err := replaceFile(filepath.Join(record, "gitdir"), gitdir, r.likeConfig(), kept); err != nil {
			return err
		}
		if err := w.relinkSubmodules(record, files, folder); err != nil {
			return err
		}
	}
	a := disk.Attributes{Mode: w.DotGitMode, ModTime: time.Unix(0, w.DotGitTime)}
	return replaceFile(filepath.Join(files, ".git"), dotGit, a, filepath.Dir(files))
}

// relinkSubmodules mends each .git below files that names a folder in the record as it was.
func (w *Worktree) relinkSubmodules(record, files, folder string) error {
	if has, err := Exists(filepath.Join(record, "modules")); !has {
		return err
	}
	oldRecord := filepath.Join(gitops.RecordsDir(string(w.Common)), string(w.Record))
	return filepath.WalkDir(files, func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.Name() != ".git" || !e.Type().IsRegular() || filepath.Dir(path) == files {
			return err
		}
		info, err := e.Info()
		if err != nil {
			return err
		}
		text, err := readOptional(path)
		submodule, _ := paths.Relative(files, filepath.Dir(path))
		inRecord, ours := paths.Relative(oldRecord, target(filepath.Join(string(w.Folder), submodule), text))
		if err != nil || !ours {
			return err
		}
		mended := linkPrefix + pathLike(text, filepath.Join(folder, submodule), filepath.Join(record, inRecord))
		return replaceFile(path, mended, disk.Attributes{Mode: info.Mode(), ModTime: info.ModTime()}, filepath.Dir(files))
	})
}

package gitops

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// maxPlainIndex is the size of the largest index that is read here. Git is asked about a larger one.
const maxPlainIndex = 16 << 20

// hasPlainIndex reports whether it is certain that no entry of a work tree's index is a
// submodule or is hidden from status. That saves one of two calls of git for most worktrees.
func hasPlainIndex(gitDir string, idSize int) bool {
	return readPlainIndex(gitDir, idSize, func([]byte) {})
}

// NotInIndex returns those of the files that the index lacks, and starts no git. That is certain only of a small
// and plain index with SHA-1, which has none of them in another spelling.
func (r *Repo) NotInIndex(files []string) (lacking []string, certain bool) {
	config := strings.ToLower(run.SmallFile(filepath.Join(r.CommonDir, "config")))
	if !r.HasFewFiles() || config == "" || strings.Contains(config, "objectformat") {
		return nil, false
	}
	exact := map[string]bool{}
	folded := map[string]bool{}
	plain := readPlainIndex(r.GitDir, sha1.Size, func(path []byte) {
		exact[string(path)] = true
		folded[paths.Fold(string(path))] = true
	})
	lacking = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return exact[file] })
	return lacking, plain && !slices.ContainsFunc(lacking, func(file string) bool { return folded[paths.Fold(file)] })
}

func readPlainIndex(gitDir string, idSize int, each func(path []byte)) (plain bool) {
	index, err := disk.ReadSmall(filepath.Join(gitDir, "index"), maxPlainIndex)
	return err == nil && idSize > 0 && parsePlainIndex(index, idSize, each)
}

// parsePlainIndex reads only version 2 of the format, which cannot mark an entry skip-worktree.
func parsePlainIndex(index []byte, idSize int, each func(path []byte)) (plain bool) {
	const (
		headerSize = 12
		modeAt     = 24
		idAt       = 40
		gitlink    = 0o160000
		marks      = 0xc000 // assume-unchanged, and further flags
	)
	if len(index) < headerSize || !bytes.HasPrefix(index, []byte("DIRC\x00\x00\x00\x02")) {
		return false
	}
	flagsAt := idAt + idSize
	nameAt := flagsAt + 2
	rest := index[headerSize:]
	for range binary.BigEndian.Uint32(index[8:]) {
		if len(rest) < nameAt {
			return false
		}
		nameSize := bytes.IndexByte(rest[nameAt:], 0)
		size := (nameAt + nameSize + 8) &^ 7
		special := binary.BigEndian.Uint32(rest[modeAt:]) == gitlink || binary.BigEndian.Uint16(rest[flagsAt:])&marks != 0
		if special || nameSize < 0 || size > len(rest) {
			return false
		}
		each(rest[nameAt : nameAt+nameSize])
		rest = rest[size:]
	}
	// A split index, whose other entries are elsewhere, says so in an extension.
	return !bytes.Contains(rest, []byte("link"))
}

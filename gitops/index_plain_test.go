package gitops

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func TestOnlyAnIndexThatHidesNothingIsPlain(t *testing.T) {
	t.Parallel()
	f := testrepo.New(t)
	f.Write("file", "")
	f.Write("sub/with-a-longer-name", "")
	f.Commit(0)
	head := f.Git("rev-parse", "HEAD")
	plain := f.Read(".git/index")
	if !hasPlainIndex(f.Path(".git"), 20) {
		t.Error("a usual index is not plain")
	}
	for _, args := range []string{
		"--assume-unchanged sub/with-a-longer-name", "--skip-worktree file", "--split-index", "--index-version 4",
		"--add --cacheinfo 160000," + head + ",zlib",
	} {
		f.Write(".git/index", plain)
		f.Git(append([]string{"update-index"}, strings.Fields(args)...)...)
		if hasPlainIndex(f.Path(".git"), 20) {
			t.Errorf("the index is plain after %s", args)
		}
	}
}

func TestOnlyAPathThatTheIndexCertainlyLacksIsUntracked(t *testing.T) {
	t.Parallel()
	f := testrepo.New(t)
	f.Write("sub/Caf\u00e9.md", "")
	f.Commit(0)
	r := At(f.Root)
	mayTrack := func(files ...string) bool {
		lacking, certain := r.NotInIndex(files)
		return !certain || len(lacking) < len(files)
	}
	if lacking, certain := r.NotInIndex([]string{"new", "sub/Caf\u00e9.md"}); !certain || !slices.Equal(lacking, []string{"new"}) {
		t.Errorf("got %q, %t", lacking, certain)
	}
	other := testrepo.New(t, "--object-format=sha256")
	other.Write("new", "")
	other.Commit(0)
	if _, certain := At(other.Root).NotInIndex([]string{"new"}); certain {
		t.Error("an index with SHA-256 was read")
	}
	if mayTrack("new", "sub/new") || !mayTrack("new", "SUB/cafe\u0301.md") {
		t.Error("a usual index is read wrongly")
	}
	f.Write("new", "")
	for _, args := range []string{"add --intent-to-add new", "add new", "update-index --split-index"} {
		f.Git(strings.Fields(args)...)
		if !mayTrack("new") {
			t.Errorf("the file is untracked after git %s", args)
		}
	}
}

func FuzzPlainIndex(f *testing.F) {
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + strings.Repeat("\x00", 62) + "a\x00"))
	f.Fuzz(func(t *testing.T, index []byte) {
		if parsePlainIndex(index, 20, func([]byte) {}) && index[7] != 2 {
			t.Errorf("version %d is taken for plain", index[7])
		}
	})
}

//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// shape is one way for a repository to be. Every shape holds the vault of newShapeVault.
type shape struct {
	name    string
	init    []string // for git init
	current bool     // git 2.39 cannot make it
	// arrange may point the world at another folder, and add to its environment.
	arrange func(w *world)
	engine  gitops.Engine
	differs map[string]string // the verdicts that are not those of a plain repository
	warning string
}

func gitSteps(lines ...string) func(*world) {
	return func(w *world) {
		for _, line := range lines {
			w.Git(strings.Fields(line)...)
		}
	}
}

func linkedShape(options ...string) func(*world) {
	return func(w *world) {
		linked := testrepo.Folder(w.T)
		w.Git(append(append([]string{"worktree", "add", "--quiet"}, options...), linked.Root)...)
		w.Repo = linked
	}
}

// clonedShape leaves the origin in place, so that a fetch would succeed and be seen.
func clonedShape(options ...string) func(*world) {
	return func(w *world) {
		w.Git("config", "uploadpack.allowFilter", "true")
		w.Repo = w.Clone(options...)
	}
}

// besidePack packs the repository, and hands over the pack's path less its extension.
func besidePack(change func(w *world, stem string)) func(*world) {
	return func(w *world) {
		w.Git("gc", "--quiet")
		packs, err := filepath.Glob(w.Path(".git/objects/pack/*.pack"))
		w.Must(err)
		change(w, strings.TrimSuffix(packs[0], ".pack"))
	}
}

func repositoryShapes() []shape {

	const kept = "keep safety-net"
	return []shape{
		{name: "plain", engine: goGit},
		{name: "packed", engine: goGit, arrange: gitSteps("gc --quiet")},
		{name: "a fresh clone", engine: goGit, arrange: clonedShape()},
		{name: "a submodule", engine: goGit, arrange: func(w *world) {
			super := testrepo.New(w.T)
			super.Git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", w.Root, "vault")
			w.Repo = &testrepo.Repo{T: w.T, Root: super.Path("vault")}
		}},
		{name: "a multi-pack index", engine: goGit, arrange: gitSteps("repack -dq", "commit -q --allow-empty -m more", "repack -dq --write-midx")},
		{name: "a cruft pack", engine: goGit, arrange: func(w *world) {
			w.Write(shapeDraft, shapeSnapshot("draft"))
			w.Git("hash-object", "-w", shapeDraft)
			w.Git("gc", "--quiet", "--cruft", "--prune=never")
		}},
		{name: "a linked worktree", engine: goGit, arrange: linkedShape()},
		{name: "a relative worktree", engine: git, current: true, arrange: linkedShape("--relative-paths")},
		{name: "a maintenance pack", engine: git, arrange: gitSteps("maintenance run --quiet --task=loose-objects", "prune-packed")},
		{name: "a renamed pack", engine: git, arrange: besidePack(func(w *world, stem string) {
			w.Must(os.Rename(stem+".pack", stem+" 2.pack"))
			w.Must(os.Rename(stem+".idx", stem+" 2.idx"))
		})},
		{name: "a pack without an index", engine: git, arrange: besidePack(func(w *world, _ string) {
			w.Write(".git/objects/pack/pack-"+strings.Repeat("1", 40)+".pack", "PACK")
		})},
		{name: "large packs", engine: git, arrange: addManyObjects},
		{name: "GIT_DIR inside another repository", engine: git, arrange: func(w *world) {
			outer, store := testrepo.New(w.T), testrepo.Folder(w.T).Path("store")
			outer.Commit(0)
			w.Must(os.Rename(w.Path(".git"), store))
			w.Must(os.Rename(w.Root, outer.Path("vault")))
			w.Root, w.env = outer.Path("vault"), append(w.env, "GIT_DIR="+store)
		}},
		{name: "SHA-256", engine: git, init: []string{"--object-format=sha256"}},
		{name: "reftable", engine: git, current: true, init: []string{"--ref-format=reftable"}},
		{
			name: "a sparse checkout", engine: git, arrange: gitSteps("sparse-checkout set --sparse-index _Archive _Inbox Research"),
			differs: map[string]string{
				shapeAtHead: "keep unknown-source", shapeTabbed: "keep unknown-source",
				shapeEarlier: "keep unknown-source", shapeDraft: "keep unknown-source",
			},
		},
		{name: "worktreeConfig", engine: git, arrange: gitSteps("config extensions.worktreeConfig true", "config --worktree core.abbrev 9")},
		{name: "a negative refspec and rebase = merges", engine: goGit, arrange: func(w *world) {
			clonedShape()(w)
			gitSteps("config --add remote.origin.fetch ^refs/heads/private", "config branch.main.rebase merges")(w)
		}},
		{name: "alternates", engine: git, arrange: func(w *world) { clonedShape("--reference", w.Root)(w) }},
		{name: "linked objects", engine: git, arrange: func(w *world) {
			store := testrepo.Folder(w.T).Path("objects")
			w.Must(os.Rename(w.Path(".git/objects"), store))
			w.Must(os.Symlink(store, w.Path(".git/objects")))
		}},
		{
			name: "a shallow clone", engine: git, arrange: clonedShape("--depth=1"), warning: "shallow",
			differs: map[string]string{shapeEarlier: kept, shapeInbox: "keep recent"},
		},
		{name: "a clone without blobs", engine: git, arrange: clonedShape("--filter=blob:none"), differs: map[string]string{shapeEarlier: kept}},
		{
			name: "a clone without trees", engine: git, arrange: clonedShape("--filter=tree:0"), warning: "git could not answer",
			differs: map[string]string{shapeEarlier: kept, shapeInbox: "keep bad-date"},
		},
		{name: "a split index", engine: goGit, arrange: gitSteps("update-index --split-index --index-version 4")},
		{name: "an index without a hash", engine: goGit, current: true, arrange: gitSteps("config index.skipHash true", "update-index --force-write-index")},
		{
			name: "no commits yet", engine: goGit, arrange: func(w *world) { w.Must(os.RemoveAll(w.Path(".git"))); gitSteps("init -q", "add .")(w) },
			differs: map[string]string{shapeAtHead: kept, shapeTabbed: kept, shapeEarlier: kept, shapeInbox: "keep recent"},
		},
		{name: "a detached HEAD", engine: goGit, arrange: func(w *world) {
			w.Git("checkout", "--quiet", "--detach")
			w.Write(shapeDraft, shapeSnapshot("draft"))
			w.Commit(0)
		}},
		{name: "LFS", engine: goGit, arrange: func(w *world) {
			testrepo.Need(w.T, "git-lfs")
			w.Git("lfs", "install", "--local")
			w.Write(".gitattributes", "*draft* filter=lfs -text\n")
			w.Write(shapeDraft, shapeSnapshot("draft"))
			w.Commit(0)
			if detail := w.report(0, "plan", "snapshots").item(shapeDraft).Detail; !strings.Contains(detail, "lfs") {
				w.T.Errorf("the detail does not name the filter: %s", detail)
			}
		}},
		{name: "autocrlf", engine: goGit, arrange: func(w *world) {
			if clonedShape("--config=core.autocrlf=true")(w); !strings.Contains(w.Read(shapeAtHead), "\r\n") {
				w.T.Fatal("the checkout has no CRLF")
			}
		}},
	}
}

// withEachGit runs a test with the system's git, and with the one in TEST_CURRENT_GIT.
func withEachGit(t *testing.T, test func(t *testing.T, current bool)) {
	t.Run("system", func(t *testing.T) { test(t, false) })
	t.Run("current", func(t *testing.T) {
		t.Setenv("PATH", testrepo.PathWithCurrentGit(t))
		if found, want := testrepo.Need(t, "git"), testrepo.Need(t, os.Getenv("TEST_CURRENT_GIT")); found != want {
			t.Fatalf("git is %s, want %s", found, want)
		}
		test(t, true)
	})
}

func TestRepositoryShapes(t *testing.T) {
	testrepo.Slow(t)
	withEachGit(t, func(t *testing.T, current bool) {
		for _, s := range repositoryShapes() {
			if s.current && !current {
				continue
			}
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				w := newShapeVault(t, s.init...)
				if s.arrange != nil {
					s.arrange(w)
				}
				addShapeDrafts(w)
				checkShapePlan(w, s)
				checkShapeRoundTrip(w, func() {})
			})
		}
	})
}

func TestMovedRepositoryIsUndone(t *testing.T) {
	withEachGit(t, func(t *testing.T, _ bool) {
		w := newShapeVault(t)
		addShapeDrafts(w)
		checkShapeRoundTrip(w, func() {
			moved := testrepo.Folder(t).Path("moved")
			w.Must(os.Rename(w.Root, moved))
			w.Root = moved
		})
		checkShapePlan(w, shape{engine: goGit})
	})
}

// withoutGit returns the world with nothing but git-sweep on its PATH.
func withoutGit(w *world) *world {
	return withSetting(w, "PATH="+filepath.Dir(testrepo.Need(w.T, "git-sweep")))
}

func expectRefusal(w *world, category, message string, args ...string) {
	w.T.Helper()
	before := everyFile(w.T, w.Root)
	if r := w.report(2, args...); r.Category != category || !strings.Contains(r.Message, message) {
		w.T.Errorf("%q: %s: %s; want %s: %s", args, r.Category, r.Message, category, message)
	}
	expectUntouched(w.T, before, w.Root)
}

func TestNoGitOnThePath(t *testing.T) {
	w := newShapeVault(t)
	addShapeDrafts(w)
	bare := withoutGit(w)
	with, without := w.report(0, "plan"), bare.report(0, "plan")
	if expectSameItems(t, with, without); with.Token == "" || without.Token != "" || !strings.Contains(strings.Join(without.Warnings, ""), "not on the PATH") {
		t.Errorf("token %q, warnings %q", without.Token, without.Warnings)
	}
	bare.sweep(0, "status")
	if out := bare.sweep(0, "explain", shapeEarlier).stdout; !strings.Contains(out, with.item(shapeEarlier).Commit.Short()) {
		t.Errorf("explain does not name the commit:\n%s", out)
	}
	expectRefusal(bare, "missing-git", "install git", "apply", "--yes")
	expectRefusal(withoutGit(newShapeVault(t, "--object-format=sha256")), "missing-git", "only git can read", "plan")
}

// None of these may pass for a folder outside git, where mtimes are trusted.
func TestUnusableRepositoriesAreRefused(t *testing.T) {
	testrepo.Slow(t)
	remove := func(rel string) func(*world) { return func(w *world) { w.Must(os.RemoveAll(w.Path(rel))) } }
	cases := []struct {
		name, message string
		damage        func(*world)
	}{
		{"no HEAD", "is broken", remove(".git/HEAD")},
		{"no objects", "is broken", remove(".git/objects")},
		{"an empty HEAD", "is broken", func(w *world) { w.Write(".git/HEAD", "") }},
		{"inside another repository", "is broken", func(w *world) {
			outer := testrepo.New(w.T)
			remove(".git/HEAD")(w)
			w.Must(os.Rename(w.Root, outer.Path("vault")))
			w.Root = outer.Path("vault")
		}},
		{"a worktree of a moved repository", "git worktree repair", func(w *world) {
			first := w.Root
			linkedShape()(w)
			w.Must(os.Rename(first, first+"-moved"))
		}},
	}
	withEachGit(t, func(t *testing.T, _ bool) {
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				w := newShapeVault(t)
				c.damage(w)
				expectRefusal(w, "git-error", c.message, "apply", "--yes")
				expectRefusal(withoutGit(w), "git-error", c.message, "plan")
			})
		}
		t.Run("dubious ownership", func(t *testing.T) {
			w := newShapeVault(t)
			if os.Getuid() == 0 {
				w.Must(os.Chown(w.Root, 12345, 12345))
			} else {
				w.env = append(w.env, "GIT_TEST_ASSUME_DIFFERENT_OWNER=1")
			}
			expectRefusal(w, "git-error", "safe.directory", "apply", "--yes")
		})
	})
}

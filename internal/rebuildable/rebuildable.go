// Package rebuildable tells the folders that a tool can make again, such as
// node_modules, from those that may be someone's only copy.
//
// Only a folder that git ignores, with nothing tracked in it, can be rebuildable. The
// caller sees to that.
package rebuildable

import (
	"context"
	"io"
	"slices"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/walk"
)

// Marked reports whether the folder called name has a CACHEDIR.TAG, or is of a known
// kind beside its marker. Such a folder is rebuildable unless it holds a repository, as it
// does after `pip install -e`.
func Marked(parent *nofollow.Dir, name string) bool {
	dir, err := parent.Sub(name)
	if err != nil {
		return false
	}
	defer dir.Close()
	if isTagged(dir) || isVirtualenv(dir) {
		return true
	}
	if name == "__pycache__" {
		return true
	}
	return slices.ContainsFunc(markers(name), func(marker string) bool { return hasFile(parent, marker) })
}

// markers returns the files of which one must lie beside a folder for its name to count.
// Names that people also give to their own work, such as build and dist, count only
// where the tool owns the whole folder.
func markers(name string) []string {
	switch name {
	case "node_modules", ".next", ".nuxt", ".svelte-kit", ".turbo", ".parcel-cache", ".angular", ".astro", ".docusaurus", ".vite":
		return []string{"package.json"}
	case "target":
		return []string{"Cargo.toml", "pom.xml", "build.sbt"}
	case ".gradle", "build":
		return []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
	case ".tox", ".nox":
		return []string{"tox.ini", "noxfile.py", "pyproject.toml", "setup.cfg"}
	case "_build", "deps":
		return []string{"mix.exs"}
	case ".build":
		return []string{"Package.swift"}
	case "Pods":
		return []string{"Podfile.lock"}
	case "vendor":
		return []string{"composer.lock"}
	case ".dart_tool":
		return []string{"pubspec.yaml"}
	case ".zig-cache", "zig-cache", "zig-out":
		return []string{"build.zig"}
	case ".stack-work":
		return []string{"stack.yaml"}
	case "elm-stuff":
		return []string{"elm.json"}
	}
	return nil
}

// cacheSignature is how a CACHEDIR.TAG must begin.
const cacheSignature = "Signature: 8a477f597d28d172789f06886806bc55"

func isTagged(dir *nofollow.Dir) bool {
	f, err := dir.OpenFile("CACHEDIR.TAG")
	if err != nil {
		return false
	}
	defer f.Close()
	start := make([]byte, len(cacheSignature))
	_, err = io.ReadFull(f.Reader(), start)
	return err == nil && string(start) == cacheSignature
}

func isVirtualenv(dir *nofollow.Dir) bool { return hasFile(dir, "pyvenv.cfg") }

func hasFile(dir *nofollow.Dir, name string) bool {
	info, err := dir.Lstat(name)
	return err == nil && !info.Mode.IsDir()
}

// MayHoldRepository reports whether the folder called name holds a repository, or cannot
// be seen whole before ctx is done.
func MayHoldRepository(ctx context.Context, parent *nofollow.Dir, name string) bool {
	return mayHoldRepository(ctx, parent, name, 0)
}

func mayHoldRepository(ctx context.Context, parent *nofollow.Dir, name string, depth int) bool {
	dir, err := parent.Sub(name)
	if err != nil {
		return true
	}
	defer dir.Close()
	entries, err := dir.Entries()
	if err != nil || ctx.Err() != nil || depth > walk.MaxDepth || walk.SealedListing(name, entries) != "" {
		return true
	}
	return slices.ContainsFunc(entries, func(e nofollow.Entry) bool {
		if names.IsGit(e.Name) || e.Name == ".hg" || e.Name == ".jj" {
			return true
		}
		return e.Type.IsDir() && mayHoldRepository(ctx, dir, e.Name, depth+1)
	})
}

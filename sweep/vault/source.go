package vault

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/internal/frontmatter"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

type sourceState int

const (
	unknown sourceState = iota
	missing
	present
)

// source is the note that a snapshot was taken of.
type source struct {
	state  sourceState
	detail string // why it is unknown or missing
	path   string
	tree   walk.Tree
	need   []sweep.Need
}

// olderThan reports whether the source was last written before the day of taken.
func (s *source) olderThan(taken sweep.Dated, now time.Time) bool {
	return s.tree.Hazard == nil && sweep.DatedAt(s.tree.ModTime, sweep.FromMtime, now).Days > taken.Days
}

// resolver finds the note that a link points at. It may be used concurrently.
type resolver struct {
	project   *sweep.Project
	root      string // the vault's
	snapshots string
	index     func() *noteIndex // made only when a plain look does not settle a link
	recent    recentTexts

	mu      sync.Mutex
	sources map[[2]string]func() *source // by snapshot_of, as it is written and as it reads
}

func newResolver(ctx context.Context, p *sweep.Project, c *config.Config) *resolver {
	r := &resolver{project: p, root: c.Vault.Root.String(), snapshots: c.SnapshotsDir(), sources: map[[2]string]func() *source{}}
	r.index = sync.OnceValue(func() *noteIndex { return indexNotes(ctx, p, r.root, r.snapshots) })
	return r
}

func (r *resolver) sourceOf(b frontmatter.Block) *source {
	of, _ := b.Field("snapshot_of")
	key := [2]string{of.Raw, of.Text()}
	r.mu.Lock()
	resolve := r.sources[key]
	if resolve == nil {
		first := of // only this one is kept
		resolve = sync.OnceValue(func() *source { return r.resolve(first) })
		r.sources[key] = resolve
	}
	r.mu.Unlock()
	return resolve()
}

func (r *resolver) resolve(of frontmatter.Field) *source {
	switch {
	case len(of.Values) == 0:
		return &source{detail: "no snapshot_of"}
	case len(of.Values) > 1 || strings.Count(of.Text(), "[[") > 1:
		return &source{detail: "snapshot_of names several notes"}
	}
	targets := append(linkTargets(withComment(of)), linkTargets(of.Text())...)
	if len(targets) == 0 {
		return &source{detail: "snapshot_of names no note"}
	}
	var doubt *source
	for _, target := range targets {
		switch s := r.locate(target); {
		case s.state == present, s.state == unknown && s.path != "":
			return s
		case s.state == unknown:
			doubt = s
		}
	}
	if doubt != nil {
		return doubt
	}
	// What a program writes for a missing value is no note that has gone.
	if slices.Contains([]string{"null", "nil", "none", "undefined", "unknown", "n/a", "~", "-"}, strings.ToLower(targets[0])) {
		return &source{detail: "snapshot_of names no note"}
	}
	return r.orphaned(targets)
}

// spellings returns the file names that a target may have. An extension is never
// swapped, because "6857.T - Advantest" is a note's name.
func spellings(target string) []string {
	if isMarkdown(target) {
		return []string{target}
	}
	return []string{target + ".md", target}
}

// locate looks for one reading of a link. An unknown source with a path is final;
// without one, another reading may still settle it.
func (r *resolver) locate(target string) *source {
	if strings.Contains(target, "{{") || strings.Contains(target, "<%") || strings.Contains(target, "://") || strings.Contains(target, "](") {
		return &source{detail: fmt.Sprintf("snapshot_of (%.60s) is not a path or a wikilink", target)}
	}
	slashed := strings.ReplaceAll(target, `\`, "/")
	literal := strings.Contains(slashed, "/")
	if literal {
		target = path.Join(r.root, slashed)
		if rel, inside := names.Relative(r.project.Root, slashed); inside && filepath.IsAbs(slashed) {
			target = rel
		}
		if !names.Within(target, r.root) || names.CheckInside(target) != nil || names.Within(target, r.snapshots) {
			return &source{detail: "snapshot_of points outside the vault's notes"}
		}
	}
	for _, file := range spellings(target) {
		if literal {
			switch info, err := os.Stat(filepath.Join(r.project.Root, file)); {
			case err == nil && !info.IsDir():
				return r.found(file)
			case err != nil && !nofollow.Missing(err):
				return &source{detail: fmt.Sprintf("cannot look for %s: %v", file, nofollow.Cause(err))}
			}
		}
		switch found := r.index().find(file, literal); {
		case len(found) > 1:
			return &source{path: found[0], detail: "snapshot_of fits several notes: " + listed(found)}
		case len(found) == 1 && r.index().sparse[found[0]]:
			return &source{path: found[0], detail: found[0] + " is outside the sparse checkout"}
		case len(found) == 1:
			return r.found(found[0])
		}
	}
	switch gap := r.index().gap; {
	case gap != "" && (!literal || gap == "git's index" || names.Within(names.Fold(target), names.Fold(gap))):
		return &source{detail: "the source may be in " + gap + ", which cannot be searched"}
	case strings.HasPrefix(slashed, "/") && target == path.Join(r.root, slashed), strings.HasPrefix(slashed, "~/"), strings.Index(slashed, ":/") == 1:
		return &source{detail: "snapshot_of is a path outside this vault"}
	}
	return &source{state: missing}
}

func (r *resolver) found(file string) *source {
	s := &source{state: present, path: file, tree: walk.At(r.project.Dir, file, walk.Options{})}
	s.need = []sweep.Need{{Path: file, Was: s.tree.Stamp}}
	return s
}

// orphaned describes a missing source, with where a note of its name is now.
func (r *resolver) orphaned(targets []string) *source {
	s := &source{state: missing, detail: spellings(targets[len(targets)-1])[0] + " is missing"}
	for _, target := range targets {
		file := spellings(strings.ReplaceAll(target, `\`, "/"))[0]
		if moved := r.index().find(path.Base(file), false); len(moved) > 0 {
			s.detail = file + " is missing; a note of that name is now at " + listed(moved)
			break
		}
	}
	return s
}

func leadsToFolder(p *sweep.Project, link string) bool {
	info, err := os.Stat(filepath.Join(p.Root, link))
	return err == nil && info.IsDir()
}

// listed names the first few of some paths.
func listed(paths []string) string { return phrase.Some(slices.Sorted(slices.Values(paths)), 5) }

package vault

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/text"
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
	tree   disk.Tree
	need   []sweep.Need
	// fingerprint is that of its plain text, if it is present and small enough to be read in one piece.
	fingerprint func() (sum fingerprint, small bool)
}

// olderThan reports whether the source was last written before the day of taken.
func (s *source) olderThan(taken sweep.Dated, now time.Time) bool {
	return s.tree.Hazard == nil && sweep.DatedAt(s.tree.ModTime, sweep.FromMtime, now).Days > taken.Days
}

// resolver finds the note that a link points at. It may be used concurrently.
type resolver struct {
	place     *sweep.Place
	root      string // the vault's
	snapshots string
	listing   func() *noteIndex // what is on the disk
	index     func() *noteIndex // made only when a plain look does not settle a link
	bareNames func() endings    // made only for a link that leads nowhere

	mu        sync.Mutex
	sources   map[sourceLink]func() *source
	namesakes map[string]string // where the notes of a name are, as listed
}

// sourceLink is a snapshot_of that has one value.
type sourceLink struct {
	text    string
	raw     string // as it is written
	guessed bool   // YAML has lost its spelling
	from    string // the snapshot's folder
}

func newResolver(ctx context.Context, p *sweep.Place, c *config.Config) *resolver {
	r := &resolver{place: p, root: c.Vault.Root.String(), snapshots: c.SnapshotsDir(), sources: map[sourceLink]func() *source{}}
	r.namesakes = map[string]string{}
	r.listing = sync.OnceValue(func() *noteIndex { return listNotes(ctx, p, r.root, r.snapshots) })
	r.index = sync.OnceValue(func() *noteIndex { return r.listing().withSparse(ctx, p, r.root, r.snapshots) })
	r.bareNames = sync.OnceValue(func() endings { return endingsOf(r.index(), bareForm) })
	return r
}

func (r *resolver) sourceOf(snapshot string, b markdown.Frontmatter) *source {
	of, _ := b.Field("snapshot_of")
	switch _, other := repeated(b, "snapshot_of"); {
	case len(of.Values) == 0:
		return &source{detail: "no snapshot_of"}
	case len(of.Values) > 1 || strings.Count(of.Text(), "[[") > 1 || other != "":
		return &source{detail: "snapshot_of names several notes"}
	}
	link := sourceLink{text: of.Text(), raw: of.Raw, guessed: of.Guessed, from: path.Dir(snapshot)}
	r.mu.Lock()
	resolve := r.sources[link]
	if resolve == nil {
		first := link // only this one is kept
		resolve = sync.OnceValue(func() *source { return r.resolve(first) })
		r.sources[link] = resolve
	}
	r.mu.Unlock()
	return resolve()
}

// targets returns what the link may point at, the likeliest first.
func (l sourceLink) targets() []string {
	if address, is := markdown.AddressOf(l.text); is {
		return markdown.AddressReadings(address)
	}
	uncut := withComment(markdown.Field{Raw: l.raw, Values: []string{l.text}})
	return append(markdown.WikiReadings(uncut), markdown.WikiReadings(l.text)...)
}

// slips returns what the link means if its writer made a mistake.
func (l sourceLink) slips(targets []string) []string {
	var slips []string
	if strings.Contains(l.raw, `\`) { // "Theses\nvidia.md" was not meant to hold an escape
		slips = markdown.WikiReadings(strings.Trim(l.raw, `"`))
	}
	for _, target := range targets {
		if decoded, err := url.PathUnescape(target); err == nil && decoded != target {
			slips = append(slips, decoded)
		}
		if name, _, block := strings.Cut(target, "^"); block && name != "" {
			slips = append(slips, name)
		}
	}
	return slips
}

func (r *resolver) resolve(link sourceLink) *source {
	targets := link.targets()
	if len(targets) == 0 {
		return &source{detail: "snapshot_of names no note"}
	}
	var doubt *source
	for _, target := range slices.Concat(targets, link.slips(targets)) {
		switch s := r.locate(target, link); {
		case s.state == present, s.state == unknown && s.path != "":
			return s
		case s.state == unknown:
			doubt = s
		}
	}
	name := targets[len(targets)-1]
	switch {
	case doubt != nil:
		return doubt
	case garbled(name) || link.guessed || respelled(link.raw):
		return &source{detail: fmt.Sprintf("snapshot_of (%.60s) cannot be read for certain as a path or a link", link.text)}
	case slices.Contains([]string{"null", "nil", "none", "undefined", "unknown", "n/a", "~", "-"}, strings.ToLower(targets[0])):
		// What a program writes for a missing value is no note that has gone.
		return &source{detail: "snapshot_of names no note"}
	}
	for _, target := range targets {
		if near := r.nearMisses(target); len(near) > 0 {
			return &source{detail: "snapshot_of may mean " + listed(near)}
		}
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

func (r *resolver) found(file string) *source {
	s := &source{state: present, path: file, tree: disk.MeasureAt(r.place.Dir, file, disk.WalkOptions{})}
	s.need = []sweep.Need{{Path: file, Was: s.tree.Stamp}}
	s.fingerprint = sync.OnceValues(func() (sum fingerprint, small bool) {
		small = r.withText(s, func(text []byte) { sum = fingerprintOf(nil, text) })
		return sum, small
	})
	return s
}

// orphaned describes a missing source, with where a note of its name is now.
func (r *resolver) orphaned(targets []string) *source {
	s := &source{state: missing, detail: spellings(targets[len(targets)-1])[0] + " is missing"}
	for _, target := range targets {
		file := spellings(strings.ReplaceAll(target, `\`, "/"))[0]
		if moved := r.notesCalled(path.Base(file)); moved != "" {
			s.detail = file + " is missing; a note of that name is now at " + moved
			break
		}
	}
	return s
}

// notesCalled names the first few notes that have a file name, or is "".
func (r *resolver) notesCalled(name string) string {
	index := r.index()
	r.mu.Lock()
	defer r.mu.Unlock()
	text, known := r.namesakes[name]
	if known {
		return text
	}
	if files := index.find(name, endsWith); len(files) > 0 {
		text = listed(files)
		r.namesakes[name] = text
	}
	return text
}

// listed names the first few of some paths.
func listed(paths []string) string { return text.Some(slices.Sorted(slices.Values(paths)), 5) }

package litter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/scan"
)

// journalSuffixes name the files in which SQLite keeps a database's latest writes. Either
// is worthless without the other.
func journalSuffixes() []string { return []string{"-journal", "-shm", "-wal"} }

// databaseOf returns the database that path is, or is a journal of, or "".
func databaseOf(path string) string {
	for _, suffix := range journalSuffixes() {
		path = strings.TrimSuffix(path, suffix)
	}
	for _, ext := range [...]string{".db", ".sqlite", ".sqlite3"} {
		if strings.HasSuffix(path, ext) {
			return path
		}
	}
	return ""
}

// joinDatabases makes one artifact of each database of the catalogue and its journals. The
// artifacts are sorted, so a database comes before them.
func joinDatabases(root *disk.Dir, all []artifact) []artifact {
	joined := all[:0]
	first := map[string]int{}
	for _, a := range all {
		database := databaseOf(a.Path)
		if database == "" || !a.rule.Anywhere || a.Tree.Mode.IsDir() {
			joined = append(joined, a)
			continue
		}
		at, known := first[database]
		if known && joined[at].rule == a.rule {
			joined[at].add(*a.Subject)
			continue
		}
		first[database] = len(joined)
		a.parts = []scan.Subject{*a.Subject}
		joined = append(joined, a)
	}
	for i := range joined {
		if a := &joined[i]; len(a.parts) > 0 && a.Hold == nil {
			a.Hold = a.heldByMissingPart(root)
		}
	}
	return joined
}

func (a *artifact) add(part scan.Subject) {
	a.parts = append(a.parts, part)
	a.Tree.Bytes += part.Tree.Bytes
	a.Tree.Files += part.Tree.Files
	a.Tracked = a.Tracked || part.Tracked
	a.Unheld = cmp.Or(a.Unheld, part.Unheld)
	a.Hold = cmp.Or(a.Hold, part.Hold)
	younger := a.Age.From != "" && part.Age.Time.After(a.Age.Time)
	if younger || part.Age.From == "" {
		a.Age = part.Age
	}
}

// heldByMissingPart keeps a database of which another rule has a part.
func (a *artifact) heldByMissingPart(root *disk.Dir) *sweep.Verdict {
	for _, suffix := range append(journalSuffixes(), "") {
		path := databaseOf(a.Path) + suffix
		if slices.ContainsFunc(a.parts, func(part scan.Subject) bool { return part.Path == path }) {
			continue
		}
		if _, err := root.LstatPath(path); !disk.Missing(err) {
			return new(sweep.Kept(overlap, "it can go only together with "+path+", which is not this rule's"))
		}
	}
	return nil
}

// describeDatabase gives the item an operation for each part, and what git holds of them all.
func (a *artifact) describeDatabase(p *sweep.Place, o sweep.Options, it *sweep.Item) {
	changes := it.Changes()
	it.Ops = nil
	for _, part := range a.parts {
		own := p.Item(&part.Candidate, sweep.Deleted(it.Reason, ""), part.Age)
		if changes {
			it.Ops = append(it.Ops, own.Ops...)
		}
		switch {
		case own.Recovery == it.Recovery:
		case own.Commit == "" || it.Commit == "" || it.Recovery == gitops.Partial:
			it.Recovery = gitops.Partial
		default:
			it.Recovery = gitops.Committed // and not all of it is pushed
		}
		it.Commit = cmp.Or(it.Commit, own.Commit)
		if o.Explains(part.Path) {
			it.Path = part.Path
		}
	}
}

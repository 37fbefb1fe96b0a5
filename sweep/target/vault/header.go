package vault

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// header is what a file in the snapshot folder says about itself. A snapshot's
// date and status are its source note's, so only the snapshot_* keys count.
type header struct {
	unreadable string // why its frontmatter cannot be read
	kind       string // its type, in lower case
	date       date   // snapshot_date
	batch      string // snapshot_batch, folded
	manifest   *manifest
}

// date is a date field of the frontmatter.
type date struct {
	sweep.Dated
	given bool
	flaw  string // why it cannot be used
}

// repeated reads a key that may be repeated: a tool can add a line where it should
// have filled in or replaced the one that was there, and a merge conflict keeps both.
// It returns the first value, and another that differs from it if there is one.
func repeated(b markdown.Frontmatter, key string) (text, other string) {
	for i := range b.Fields {
		switch f := &b.Fields[i]; {
		case f.Key != key || len(f.Values) == 0:
		case text == "":
			text = f.Text()
		case text != f.Text():
			return text, f.Text()
		}
	}
	return text, ""
}

const givenTwice = " is given twice, with different values"

func readDate(b markdown.Frontmatter, key string, now time.Time) date {
	text, other := repeated(b, key)
	if other != "" {
		return date{given: true, flaw: key + givenTwice}
	}
	if text == "" {
		return date{}
	}
	t, _, err := markdown.Date(text, now.Location())
	if err != nil {
		return date{given: true, flaw: key + ": " + err.Error()}
	}
	d := date{Dated: sweep.DatedAt(t, sweep.FromFrontmatter, now), given: true}
	d.flaw = d.Flaw()
	return d
}

// manifest is the record that one of the vault's tools keeps of a batch of changes.
type manifest struct {
	prune     bool
	closure   bool
	status    status
	batch     string // folded
	nameless  bool   // it does not name exactly one batch
	completed date
}

type status string

const (
	inProgress status = "in-progress"
	completed  status = "completed"
)

var closedWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(^|[^\pL\pN])closed($|[^\pL\pN])`) })

// keyword reads a value that is one of a few words, however it is cased and joined.
func keyword(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == ' ' {
			return '-'
		}
		return r
	}, strings.ToLower(text))
}

// readStatus calls a manifest completed only if no line of it says otherwise.
func readStatus(b markdown.Frontmatter) status {
	first, other := repeated(b, "status")
	if other != "" && status(keyword(first)) == completed {
		first = other
	}
	return status(keyword(first))
}

// readFile reads the header from the start of a Markdown file.
func readFile(file string, o opened, now time.Time) (header, markdown.Frontmatter) {
	block, err := o.block()
	h := readHeader(block, now)
	switch {
	case err != nil:
		h.unreadable = err.Error()
	case h.kind != "" || h.date.given || !namedManifest(file):
	case block.End > 0 && strings.HasPrefix(path.Base(file), "_"): // as the vault's tools name one
		h.unreadable = "it is named as a manifest, but has no type"
	case len(block.Fields) > 0:
	case len(bytes.Trim(o.head, "\x00\t\r\n -\ufeff\xff\xfe")) == 0: // a write that failed
		h.unreadable = "it is empty"
	case bytes.HasPrefix(o.head, []byte("version https://git-lfs")), bytes.HasPrefix(o.head, []byte("\x00GITCRYPT")):
		h.unreadable = "git has not checked out its text"
	}
	return h, block
}

func namedManifest(file string) bool {
	return strings.Contains(strings.ToLower(path.Base(file)), "manifest") && !disk.IsClutter(file)
}

func readHeader(b markdown.Frontmatter, now time.Time) header {
	batch, otherBatch := repeated(b, "snapshot_batch")
	h := header{
		kind:  strings.Clone(keyword(b.Get("type"))),
		date:  readDate(b, "snapshot_date", now),
		batch: strings.Clone(paths.Fold(batch)),
	}
	if otherBatch != "" && h.isSnapshot() {
		return header{unreadable: "snapshot_batch" + givenTwice, batch: h.batch}
	}
	if strings.HasSuffix(h.kind, "-manifest") {
		own, other := repeated(b, "batch")
		m := &manifest{
			prune: h.kind == "prune-manifest", status: readStatus(b),
			batch: paths.Fold(own), completed: readDate(b, "completed_date", now),
		}
		notOneName := strings.Contains(own, "{{") || strings.Contains(own, "[[") || strings.Contains(own, ", ")
		m.nameless = own == "" || other != "" || notOneName
		closesNote := h.kind == "status-manifest" && closedWord().MatchString(b.Get("new_value"))
		m.closure = m.prune || closesNote
		h.manifest = m
	}
	return h
}

func (h *header) isSnapshot() bool { return h.kind == "" || h.kind == "snapshot" }

var nameStamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|\D)(\d{4}-\d\d-\d\d(?:-\d{6}|-\d{4})?|\d{8}-\d{6})(?:\D|$)`)
})

// splitName returns what comes before the last parentheses of a file's name, and
// the date that is stamped in them.
func splitName(name string, now time.Time) (stem string, stamp date) {
	open := strings.LastIndexByte(name, '(')
	inside, _, closed := strings.Cut(name[open+1:], ")")
	if open < 0 || !closed {
		return name, date{}
	}
	stem = strings.TrimSpace(name[:open])
	match := nameStamp().FindStringSubmatch(inside)
	if match == nil {
		return stem, date{}
	}
	for _, layout := range []string{"2006-01-02-150405", "2006-01-02-1504", "20060102-150405", "2006-01-02"} {
		// Read as noon, a bare day is the same day whatever the clocks do at midnight.
		text := match[1]
		if layout == "2006-01-02" {
			layout += " 15"
			text += " 12"
		}
		if t, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			stamp = date{Dated: sweep.DatedAt(t, sweep.FromName, now), given: true}
			stamp.flaw = stamp.Flaw()
			return stem, stamp
		}
	}
	return stem, date{given: true, flaw: match[1] + " in its name is not a date"}
}

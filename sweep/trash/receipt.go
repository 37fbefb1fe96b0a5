package trash

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// newestFormat is the latest format of a sweep's folder. A later one is never guessed
// at. A sweep is written in the earliest format that has all its kinds of step, so that
// an older git-sweep can still open it.
const newestFormat = 3

// The names in a sweep's folder.
const (
	receiptFile = "receipt.jsonl" // a Header, then one record for each item; only its format ever changes
	journalFile = "journal.jsonl" // what happened since; only appended to
	summaryFile = "summary.json"  // what those two add up to; only saves time
	itemsDir    = "items"         // what was taken, named by step number; always whole
	scratchDir  = "scratch"       // what is half copied or half destroyed; never the only copy
)

// Origin says who started a sweep.
type Origin string

// The origins. Undo without an ID passes over a hook's sweeps.
const (
	ByUser Origin = "user"
	ByHook Origin = "hook"
	ByTidy Origin = "tidy"
)

// Header is the first line of a receipt.
type Header struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	// Sequence orders sweeps whatever the clock does.
	Sequence int       `json:"sequence"`
	Time     time.Time `json:"time"`
	Origin   Origin    `json:"origin"`
	Root     paths.Raw `json:"root"`               // where the project was
	Worktree paths.Raw `json:"worktree,omitempty"` // git's name for a linked worktree
	Base     paths.Raw `json:"base,omitempty"`     // where paths start, if not at the root
	Purged   bool      `json:"purged,omitempty"`
	Items    int       `json:"items"`
	// Round is the same for the sweeps that one command made in many places.
	Round string `json:"round,omitempty"`
}

// record is one item of a receipt.
type record struct {
	Target   sweep.TargetName `json:"target"`
	Path     paths.Raw        `json:"path"`
	Action   sweep.Action     `json:"action"`
	Reason   sweep.Reason     `json:"reason"`
	Bytes    int64            `json:"bytes"`
	Repeated int64            `json:"repeated,omitempty"` // what further hard links would add to Bytes
	Files    int              `json:"files"`
	Recovery gitops.Recovery  `json:"recovery"`
	Commit   gitops.ID        `json:"commit,omitempty"`
	// Disposable says that a built-in disposable rule took it, so that it may expire.
	Disposable bool `json:"disposable,omitempty"`
	// RebuiltBy is the command that makes it again, if a tool wrote all of it.
	RebuiltBy string `json:"rebuilt_by,omitempty"`
	// OwnCommits says that it is a branch whose commits the base lacked.
	OwnCommits bool   `json:"own_commits,omitempty"`
	Steps      []step `json:"steps"`
}

// changesGit reports whether the item is a worktree or a branch.
func (r record) changesGit() bool { return !r.Steps[0].traits().onFiles }

// stepKind is a kind's name in a receipt.
type stepKind string

// step is one operation. Its number is unique in the receipt.
type step struct {
	N       int           `json:"n"`
	Kind    stepKind      `json:"op"`
	Path    paths.Raw     `json:"path"`
	To      paths.Raw     `json:"to,omitempty"`
	Mode    fs.FileMode   `json:"mode,omitempty"`
	ModTime instant       `json:"mtime,omitzero"`
	Entries []entry       `json:"entries,omitempty"`
	Makes   []paths.Raw   `json:"makes,omitempty"` // folders that it creates, outermost first
	Above   []fs.FileMode `json:"above,omitempty"` // of the folders that it may empty and remove, innermost first
	Command []string      `json:"command,omitempty"`

	Worktree *write.Worktree `json:"worktree,omitempty"`
	Branch   *write.Branch   `json:"branch,omitempty"`
	Host     *hostStep       `json:"host,omitempty"`
}

func (s *step) name() string { return strconv.Itoa(s.N) }

// entry is a file or folder of a trashed item, with where git holds it.
type entry struct {
	Path    paths.Raw   `json:"path,omitempty"`
	Mode    fs.FileMode `json:"mode"`
	ModTime instant     `json:"mtime"`
	Commit  gitops.ID   `json:"commit,omitempty"`
	Blob    gitops.ID   `json:"blob,omitempty"`
	CRLF    bool        `json:"crlf,omitempty"`
}

// instant is Unix seconds and nanoseconds. Unlike RFC 3339 it holds any mtime.
type instant [2]int64

func instantOf(t time.Time) instant { return instant{t.Unix(), int64(t.Nanosecond())} }

func (i instant) time() time.Time { return time.Unix(i[0], i[1]) }

func entriesOf(listed []sweep.Entry) []entry {
	entries := make([]entry, len(listed))
	for i, e := range listed {
		entries[i] = entry{Path: paths.Raw(e.Path), Mode: e.Mode, ModTime: instantOf(e.ModTime)}
		if e.Git != nil {
			entries[i].Commit = e.Git.Holding.Commit
			entries[i].Blob = e.Git.Holding.Blob
			entries[i].CRLF = e.Git.Holding.CRLF
		}
	}
	return entries
}

func (e entry) holding() gitops.Holding {
	return gitops.Holding{Commit: e.Commit, Blob: e.Blob, CRLF: e.CRLF}
}

func (r *record) item() sweep.Item {
	it := sweep.Item{
		Target: r.Target, Verdict: sweep.Verdict{Action: r.Action, Reason: r.Reason},
		Bytes: r.Bytes, Files: r.Files, Recovery: r.Recovery, Commit: r.Commit,
	}
	it.SetPath(string(r.Path))
	return it
}

func writeReceipt(ctx context.Context, w io.Writer, h Header, records []record) error {
	out := bufio.NewWriterSize(w, 256<<10)
	encoder := json.NewEncoder(out)
	err := encoder.Encode(h)
	for i := 0; i < len(records) && err == nil; i++ {
		err = cmp.Or(ctx.Err(), encoder.Encode(&records[i]))
	}
	return errors.Join(err, out.Flush())
}

func readHeader(d *json.Decoder) (Header, error) {
	var h Header
	if err := d.Decode(&h); err != nil {
		return h, err
	}
	if h.Version < 1 || h.Version > newestFormat {
		return h, fmt.Errorf("it has format %d and this git-sweep reads up to %d; upgrade git-sweep", h.Version, newestFormat)
	}
	if h.Base != "" && !filepath.IsAbs(string(h.Base)) {
		return h, fmt.Errorf("its base %q is not an absolute path", h.Base)
	}
	return h, nil
}

// readRecords reads a whole receipt, and refuses one with a path that leaves its root.
func readRecords(r io.Reader) ([]record, error) {
	d := json.NewDecoder(r)
	h, err := readHeader(d)
	if err != nil {
		return nil, err
	}
	var records []record
	steps := 0
	for len(records) < h.Items {
		var rec record
		if err := d.Decode(&rec); err != nil {
			return nil, fmt.Errorf("item %d: %w", len(records)+1, err)
		}
		for _, s := range rec.Steps {
			if err := s.check(steps, h.Version); err != nil {
				return nil, fmt.Errorf("item %d: %w", len(records)+1, err)
			}
			steps++
		}
		if err := rec.checkAgreement(); err != nil {
			return nil, fmt.Errorf("item %d: %w", len(records)+1, err)
		}
		records = append(records, rec)
	}
	return records, nil
}

// checkAgreement refuses an item that takes a file away, but never the one that it names.
// The log would show one path, and undo would write another.
func (r *record) checkAgreement() error {
	if slices.ContainsFunc(r.Steps, func(st step) bool { return st.Path == r.Path }) {
		return nil
	}
	for _, st := range r.Steps {
		if st.Kind == trashStep || st.Kind == moveStep || st.traits().ofHost {
			return fmt.Errorf("it names %q, but its step takes %q", r.Path, st.Path)
		}
	}
	if len(r.Steps) == 0 {
		return fmt.Errorf("%q has no step", r.Path)
	}
	return nil
}

// check refuses a step that cannot be the nth of a receipt of the format.
func (s *step) check(n, format int) error {
	k := s.kind()
	if k == nil || k.traits().format > format {
		return fmt.Errorf("unknown operation %q", s.Kind)
	}
	if s.N != n {
		return fmt.Errorf("step %d is out of order", s.N)
	}
	return k.validate(s)
}

// checkEntries makes sure that the first entry is the item and the rest are inside it.
func checkEntries(entries []entry) error {
	for i, e := range entries {
		fits := e.Path == ""
		if i > 0 {
			fits = paths.CheckInside(string(e.Path)) == nil
		}
		if !fits {
			return fmt.Errorf("entry %q is not inside its item", e.Path)
		}
	}
	return nil
}

package vault

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/text"
)

// plain returns text without the traces of the editor that saved it: its encoding, and CRLF for LF.
func plain(content []byte) []byte { return unixLines(text.FromBytes(content)) }

func unixLines(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// fingerprint tells most texts apart, at a cost that does not grow with them.
type fingerprint struct {
	length int
	ending [64]byte
}

// fingerprintOf returns that of a text which is head and then body.
func fingerprintOf(head, body []byte) fingerprint {
	f := fingerprint{length: len(head) + len(body)}
	body = body[max(len(body)-len(f.ending), 0):]
	head = head[max(len(head)+len(body)-len(f.ending), 0):]
	copy(f.ending[copy(f.ending[:], head):], body)
	return f
}

// withText hands use a source's plain text, which it must not keep. It reports false for
// a source that must be streamed, or that has changed.
func (r *resolver) withText(s *source, use func(text []byte)) (read bool) {
	_ = withFile(r.place.Dir, s.path, bufferSize, func(o opened) error { // streaming it fails too
		read = o.whole() && disk.SingleFile(o.Info).Stamp == s.tree.Stamp
		if read {
			use(plain(o.head))
		}
		return nil
	})
	return read
}

// holds reports whether a small source's plain text is head and then body. Only a snapshot
// with the same fingerprint has it read again.
func (r *resolver) holds(s *source, head, body []byte) (same bool) {
	if sum, _ := s.fingerprint(); sum == fingerprintOf(head, body) {
		r.withText(s, func(text []byte) { same = bytes.HasPrefix(text, head) && bytes.Equal(text[len(head):], body) })
	}
	return same
}

// withoutSnapshotKeys returns the snapshot's first block less its snapshot_* keys.
// A block that has nothing else was put on top of the note, and goes whole.
func withoutSnapshotKeys(text []byte, b markdown.Frontmatter) (kept []byte, whole bool) {
	kept = make([]byte, 0, b.End)
	at := 0
	for _, f := range b.Fields {
		if strings.HasPrefix(f.Key, "snapshot_") {
			kept = append(kept, text[at:f.Start]...)
			at = f.End
		}
	}
	kept = plain(append(kept, text[at:b.End]...))
	return kept, len(bytes.Trim(kept, "-. \t\n")) == 0
}

// matches reports whether the snapshot, less its snapshot_* keys, is the source.
func (r *resolver) matches(ctx context.Context, s *source, snapshot opened, b markdown.Frontmatter) bool {
	converted := text.EncodingOf(snapshot.head).UTF16()
	marked := len(snapshot.head) - len(text.TrimBOM(snapshot.head))
	text := text.FromBytes(snapshot.head)
	partlyDecoded := converted && !snapshot.whole()
	if s.tree.Hazard != nil || partlyDecoded {
		return false
	}
	equal := func(head []byte, offset int) bool {
		if _, small := s.fingerprint(); small && snapshot.whole() {
			return r.holds(s, head, unixLines(text[offset:]))
		}
		return !converted && r.streamEquals(ctx, s, io.MultiReader(bytes.NewReader(head), snapshot.rest(marked+offset)))
	}
	head, whole := withoutSnapshotKeys(text, b)
	if !whole {
		return equal(head, b.End)
	}
	// A note with no frontmatter of its own may be set off by a blank line.
	body := text[b.End:]
	blank := len(body) - len(bytes.TrimPrefix(bytes.TrimPrefix(body, []byte("\r")), []byte("\n")))
	equalPastBlank := func() bool { return blank > 0 && equal(nil, b.End+blank) }
	return equal(nil, b.End) || equalPastBlank() || equal(head, b.End)
}

func (r *resolver) streamEquals(ctx context.Context, s *source, snapshot io.Reader) bool {
	f, err := r.place.Dir.OpenPath(s.path)
	if err != nil {
		return false
	}
	defer f.Close()
	a := bufio.NewReader(text.NewReader(f.ReaderUntil(ctx)))
	b := bufio.NewReader(snapshot)
	for {
		x, errA := nextPlain(a)
		y, errB := nextPlain(b)
		if x != y || errA != nil || errB != nil {
			return errors.Is(errA, io.EOF) && errors.Is(errB, io.EOF) && disk.SingleFile(f.Info).Stamp == s.tree.Stamp
		}
	}
}

// nextPlain reads one byte, taking CRLF as LF.
func nextPlain(r *bufio.Reader) (byte, error) {
	c, err := r.ReadByte()
	if c == '\r' {
		if next, _ := r.Peek(1); len(next) == 1 && next[0] == '\n' {
			return r.ReadByte()
		}
	}
	return c, err
}

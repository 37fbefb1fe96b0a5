package gitops

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/go-git/go-git/v5/plumbing"
)

// treeEntries is the unread part of a tree object: "MODE NAME\0HASH" for each
// entry, sorted by name as if folders ended in a slash.
type treeEntries []byte

type treeEntry struct {
	mode, name []byte
	hash       plumbing.Hash
}

func (e treeEntry) isTree() bool { return string(bytes.TrimPrefix(e.mode, []byte("0"))) == "40000" }

func (t treeEntries) next() (treeEntry, treeEntries, error) {
	var e treeEntry
	head, rest, _ := bytes.Cut(t, []byte{0})
	var ok bool
	e.mode, e.name, ok = bytes.Cut(head, []byte{' '})
	if !ok || len(rest) < len(e.hash) {
		return e, nil, errors.New("malformed entry")
	}
	e.hash = plumbing.Hash(rest)
	return e, rest[len(e.hash):], nil
}

// seek reads past everything that sorts before wanted, and returns the entry of
// the same name and kind if there is one.
func (t *treeEntries) seek(wanted treeEntry) (treeEntry, bool) {
	for {
		e, rest, err := t.next()
		if err != nil {
			return e, false
		}
		order := compareEntries(e, wanted)
		if order > 0 {
			return e, false
		}
		*t = rest
		if order == 0 {
			return e, true
		}
	}
}

func compareEntries(a, b treeEntry) int {
	n := min(len(a.name), len(b.name))
	after := func(e treeEntry) byte {
		switch {
		case len(e.name) > n:
			return e.name[n]
		case e.isTree():
			return '/'
		}
		return 0
	}
	return cmp.Or(bytes.Compare(a.name[:n], b.name[:n]), cmp.Compare(after(a), after(b)))
}

package apply

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
)

// Sweep is a past sweep. Everything but its Header needs Load.
type Sweep struct {
	Header
	path    string
	base    string // where its paths start
	records []record
	journal journal
	trashed map[string]bool // the names in its items folder
}

func openSweep(path string) (*Sweep, error) {
	s := &Sweep{path: path}
	f, err := os.Open(filepath.Join(path, receiptFile))
	if err != nil {
		return nil, s.unreadable(err)
	}
	defer f.Close()
	if s.Header, err = readHeader(json.NewDecoder(f)); err != nil {
		return nil, s.unreadable(err)
	}
	s.ID = filepath.Base(path)
	return s, nil
}

func (s *Sweep) unreadable(err error) error {
	return fault.New(fault.TrashError, "cannot read the receipt in %s: %w; what it took is left as it is in %s/ there", s.path, err, itemsDir)
}

// Load reads the rest of the receipt, the journal, and what is in the trash now.
func (s *Sweep) Load() error {
	f, err := os.Open(filepath.Join(s.path, receiptFile))
	if err != nil {
		return s.unreadable(err)
	}
	defer f.Close()
	records, err := readRecords(f)
	if err != nil {
		return s.unreadable(err)
	}
	entries, err := os.ReadDir(filepath.Join(s.path, itemsDir))
	if nofollow.Missing(err) {
		err = nil
	}
	if err := cmp.Or(err, s.readJournal()); err != nil {
		return s.unreadable(err)
	}
	s.records = records
	s.trashed = make(map[string]bool, len(entries))
	for _, e := range entries {
		s.trashed[e.Name()] = true
	}
	return nil
}

// hasTrash reports, without Load, whether the sweep may take up room.
func (s *Sweep) hasTrash() bool {
	return holdsAnything(filepath.Join(s.path, itemsDir)) || holdsAnything(filepath.Join(s.path, scratchDir))
}

// holdsAnything reports whether a folder may have something in it.
func holdsAnything(path string) bool {
	dir, err := os.Open(path)
	if err != nil {
		return !nofollow.Missing(err)
	}
	defer dir.Close()
	_, err = dir.Readdirnames(1)
	return !errors.Is(err, io.EOF)
}

// Pending returns, loaded and newest first, the sweeps that the user may need to
// hear of: those with something in the trash, and the newest if it did not end.
// It leaves out the sweep whose ID is except.
func (s *Store) Pending(except string) (pending []*Sweep, warnings []string) {
	sweeps, warnings := s.List()
	for i, past := range sweeps {
		if past.ID == except || !past.hasTrash() && (i > 0 || past.readJournal() != nil || !past.Unfinished()) {
			continue
		}
		if err := past.Load(); err != nil {
			warnings = append(warnings, err.Error())
			continue
		}
		pending = append(pending, past)
	}
	return pending, warnings
}

// Unfinished reports whether the sweep, or an undo of it, was cut off and not undone since.
func (s *Sweep) Unfinished() bool {
	return s.journal.undoing || !s.journal.finished && !s.journal.undone
}

package apply

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"time"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/sweep"
)

// describe lists the items to change, and returns their records for the receipt.
func (r *run) describe() []record {
	var records []record
	n := 0
	sealed := newSeals(r.base)
	for i := range r.plan.Items {
		it := &r.plan.Items[i]
		if !it.Changes() {
			continue
		}
		rec := record{it.Target, names.Raw(it.Path), it.Action, it.Reason, it.Bytes, it.Files, it.Recovery, it.Commit, nil}
		for _, op := range it.Ops {
			subject, _ := op.Subject()
			st := step{N: n, Path: names.Raw(subject)}
			var err error
			switch op := op.(type) {
			case sweep.Trash:
				st.Kind = trashStep
				st.Mode = op.Mode
				st.ModTime = instantOf(op.ModTime)
				st.Entries = entriesOf(op.Entries)
			case sweep.Move:
				st.Kind = moveStep
				st.To = names.Raw(op.To)
				st.Makes, err = missingFolders(r.base, op.To)
			case sweep.Create:
				st.Kind = createStep
				st.Makes, err = missingFolders(r.base, op.Path)
			case sweep.Rewrite:
				st.Kind = rewriteStep
			case sweep.Run:
				st.Kind = runStep
				st.Command = op.Command
			}
			if err != nil { // undo would not know which folders to take away
				r.barred[it] = err
			}
			if err := sealed.check(&st); err != nil {
				r.barred[it] = err
			}
			rec.Steps = append(rec.Steps, st)
			n = n + 1
		}
		r.items = append(r.items, it)
		records = append(records, rec)
	}
	return records
}

// missingFolders returns the folders above file that do not exist, outermost first.
func missingFolders(base *nofollow.Dir, file string) ([]names.Raw, error) {
	dir := path.Dir(file)
	d, err := base.Descend(dir)
	if err == nil {
		d.Close()
	}
	if dir == path.Dir(dir) || !nofollow.Missing(err) {
		return nil, err
	}
	above, err := missingFolders(base, dir)
	return append(above, names.Raw(dir)), err
}

// begin makes a sweep's folder and syncs its receipt.
func (s *Store) begin(place string, req Request, records []record) (*bin, error) {
	for _, rec := range records {
		for _, st := range rec.Steps {
			if err := st.check(st.N); err != nil {
				return nil, fmt.Errorf("the plan cannot be recorded: %w", err)
			}
		}
	}
	h := Header{
		Version: receiptVersion, Sequence: 1, Time: req.Now,
		Origin: cmp.Or(req.Origin, ByUser), Root: names.Raw(s.project.Root), Worktree: names.Raw(s.worktree()),
		Purged: req.Purge, Items: len(records),
	}
	if req.Plan.Base != s.project.Root {
		h.Base = names.Raw(req.Plan.Base)
	}
	if earlier, _ := s.List(); len(earlier) > 0 {
		h.Sequence = earlier[0].Sequence + 1
	}
	failed := func(err error) error {
		return fault.New(fault.TrashError, "cannot write the receipt, so nothing was changed: %w", err)
	}
	store, err := nofollow.Open(place)
	if err != nil {
		return nil, failed(err)
	}
	defer store.Close()
	if h.ID, err = claimID(store, req.Now); err != nil {
		return nil, failed(err)
	}
	b, err := (&Sweep{Header: h, path: filepath.Join(place, h.ID), records: records, journal: parseJournal(nil)}).open()
	if err == nil && h.Sequence == 1 { // the trash itself may be new
		syncAbove(place)
	}
	if err == nil {
		if err = b.writeReceipt(store); err != nil {
			b.close()
		}
	}
	if err != nil {
		return nil, failed(errors.Join(err, removeTree(store, h.ID)))
	}
	return b, nil
}

// claimID makes a sweep's folder under a name that no other has.
func claimID(store *nofollow.Dir, now time.Time) (id string, err error) {
	for range 16 {
		var random [2]byte
		_, _ = rand.Read(random[:]) // it cannot fail
		id = fmt.Sprintf("%s-%x", now.Format("20060102-150405"), random)
		err = store.Mkdir(id, 0o700)
		if !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return id, err
}

// syncAbove syncs the folder that holds place. It is not ours, so it may refuse.
func syncAbove(place string) {
	if above, err := nofollow.Open(filepath.Dir(place)); err == nil {
		_ = above.Sync()
		above.Close()
	}
}

func (b *bin) writeReceipt(store *nofollow.Dir) error {
	err := b.scratch.WriteFile(receiptFile, nofollow.Attributes{Mode: 0o600}, func(w io.Writer) error {
		return writeReceipt(w, b.Header, b.records)
	})
	if err != nil {
		return err
	}
	// The journal exists from the start, so that the syncs below cover its name too.
	journal, err := b.dir.Create(journalFile, 0o600)
	if err != nil {
		return err
	}
	return cmp.Or(journal.Close(), b.scratch.Rename(receiptFile, b.dir, receiptFile), b.dir.Sync(), store.Sync())
}

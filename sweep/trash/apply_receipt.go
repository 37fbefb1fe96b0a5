package trash

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// describe lists the items to change, and returns their records for the receipt.
func (w *sweeping) describe(ctx context.Context) ([]record, error) {
	var records []record
	sealed := newGitFolderCheck(w.base)
	modes := map[string]fs.FileMode{}
	n := 0
	for i := range w.plan.Items {
		it := &w.plan.Items[i]
		if !it.Changes() {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rec := recordOf(it)
		for _, op := range it.Ops {
			k := kindFor(op)
			subject, _ := op.Subject()
			st := step{N: n, Kind: k.traits().name, Path: paths.Raw(subject), Above: w.modesAbove(it, modes)}
			if err := k.record(ctx, w, op, &st); err != nil {
				w.refused[it] = err
			}
			if err := k.validate(&st); err != nil {
				return nil, fmt.Errorf("the plan cannot be recorded: %w", err)
			}
			if err := sealed.check(&st); err != nil {
				w.refused[it] = err
			}
			rec.Steps = append(rec.Steps, st)
			n++
		}
		if err := rec.checkAgreement(); err != nil {
			return nil, fmt.Errorf("the plan cannot be recorded: %w", err)
		}
		w.items = append(w.items, it)
		records = append(records, rec)
	}
	return records, nil
}

func recordOf(it *sweep.Item) record {
	return record{
		Target: it.Target, Path: paths.Raw(it.Path), Action: it.Action, Reason: it.Reason,
		Bytes: it.Bytes, Repeated: it.Repeated, Files: it.Files, Recovery: it.Recovery, Commit: it.Commit, Disposable: it.Disposable,
		RebuiltBy: it.RebuiltBy, OwnCommits: it.HasOwnCommits(),
	}
}

// headerFor returns the header of a new sweep, less its ID.
func (s *Store) headerFor(req Request, records []record) Header {
	h := Header{
		Version: 1, Sequence: 1, Time: req.Now, Origin: cmp.Or(req.Origin, ByUser),
		Root: paths.Raw(s.place.Root), Worktree: paths.Raw(s.worktree()),
		Purged: req.Purge, Items: len(records), Round: req.Round,
	}
	for i := range records {
		for j := range records[i].Steps {
			h.Version = max(h.Version, records[i].Steps[j].traits().format)
		}
	}
	if req.Plan.Base != s.place.Root {
		h.Base = paths.Raw(req.Plan.Base)
	}
	if earlier, _ := s.List(); len(earlier) > 0 {
		h.Sequence = earlier[0].Sequence + 1
	}
	return h
}

// begin makes a sweep's folder in the trash at trashDir, and syncs its receipt.
func begin(ctx context.Context, trashDir string, h Header, records []record) (*openSweep, error) {
	failed := func(err error) error {
		return fault.New(fault.TrashError, "cannot write the receipt, so nothing was changed: %w%s", err, adviceOn(err, trashDir))
	}
	trash, err := disk.Open(trashDir)
	if err != nil {
		return nil, failed(err)
	}
	defer trash.Close()
	if h.ID, err = claimID(trash, h.Time); err != nil {
		return nil, failed(err)
	}
	giveUp := func(err error) error { return failed(errors.Join(err, removeTree(trash, h.ID))) }
	fresh := &Sweep{Header: h, path: filepath.Join(trashDir, h.ID), records: records, journal: parseJournal(nil)}
	b, err := fresh.open(ctx)
	if err != nil {
		return nil, giveUp(err)
	}
	if h.Sequence == 1 { // the trash itself may be new
		syncAbove(trashDir)
	}
	if err := b.writeReceipt(ctx, trash); err != nil {
		b.close()
		err = giveUp(err)
		return nil, cmp.Or(ctx.Err(), err)
	}
	if b.anyStep(b.mayNeedGit) {
		keepReserve(trash)
	}
	return b, nil
}

// claimID makes a sweep's folder under a name that no other has.
func claimID(trash *disk.Dir, now time.Time) (id string, err error) {
	for range 16 {
		var random [2]byte
		_, _ = rand.Read(random[:]) // it cannot fail
		id = fmt.Sprintf("%s-%x", now.Format("20060102-150405"), random)
		err = trash.Mkdir(id, 0o700)
		if !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return id, err
}

// syncAbove syncs the folder that holds trashDir. It is not ours, so it may refuse.
func syncAbove(trashDir string) {
	if above, err := disk.Open(filepath.Dir(trashDir)); err == nil {
		_ = above.Sync()
		above.Close()
	}
}

func (b *openSweep) writeReceipt(ctx context.Context, trash *disk.Dir) error {
	err := b.scratch.WriteFile(receiptFile, disk.Attributes{Mode: 0o600}, func(w io.Writer) error {
		return writeReceipt(ctx, w, b.Header, b.records)
	})
	if err != nil {
		return err
	}
	// The journal exists from the start, so that the syncs below cover its name too.
	journal, err := b.dir.Create(journalFile, 0o600)
	if err != nil {
		return err
	}
	if err := journal.Close(); err != nil {
		return err
	}
	if err := b.scratch.Rename(receiptFile, b.dir, receiptFile); err != nil {
		return err
	}
	if err := b.dir.Sync(); err != nil {
		return err
	}
	return trash.Sync()
}

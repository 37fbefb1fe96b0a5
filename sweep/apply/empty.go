package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// EmptyRequest says what to destroy in the trash.
type EmptyRequest struct {
	OlderThan sweep.Age // only sweeps older than this; zero for all
	All       bool      // the only copies too
	Recovery  gitops.Requirement
	Now       time.Time
	// Confirm, if set, is shown what would be destroyed, and may decline.
	Confirm func(*Emptying) (bool, error)
	// Unattended says that Confirm waits for nobody, so git need not be asked twice.
	Unattended bool
}

// Emptying is the content of the trash, with the decision about each item.
type Emptying struct {
	Result
	Declined bool
}

// OnlyCopy is the reason of an item in the trash that git does not hold whole. The
// others have sweep.InHistory.
const OnlyCopy sweep.Reason = "only-copy"

// payload is one step's copy in the trash.
type payload struct {
	bin     *bin
	rec     *record
	step    *step
	entries []sweep.Entry // nil if it was not read, or cannot be
	tree    walk.Tree
}

// Empty destroys what is in the trash, as far as git holds it. It asks git afresh,
// and reads each blob before it trusts it. The receipts stay, with what is needed
// to rebuild each item from history.
func (s *Store) Empty(ctx context.Context, req EmptyRequest) (*Emptying, error) {
	unlock, _, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	sweeps, warnings := s.Pending("")
	e := &Emptying{Result: Result{Warnings: append([]string{}, warnings...)}}
	var payloads []*payload
	for _, past := range sweeps {
		if req.OlderThan > 0 && sweep.DatedAt(past.Time, sweep.FromSweep, req.Now).Days <= int(req.OlderThan) {
			continue
		}
		b, err := past.open()
		if err != nil {
			e.Warnings = append(e.Warnings, err.Error())
			continue
		}
		payloads = append(payloads, b.payloads()...)
		defer b.close()
	}
	if err := s.assess(ctx, req, payloads, e); err != nil {
		return nil, err
	}
	if req.Confirm != nil && sweep.Totals(e.Items)[sweep.Delete].Items > 0 {
		approved := e.Items
		ok, err := req.Confirm(e)
		e.Declined = !ok
		if err != nil || !ok {
			return e, err
		}
		if !req.Unattended { // a branch may have been deleted while the question was open
			if err := s.assess(ctx, req, payloads, e); err != nil {
				return nil, err
			}
		}
		for i := range e.Items {
			if approved[i].Action == sweep.Keep || approved[i].Reason != OnlyCopy && e.Items[i].Reason == OnlyCopy {
				e.Items[i].Action = sweep.Keep
			}
		}
	}
	s.destroy(ctx, payloads, e.Items)
	s.removeUnbegun()
	return e, nil
}

func (b *bin) payloads() []*payload {
	var found []*payload
	for i := range b.records {
		for j := range b.records[i].Steps {
			if st := &b.records[i].Steps[j]; b.trashed[st.name()] {
				found = append(found, &payload{bin: b, rec: &b.records[i], step: st})
			}
		}
	}
	return found
}

// assess sets e.Items, one for each payload.
func (s *Store) assess(ctx context.Context, req EmptyRequest, payloads []*payload, e *Emptying) error {
	repo := s.project.Repo
	err := parallel.Each(ctx, len(payloads), func(i int) {
		p := payloads[i]
		if repo == nil || p.bin.Base != "" {
			p.tree = walk.Measure(p.bin.items, p.step.name(), walk.Options{})
		} else if p.entries, p.tree = sweep.ReadEntries(ctx, repo, p.bin.items, p.step.name(), string(p.step.Path)); p.tree.Hazard != nil {
			p.entries = nil
		}
	})
	if err != nil {
		return err
	}
	var files []*gitops.File
	var paths []string
	for _, p := range payloads {
		if p.entries != nil {
			files = append(files, sweep.Files(p.entries)...)
			paths = append(paths, string(p.step.Path))
		}
	}
	if err := findInGit(ctx, repo, gitops.TopFolders(paths), files, req.Recovery); ctx.Err() != nil {
		return ctx.Err()
	} else if warning := fmt.Sprintf("git could not answer, so what depends on it counts as an only copy: %v", err); err != nil && !slices.Contains(e.Warnings, warning) {
		e.Warnings = append(e.Warnings, warning)
	}
	e.Items = make([]sweep.Item, len(payloads))
	for i, p := range payloads {
		it := p.rec.item()
		it.SetPath(string(p.step.Path))
		it.Bytes = p.tree.Bytes
		it.Files = p.tree.Files
		it.Recovery, it.Commit = sweep.RecoveryOf(repo, p.entries)
		it.SetAge(sweep.DatedAt(p.bin.Time, sweep.FromSweep, req.Now))
		switch detail := "sweep " + p.bin.ID; {
		case it.Recovery.Satisfies(req.Recovery):
			it.Verdict = sweep.Deleted(sweep.InHistory, detail)
		case req.All:
			it.Verdict = sweep.Deleted(OnlyCopy, detail)
		default:
			it.Verdict = sweep.Kept(OnlyCopy, detail)
		}
		e.Items[i] = it
	}
	return nil
}

// findInGit fills in what git holds of the files, and disowns every blob that does
// not read back whole.
func findInGit(ctx context.Context, repo *gitops.Repo, scopes []string, files []*gitops.File, need gitops.Requirement) error {
	if len(files) == 0 {
		return nil
	}
	survey := repo.Survey(ctx, scopes, need == gitops.RequirePushed)
	defer survey.Close()
	err := errors.Join(survey.Head(ctx, files), survey.History(ctx, files))
	held := slices.DeleteFunc(slices.Clone(files), func(f *gitops.File) bool { return f.Holding.Blob == "" })
	holdings := make([]gitops.Holding, len(held))
	for i, f := range held {
		holdings[i] = f.Holding
	}
	sound, readErr := readBack(ctx, repo, holdings)
	for i, f := range held {
		if !sound[i] {
			f.Recovery = gitops.Uncommitted
			f.Holding = gitops.Holding{}
			readErr = cmp.Or(readErr, errors.New("a blob does not read back whole; `git fsck` says more"))
		}
	}
	return errors.Join(err, readErr)
}

package vault

import (
	"cmp"
	"context"
	"fmt"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/newest"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// The reasons that only the inbox has.
const (
	noResearchNote sweep.Reason = "no-research-note"
	ambiguous      sweep.Reason = "ambiguous"
	ingested       sweep.Reason = "ingested"
	advisoryMatch  sweep.Reason = "advisory-match"
)

// Inbox returns the target for the processed inbox.
func Inbox(c *config.Config) sweep.Target { return inbox{c} }

type inbox struct{ config *config.Config }

// inboxFile is everything that is known about one processed file.
type inboxFile struct {
	scanned
	urls   []string // in its own source: and url:
	match  match
	newest bool
}

// decideInbox applies the rules in order. The first that matches wins.
func decideInbox(f *inboxFile, o sweep.Options) sweep.Verdict {
	switch m := f.match; {
	case f.Hold != nil:
		return *f.Hold
	case len(m.notes) == 0:
		return sweep.Kept(noResearchNote, "no research note cites it, so it may be the only copy of its source")
	case len(m.notes) > 1:
		return sweep.Kept(ambiguous, "several notes match equally well: "+m.String())
	case m.shared:
		return sweep.Kept(ambiguous, m.String()+" cites a name that several files have")
	case f.age.Flaw() != "":
		return sweep.Kept(sweep.BadDate, f.age.Flaw())
	case f.age.Days < int(o.OlderThan):
		return sweep.Kept(sweep.Recent, "matches "+m.String())
	case f.newest:
		return sweep.Kept(sweep.KeepLast, fmt.Sprintf("among the newest %d; matches %s", o.KeepLast, m))
	case m.exact:
		return sweep.Deleted(ingested, "cited by "+m.String())
	case f.git.Recovery.Satisfies(o.Recovery):
		return sweep.Deleted(sweep.InHistory, "its name resembles "+m.String()+"; "+heldBy(&f.git))
	default:
		return sweep.Kept(advisoryMatch, "only its name resembles "+m.String()+", and "+notHeld(&f.git, o.Recovery))
	}
}

func (inbox) Name() sweep.TargetName { return sweep.Inbox }

func (t inbox) Scan(ctx context.Context, p *sweep.Project, o sweep.Options) (sweep.Findings, error) {
	found := sweep.Findings{Lock: lockOf(p, t.config)}
	dir := t.config.InboxDir()
	if absent(p, dir) {
		found.Warnings = misconfigured(p, t.config, "inbox.dir", dir, t.config.Inbox.Dir != config.Default().Inbox.Dir)
		return found, nil
	}
	o.OlderThan = cmp.Or(o.OlderThan, t.config.Inbox.OlderThan)
	o.KeepLast = o.KeepLastOr(int(t.config.Inbox.KeepLast))
	survey := p.Survey(ctx, o, dir)
	defer survey.Close()
	var files []inboxFile
	err := readFolder(ctx, p, sweep.Inbox, dir,
		func(n int) { files = make([]inboxFile, n) },
		func(i int) *scanned { return &files[i].scanned },
		func(i int, file opened) {
			block, _ := file.block() // without frontmatter, it can still be cited by name
			files[i].urls, _ = citations(block)
		})
	if err != nil || len(files) == 0 {
		return found, err
	}
	research, err := readResearch(ctx, p, t.config, files)
	if err != nil {
		return found, err
	}
	found.Warnings = research.warnings
	if notes := t.config.NotesDir(); absent(p, notes) {
		found.Warnings = append(found.Warnings, fmt.Sprintf("there is no folder %s, so no inbox file has a research note; set inbox.notes in %s", notes, config.FileName))
	}
	research.matchAll(files)

	all := make([]*gitops.File, len(files))
	for i := range files {
		all[i] = &files[i].git
	}
	found.GitTrouble(survey.Head(ctx, all))
	found.GitTrouble(survey.Date(ctx, all))
	var dated []*inboxFile
	for i := range files {
		if f := &files[i]; f.Entries != nil {
			f.age = sweep.FileAge(&f.git, f.Tree.ModTime, o.Now)
			if f.age.Flaw() == "" && !gitsOwn(f.Path) {
				dated = append(dated, f)
			}
		}
	}
	rank := func(f *inboxFile) newest.Rank { return newest.Rank{Time: f.age.Time, Name: f.Path} }
	for _, f := range newest.Few(o.KeepLast, dated, rank) {
		f.newest = true
	}
	var open []*gitops.File
	for i := range files {
		if f := &files[i]; decideInbox(f, o).Reason == advisoryMatch || o.Explains(f.Path) {
			open = append(open, &f.git)
		}
	}
	found.GitTrouble(survey.History(ctx, open))

	for i := range files {
		f := &files[i]
		it := p.Item(&f.Candidate, decideInbox(f, o), f.age)
		if it.Changes() {
			it.Needs = []sweep.Need{f.match.notes[0]}
		}
		found.Items = append(found.Items, it)
		if o.Explains(f.Path) {
			found.Notes = []sweep.Note{{Label: "threshold", Text: "old means at least " + phrase.Count(int(o.OlderThan), "day")}}
			for _, url := range f.urls {
				found.Notes = append(found.Notes, sweep.Note{Label: "its own source", Text: url})
			}
		}
	}
	return found, nil
}

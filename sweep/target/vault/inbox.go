package vault

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/links"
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
	case noContent(f.Path) != "":
		return sweep.Kept(noResearchNote, noContent(f.Path))
	case len(m.notes) == 0:
		return sweep.Kept(noResearchNote, "no research note cites it, so it may be the only copy of its source")
	case len(m.notes) > 1:
		return sweep.Kept(ambiguous, "several notes match equally well: "+m.String())
	case m.doubt != "":
		return sweep.Kept(ambiguous, m.String()+" cites "+m.doubt)
	case f.age.Flaw() != "":
		return sweep.Kept(sweep.BadDate, f.age.Flaw())
	case !f.age.OlderThan(o.OlderThan, sweep.OnTheDay):
		return sweep.Kept(sweep.Recent, "matches "+m.String())
	case f.newest && o.KeepLast > 0:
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

func (t inbox) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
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
		func(n int) { files = parallel.Results[inboxFile](n) },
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
	found.Warnings = slices.Concat(research.warnings, leftBehind(p, t.config, o.Now))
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
			if f.age.Flaw() == "" && noContent(f.Path) == "" {
				dated = append(dated, f)
			}
		}
	}
	rank := func(f *inboxFile) sweep.Rank { return sweep.Rank{Time: f.age.Time, Name: f.Path} }
	for _, f := range sweep.Newest(o.KeepLast, dated, rank) {
		f.newest = true
	}
	widest := o
	if o.Offer {
		widest = anyAge(o)
	}
	var open []*gitops.File
	for i := range files {
		if f := &files[i]; decideInbox(f, widest).Reason == advisoryMatch || o.Explains(f.Path) {
			open = append(open, &f.git)
		}
	}
	found.GitTrouble(survey.History(ctx, open))
	found.Linkers = research.vault.linkers

	found.Items = sweep.NewItems(len(files))
	for i := range files {
		if o.Explains(files[i].Path) {
			found.Notes = explainInbox(&files[i], o)
		}
	}
	return found, parallel.Each(ctx, len(files), func(i int) { found.Items[i] = inboxItem(p, &files[i], o) })
}

// inboxItem decides a file. One that is offered keeps its verdict, and gets the
// operations that it would have at any age.
func inboxItem(p *sweep.Place, f *inboxFile, o sweep.Options) sweep.Item {
	it := p.Item(&f.Candidate, decideInbox(f, o), f.age)
	if o.Offer && !it.Changes() {
		it.Ops = p.Item(&f.Candidate, decideInbox(f, anyAge(o)), f.age).Ops
	}
	switch {
	case it.Changes():
		note := f.match.notes[0]
		it.Needs = []sweep.Need{note}
		// The note's link to its own source is the reason why the file may go, but not if it shows the file.
		it.Sought = &links.Target{Path: f.Path, Least: links.Path, Except: []string{note.Path}}
	case o.Explains(f.Path):
		it.Sought = &links.Target{Path: f.Path, Least: links.Path}
		it.DespiteLinks = true
	}
	return it
}

func explainInbox(f *inboxFile, o sweep.Options) []sweep.Note {
	notes := []sweep.Note{{Label: "threshold", Text: "old means at least " + text.Count(int(o.OlderThan), "day")}}
	for _, url := range f.urls {
		notes = append(notes, sweep.Note{Label: "its own source", Text: url})
	}
	return notes
}

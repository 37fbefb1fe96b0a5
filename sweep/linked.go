package sweep

import (
	"context"
	"slices"
	"sync"

	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep/links"
)

// Settle keeps each item that a file which stays links to, or that depends on one which stays. Call it
// after keeping an item of a plan that is already built.
func (p *Plan) Settle() { p.settle(context.Background(), false) }

// settle is Settle. With offer, an item that is kept for a link is still offered. Once ctx is done, the plan is of no use.
func (p *Plan) settle(ctx context.Context, offer bool) {
	for round := 0; ; round++ {
		p.keepDependents()
		if p.search == nil || ctx.Err() != nil {
			return
		}
		items := p.filesByPath()
		// What goes is read only once it turns out to stay. A long chain would take a round for each link.
		const mostRounds = 3
		p.search.Read(ctx, func(file string) bool { return round >= mostRounds || items.stays(file) })
		if ctx.Err() != nil || !p.keepLinked(items, offer) {
			return
		}
	}
}

// startSearch prepares the one search of a plan, unless no item that it is to list is sought. A status
// searches only for the sake of a stray that would go, and only the prominent files.
func (p *Plan) startSearch(ctx context.Context, place *Place, parts []Findings) {
	var targets []*links.Target
	needed := false
	quick := p.Options.Purpose == ForStatus
	for i := range p.Items {
		if it := &p.Items[i]; it.Sought != nil {
			targets = append(targets, it.Sought)
			worthIt := !quick || (it.Group != "" && it.goes())
			needed = needed || (worthIt && p.Options.lists(it))
		}
	}
	if !needed {
		return
	}
	var more Linkers
	for _, part := range parts {
		isSought := func(it Item) bool { return it.Sought != nil }
		if part.Linkers != nil && slices.ContainsFunc(part.Items, isSought) {
			more.add(part.Linkers())
		}
	}
	var files links.Files
	var listing sync.WaitGroup
	listing.Go(func() { files = place.linkers(ctx, more, !quick) })
	p.chooseStandIns(place.tracked(ctx).Files)
	names := links.NamesOf(targets)
	listing.Wait()
	if quick {
		files.OnDisk = slices.DeleteFunc(slices.Clone(files.OnDisk), func(file string) bool { return !links.Prominent(file) })
	}
	p.search = names.SearchIn(files)
}

// Namers maps each item that goes to the others that go and name it. It must stay after all if one of them does.
func (p *Plan) Namers(ctx context.Context) map[*Item][]*Item {
	mayBeKept := func(it Item) bool { return it.goes() && it.Sought != nil && !it.DespiteLinks }
	if p.search == nil || !slices.ContainsFunc(p.Items, mayBeKept) {
		return nil
	}
	p.search.Read(ctx, links.MayHaveText)
	items := p.filesByPath()
	namers := map[*Item][]*Item{}
	for _, it := range items {
		if !mayBeKept(*it) {
			continue
		}
		for _, file := range p.search.From(it.Sought) {
			if namer := items.around(file); namer != nil && namer.goes() {
				namers[it] = append(namers[it], namer)
			}
		}
	}
	return namers
}

// itemsByPath has the items that may go, or that are sought.
type itemsByPath map[string]*Item

func (p *Plan) filesByPath() itemsByPath {
	items := make(itemsByPath, len(p.Items))
	for i := range p.Items {
		if it := &p.Items[i]; it.isFile() && (it.goes() || it.Sought != nil) {
			items[it.Path] = it
		}
	}
	return items
}

// around returns the item that a file is, or lies in, or nil.
func (items itemsByPath) around(file string) *Item {
	for path := range upward(file) {
		if it := items[path]; it != nil {
			return it
		}
	}
	return nil
}

func (items itemsByPath) stays(file string) bool {
	it := items.around(file)
	return it == nil || !it.goes()
}

// lasts reports whether a file is one that no later sweep is likely to take either.
func (items itemsByPath) lasts(file string) bool {
	it := items.around(file)
	return it == nil || it.Reason == Linked
}

func (items itemsByPath) staying(files []string) []string {
	var staying []string
	for _, file := range files {
		if items.stays(file) {
			staying = append(staying, file)
		}
	}
	return staying
}

// keepLinked gives each sought item the files that stay and name it, and reports whether that keeps any more.
func (p *Plan) keepLinked(items itemsByPath, offer bool) (kept bool) {
	var unread [links.Never][]string
	for least := range links.Never {
		unread[least] = items.staying(p.search.Unread(least))
	}
	for i := range p.Items {
		it := &p.Items[i]
		sought := it.Sought
		if sought == nil {
			continue
		}
		it.LinkedFrom = items.staying(p.search.From(sought))
		verdict, keeps := linkVerdict(it, unread[sought.Least], items)
		if !keeps {
			continue
		}
		kept = kept || it.Reason != Linked
		if it.goes() && !offer {
			it.Hold(verdict)
			it.Sought = sought
		}
		it.Verdict = verdict
	}
	return kept
}

// linkVerdict applies the rules in order. The first that matches wins.
func linkVerdict(it *Item, unread []string, items itemsByPath) (v Verdict, keeps bool) {
	if it.DespiteLinks || len(it.LinkedFrom)+len(unread) == 0 {
		return v, false
	}
	namedIn := Kept(Linked, "named in "+text.Some(it.LinkedFrom, 3))
	switch {
	case len(it.LinkedFrom) > 0 && (it.goes() || it.Reason == Linked):
		return namedIn, true
	case it.Action == Keep && slices.ContainsFunc(it.LinkedFrom, items.lasts):
		return namedIn, true
	case it.Changes() && len(unread) > 0:
		return Kept(Linked, "it may be named in "+text.Some(unread, 3)+", which could not be read"), true
	}
	return v, false
}

// reportLinks warns of what could not be searched, and gives explain its evidence.
func (p *Plan) reportLinks() {
	if p.search == nil {
		return
	}
	least := links.Never
	for i := range p.Items {
		it := &p.Items[i]
		if it.Sought != nil {
			least = min(least, it.Sought.Least)
		}
		if p.Options.Explains(it.Path) {
			for _, file := range it.LinkedFrom {
				p.Notes = append(p.Notes, Note{Label: "linked from", Text: file})
			}
		}
	}
	unread := p.search.Unread(least)
	if len(unread) > 0 {
		unread = p.filesByPath().staying(unread)
	}
	if len(unread) > 0 {
		p.warn(text.Some(unread, 3) + " could not be read, so the links there are unknown; check the permissions, and that the files are downloaded and not too large or deep")
	}
}

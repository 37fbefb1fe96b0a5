package workflow

import (
	"cmp"
	"context"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// Find returns the one sweep that id names among all the members.
func (places *Places) Find(id string) (*Member, *trash.Sweep, error) {
	if !places.Recursive {
		only := places.Members[0]
		past, err := only.Place.Store.Find(id)
		return only, past, err
	}
	var owner *Member
	var found *trash.Sweep
	for _, m := range places.Working() {
		past, err := m.Place.Store.Find(id)
		switch {
		case err != nil && fault.CategoryOf(err) == fault.UnknownSweep:
		case err != nil:
			return nil, nil, err
		case found != nil:
			return nil, nil, fault.New(fault.UnknownSweep, "several sweeps match %s; give the whole ID from `git sweep log -r`", text.ShellQuote(id))
		default:
			owner = m
			found = past
		}
	}
	if found == nil {
		return nil, nil, fault.New(fault.UnknownSweep, "there is no sweep %s; `git sweep log -r` lists them", text.ShellQuote(id))
	}
	return owner, found, nil
}

// ReadTrash gives each member its Trash.
func (places *Places) ReadTrash(ctx context.Context) error {
	return cmp.Or(places.each(ctx, func(m *Member) (err error) {
		m.Trash, err = m.Place.readTrash(ctx, m.Place.Now(), "")
		if logs := m.Trash.Cleared; logs > 0 {
			m.Trash.Warnings = append(m.Trash.Warnings, "the trash of "+text.Count(logs, "log")+" is "+trash.WhyCleared)
		}
		return err
	}), ctx.Err())
}

// Assess gives each member the Emptying that the request would come to, and destroys nothing.
func (places *Places) Assess(ctx context.Context, req trash.EmptyRequest) error {
	return cmp.Or(places.each(ctx, func(m *Member) (err error) {
		m.Emptying, err = m.Place.Store.Assess(ctx, m.request(req))
		return err
	}), ctx.Err())
}

// Empty empties each member's trash. After Assess, nothing goes that was not shown then.
func (places *Places) Empty(ctx context.Context, req trash.EmptyRequest) error {
	return places.each(ctx, func(m *Member) error {
		e, err := m.Place.Store.Empty(ctx, m.request(req))
		if err != nil {
			return err
		}
		m.Place.noteStranded(e, req)
		m.Emptying = e
		m.Result = &e.Result
		return nil
	})
}

// request completes a request for the member's place.
func (m *Member) request(req trash.EmptyRequest) trash.EmptyRequest {
	req.Recovery = cmp.Or(req.Recovery, m.Place.Config.Recovery)
	req.Now = m.Place.Now()
	req.Approved = m.Emptying
	return req
}

// Emptying returns what all the members' emptyings come to together.
func (places *Places) Emptying() *trash.Emptying {
	var all trash.Emptying
	for _, m := range places.Working() {
		all.Items = append(all.Items, m.Emptying.Items...)
	}
	return &all
}

package workflow

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// rememberUndo stores an answer for each sweep that an undo reversed, and returns r.
// to is the folder of its copies, if it made any.
func (p *Place) rememberUndo(ctx context.Context, r *trash.Result, to string) *trash.Result {
	if to != "" || len(r.Items) == 0 {
		return r
	}
	var answers []cloneAnswer
	sweeps, _ := p.Store.List() // undo has read these
	for _, past := range sweeps {
		if past.ID != r.ID && !slices.Contains(r.Along, past.ID) {
			continue
		}
		a := cloneAnswer{Answer: sweep.Answer{Kind: sweep.Undone, Name: paths.Raw(past.ID)}}
		if !past.Home {
			a.repo = p.Clone()
		}
		answers = append(answers, a)
	}
	// What came back before an interrupt counts too.
	if err := p.saveAnswers(context.WithoutCancel(ctx), answers); err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("an unattended sweep may take it again: %v", err))
	}
	return r
}

// spareUndone keeps each item that is, holds or lies in something whose sweep the user has lately undone.
func (p *Place) spareUndone(plan *sweep.Plan) error {
	now := *p.Place
	if err := now.ReadAnswers(); err != nil {
		return err
	}
	undone := map[string]sweep.Answer{}
	for _, a := range now.Answers {
		if a.Kind == sweep.Undone && !a.Lapsed(plan.Options.Now) {
			undone[string(a.Name)] = a
		}
	}
	if len(undone) == 0 {
		return nil
	}
	sweeps, _ := p.Store.List() // one that cannot be read was not undone either
	for _, past := range sweeps {
		answer, found := undone[past.ID]
		if !found {
			continue
		}
		if err := past.Load(); err != nil {
			return err
		}
		spareItemsOf(plan, past, answer.Until())
	}
	plan.Settle()
	return nil
}

// spareItemsOf keeps each item of the plan that is, holds or lies in something that the sweep took.
func spareItemsOf(plan *sweep.Plan, past *trash.Sweep, until time.Time) {
	var taken []string
	for _, it := range past.Contents() {
		if it.Location != trash.Untouched {
			taken = append(taken, refOrAbsolute(past.Folder(), it.Path))
		}
	}
	set := sweep.NewPathSet(taken)
	verdict := sweep.Kept(sweep.Pinned, fmt.Sprintf("you undid sweep %s, so it is left alone until %s", past.ID, until.Format(time.DateOnly)))
	for i := range plan.Items {
		it := &plan.Items[i]
		if !it.Changes() {
			continue
		}
		names := []string{refOrAbsolute(plan.Base, it.Path)}
		for _, op := range it.Ops {
			if session, compresses := op.(sweep.CompressFile); compresses {
				names = append(names, session.OtherPaths()...)
			}
		}
		if slices.ContainsFunc(names, set.Touches) {
			it.Hold(verdict)
		}
	}
}

package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
	"github.com/git-sweep/git-sweep/sweep/drafts"
)

// nothingToApprove is the category of an --approve whose id has no change.
const nothingToApprove fault.Category = "nothing-to-approve"

// draftsApproval is the flags that answer the questions of apply drafts.
type draftsApproval struct {
	yes bool
	ids []string
}

func (ok draftsApproval) given() bool { return ok.yes || len(ok.ids) > 0 }

func applyDraftsCommand(a *app) *cobra.Command {
	cmd := targetCommand("apply", target{
		name: sweep.Drafts, short: draftsSummary,
		long: `Show the plan, ask once for the auto tier, and ask for each other change. With
--yes or --approve nothing is asked, and only what they name is done. Nothing is
deprecated without its own yes.

If forgeplan is on the PATH, every change goes through it, and undo cannot
reverse that. Without it the lines concerned are edited, and undo works.`,
		examples: []string{"", "--yes", "--yes --approve NOTE-002 --approve EVID-014"},
	})
	flags := &draftsFlags{}
	ok := draftsApproval{}
	flags.add(cmd)
	cmd.Flags().BoolVarP(&ok.yes, "yes", "y", false, "apply the auto tier, and nothing else")
	cmd.Flags().StringArrayVar(&ok.ids, "approve", nil, "apply the changes listed under `ID`; repeatable")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.inProject(cmd.Context(), func(s *session) error { return s.applyDrafts(cmd.Context(), flags, ok) })
	}
	return cmd
}

func (s *session) applyDrafts(ctx context.Context, flags *draftsFlags, ok draftsApproval) error {
	r, err := s.planDrafts(ctx, flags)
	if err != nil {
		return err
	}
	if err := r.Refusal(); err != nil {
		return err
	}
	approved, err := ok.named(r)
	if err != nil {
		return err
	}
	asking := !ok.given() && r.Plan.Changing().Items > 0
	if !s.json || asking && s.canAsk() {
		s.showDrafts(r, flags.verbose)
	}
	if asking {
		if approved, err = s.askAboutDrafts(ctx, r); err != nil {
			return err
		}
		if len(approved) == 0 && s.json {
			return s.writeJSON(s.draftsDocument(resultDeclined, r))
		} else if len(approved) == 0 {
			return s.declined(nil, nil)
		}
	}
	shown := len(r.Plan.Warnings)
	replan := r.Restrict(approved)
	// Never Fresh: a claim or a link in another file can overturn a finding.
	done, err := s.carryOut(ctx, apply.Request{Plan: r.Plan, Replan: replan})
	if err != nil {
		return err
	}
	name, ending := outcomeOf(done)
	if s.json {
		r.Plan.Warnings = done.Warnings
		doc := s.draftsDocument(name, r)
		if done.ID != "" {
			doc.ID = &done.ID
		}
		return s.ended(s.writeJSON(doc), ending)
	}
	if len(r.Findings) > 0 {
		s.warn(done.Warnings[shown:])
		s.showDraftsResult(ctx, r)
	}
	return ending
}

// named returns the changes that the flags approve. An id that has none is an error.
func (ok draftsApproval) named(r *drafts.Report) ([]*drafts.Finding, error) {
	var approved []*drafts.Finding
	for _, f := range r.Findings {
		if ok.yes && f.Tier == drafts.Auto && f.Changes() {
			approved = append(approved, f)
		}
	}
	for _, id := range ok.ids {
		before := len(approved)
		why := "the plan has no finding with that id"
		for _, f := range r.Findings {
			switch {
			case id == "" || !strings.EqualFold(f.ID, id):
			case f.Changes():
				approved = append(approved, f)
			default:
				why = fmt.Sprintf("it is %s (%s)", f.Reason, f.Detail)
			}
		}
		if len(approved) == before {
			return nil, fault.New(nothingToApprove, "--approve %s has no change to approve, so nothing was changed: %s; see `git sweep plan drafts`",
				quote.Shell(id), why)
		}
	}
	return approved, nil
}

// askAboutDrafts puts one question for the auto tier, and one for each other change.
func (s *session) askAboutDrafts(ctx context.Context, r *drafts.Report) ([]*drafts.Finding, error) {
	const flags = "--yes for the auto tier, and --approve ID for each other change"
	approved, _ := draftsApproval{yes: true}.named(r) // only an id can be wrong
	if len(approved) > 0 {
		agreed, err := s.ask(ctx, fmt.Sprintf("Apply the auto tier (%s)?", phrase.Count(len(approved), "change")), flags)
		if err != nil {
			return nil, err
		}
		if !agreed {
			approved = nil
		}
	}
	for _, f := range r.Findings {
		if f.Tier == drafts.Auto || !f.Changes() {
			continue
		}
		agreed, err := s.ask(ctx, draftQuestion(f), flags)
		if err != nil {
			return nil, err
		}
		if agreed {
			approved = append(approved, f)
		}
	}
	return approved, nil
}

func draftQuestion(f *drafts.Finding) string {
	if f.Action == drafts.Relink {
		return fmt.Sprintf("Replace \"%s\" with \"%s\"?", f.Link, f.NewLink)
	}
	verb := strings.ToUpper(string(f.Action[:1])) + string(f.Action[1:])
	if f.Title == "" {
		return fmt.Sprintf("%s %s (%s)?", verb, f.ID, f.Detail)
	}
	return fmt.Sprintf("%s %s, \"%s\" (%s)?", verb, f.ID, f.Title, f.Detail)
}

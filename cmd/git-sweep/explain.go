package main

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/quote"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

const (
	resultExplained result = "explained" // a rule covers the path
	resultUncovered result = "uncovered" // none does
	resultSwept     result = "swept"     // it is gone, and a sweep took it
)

// noRule is the reason that explain gives for a path which is no target's item.
const noRule sweep.Reason = "no-rule"

func explainCommand(a *app) *cobra.Command {
	sel := &selection{targets: ordinary()}
	cmd := &cobra.Command{
		Use:   "explain PATH",
		Short: "Show the rule that covers a path, and the evidence",
		Long: `Show the rule that covers a path, the evidence for its verdict, and the commit
that holds its bytes. For a path that is gone, show the sweep that took it.`,
		Example: `  git sweep explain '_Archive/Snapshots/Acme (pre-sync 2026-04-16).md'
  git sweep explain _Inbox/processed/report.pdf --older-than 30`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.inProject(cmd.Context(), func(s *session) error {
				e, err := s.explain(cmd.Context(), sel, args[0])
				switch {
				case err != nil:
					return err
				case a.json:
					return a.writeJSON(e)
				}
				s.showExplanation(e)
				return nil
			})
		},
	}
	sel.register(cmd, false)
	sel.registerNow(cmd)
	return cmd
}

type explanation struct {
	envelope
	Root     string       `json:"root"`
	Item     sweep.Item   `json:"item"`
	Evidence []sweep.Note `json:"evidence"`
	Warnings []string     `json:"warnings"`

	restore string // the command that brings it back, if one can
}

func (s *session) explain(ctx context.Context, sel *selection, typed string) (*explanation, error) {
	o, err := s.resolve(sel)
	if err != nil {
		return nil, err
	}
	e := &explanation{envelope: newEnvelope(resultExplained), Root: s.project.Root, Evidence: []sweep.Note{}, Warnings: []string{}}
	abs := s.locate(typed)
	rel, outside := s.fromRoot(typed) // a memory note may lie there
	if err := names.CheckInside(rel); outside == nil && err != nil {
		return nil, fault.New(fault.UnknownPath, "%s %w, which is never swept; name a file or folder in the project", quote.Shell(typed), err)
	}
	if _, err := os.Lstat(abs); nofollow.Missing(err) {
		return e, s.explainSwept(e, apply.Wanted{Absolute: abs, Typed: typed})
	}
	for _, t := range targets() {
		if t.explain == nil {
			continue
		}
		if items, err := t.explain(ctx, s, o, abs); err != nil || len(items) > 0 {
			e.describe(items)
			return e, err
		}
	}
	if outside != nil {
		return nil, outside
	}
	// The item may be a folder that the path is in.
	o.Purpose = sweep.ForExplain
	for p := rel; p != "."; p = path.Dir(p) {
		o.Paths = append(o.Paths, names.Raw(p))
	}
	plan, err := s.plan(ctx, o)
	if err != nil {
		return nil, err
	}
	if len(plan.Items) == 0 {
		return e, s.explainUncovered(ctx, e, o, rel)
	}
	e.Item = plan.Items[0]
	e.Evidence = append(e.Evidence, plan.Notes...)
	e.Warnings = plan.Warnings
	return e, nil
}

// describe explains the first of one path's items, with the others as evidence.
func (e *explanation) describe(items []sweep.Item) {
	for i, it := range items {
		if i == 0 {
			e.Item = it
		} else {
			e.Evidence = append(e.Evidence, sweep.Note{Label: "also", Text: fmt.Sprintf("%s: %s; %s", it.Action, it.Reason, it.Detail)})
		}
	}
}

func (s *session) explainSwept(e *explanation, w apply.Wanted) error {
	past, item, err := s.store.Took(w)
	if err != nil {
		return fmt.Errorf("%s does not exist, and %w", quote.Shell(w.Typed), err)
	}
	e.Result = resultSwept
	e.Item = item.Item
	e.Evidence = []sweep.Note{{Label: "sweep", Text: past.ID}, {Label: "now", Text: string(item.Place)}}
	typed := s.fromHere(item.Path)
	if past.Base != "" {
		typed = filepath.Join(string(past.Base), item.Path)
	}
	if item.Recoverable() {
		e.restore = s.command("restore " + quote.Shell(typed))
	}
	return nil
}

func (s *session) explainUncovered(ctx context.Context, e *explanation, o sweep.Options, rel string) error {
	survey := s.project.Survey(ctx, o, rel)
	defer survey.Close()
	c := &sweep.Candidate{Path: rel, Tree: walk.At(s.project.Dir, rel, walk.Options{}), Hold: s.project.Guard.Protecting(rel)}
	files, err := s.project.Inventory(ctx, []*sweep.Candidate{c})
	if err != nil {
		return err
	}
	var found sweep.Findings
	found.GitTrouble(survey.Head(ctx, files))
	found.GitTrouble(survey.History(ctx, files))
	e.Result = resultUncovered
	e.Warnings = append(e.Warnings, found.Warnings...)
	detail := "it is no item of the targets that `git sweep plan` lists, so they never take it"
	if c.Tree.Mode.IsDir() {
		detail = "no rule takes this folder whole; `git sweep plan` lists any items in it"
	}
	if slices.Contains(strings.Split(rel, "/"), ".forgeplan") {
		detail = "no sweep deletes it, and `git sweep plan drafts` has no finding of its own about it"
	}
	e.Item = s.project.Item(c, sweep.Kept(noRule, detail), sweep.Dated{})
	e.Item.SetPath(rel)
	return nil
}

func (s *session) showExplanation(e *explanation) {
	it := &e.Item
	out := s.text()
	out.Text(0, ui.Heading, it.Path)
	field := func(label, text string) {
		if text != "" {
			out.Labelled(ui.Faint.Of(fmt.Sprintf("  %-14s ", label)), ui.Plain, text)
		}
	}
	field("target", string(it.Target))
	field("rule", it.Rule)
	field("tier", string(it.Tier))
	field("verdict", fmt.Sprintf("%s: %s", it.Action, it.Reason))
	field("why", it.Detail)
	field("label", it.Label)
	field("size", fmt.Sprintf("%s in %s", sweep.Size(it.Bytes), phrase.Count(it.Files, "file")))
	if it.AgeDays != nil {
		field("age", fmt.Sprintf("%s, by its %s", phrase.Count(*it.AgeDays, "day"), it.AgeFrom))
	}
	if it.Recovery == gitops.NoRepo || it.Commit == "" {
		field("git", string(it.Recovery))
	} else {
		field("git", fmt.Sprintf("%s, in commit %s", it.Recovery, it.Commit.Short()))
	}
	for _, note := range e.Evidence {
		field(note.Label, note.Text)
	}
	s.warn(e.Warnings)
	if it.Command != "" {
		out.Command("To remove it yourself:", it.Command)
	}
	if e.restore != "" {
		out.Command("To bring it back:", e.restore)
	}
}

package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/drafts"
)

const draftsSummary = "A Forgeplan workspace's drafts, links and phases"

func draftsTarget() target {
	return target{name: sweep.Drafts, short: draftsSummary, plan: planDraftsCommand, apply: applyDraftsCommand, status: draftsStatus, explain: explainDraft}
}

// draftsFlags are the flags that plan and apply share.
type draftsFlags struct {
	selection
	judge    string
	noNative bool
}

func (f *draftsFlags) add(cmd *cobra.Command) {
	cmd.Args = arguments(0, 0)
	cmd.Flags().StringVar(&f.judge, "judge", "", "ask `COMMAND` for advice on the adi tier")
	cmd.Flags().BoolVar(&f.noNative, "no-native", false, "do not ask forgeplan for its anomalies")
	cmd.Flags().BoolVarP(&f.verbose, "verbose", "v", false, "show everything")
}

func planDraftsCommand(a *app) *cobra.Command {
	cmd := targetCommand("plan", target{
		name: sweep.Drafts, short: draftsSummary,
		long: `Sort the drafts under .forgeplan/, and the faults in links and phases, into four
groups: auto (one yes covers them all), adi (they need thought), user (they need
your decision) and leave. If forgeplan is on the PATH, its anomalies come first,
and it writes its own journal. Nothing else is changed.`,
		examples: []string{"", "--no-native --json", "--judge 'claude -p'"},
	})
	flags := &draftsFlags{}
	flags.add(cmd)
	cmd.Flags().Var(textFlag{value: &flags.asOf}, "now", "decide as on `DATE` (YYYY-MM-DD); implies --no-native")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.inProject(cmd.Context(), func(s *session) error {
			r, err := s.planDrafts(cmd.Context(), flags)
			if err != nil {
				return err
			}
			if a.json && r.Plan.Changing().Items == 0 {
				return a.writeJSON(s.draftsDocument(resultNothing, r))
			} else if a.json {
				return a.writeJSON(s.draftsDocument(resultPlan, r))
			}
			s.showDrafts(r, flags.verbose)
			if r.Plan.Changing().Items > 0 && r.Refusal() == nil && flags.asOf.IsZero() {
				a.text().Command("To go through the changes:", a.command("apply drafts"))
			}
			return nil
		})
	}
	return cmd
}

// draftsSettings looks for the workspace from the current folder up, as forgeplan does.
func (s *session) draftsSettings() drafts.Settings {
	if from, inside := names.Relative(s.project.Root, s.cwd()); inside {
		return drafts.Settings{From: from}
	}
	return drafts.Settings{}
}

func (s *session) planDrafts(ctx context.Context, flags *draftsFlags) (*drafts.Report, error) {
	o, err := s.resolve(&flags.selection)
	if err != nil {
		return nil, err
	}
	adviser, err := s.judge(ctx, flags.judge)
	if err != nil {
		return nil, err
	}
	settings := s.draftsSettings()
	settings.NoNative = flags.noNative || !flags.asOf.IsZero() // forgeplan knows only today
	progress := s.working("Looking")
	r, err := drafts.Plan(ctx, s.project, o, settings)
	progress.Stop()
	if err != nil || adviser == nil {
		return r, err
	}
	progress = s.working("Asking the judge")
	defer progress.Stop()
	adviser.Progress = progress.Set
	return r, r.Advise(ctx, adviser)
}

// draftsDocument is the JSON of plan drafts and apply drafts.
type draftsDocument struct {
	listing
	Token     *string           `json:"token"` // always null: changes are approved one by one
	ID        *string           `json:"id"`
	Workspace string            `json:"workspace,omitempty"`
	Method    drafts.Method     `json:"method,omitempty"`
	Native    bool              `json:"native"`
	Summary   drafts.Summary    `json:"summary"`
	Items     []*drafts.Finding `json:"items"`
}

func (s *session) draftsDocument(name result, r *drafts.Report) draftsDocument {
	return draftsDocument{
		listing:   s.listing(name, r.Plan.Items, r.Plan.Warnings),
		Workspace: r.Workspace, Method: r.Method, Native: r.Native, Summary: r.Summary, Items: r.Findings,
	}
}

// draftsStatus counts each file once, however many findings it has.
func draftsStatus(ctx context.Context, s *session, o sweep.Options) (*statusRow, error) {
	r, err := drafts.Plan(ctx, s.project, o, s.draftsSettings())
	if err != nil {
		return nil, err
	}
	var files []sweep.Item
	at := map[string]int{}
	for _, it := range r.Plan.Items {
		if i, seen := at[it.Path]; !seen {
			at[it.Path] = len(files)
			files = append(files, it)
		} else if it.Changes() {
			files[i] = it
		}
	}
	row := rowOf(sweep.Drafts, files, o.Recovery)
	sum := r.Summary
	row.Note = fmt.Sprintf("%s; %d auto, %d adi, %d user, %d leave. Statuses and links change; no file is deleted.",
		phrase.Count(sum.Drafts, "draft"), sum.Auto, sum.ADI, sum.User, sum.Leave)
	return &row, nil
}

// explainDraft returns the findings about an artifact, by our own rules.
func explainDraft(ctx context.Context, s *session, o sweep.Options, abs string) ([]sweep.Item, error) {
	rel, inside := names.Relative(s.project.Root, abs)
	from, _, found := strings.Cut("/"+rel, "/.forgeplan/")
	if !inside || !found {
		return nil, nil
	}
	r, err := drafts.Plan(ctx, s.project, o, drafts.Settings{From: strings.TrimPrefix(from, "/"), NoNative: true})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(r.Plan.Items, func(it sweep.Item) bool { return it.Path != rel }), nil
}

package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/target/drafts"
)

// draftsFlags are the flags that plan and apply share.
type draftsFlags struct {
	selection
	judge    string
	native   bool // the flag of plan; apply always has it
	noNative bool
	orders   drafts.Orders
}

func (f *draftsFlags) add(cmd *cobra.Command) {
	cmd.Args = arguments(0, 0)
	cmd.Flags().StringVar(&f.judge, "judge", "", "ask `COMMAND` for advice on the adi tier")
	cmd.Flags().BoolVar(&f.noNative, "no-native", false, "do not ask forgeplan for its anomalies")
	cmd.Flags().BoolVarP(&f.verbose, "verbose", "v", false, "show everything")
}

func planDraftsCommand(a *app, t target.Definition) *cobra.Command {
	t.Long = `Sort the drafts under .forgeplan/, and the faults in links and phases, into four
groups: auto (one yes covers them all), adi (they need thought), user (they need
your decision) and leave. A draft that a commit to the code names has shipped.
Each piece of advice comes with its command.

Nothing is changed. With --native, forgeplan's anomalies come first, as they do
in apply, and it writes its own journal.`
	t.Examples = []string{"", "--native --json", "--judge 'claude -p'"}
	cmd := targetCommand("plan", t)
	flags := &draftsFlags{}
	flags.add(cmd)
	cmd.Flags().Var(textFlag{value: &flags.asOf}, "now", "decide as on `DATE`  (YYYY-MM-DD)")
	cmd.Flags().BoolVar(&flags.native, "native", false, "also ask forgeplan, if it is on the PATH")
	cmd.Flags().Lookup("no-native").Hidden = true // a plan does not ask anyway
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.native && !flags.asOf.IsZero() {
			return fault.New(fault.InvalidArguments, "forgeplan knows only today; give either --native or --now")
		}
		return a.inPlace(cmd.Context(), func(s *session) error {
			r, err := s.planDrafts(cmd.Context(), flags)
			if err != nil {
				return err
			}
			defer s.listing(cmd.Context())()
			return s.view.DraftsPlan(r, flags.verbose, flags.asOf.IsZero())
		})
	}
	return cmd
}

func (s *session) planDrafts(ctx context.Context, flags *draftsFlags) (*drafts.Report, error) {
	adviser, err := s.place.Judge(ctx, flags.judge)
	if err != nil {
		return nil, err
	}
	stop := s.looking(ctx, "Looking")
	r, err := s.place.PlanDrafts(ctx, flags.chosen(), drafts.Settings{Native: flags.native && !flags.noNative, Orders: flags.orders})
	stop()
	if err != nil || adviser == nil {
		return r, err
	}
	progress := s.Working("Asking the judge")
	defer progress.Stop()
	adviser.Progress = progress.Set
	return r, r.Advise(ctx, adviser)
}

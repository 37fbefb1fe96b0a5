package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

func emptyCommand(a *app) *cobra.Command {
	var req apply.EmptyRequest
	var yes bool
	cmd := &cobra.Command{
		Use:   "empty",
		Short: "Free the space of what git holds",
		Long: `Destroy what is in the trash, as far as git holds it. Git is asked afresh, and
each blob is read back before it is trusted. Undo then takes the bytes from
history, for as long as a ref reaches them.

With --all, the only copies are destroyed too. They cannot be brought back.`,
		Example: `  git sweep trash empty
  git sweep trash empty --older-than 30 --all --yes`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			return a.inProject(ctx, func(s *session) error {
				req.Recovery = cmp.Or(req.Recovery, s.config.Recovery)
				req.Now = a.now()
				progress := a.working("Asking git")
				req.Unattended = yes
				req.Confirm = func(e *apply.Emptying) (agreed bool, err error) {
					progress.Stop()
					if only := onlyCopies(e, sweep.Delete); only.Items > 0 {
						a.text().Text(0, ui.Danger, fmt.Sprintf("This destroys %s (%s) that git does not hold, for good.",
							phrase.Count(only.Items, "only copy"), sweep.Size(only.Bytes)))
					}
					agreed = yes
					if !yes {
						going := sweep.Totals(e.Items)[sweep.Delete]
						agreed, err = a.ask(ctx, fmt.Sprintf("Destroy %s (%s) in the trash?", phrase.Count(going.Items, "item"), sweep.Size(going.Bytes)), "--yes")
					}
					progress = a.working("Emptying")
					s.store.Progress = progress.Set
					return agreed, err
				}
				e, err := s.store.Empty(ctx, req)
				progress.Stop()
				if err != nil {
					return err
				}
				return s.showEmptied(e, req)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &req.OlderThan}, "older-than", "only sweeps older than `AGE`: 30, 30d or 4w")
	cmd.Flags().Var(textFlag{value: &req.Recovery}, "recovery", "the `LEVEL` at which git holds a file: committed (the default), pushed or off")
	cmd.Flags().BoolVar(&req.All, "all", false, "destroy the only copies too")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	return cmd
}

func onlyCopies(e *apply.Emptying, action sweep.Action) sweep.Total {
	return sweep.Sum(e.Items, func(it *sweep.Item) bool { return it.Action == action && it.Reason == apply.OnlyCopy })
}

func (s *session) showEmptied(e *apply.Emptying, req apply.EmptyRequest) (ending error) {
	olderThan := ""
	if req.OlderThan > 0 {
		olderThan = " --older-than " + req.OlderThan.String()
	}
	switch out := s.text(); {
	case e.Declined:
		return s.declined(e.Items, e.Warnings)
	case s.json:
		return s.writeResult(&e.Result)
	case len(e.Items) == 0 && req.OlderThan > 0:
		out.Line(ui.Plain.Of("Nothing in the trash is that old."))
		s.warn(e.Warnings)
	case len(e.Items) == 0:
		out.Line(ui.Plain.Of("The trash is empty."))
		s.warn(e.Warnings)
	case sweep.Totals(e.Items)[sweep.Delete].Items == 0:
		s.warn(e.Warnings)
	default:
		ending = s.showOutcome(&e.Result, "Removed %s from the trash.")
	}
	if kept := onlyCopies(e, sweep.Keep); kept.Items > 0 {
		s.text().Command(fmt.Sprintf("Kept %s (%s) that git does not hold. To empty the trash even so:", phrase.Count(kept.Items, "only copy"), sweep.Size(kept.Bytes)),
			s.command("trash empty"+olderThan+" --all"))
	}
	return ending
}

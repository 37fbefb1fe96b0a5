package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/hooks/commit"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
)

func checkCommand(a *app) *cobra.Command {
	var o hooks.CheckOptions
	var strict bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check what is staged, as a pre-commit hook",
		Long: `Check what is staged: no review run, private file or other local artifact is
added, no snapshot that a rollback needs is deleted, and no file is over its
line limit. A new file that is named like a stray gets a warning.

It changes nothing, and is silent when all is well. Each finding comes with the
command that fixes it. Errors exit 1; warnings exit 0. With --strict they exit
1, but for those that are only advice, such as a stray.`,
		Example: `  git sweep check
  git sweep check --since origin/main   # in CI: what this branch changed
  git sweep check --all --strict        # every tracked file`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch since := cmd.Flags().Changed("since"); {
			case since && o.All:
				return fault.New(fault.InvalidArguments, "--since and --all check different things; give one of them")
			case since && o.Since == "":
				return fault.New(fault.InvalidArguments, "--since is empty; name a branch or a commit, or use --all")
			}
			return a.runCheck(cmd.Context(), o, strict)
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 1 on warnings too")
	cmd.Flags().StringVar(&o.Since, "since", "", "check what HEAD changed since its merge base with `REF`")
	cmd.Flags().BoolVar(&o.All, "all", false, "check every tracked file")
	return cmd
}

func (a *app) runCheck(ctx context.Context, o hooks.CheckOptions, strict bool) error {
	// Not inPlace: nothing is swept, so the guard need not be built first.
	return a.inStore(gitops.OpenQuickly(ctx), func(s *session) error {
		o.Getenv = os.Getenv
		o.Program = programToType()
		o.Now = a.now()
		var report hooks.Report
		err := a.look(ctx, s.places, "Checking", func() (err error) {
			report, err = hooks.Check(ctx, s.place.Place, o)
			return err
		})
		if err != nil {
			return err
		}
		if !o.All && o.Since == "" {
			commit.NoteCheck(s.place.Repo, report.Fails(strict))
		}
		a.Warn(report.Warnings)
		if err := a.ShowFindings(report); err != nil || !report.Fails(strict) {
			return err
		}
		return render.ExitPartial
	})
}

// programToType returns how a fix calls this program. The copy that pre-commit
// builds is on the PATH only while its hook runs.
func programToType() string {
	if os.Getenv("PRE_COMMIT") != "" {
		if self, err := os.Executable(); err == nil && strings.Contains(self, "golangenv-") {
			return text.ShellQuote(filepath.ToSlash(self))
		}
	}
	return "git sweep"
}

package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/fault"
)

// agentFlag is the value of --agent: whether it names Claude Code, the only agent.
type agentFlag bool

func (f *agentFlag) UnmarshalText(text []byte) error {
	if name := strings.ToLower(string(text)); name != "claude" && name != "claude-code" {
		return fault.New(fault.InvalidArguments, "unknown agent %q; the only one is claude", text)
	}
	*f = true
	return nil
}

func hookInstallCommand(a *app) *cobra.Command {
	var claude agentFlag
	var sweepOnExit bool
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install the pre-commit hook, or a coding agent's hooks",
		Long: `Install a pre-commit hook that runs "git sweep check". It never replaces another
hook and never writes to a shared hooks folder: there, and under pre-commit,
lefthook or husky, it prints the lines to add and exits 2.

With --agent claude it adds the agent hooks to .claude/settings.json instead.`,
		Example: `  git sweep hook install
  git sweep hook install --agent claude --sweep-on-exit`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if sweepOnExit && !bool(claude) {
				return fault.New(fault.InvalidArguments, "--sweep-on-exit is for an agent's hooks; add --agent claude")
			}
			return a.inStore(cmd.Context(), func(s *session) error {
				if claude {
					setup, err := hooks.InstallClaude(s.project.Dir, sweepOnExit)
					return s.showHooks(hookResult{envelope: newEnvelope("installed"), Changed: setup.Changed, Claude: &setup}, err)
				}
				return s.changeGitHook(cmd.Context(), "installed", hooks.Install)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &claude}, "agent", "install the hooks of the agent `NAME`: claude")
	cmd.Flags().BoolVar(&sweepOnExit, "sweep-on-exit", false, "also trash expired disposable litter when a session ends")
	return cmd
}

func hookUninstallCommand(a *app) *cobra.Command {
	var claude agentFlag
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove what install added",
		Long:  `Remove what "git sweep hook install" added, and nothing else.`,
		Example: `  git sweep hook uninstall
  git sweep hook uninstall --agent claude`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inStore(cmd.Context(), func(s *session) error {
				if claude {
					setup, err := hooks.UninstallClaude(s.project.Dir)
					return s.showHooks(hookResult{envelope: newEnvelope("uninstalled"), Changed: setup.Changed, Claude: &setup}, err)
				}
				return s.changeGitHook(cmd.Context(), "uninstalled", hooks.Uninstall)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &claude}, "agent", "remove the hooks of the agent `NAME`: claude")
	return cmd
}

func hookStatusCommand(a *app) *cobra.Command {
	var claude agentFlag
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Show which hooks are installed",
		Long:    "Show whether commits are checked, and which of the agent hooks are installed.",
		Example: "  git sweep hook status",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inStore(cmd.Context(), func(s *session) error {
				r := hookResult{envelope: newEnvelope("status")}
				if s.project.Repo != nil && !bool(claude) {
					setup, err := hooks.Inspect(cmd.Context(), s.project.Repo)
					r.Git = &setup
					if err != nil {
						return err
					}
				}
				if setup, err := hooks.InspectClaude(s.project.Dir); err == nil {
					r.Claude = &setup
				} else if r.Warnings = []string{err.Error()}; r.Git == nil {
					return err
				}
				return s.showHooks(r, nil)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &claude}, "agent", "show only the hooks of the agent `NAME`: claude")
	return cmd
}

func (s *session) changeGitHook(ctx context.Context, done result, change func(context.Context, *gitops.Repo) (hooks.Setup, bool, error)) error {
	if s.project.Repo == nil {
		return fault.New(fault.InvalidRoot, "%s is %w, so it has no pre-commit hook; run `git init` first", s.project.Root, gitops.ErrNoRepository)
	}
	setup, changed, err := change(ctx, s.project.Repo)
	refused := done == "installed" && setup.State == hooks.Manual
	if refused {
		done = "manual"
	}
	if err := s.showHooks(hookResult{envelope: newEnvelope(done), Changed: changed, Git: &setup}, err); err != nil || !refused {
		return err
	}
	return exitBadInput
}

package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/exit"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/agent"
	"github.com/git-sweep/git-sweep/internal/fault"
)

// agentFlag is the value of --agent. Its host is nil when none was named.
type agentFlag struct{ host agent.Host }

func (f *agentFlag) UnmarshalText(text []byte) (err error) {
	f.host, err = agent.Named(string(text))
	return err
}

func hookInstallCommand(a *app) *cobra.Command {
	var named agentFlag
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
			if sweepOnExit && named.host == nil {
				return fault.New(fault.InvalidArguments, "--sweep-on-exit is for an agent's hooks; add --agent claude")
			}
			return a.inStore(cmd.Context(), func(s *session) error {
				if named.host != nil {
					setup, err := named.host.Install(s.project.Dir, sweepOnExit)
					return s.view.ShowHooks(render.HookResult{Envelope: render.NewEnvelope("installed"), Changed: setup.Changed, Claude: &setup}, err)
				}
				return s.changeGitHook(cmd.Context(), "installed", hooks.Install)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &named}, "agent", "install the hooks of the agent `NAME`: claude")
	cmd.Flags().BoolVar(&sweepOnExit, "sweep-on-exit", false, "also trash expired disposable litter when a session ends")
	return cmd
}

func hookUninstallCommand(a *app) *cobra.Command {
	var named agentFlag
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove what install added",
		Long:  `Remove what "git sweep hook install" added, and nothing else.`,
		Example: `  git sweep hook uninstall
  git sweep hook uninstall --agent claude`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inStore(cmd.Context(), func(s *session) error {
				if named.host != nil {
					setup, err := named.host.Uninstall(s.project.Dir)
					return s.view.ShowHooks(render.HookResult{Envelope: render.NewEnvelope("uninstalled"), Changed: setup.Changed, Claude: &setup}, err)
				}
				return s.changeGitHook(cmd.Context(), "uninstalled", hooks.Uninstall)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &named}, "agent", "remove the hooks of the agent `NAME`: claude")
	return cmd
}

func hookStatusCommand(a *app) *cobra.Command {
	var named agentFlag
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Show which hooks are installed",
		Long:    "Show whether commits are checked, and which of the agent hooks are installed.",
		Example: "  git sweep hook status",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inStore(cmd.Context(), func(s *session) error {
				r := render.HookResult{Envelope: render.NewEnvelope("status")}
				if s.project.Repo != nil && named.host == nil {
					setup, err := hooks.Inspect(cmd.Context(), s.project.Repo)
					r.Git = &setup
					if err != nil {
						return err
					}
				}
				setup, err := agent.Claude().Inspect(s.project.Dir)
				switch {
				case err == nil:
					r.Claude = &setup
				case r.Git == nil:
					return err
				default:
					r.Warnings = []string{err.Error()}
				}
				return s.view.ShowHooks(r, nil)
			})
		},
	}
	cmd.Flags().Var(textFlag{value: &named}, "agent", "show only the hooks of the agent `NAME`: claude")
	return cmd
}

func (s *session) changeGitHook(ctx context.Context, done render.Result, change func(context.Context, *gitops.Repo) (hooks.Setup, bool, error)) error {
	if s.project.Repo == nil {
		return fault.New(fault.InvalidRoot, "%s is %w, so it has no pre-commit hook; run `git init` first", s.project.Root, gitops.ErrNoRepository)
	}
	setup, changed, err := change(ctx, s.project.Repo)
	refused := done == "installed" && setup.State == hooks.Manual
	if refused {
		done = "manual"
	}
	if err := s.view.ShowHooks(render.HookResult{Envelope: render.NewEnvelope(done), Changed: changed, Git: &setup}, err); err != nil || !refused {
		return err
	}
	return exit.BadInput
}

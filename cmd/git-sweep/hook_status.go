package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/agent"
	"github.com/git-sweep/git-sweep/internal/nofollow"
)

func hookStatusCommand(a *app) *cobra.Command {
	var f agentFlags
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show which hooks are installed",
		Long: `Show whether commits are checked, which hooks and skills each agent's host has,
and what is left for you to do.`,
		Example: `  git sweep hook status
  git sweep hook status --agent codex`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.inStore(cmd.Context(), func(s *session) error { return s.showHooks(cmd.Context(), f) })
		},
	}
	f.register(cmd)
	return cmd
}

func (s *session) showHooks(ctx context.Context, f agentFlags) error {
	r := render.HookResult{Envelope: render.NewEnvelope("status")}
	named := len(f.hosts) > 0
	if s.project.Repo != nil && !named && !f.user {
		setup, err := hooks.Inspect(ctx, s.project.Repo)
		if err != nil {
			return err
		}
		r.Git = &setup
	}
	if !named {
		f.hosts = agent.Hosts()
	}
	user, noHome := agent.ForUser(os.Getenv)
	if f.user && noHome != nil {
		return noHome
	}
	asked := agent.ForProject(s.project.Dir)
	if f.user {
		asked = user
	}
	home, _ := os.UserHomeDir() // noHome has the error
	addUsers := !f.user && noHome == nil && !nofollow.Same(home, s.project.Root)
	for _, host := range f.hosts {
		setup, err := agent.Inspect(host, asked)
		switch {
		case err == nil:
			r.Agents = append(r.Agents, setup)
		case named, r.Git == nil && host == agent.Claude():
			return err
		default:
			r.Warnings = append(r.Warnings, err.Error())
		}
		if !addUsers {
			continue
		}
		if setup, err := agent.Inspect(host, user); err != nil {
			r.Warnings = append(r.Warnings, err.Error())
		} else if !setup.Empty() {
			r.Agents = append(r.Agents, setup)
		}
	}
	return s.view.ShowHooks(r, nil)
}

package main

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/exit"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/internal/agent"
	"github.com/git-sweep/git-sweep/internal/quote"
)

// agentCommand makes cmd one that an agent calls. Such a command always exits 0,
// because a host takes any other code for a verdict on the agent's work.
func agentCommand(a *app, cmd *cobra.Command, do func(context.Context) error) *cobra.Command {
	cmd.Args = cobra.ArbitraryArgs
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		a.Mention(err.Error())
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			a.Mention("unexpected argument " + quote.Shell(args[0]) + "; the event goes on standard input")
		} else if err := do(cmd.Context()); err != nil {
			a.Mention(err.Error())
		}
		return nil
	}
	return cmd
}

// event reads the agent's event. A terminal has none, and is not waited for.
func (a *app) event(ctx context.Context) (hooks.Event, error) {
	input := a.stdin
	if f, ok := a.stdin.(*os.File); ok && ui.IsTerminal(f) {
		input = strings.NewReader("")
	}
	return hooks.ReadEvent(ctx, input, a.cwd())
}

// sessionEvent is event for the hooks that can also be run by hand, with no input.
func (a *app) sessionEvent(ctx context.Context) (hooks.Event, error) {
	e, err := a.event(ctx)
	if errors.Is(err, hooks.ErrNoEvent) {
		err = nil
	}
	return e, err
}

func postToolUseCommand(a *app) *cobra.Command {
	return agentCommand(a, &cobra.Command{
		Use:   string(hooks.PostToolUse),
		Short: "Warn an agent about a file that has grown too long",
		Long: `Read a coding agent's event on standard input, and warn if the file that it
wrote is over its line limit, or is a Plans.md with an archive section while
memory is not synced. It never deletes, and always exits 0.

The reply is JSON for the agent's host, or nothing. GIT_SWEEP_LANG=ja gives it
in Japanese.`,
		Example: `  echo '{"tool_input": {"file_path": "CLAUDE.md"}}' |
    git sweep hook post-tool-use`,
	}, func(ctx context.Context) error {
		e, err := a.event(ctx)
		if err != nil {
			return err
		}
		advice, problems := hooks.AfterEdit(e, os.Getenv)
		for _, problem := range problems {
			a.Mention(problem)
		}
		if advice == "" {
			return nil
		}
		_, err = a.stdout.Write(agent.Claude().Reply(advice))
		return err
	})
}

func sessionStartCommand(a *app) *cobra.Command {
	return agentCommand(a, &cobra.Command{
		Use:   string(hooks.SessionStart),
		Short: "Forget that memory was synced in the last session",
		Long: `Remove the flag that "git sweep hook synced" made, in the repository that the
agent's event names. It is silent, and always exits 0.`,
		Example: "  git sweep hook session-start",
	}, func(ctx context.Context) error {
		e, err := a.sessionEvent(ctx)
		if err != nil {
			return err
		}
		changed, err := hooks.ForgetSync(e.Dir)
		if err != nil || !a.JSON {
			return err
		}
		return a.WriteJSON(hookFileResult{Envelope: render.NewEnvelope("unsynced"), Path: hooks.SyncFlag, Changed: changed})
	})
}

// sessionEndBudget leaves time to finish the item in hand and the receipt within
// the 1.5 seconds that a host gives this hook.
const sessionEndBudget = 1100 * time.Millisecond

func sessionEndCommand(a *app) *cobra.Command {
	return agentCommand(a, &cobra.Command{
		Use:   string(hooks.SessionEnd),
		Short: "Move expired disposable litter to the trash",
		Long: `Move the expired, untracked, disposable items of the built-in catalogue to the
trash, and nothing else. .git-sweep.toml can only protect more from it. What it
has no time for waits for the next session. It is silent, and always exits 0.

"git sweep log" lists what it took, and "git sweep undo ID" brings that back.`,
		Example: "  git sweep hook session-end",
	}, func(ctx context.Context) error {
		ctx, stop := context.WithTimeout(ctx, sessionEndBudget)
		defer stop()
		e, err := a.sessionEvent(ctx)
		if err != nil {
			return err
		}
		a.Dir = e.Dir
		err = a.inProject(ctx, func(s *session) error { return s.sweepOnExit(ctx) })
		if err != nil && ctx.Err() != nil {
			return errors.New("there was no time to sweep; `git sweep apply litter` has no such limit")
		}
		return err
	})
}

func (s *session) sweepOnExit(ctx context.Context) error {
	done, err := s.project.SweepOnExit(ctx)
	if err != nil {
		return err
	}
	if s.JSON {
		if err := s.view.WriteResult(done); !errors.Is(err, exit.Partial) {
			return err
		}
	} else if done.Partial() {
		s.Mention("some items were left; `git sweep log " + done.ID + "` says why")
	}
	return nil
}

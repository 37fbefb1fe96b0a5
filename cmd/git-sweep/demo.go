package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/text"
)

const resultDemo render.Result = "demo"

// demoStep is one command of the demo, with what it printed under --json.
type demoStep struct {
	Command string          `json:"command"`
	Output  json.RawMessage `json:"output"`
}

func demoCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Try a sweep and an undo on a sample repository",
		Long: `Build a small sample repository, with agents' litter, worktrees and a stray
report. Run the real tidy and undo on a copy of it, and check that every byte of
the work came back. The sample stays, to try things in. DIR must not exist yet,
or be empty; by default it is a new temporary folder.`,
		Example: `  git sweep demo
  git sweep demo ~/sweep-demo`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := ""
			if len(args) > 0 {
				dir = a.absolute(args[0])
			}
			// With GIT_WORK_TREE set, the demo would sweep the user's own files.
			gitops.ForgetEnvironment()
			project, err := buildSample(cmd.Context(), dir, a.now())
			if err != nil {
				return err
			}
			steps, err := a.demoSteps(cmd.Context())
			if err != nil {
				return err
			}
			if a.JSON {
				return a.WriteJSON(struct {
					render.Envelope
					Root  string     `json:"root"`
					Steps []demoStep `json:"steps"`
				}{render.NewEnvelope(resultDemo), project.Root, steps})
			}
			a.Text().Text(0, ui.Good, fmt.Sprintf("Checked: all %d files that no tool makes again are back, byte for byte.", len(project.work())))
			a.Text().Command("A fresh sample is yours to try things in:", "cd "+text.ShellQuote(project.Root))
			a.Text().Command("To tidy it, and leave your home folder alone:", "git sweep tidy --no-home")
			return nil
		},
	}
}

// demoScene is one command of the demo, and what a newcomer should know before it runs.
type demoScene struct{ introduction, arguments string }

func demoScenes() []demoScene {
	return []demoScene{
		{"Agents have left logs, a cache and two worktrees in a sample repository. One command clears out what is finished:", "tidy --yes --no-home"},
		{"A second run finds nothing more:", "tidy --yes --no-home"},
		{"Undo brings the work back, from the trash and from git:", "undo"},
	}
}

// demoSteps tidies a sample of its own twice, and undoes that. Tidy would leave alone what was
// undone, so the user's sample is another.
func (a *app) demoSteps(ctx context.Context) ([]demoStep, error) {
	copied, err := buildSample(ctx, "", a.now())
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(copied.Root)
	p := a.process
	p.folder = copied.Root
	p.exit = nil // or Ctrl-C could leave the copy behind
	var steps []demoStep
	for _, scene := range demoScenes() {
		line := scene.arguments
		step := demoStep{Command: "git sweep " + line}
		if a.JSON {
			step.Output, err = demoRun(ctx, p, line+" --json", true)
		} else {
			a.Text().Text(0, ui.Plain, scene.introduction)
			a.Text().Line()
			a.Text().Line(ui.Faint.Of("$ "), ui.Heading.Of(step.Command))
			if err = a.Flush(); err == nil {
				_, err = demoRun(ctx, p, line+" --color "+string(a.Color), false)
			}
			a.Text().Line()
		}
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, copied.Verify()
}

// demoRun runs one command line. With capture, it returns the output instead of showing it.
func demoRun(ctx context.Context, p process, line string, capture bool) ([]byte, error) {
	var output bytes.Buffer
	if capture {
		p.stdout = &output
	} else {
		p.stderr = p.stdout // its remarks are part of the story
	}
	args := strings.Fields(line)
	if code := run(ctx, p, args); code != 0 {
		return nil, fmt.Errorf("the demo stopped: `git sweep %s` ended with exit code %d in %s", args[0], code, p.folder)
	}
	return output.Bytes(), nil
}

package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/exit"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/ignore"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/quote"
)

func ignoreCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ignore",
		Short: "Keep review runs, or litter, out of git add",
		Long: `Make sure that .context/.gitignore has the line /systematic/ce-review/, and have
git confirm that the folder is ignored. Nothing else in the file changes. Files
that are tracked already, and git add --force, are not affected.

For what other agents leave, see git sweep ignore litter.`,
		Example: `  git sweep ignore
  git sweep ignore --check            # exit 1 if it is needed; writes nothing
  git sweep ignore --root . --json    # for a skill, before it writes a run`,
	}
	typedRoot := cmd.Flags().String("root", "", "the `DIR` that holds .context (default: the top of the work tree)")
	check := cmd.Flags().Bool("check", false, "only look")
	a.answerMistakes(cmd, func(ctx context.Context) (err error) {
		root := a.asGiven(*typedRoot)
		if !cmd.Flags().Changed("root") {
			root, err = ignore.Root(ctx, a.start())
		}
		if err != nil {
			return a.ignoreBlocked(err)
		}
		again := "ignore"
		if *typedRoot != "" {
			again += " --root " + quote.Shell(*typedRoot)
		}
		return a.runIgnore(ctx, root, *check, a.Command(again))
	})
	cmd.AddCommand(ignoreLitterCommand(a))
	return cmd
}

// answerMistakes has cmd parse its own flags before it runs, so that a mistake is
// answered in the JSON of ignore.
func (a *app) answerMistakes(cmd *cobra.Command, run func(context.Context) error) {
	cmd.DisableFlagParsing = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		cmd.DisableFlagParsing = false
		if err := cmd.ParseFlags(args); err != nil {
			a.JSON = a.JSON || slices.Contains(args, "--json")
			return a.ignoreBlocked(flagError(cmd, err))
		}
		if cmd.Flags().Changed("help") {
			return cmd.Help()
		}
		if err := arguments(0, 0)(cmd, cmd.Flags().Args()); err != nil {
			return a.ignoreBlocked(err)
		}
		return run(cmd.Context())
	}
}

// ignoreAnswer is the JSON of ignore. Skills read "status", so it has no "result".
type ignoreAnswer struct {
	SchemaVersion int            `json:"schema_version"`
	Status        ignore.Status  `json:"status"`
	Reason        fault.Category `json:"reason,omitempty"`
	Message       string         `json:"message,omitempty"`
	Caveats       []string       `json:"caveats,omitempty"`
	Changed       bool           `json:"changed"`
	Line          int            `json:"line,omitempty"`
	Pattern       string         `json:"pattern,omitempty"`
	Tracked       int            `json:"tracked,omitempty"`
	Warnings      []string       `json:"warnings,omitempty"`
}

func (a *app) ignoreBlocked(err error) error {
	if !a.JSON {
		return err
	}
	answer := ignoreAnswer{SchemaVersion: render.SchemaVersion, Status: "blocked", Reason: fault.CategoryOf(err), Message: err.Error()}
	_ = render.NewEncoder(a.stdout).Encode(answer) // there is nowhere left to report a failure
	return exit.BadInput
}

func (a *app) runIgnore(ctx context.Context, root string, check bool, fix string) error {
	do := ignore.Ensure
	if check {
		do = ignore.Check
	}
	r, err := do(ctx, root)
	if err != nil {
		return a.ignoreBlocked(err)
	}
	tracked := fmt.Sprintf("git tracks %s under %s/, and no ignore rule affects a tracked file.", phrase.Count(r.Tracked, "file"), ignore.Folder)
	untrack := "git rm -r --cached " + ignore.Folder
	if !nofollow.Same(root, a.folder) {
		untrack = "git -C " + quote.Shell(strings.TrimPrefix(root, "./")) + " rm -r --cached " + ignore.Folder
	}
	if a.JSON {
		answer := ignoreAnswer{SchemaVersion: render.SchemaVersion, Status: r.Status, Changed: r.Changed, Line: r.Line, Pattern: r.Pattern, Tracked: r.Tracked}
		if r.Status != ignore.Unprotected {
			answer.Caveats = []string{"tracked-files-and-force-add-unaffected"}
		}
		if r.Tracked > 0 {
			answer.Warnings = []string{tracked + " To untrack: " + untrack}
		}
		err = render.NewEncoder(a.stdout).Encode(answer)
	} else {
		a.showIgnored(r, fix)
	}
	if !a.JSON && r.Tracked > 0 {
		a.Warn([]string{tracked})
		a.Aside().Command("To untrack, keeping the files:", untrack)
	}
	if err == nil && r.Status == ignore.Unprotected {
		return exit.Partial
	}
	return err
}

func (a *app) showIgnored(r ignore.Result, fix string) {
	out := a.Text()
	if r.Changed {
		out.Line(ui.Plain.Of("Added " + ignore.Entry + " to " + ignore.File + "."))
	}
	switch r.Status {
	case ignore.Protected:
		out.Line(ui.Good.Of("Protected:"), ui.Plain.Of(" git ignores "+ignore.Folder+"/."))
		out.Line(ui.Faint.Of(fmt.Sprintf("  %s:%d: %s", ignore.File, r.Line, r.Pattern)))
	case ignore.NotApplicable:
		out.Line(ui.Plain.Of("Not applicable: this is no git repository, so nothing can be staged."))
	case ignore.Unprotected:
		why := "git add can stage files in " + ignore.Folder + "/."
		if r.IgnoredElsewhere {
			why = ignore.File + " lacks the entry, though another rule ignores the folder for now."
		}
		out.Labelled(ui.Caution.Of("Unprotected: "), ui.Plain, why)
		out.Command("To add the entry:", fix)
	}
}

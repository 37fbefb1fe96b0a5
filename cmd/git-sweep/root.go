package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
)

func rootCommand(a *app) *cobra.Command {
	root := statusCommand(a) // bare `git sweep` is status
	root.Use = "git-sweep"
	root.Short = "Clear out what coding agents leave in a repository, and put it back"
	root.Long = `Clear out what coding agents leave in a repository, and put it back.

With no command, git sweep shows what is here and how much of it git holds.
Looking changes nothing. A sweep moves files to a trash inside .git, and undo
brings them back from there or from history.`
	root.Example = `  git sweep          # what is here
  git sweep tidy     # clear out what is finished, and free the space
  git sweep undo     # put it back
  git sweep demo     # try all of it on a sample repository`
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "git sweep", subcommandsTitle: "About git-sweep:"}
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SuggestionsMinimumDistance = 2
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)

	flags := root.PersistentFlags()
	flags.StringVarP(&a.Dir, "directory", "C", "", "run as if started in `DIR`")
	flags.BoolVar(&a.JSON, "json", false, "print one JSON object")
	a.Color = ui.Auto
	flags.Var(textFlag{value: &a.Color, shown: "auto"}, "color", "`WHEN` to use colour: auto, always or never")

	root.AddCommand(commands(a)...)
	finishRoot(a, root)
	return root
}

// flagError keeps the category of a bad value, and points at the help for the rest.
func flagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok && bad.GetFlag().Value.Type() == "string" {
		err = fmt.Errorf("--%s: %w", bad.GetFlag().Name, bad.Unwrap()) // the cause quotes the value
	}
	if fault.CategoryOf(err) != fault.Internal {
		return err
	}
	return fault.New(fault.InvalidArguments, "%w; see `%s -h`", err, cmd.CommandPath())
}

// arguments accepts from least to most arguments; most < 0 is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		help := "see `" + cmd.CommandPath() + " -h`"
		switch {
		case len(args) < least:
			return fault.New(fault.InvalidArguments, "an argument is missing; %s", help)
		case most < 0 || len(args) <= most:
			return nil
		case !cmd.HasSubCommands():
			return fault.New(fault.InvalidArguments, "unexpected argument %s; %s", text.ShellQuote(args[most]), help)
		}
		cmd.SuggestionsMinimumDistance = 2
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			help = "did you mean `" + cmd.CommandPath() + " " + near[0] + "`?"
		}
		return fault.New(fault.InvalidArguments, "unknown command %s; %s", text.ShellQuote(args[0]), help)
	}
}

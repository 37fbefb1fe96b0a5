package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
)

// listAsTargets has the help of plan or apply call its subcommands what they are.
func listAsTargets(cmd *cobra.Command) {
	group := &cobra.Group{ID: "targets", Title: "Targets:"}
	cmd.AddGroup(group)
	for _, sub := range cmd.Commands() {
		sub.GroupID = group.ID
	}
}

// groupCommands arranges the help: the everyday commands first, and each group in the
// order in which its commands are met.
func groupCommands(root *cobra.Command) {
	groups := []struct {
		title    string
		commands []string
	}{
		{"Every day:", []string{"status", "pick", "plan", "apply", "undo", "commit"}},
		{"Single files, and the trash:", []string{"rm", "restore", "explain", "log", "trash"}},
		{"Keeping litter out:", []string{"init", "ignore", "hook", "check", "rules"}},
		{"Notes vaults and review runs:", []string{"clean", "review"}},
	}
	// Cobra lists a group's commands in alphabetical order, which can be turned off only
	// for the whole process. So the list is written here, when the help is wanted.
	list := func() string {
		var text strings.Builder
		rest := slices.Clone(root.Commands())
		line := func(cmd *cobra.Command) {
			if cmd.IsAvailableCommand() || cmd.Name() == "help" {
				fmt.Fprintf(&text, "\n  %-11s %s", cmd.Name(), cmd.Short)
			}
		}
		for _, group := range groups {
			text.WriteString("\n\n" + group.title)
			for _, name := range group.commands {
				if i := slices.IndexFunc(rest, func(cmd *cobra.Command) bool { return cmd.Name() == name }); i >= 0 {
					line(rest[i])
					rest = slices.Delete(rest, i, i+1)
				}
			}
		}
		text.WriteString("\n\nAbout git-sweep:")
		for _, cmd := range rest {
			line(cmd)
		}
		return text.String()
	}
	usual := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		if cmd != root {
			return usual(cmd)
		}
		_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  git sweep [command] [flags]\n\nExamples:\n%s%s\n\nFlags:\n%s\nUse \"git sweep [command] -h\" for more information about a command.\n",
			cmd.Example, list(), cmd.LocalFlags().FlagUsagesWrapped(ui.Columns))
		return err
	})
}

package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
)

// subcommandsTitle is the annotation by which a command's help calls its subcommands what they are.
const subcommandsTitle = "subcommands"

// listAsTargets is for plan and apply.
func listAsTargets(cmd *cobra.Command) {
	cmd.Annotations = map[string]string{subcommandsTitle: "Targets:"}
}

// commandGroup is some commands under one title, in the order in which they are met.
type commandGroup struct {
	title    string
	commands []string
}

// everydayCommands are all that -h lists.
func everydayCommands() []string {
	return []string{"tidy", "pick", "keep", "undo", "find", "restore", "trash", "schedule", "pr", "init", "demo"}
}

func commandGroups() []commandGroup {
	return []commandGroup{
		{"Every day:", []string{"status", "tidy", "pick", "keep", "undo", "find", "schedule"}},
		{"One kind at a time, and committed files:", []string{"plan", "apply", "commit", "pr"}},
		{"Single files, and the trash:", []string{"rm", "restore", "explain", "log", "trash"}},
		{"Keeping litter out:", []string{"init", "ignore", "hook", "check", "rules"}},
		{"Notes vaults and review runs:", []string{"clean", "review"}},
	}
}

const shortHelp = `%s.

Usage: git sweep [COMMAND] [FLAGS]

With no command, it shows what is here or, in a folder of repositories, in each.
%s

A sweep moves things to the trash, and undo puts them back. Nothing is destroyed
without your say.

All commands: git sweep help -a      The flags of one: git sweep COMMAND -h
`

// arrangeHelp has -h fit one screen, and gives the rest to `help -a`.
func arrangeHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // it has just been added
	help.Example = "  git sweep help tidy\n  git sweep help -a"
	all := help.Flags().BoolP("all", "a", false, "list every command")
	usualHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if cmd != root || *all {
			usualHelp(cmd, args)
			return
		}
		fmt.Fprintf(cmd.OutOrStdout(), shortHelp, root.Short, listCommands(root, everydayCommands()))
	})
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		_, err := io.WriteString(cmd.OutOrStderr(), usage(cmd))
		return err
	})
}

// usage is what follows a command's description in its help. A template would do, but with one the linker
// keeps every method of every type, and each hook starts later.
func usage(cmd *cobra.Command) string {
	lines := []string{cmd.UseLine()}
	var commands, more string
	if cmd.HasAvailableSubCommands() {
		lines = append(lines, cmd.CommandPath()+" [command]")
		commands = listSubcommands(cmd)
		more = `Use "` + cmd.CommandPath() + ` [command] -h" for more information about a command.`
	}
	parts := []string{
		titled("Usage:", "  "+strings.Join(lines, "\n  ")),
		titled("Examples:", cmd.Example),
		commands,
		titled("Flags:", cmd.LocalFlags().FlagUsagesWrapped(ui.Columns)),
		titled("Global Flags:", cmd.InheritedFlags().FlagUsagesWrapped(ui.Columns)),
		more,
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n") + "\n"
}

// titled puts a title above some lines, if there are any.
func titled(title, lines string) string {
	if lines == "" {
		return ""
	}
	return title + "\n" + strings.TrimSuffix(lines, "\n")
}

// listSubcommands lists the commands below cmd. Cobra would sort a group of the root's by name, which can be
// turned off only for the whole process.
func listSubcommands(cmd *cobra.Command) string {
	var groups []commandGroup
	rest := commandGroup{title: cmp.Or(cmd.Annotations[subcommandsTitle], "Available Commands:")}
	if !cmd.HasParent() {
		groups = commandGroups()
	}
	for _, sub := range cmd.Commands() {
		if !slices.ContainsFunc(groups, func(g commandGroup) bool { return slices.Contains(g.commands, sub.Name()) }) {
			rest.commands = append(rest.commands, sub.Name())
		}
	}
	var lists []string
	for _, group := range append(groups, rest) {
		lists = append(lists, group.title+listCommands(cmd, group.commands))
	}
	return strings.Join(lists, "\n\n")
}

// listCommands starts a line for each of the named commands.
func listCommands(parent *cobra.Command, names []string) string {
	var text strings.Builder
	for _, name := range names {
		for _, cmd := range parent.Commands() {
			if shown := cmd.IsAvailableCommand() || name == "help"; shown && cmd.Name() == name {
				fmt.Fprintf(&text, "\n  %-*s %s", cmd.NamePadding(), name, cmd.Short)
			}
		}
	}
	return text.String()
}

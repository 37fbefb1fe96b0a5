package main

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/hooks/agent"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/schedule"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/guess"
	"github.com/git-sweep/git-sweep/sweep/target/memory"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// offerCandidates says what may be typed for the arguments and flags of cmd and of
// the commands below it. Most of that is read from their help, so a new command
// completes with no line here. What a command has set for itself stays.
func (a *app) offerCandidates(cmd *cobra.Command) {
	cmd.DisableFlagParsing = false // a command that parses its own flags still declares them
	if cmd.ValidArgsFunction == nil && len(cmd.ValidArgs) == 0 {
		cmd.ValidArgsFunction = a.argumentCandidates(cmd)
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if f.NoOptDefVal == "" {
			_ = cmd.RegisterFlagCompletionFunc(f.Name, a.flagCandidates(f)) // fails if it has its own
		}
		_, f.Usage = pflag.UnquoteUsage(f) // shells show it as it is
	})
	for _, sub := range cmd.Commands() {
		a.offerCandidates(sub)
	}
}

func (a *app) flagCandidates(f *pflag.Flag) cobra.CompletionFunc {
	switch f.Name {
	case "color":
		return oneOf(ui.Auto, ui.Always, ui.Never)
	case "recovery":
		return oneOf(gitops.RequireCommitted, gitops.RequirePushed, gitops.RequireOff)
	case "agent":
		return oneOf(agent.Names()...)
	case "lang":
		return oneOf(memory.Languages()...)
	case "scheduler":
		return oneOf(schedule.Names()...)
	case "branch":
		return a.refCandidates(gitops.HeadsPrefix)
	case "base":
		return a.refCandidates(gitops.HeadsPrefix, gitops.RemotesPrefix)
	case "from":
		return candidatesFrom(a.inStore, (*session).sweepCandidates)
	case "rule":
		return candidatesFrom(a.inPlace, (*session).ruleCandidates)
	}
	placeholder, _ := pflag.UnquoteUsage(f)
	return placeholderCandidates(placeholder)
}

// argumentCandidates reads a usage line, in which a word in capitals is a
// placeholder and any other stands for itself.
func (a *app) argumentCandidates(cmd *cobra.Command) cobra.CompletionFunc {
	_, usage, _ := strings.Cut(cmd.Use, " ")
	usage, _, _ = strings.Cut(usage, "--")
	words := strings.FieldsFunc(usage, func(r rune) bool { return !unicode.IsLetter(r) })
	literals := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == strings.ToUpper(word) })
	var offer cobra.CompletionFunc
	switch {
	case cmd.Name() == "restore":
		offer = candidatesFrom(a.inStore, (*session).sweptPathCandidates)
	case slices.Contains(words, "ID"):
		offer = candidatesFrom(a.inStore, (*session).sweepCandidates)
	case len(words) == 0 || len(literals) > 0:
		offer = oneOf(literals...)
	default:
		offer = placeholderCandidates(words[0])
	}
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 && !strings.Contains(usage, "...") {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return offer(cmd, args, typed)
	}
}

// placeholderCandidates leaves files and folders to the shell.
func placeholderCandidates(placeholder string) cobra.CompletionFunc {
	switch placeholder {
	case "DIR", "ROOT":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "PATH", "FILE":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.NoFileCompletions
}

func oneOf[T ~string](values ...T) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		offers := make([]shellOffer, len(values))
		for i, value := range values {
			offers[i].word = string(value)
		}
		return offersFor(typed, offers)
	}
}

// shellOffer is a word that may be typed, with what zsh and fish show beside it.
type shellOffer struct{ word, about string }

// offersFor keeps the offers that start with what was typed. Names come from the
// repository, so one that could drive the terminal or break a line is left out.
func offersFor(typed string, offers []shellOffer) ([]string, cobra.ShellCompDirective) {
	var lines []string
	seen := map[string]bool{}
	for _, o := range offers {
		if strings.HasPrefix(o.word, typed) && text.Escape(o.word) == o.word && !seen[o.word] {
			seen[o.word] = true
			lines = append(lines, strings.TrimSuffix(o.word+"\t"+text.Escape(o.about), "\t"))
		}
	}
	return lines, cobra.ShellCompDirectiveNoFileComp
}

// candidatesFrom offers what list finds in the project, and nothing when that cannot
// be opened: a prompt is no place for an error.
func candidatesFrom(open func(context.Context, func(*session) error) error, list func(*session) []shellOffer) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		var offers []shellOffer
		_ = open(cmd.Context(), func(s *session) error {
			offers = list(s)
			return nil
		})
		return offersFor(typed, offers)
	}
}

func (s *session) ruleCandidates() (offers []shellOffer) {
	for _, rule := range s.place.Config.Rules() {
		if rule.Class != config.Protected {
			offers = append(offers, shellOffer{word: rule.Name, about: string(rule.Class)})
		}
	}
	for _, rule := range guess.StrayRules() {
		offers = append(offers, shellOffer{word: rule.Name, about: "strays"})
	}
	return offers
}

func (s *session) sweepCandidates() (offers []shellOffer) {
	sweeps, _ := s.place.Store.List()
	for _, past := range sweeps {
		offers = append(offers, shellOffer{word: past.ID, about: past.Time.In(s.now().Location()).Format("Mon 2 Jan 2006, 15:04")})
	}
	return offers
}

// sweptPathCandidates offers what can be brought back here. The shell cannot: it is gone.
func (s *session) sweptPathCandidates() (offers []shellOffer) {
	sweeps, _ := s.place.Store.List()
	for _, past := range sweeps {
		if past.Base != "" || past.Load() != nil {
			continue
		}
		for _, p := range past.Contents() {
			if p.Location == trash.InTrash || p.Location == trash.InHistory {
				word, isBranch := strings.CutPrefix(p.Path, gitops.HeadsPrefix)
				if !isBranch && !filepath.IsAbs(word) {
					word = s.place.FromHere(word)
				}
				offers = append(offers, shellOffer{word: word})
			}
		}
	}
	return offers
}

// refCandidates offers the refs below the prefixes, by their short names.
func (a *app) refCandidates(prefixes ...string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		list := func(s *session) []shellOffer { return s.refOffers(cmd.Context(), prefixes) }
		return candidatesFrom(a.inStore, list)(cmd, args, typed)
	}
}

func (s *session) refOffers(ctx context.Context, prefixes []string) (offers []shellOffer) {
	repo := s.place.Repo
	if repo == nil {
		return nil
	}
	refs, _ := repo.Refs(ctx, prefixes...) // a prompt is no place for an error
	for _, name := range slices.Sorted(maps.Keys(refs)) {
		offers = append(offers, shellOffer{word: gitops.ShortName(name)})
	}
	return offers
}

package main

import (
	"cmp"
	"context"
	"encoding"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/frontmatter"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// textFlag is a flag whose value parses itself.
type textFlag struct {
	value encoding.TextUnmarshaler
	shown string // the default, for the help
}

func (f textFlag) Set(text string) error { return f.value.UnmarshalText([]byte(text)) }
func (f textFlag) String() string        { return f.shown }
func (f textFlag) Type() string          { return "string" }

// day is the value of --now.
type day struct{ time.Time }

func (d *day) UnmarshalText(text []byte) error {
	t, hasTime, err := frontmatter.Date(string(text), time.Local)
	d.Time = t.Local()
	if !hasTime {
		// The day's last second, so that nothing written on it is in the future.
		d.Time = time.Date(t.Year(), t.Month(), t.Day(), 23, 59, 59, 0, time.Local)
	}
	return err
}

// selection is the flags that say what to plan.
type selection struct {
	targets  []target
	options  sweep.Options
	keepLast config.Count
	paths    []string
	asOf     day
	verbose  bool
	flags    *pflag.FlagSet // those that a token carries
}

// register adds the flags of the selection to cmd. With one target, that target's own are among them.
func (sel *selection) register(cmd *cobra.Command, paths bool) {
	f := pflag.NewFlagSet("selection", pflag.ContinueOnError)
	f.Var(textFlag{value: &sel.options.OlderThan}, "older-than", "take what is older than `AGE`: 30, 30d or 4w")
	f.Var(textFlag{value: &sel.keepLast}, "keep-last", "keep the newest `N`: of each source for snapshots, otherwise of each target or rule")
	f.Var(textFlag{value: &sel.options.Recovery}, "recovery", "the `LEVEL` at which git holds a file: committed (the default), pushed or off")
	if paths {
		f.StringArrayVar(&sel.paths, "path", nil, "plan only the item at `PATH`, a literal name; repeatable")
	}
	if len(sel.targets) == 1 && sel.targets[0].flags != nil {
		sel.targets[0].flags(f, &sel.options)
	}
	sel.flags = f
	cmd.Flags().AddFlagSet(f)
	cmd.Flags().BoolVarP(&sel.verbose, "verbose", "v", false, "show everything")
}

// registerNow adds --now, for the commands that only look.
func (sel *selection) registerNow(cmd *cobra.Command) {
	cmd.Flags().Var(textFlag{value: &sel.asOf}, "now", "decide as on `DATE` (YYYY-MM-DD); gives no token")
}

// given returns the selection flags that the user set, as they can be typed again.
func (sel *selection) given() string {
	var words []string
	sel.flags.VisitAll(func(f *pflag.Flag) {
		value := map[string]string{
			"older-than": sel.options.OlderThan.String(), "keep-last": sel.keepLast.String(), "recovery": string(sel.options.Recovery),
		}[f.Name]
		switch {
		case !f.Changed:
		case value != "":
			words = append(words, " --"+f.Name+" "+value)
		default:
			words = append(words, " --"+f.Name)
		}
	})
	return strings.Join(words, "")
}

// resolve returns the options that the selection stands for in this project.
func (s *session) resolve(sel *selection) (sweep.Options, error) {
	o := sel.options
	o.KeepLast = int(sel.keepLast)
	o.Recovery = cmp.Or(o.Recovery, s.config.Recovery)
	o.Now = s.now()
	o.KeepNone = o.KeepLast == 0 && sel.flags != nil && sel.flags.Changed("keep-last")
	if !sel.asOf.IsZero() {
		o.Now = sel.asOf.Time
	}
	for _, t := range sel.targets {
		o.Targets = append(o.Targets, t.name)
	}
	for _, typed := range sel.paths {
		rel, err := s.fromRoot(typed)
		if err != nil {
			return o, err
		}
		o.Paths = append(o.Paths, names.Raw(rel))
	}
	return o, nil
}

// build makes the plan for some targets of the ordinary flow.
func (s *session) build(ctx context.Context, o sweep.Options) (*sweep.Plan, error) {
	known := ordinary()
	var chosen []sweep.Target
	for _, name := range o.Targets {
		i := slices.IndexFunc(known, func(t target) bool { return t.name == name })
		if i < 0 {
			return nil, fault.New(fault.InvalidToken, "the token names the unknown target %q; plan again", name)
		}
		chosen = append(chosen, known[i].build(s.config))
	}
	return sweep.Build(ctx, s.project, o, chosen...)
}

// plan is build, with progress shown.
func (s *session) plan(ctx context.Context, o sweep.Options) (*sweep.Plan, error) {
	defer s.working("Looking").Stop()
	return s.build(ctx, o)
}

// targetCommand starts the subcommand of plan or apply for one target.
func targetCommand(verb string, t target) *cobra.Command {
	lines := make([]string, len(t.examples))
	for i, args := range t.examples {
		lines[i] = strings.TrimRight("  git sweep "+verb+" "+string(t.name)+" "+args, " ")
	}
	return &cobra.Command{Use: string(t.name), Short: t.short, Long: t.short + ".\n\n" + t.long, Example: strings.Join(lines, "\n")}
}

package render

import (
	"slices"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// nextCommand picks the one thing that is most worth typing.
func nextCommand(r *workflow.Status, flags StatusFlags) string {
	other := slices.IndexFunc(r.Targets, func(row target.Row) bool { return row.Sweep.Items > 0 })
	switch {
	case !flags.AsOf.IsZero():
		return "plan" + flags.Given + nowFlag(flags.AsOf)
	case tidyComesNext(r, flags):
		return "tidy"
	case applyComesNext(r, flags):
		return "apply" + flags.Given
	case r.BareTakes().Items > 0:
		return "plan" + flags.Given
	case other >= 0:
		return "plan " + string(r.Targets[other].Target)
	case len(r.Hints) > 0:
		return "plan " + string(r.Hints[0].Target) + flags.Given + " " + r.Hints[0].Flag
	case !slices.ContainsFunc(r.Targets, func(row target.Row) bool { return slices.Contains(target.Bare(), row.Target) }):
		return "plan " + string(r.Targets[0].Target)
	}
	return "plan" + flags.Given
}

func tidyComesNext(r *workflow.Status, flags StatusFlags) bool {
	return flags.AsTidy() && r.Tidy.Items > 0
}

func applyComesNext(r *workflow.Status, flags StatusFlags) bool {
	return flags.AsOf.IsZero() && !tidyComesNext(r, flags) && r.BareTakes().Items > 0 && r.Plan.Token() != ""
}

// step is a command that is worth typing, with what it does.
type step struct{ arguments, purpose string }

func (s *Screen) showSteps(steps []step) {
	out := s.Text()
	width := 0
	for _, st := range steps {
		if command := ui.Width(s.Command(st.arguments)); command+3+ui.Width(st.purpose) <= out.Columns() {
			width = max(width, command)
		}
	}
	for _, st := range steps {
		command := s.Command(st.arguments)
		if ui.Width(command) > width || width+3+ui.Width(st.purpose) > out.Columns() {
			out.Line(ui.Typed.Of(command))
			out.Text(4, ui.Plain, st.purpose)
			continue
		}
		out.Line(ui.Typed.Of(ui.Pad(command, width)), ui.Plain.Of("   "+st.purpose))
	}
}

func (s View) nextSteps(r *workflow.Status, flags StatusFlags) []step {
	gitMissing := s.Place.CheckGit() != nil
	if len(r.Kinds) > 0 && (!flags.AsOf.IsZero() || gitMissing) {
		return []step{{arguments: nextCommand(r, flags), purpose: "see each item, with its reason"}}
	}
	steps := sweepSteps(r.Kinds, takings{tidy: r.Tidy, bare: r.BareTakes(), onlyBare: r.BeyondTidy()}, flags, "")
	if r.SuggestsPullRequest {
		steps = append(steps, pullRequestStep(""))
	}
	if len(bareKinds(r.Kinds)) > 0 && r.BareTakes().Items == 0 {
		steps = append(steps, step{arguments: "plan" + flags.Given, purpose: "see why the rest stays"})
	}
	for _, h := range r.Hints {
		steps = append(steps, step{arguments: "plan " + string(h.Target) + flags.Given + " " + h.Flag, purpose: "would free another " + config.Size(h.Bytes).String()})
	}
	return steps
}

func pullRequestStep(reach string) step {
	return step{arguments: "pr" + reach, purpose: "make a branch that removes the committed litter"}
}

// takings is what the commands would take.
type takings struct {
	tidy     sweep.Total
	bare     sweep.Total // an apply that names no target
	onlyBare sweep.Total // the part of that which tidy leaves
}

// sweepSteps leads to tidy, and names another command only for what tidy leaves. reach is " -r" in a
// folder of repositories, where every command but tidy needs that flag, and otherwise "".
func sweepSteps(kinds []workflow.Kind, takes takings, flags StatusFlags, reach string) []step {
	var steps []step
	tidies := flags.AsTidy() && takes.tidy.Items > 0
	if tidies {
		steps = append(steps, step{arguments: "tidy", purpose: "take " + takenAmount(takes.tidy, anyRough(litterKinds(kinds)))})
	}
	flags.Given = reach + flags.Given
	if slices.ContainsFunc(kinds, func(k workflow.Kind) bool { return len(k.Of.Items) > 0 }) {
		steps = append(steps, step{arguments: "pick" + flags.Given, purpose: "choose from all of it"})
	}
	switch rough := anyRough(bareKinds(kinds)); {
	case tidies && takes.onlyBare.Items > 0:
		steps = append(steps, step{arguments: "apply" + flags.Given, purpose: "then take " + takenAmount(takes.onlyBare, rough) + " more"})
	case !tidies && takes.bare.Items > 0:
		steps = append(steps, step{arguments: "apply" + flags.Given, purpose: "take " + takenAmount(takes.bare, rough)})
	}
	for _, k := range kinds {
		t, hasCommand := target.Named(k.Target)
		apart := hasCommand && !t.Bare && k.Takes.Items > 0
		covered := tidies && t.ChangesGit
		if next := stepFor(k, flags); apart && !covered && !slices.Contains(steps, next) {
			steps = append(steps, next)
		}
	}
	return steps
}

// stepFor returns the command for a kind that a bare apply leaves alone.
func stepFor(k workflow.Kind, flags StatusFlags) step {
	switch {
	case len(k.Of.Items) == 0:
		return step{arguments: "plan " + string(k.Target), purpose: "see what is proposed"}
	case k.Of.ByChoice:
		return step{arguments: "plan " + string(k.Target) + flags.Given, purpose: "see what looks left over"}
	}
	return step{arguments: "apply " + string(k.Target) + flags.Given, purpose: "take the finished " + string(k.Target)}
}

func anyRough(kinds []workflow.Kind) bool {
	return slices.ContainsFunc(kinds, func(k workflow.Kind) bool { return k.Of.Rough && k.Takes.Items > 0 })
}

func takenAmount(takes sweep.Total, rough bool) string {
	if rough {
		return "up to " + ui.Amount(takes)
	}
	return ui.Amount(takes)
}

func litterKinds(kinds []workflow.Kind) []workflow.Kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k workflow.Kind) bool { return k.Target != sweep.Litter })
}

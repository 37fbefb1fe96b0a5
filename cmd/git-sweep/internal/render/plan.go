package render

import (
	"fmt"
	"slices"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/workflow"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

// Proposal reports a plan that is not about to be applied, with the way to apply it.
func (s View) Proposal(p *workflow.Proposal, verbose bool) error {
	token := p.Token()
	if s.JSON {
		return s.writePlan(p.Plan, token)
	}
	s.ShowPlan(p.Plan, verbose)
	if token == "" {
		return nil
	}
	flags := ""
	for _, c := range p.Consents() {
		flags += " --" + c.Flag
	}
	s.Text().Command("To apply exactly this plan:", s.Command("apply"+flags+" --token "+token))
	return nil
}

func (s View) writePlan(plan *sweep.Plan, token string) error {
	doc := struct {
		listing
		Token *string `json:"token"`
	}{listing: s.listing(ResultPlan, plan.Items, plan.Warnings)}
	if plan.Changing().Items == 0 {
		doc.Result = ResultNothing
	}
	if token != "" {
		doc.Token = &token
	}
	return s.writeItems(doc, plan.Items)
}

// ShowPlan lists a plan's items, and sums them up.
func (s View) ShowPlan(plan *sweep.Plan, verbose bool) {
	out := s.Text()
	out.Items(plan.Items, verbose)
	s.Warn(plan.Warnings)
	switch totals := sweep.Totals(plan.Items); {
	case len(plan.Items) == 0:
		out.Line(ui.Plain.Of("Nothing to sweep: no such artifacts were found here."))
	case totals[sweep.Delete].Items == 0:
		out.Line(ui.Heading.Of("Nothing to sweep."), ui.Plain.Of(" Keeping "+ui.Amount(totals[sweep.Keep])+"."))
	default:
		out.Line(ui.Heading.Of("Total:"), ui.Plain.Of(fmt.Sprintf(" delete %s; keep %s.", ui.Amount(totals[sweep.Delete]), ui.Amount(totals[sweep.Keep]))))
	}
}

// SweepQuestion returns the question that approves a plan. For a purge it first says what is at stake.
func (s View) SweepQuestion(plan *sweep.Plan, purge bool) string {
	changing := plan.Changing()
	amount := fmt.Sprintf("%s (%s)", phrase.Count(changing.Items, "item"), sweep.Size(changing.Bytes))
	if !purge {
		return "Move " + amount + " to the trash?"
	}
	if unheld := plan.Unheld(); unheld.Items > 0 {
		s.Text().Text(0, ui.Danger, "--purge skips the trash. Git does not hold "+ui.Amount(unheld)+", which cannot be brought back.")
	} else {
		s.Text().Text(0, ui.Caution, "--purge skips the trash. Git holds all of it, for as long as a ref reaches it.")
	}
	return "Destroy " + amount + "?"
}

// NothingToApply ends an apply whose plan, which has been shown, changes nothing.
func (s View) NothingToApply(plan *sweep.Plan) error {
	if s.JSON {
		return s.WriteResult(&apply.Result{Items: plan.Items, Warnings: plan.Warnings})
	}
	trash, _ := s.Project.Trash(s.Project.Now(), "")
	s.showTrashAlerts(trash)
	return nil
}

// AfterPlan parts a result from its plan, which has been shown with its warnings.
func (s View) AfterPlan(plan *sweep.Plan, done *apply.Result) {
	if s.JSON {
		return
	}
	done.Warnings = slices.DeleteFunc(done.Warnings, func(w string) bool { return slices.Contains(plan.Warnings, w) })
	s.Text().Line()
}

// Declined ends a command whose question was answered with no.
func (s View) Declined(items []sweep.Item, warnings []string) error {
	if s.JSON {
		return s.writeItems(s.listing(ResultDeclined, items, warnings), items)
	}
	s.Text().Line(ui.Plain.Of("Nothing was changed."))
	return nil
}

package drafts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
)

const (
	staleAfter     = 7  // whole days that a draft may stay unlinked
	untouchedAfter = 60 // days without a change that count as months
)

// decide returns the findings of our own rules, artifact by artifact.
func (w *workspace) decide() []*Finding {
	var findings []*Finding
	w.warnOfFlaws()
	for _, a := range w.artifacts {
		if a.flaw != nil {
			findings = append(findings, w.finding(a, a.flaw.Reason, Leave, sweep.Keep, a.flaw.Detail))
			continue
		}
		first := len(findings)
		switch {
		case a.status == draft && a.isEvidence():
			findings = append(findings, w.draftEvidence(a))
		case a.status == draft:
			findings = append(findings, w.otherDraft(a))
		case a.phase.early() && a.rEff > 0:
			findings = append(findings, w.finding(a, phaseMismatch, Auto, Advance,
				fmt.Sprintf("active with R_eff %s, but still in phase %s", a.rEff, a.phase.current)))
		}
		for _, l := range a.links {
			findings = append(findings, w.linkFindings(a, l)...)
		}
		for _, f := range findings[first:] {
			w.protect(f)
		}
	}
	return findings
}

func (w *workspace) finding(a *artifact, reason sweep.Reason, tier sweep.Tier, action sweep.Action, detail string) *Finding {
	it := &sweep.Item{Path: a.path, Draft: &sweep.Draft{ID: a.id, Tier: tier}, Bytes: a.tree.Bytes, Files: a.tree.Files}
	it.Verdict = sweep.Verdict{Action: action, Reason: reason, Detail: detail}
	it.SetAge(a.created.Dated)
	it.Recovery, it.Commit = sweep.RecoveryOf(w.place.Repo, []sweep.Entry{{Git: &a.git}})
	for _, m := range a.commits {
		it.Commits = append(it.Commits, m.Commit)
	}
	f := &Finding{Item: it, Title: a.title, Kind: a.kind, Status: a.status, of: a}
	if a.status != "" {
		f.REff = new(a.rEff.value())
	}
	return f
}

func (w *workspace) ambiguous(a *artifact, tier sweep.Tier, cause Cause, detail string) *Finding {
	f := w.finding(a, ambiguous, tier, sweep.Keep, detail)
	f.Cause = cause
	f.Suggestion, f.advised = w.suggest(a, cause)
	return f
}

func (w *workspace) draftEvidence(a *artifact) *Finding {
	e := a.evidence
	gaps := slices.Clone(e.gaps)
	if len(gaps) == 0 && e.level == 0 {
		gaps = append(gaps, "its congruence_level is 0")
	}
	if len(a.links) == 0 {
		gaps = append(gaps, "it links to nothing")
	}
	if e.placeholder != "" {
		gaps = append(gaps, fmt.Sprintf("it is still the template: %.60s", e.placeholder))
	}
	facts := fmt.Sprintf("%s, CL %d, R_eff %s", e.verdict, e.level, a.rEff)
	switch {
	case len(gaps) > 0:
		return w.finding(a, incomplete, Leave, sweep.Keep, strings.Join(gaps, "; "))
	case e.expired(w.now):
		w.warn("drift: %s is complete but expired after %s, so it is not activated", a.id, e.lastDay())
		return w.ambiguous(a, User, drift, "drift: "+facts+"; expired after "+e.lastDay())
	case a.rEff == 0:
		w.warn("drift: %s is complete but scores 0, so it is not activated", a.id)
		return w.ambiguous(a, User, drift, "drift: "+facts)
	case a.parentsRetired():
		w.warn("%s is ready, but all of its targets are retired", a.id)
		facts += "; all of its targets are retired"
	case !slices.ContainsFunc(a.links, func(l link) bool { return l.to != nil }):
		w.warn("%s is ready, but none of its targets exists", a.id)
		facts += "; none of its targets exists"
	}
	return w.finding(a, readyToActivate, Auto, Activate, facts)
}

func (w *workspace) otherDraft(a *artifact) *Finding {
	age := text.Count(a.created.Days, "day") + " old"
	switch {
	case a.shipment() != nil:
		return w.ambiguous(a, ADI, shipped, "named by "+a.describe(*a.shipment()))
	case len(a.links)+len(a.incoming)+len(a.commits) > 0:
		cause, detail := w.causeOf(a)
		if len(a.commits) > 0 {
			detail += "; referred to by " + a.describe(a.commits[0])
		}
		return w.ambiguous(a, ADI, cause, detail)
	case a.created.flaw != "":
		return w.finding(a, incomplete, Leave, sweep.Keep, "no links, but "+a.created.flaw)
	case a.created.Days < 0:
		return w.finding(a, incomplete, Leave, sweep.Keep, "no links, but "+a.created.Flaw())
	case !a.created.OlderThan(staleAfter, sweep.AfterTheDay):
		return w.finding(a, incomplete, Leave, sweep.Keep, age+", with no links yet")
	}
	detail := age + ", with no link in or out"
	if w.unopened != nil {
		detail += ", unless from " + w.unopened.path + ", which was not read"
	}
	f := w.finding(a, staleUnreferenced, User, Deprecate, detail)
	f.deprecationReason = "Unreferenced draft, " + age + " (git-sweep)"
	if w.historyUnread {
		f.withdraw("git could not say whether it has shipped", User)
	}
	return f
}

// parents returns the links that put an artifact under another.
func (a *artifact) parents() []link {
	return slices.DeleteFunc(slices.Clone(a.links), func(l link) bool {
		if l.to == nil {
			return true
		}
		leadsToNoParent := l.to.isEvidence() || l.relation == supersedes || l.relation == "contradicts"
		return leadsToNoParent && !a.isEvidence()
	})
}

func (a *artifact) parentsRetired() bool {
	parents := a.parents()
	return len(parents) > 0 && !slices.ContainsFunc(parents, func(l link) bool { return !l.to.retired() })
}

// causeOf says why a draft may be what it is. The first that matches wins.
func (w *workspace) causeOf(a *artifact) (Cause, string) {
	var against, favour *artifact
	for other := range a.neighbours() {
		switch e := other.evidence; {
		case !other.isEvidence() || other.retired() || e.placeholder != "" || e.expired(w.now):
		case e.verdict == refutes:
			against = other
		case e.verdict == supports && other.rEff > 0:
			favour = other
		}
	}
	user := slices.IndexFunc(a.incoming, func(source *artifact) bool { return source.status == active && !source.isEvidence() })
	switch {
	case a.parentsRetired():
		parent := a.parents()[0].to
		return parentsRetired, "every parent is retired: " + parent.id + " is " + parent.status
	case against != nil:
		return refuted, against.id + " refutes it"
	case favour != nil:
		return supported, fmt.Sprintf("%s supports it; R_eff %s", favour.id, a.rEff)
	case user >= 0:
		return reliedOn, a.incoming[user].id + " is active and links to it"
	case a.touched.OlderThan(untouchedAfter, sweep.OnTheDay):
		return untouched, "untouched for " + text.Count(a.touched.Days, "day")
	}
	return inProgress, fmt.Sprintf("%s out and %d in, with no evidence in its favour", text.Count(len(a.links), "link"), len(a.incoming))
}

func (w *workspace) linkFindings(a *artifact, l link) []*Finding {
	var findings []*Finding
	old := Link{Source: a.id, Target: l.target, Relation: l.relation}
	add := func(reason sweep.Reason, tier sweep.Tier, instead *Link, detail string) *Finding {
		action := sweep.Keep
		if instead != nil {
			action = Relink
		}
		f := w.finding(a, reason, tier, action, detail)
		f.Link = &old
		f.NewLink = instead
		f.other = l.to
		findings = append(findings, f)
		return f
	}
	switch to := l.to; {
	case to == nil:
		add(orphanLink, User, nil, old.String()+", which does not exist").Suggestion = "Correct the id, restore the target, or remove the link."
		return findings
	case to.flaw != nil:
	case a.isEvidence() && l.relation == basedOn && !to.isEvidence():
		target := to.id
		if !strings.EqualFold(l.target, to.id) { // an alias stays as it is written
			target = l.target
		}
		add(mistypedBasedOn, ADI, &Link{Source: a.id, Target: target, Relation: informs}, old.String()+", but evidence informs a decision")
	case (a.kind == "prd" || a.kind == "rfc") && l.relation == informs && to.isEvidence():
		add(linkDirectionFootgun, ADI, &Link{Source: to.id, Target: a.id, Relation: informs}, old.String()+", but it is evidence that informs")
	case l.relation == supersedes && a.status != superseded && a.created.before(to.created):
		// A superseded source is how Forgeplan itself records a succession.
		add(linkDirectionFootgun, ADI, &Link{Source: to.id, Target: a.id, Relation: supersedes}, old.String()+", which is newer")
	}
	if a.evidence.expired(w.now) && l.to.status == active && (l.relation == informs || l.relation == basedOn) {
		add(expiredEvidence, User, nil, fmt.Sprintf("expired after %s, and still counts for the active %s", a.evidence.lastDay(), l.to.id)).
			Suggestion = "Measure again, or write down why the result still stands."
	}
	return findings
}

// reverses reports whether a relink moves the link to its target's file.
func (f *Finding) reverses() bool { return f.Reason == linkDirectionFootgun }

package render

import (
	"cmp"
	"fmt"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/workflow"
)

// Explanation reports the verdict on one path.
func (s View) Explanation(e *workflow.Explanation) error {
	if s.JSON {
		return s.WriteJSON(struct {
			Envelope
			*workflow.Explanation
		}{NewEnvelope(Result(e.Finding)), e})
	}
	it := &e.Item
	out := s.Text()
	out.Text(0, ui.Heading, it.Path)
	field := func(label, text string) {
		if text != "" {
			out.Labelled(ui.Faint.Of(fmt.Sprintf("  %-14s ", label)), ui.Plain, text)
		}
	}
	field("target", string(it.Target))
	field("rule", it.Rule)
	draft := cmp.Or(it.Draft, new(sweep.Draft))
	field("tier", string(draft.Tier))
	field("verdict", fmt.Sprintf("%s: %s", it.Action, it.Reason))
	field("why", it.Detail)
	field("label", it.Label)
	field("size", fmt.Sprintf("%s in %s", config.Size(it.Bytes), text.Count(it.Files, "file")))
	if it.AgeDays != nil {
		field("age", fmt.Sprintf("%s, by its %s", text.Count(*it.AgeDays, "day"), it.AgeFrom))
	}
	if it.Recovery == gitops.NoRepo || it.Commit == "" {
		field("git", string(it.Recovery))
	} else {
		field("git", fmt.Sprintf("%s, in commit %s", it.Recovery, it.Commit.Short()))
	}
	for _, note := range e.Evidence {
		field(note.Label, note.Text)
	}
	s.Warn(e.Warnings)
	if draft.Command != "" {
		out.Command("To follow the advice:", draft.Command)
	}
	if e.Restore != "" {
		out.Command("To bring it back:", s.Command("restore "+text.ShellQuote(e.Restore)))
	}
	return nil
}

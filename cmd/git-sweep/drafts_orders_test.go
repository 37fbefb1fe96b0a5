//go:build unix

package main

import (
	"strings"
	"testing"
)

// ship commits code under a subject that names the id.
func (f *forge) ship(id string) {
	f.Write("main.go", id)
	f.Git("add", "-A")
	f.Git("commit", "-m", "Build "+id)
}

func TestDraftsAreActivatedAndDeprecatedByName(t *testing.T) {
	f := newForge(t)
	f.artifact("rfcs/RFC-001", "draft", "refines PRD-001", "")
	before := f.State()
	r := f.drafts(0, "apply", "--yes", "--activate", "note-001", "--deprecate", "RFC-001", "--reason", "Too\nslow", "--deprecate", "EVID-001", "--reason", "Wrong")
	f.wants(r.of("NOTE-001", "stale_unreferenced"), "activate done")
	f.wants(f.Read(forgePath("notes/NOTE-001")), "status: active")
	f.wants(f.Read(forgePath("rfcs/RFC-001")), "status: deprecated", "Reason: Too slow\n")
	f.wants(f.Read(forgePath("evidence/EVID-001")), "status: deprecated", "Reason: Wrong\n")
	f.sweep(0, "undo")
	f.Expect(before)
}

func TestDraftsOrderThatCannotBeObeyedChangesNothing(t *testing.T) {
	f := newForge(t)
	f.artifact("rfcs/RFC-001", "draft", "", "")
	f.artifact("rfcs/RFC-002", "draft", "", "staged")
	f.Git("add", "-A")
	f.artifact("rfcs/RFC-002", "draft", "", "edited")
	f.Write(".forgeplan/claims/RFC-001.yaml", "expires_at: 2026-07-01T00:00:00Z\n")
	before := f.State()
	for args, want := range map[string]string{
		"--activate RFC-404": "no draft has that id", "--deprecate PRD-002": "it is active, not a draft", "--activate RFC-001": "claim",
		"--activate RFC-002": "staged version", "--deprecate note-001": "choose one", "--reason x": "goes with --deprecate",
	} {
		f.wants(f.drafts(2, "apply", append(strings.Fields(args), "--activate", "NOTE-001")...).Message, want)
	}
	f.Expect(before)
}

func TestDraftsThatShippedAreOfferedOnlyAtATerminal(t *testing.T) {
	f := newForge(t)
	f.ship("NOTE-001")
	before := f.State()
	f.wants(f.sweep(0, "-C", f.Root, "plan", "drafts").stdout, "git sweep -C "+f.Root+" apply drafts --activate NOTE-001")
	f.wants(f.drafts(0, "apply", "--yes").of("NOTE-001", "ambiguous"), "adi keep")
	f.sweep(0, "undo")
	code := f.converse(func(question string) string {
		if strings.Contains(question, "Activate NOTE-001") {
			return "y"
		}
		return ""
	})
	if code != 0 {
		t.Errorf("exit %d", code)
	}
	f.wants(f.Read(forgePath("notes/NOTE-001")), "status: active")
	f.sweep(0, "undo")
	f.Expect(before)
}

func TestDraftsAreActivatedThroughTheProgram(t *testing.T) {
	f := newForge(t).install()
	f.wants(f.drafts(0, "apply", "--no-native", "--activate", "NOTE-001").of("NOTE-001", "stale_unreferenced"), "activate done")
	f.wants(f.standIn.Read("calls"), "activate|NOTE-001\n")
}

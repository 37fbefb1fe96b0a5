//go:build unix

package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func (w *world) withUserSettings(text string) *world {
	config := testrepo.Folder(w.T)
	config.Write("git-sweep/config.toml", text)
	w.env = append(w.env, "XDG_CONFIG_HOME="+config.Root)
	return w
}

func TestTheUsersSettingsApplyWithoutWarnings(t *testing.T) {
	t.Parallel()
	w := newWorld(t).withUserSettings("keep = ['**/mine.*', 'absent']\n" + disposableRule(`"tmp/*", "absent/*"`))
	w.Write(".git-sweep.toml", "[[rule]]\nname = 'scratch'\nkeep_last = 1\n")
	for _, name := range []string{"tmp/a", "tmp/mine.txt", "tmp/z"} {
		w.Write(name, "x")
	}
	w.Age("tmp", 40)
	plan := w.report(0, "plan")
	got := plan.verdicts()
	if got["tmp/a"] != "delete expired" || got["tmp/mine.txt"] != "keep pinned" || got["tmp/z"] != "keep keep-last" || len(plan.Warnings) > 0 {
		t.Errorf("got %v and %q", got, plan.Warnings)
	}
	rules := strings.Join(strings.Fields(w.sweep(0, "rules").stdout), " ")
	for _, want := range []string{"scratch disposable 14d, keeps 1 project tmp/* absent/*", "playwright disposable 14d built-in", "report stray 14d built-in", "keep **/mine.* (user)"} {
		if !strings.Contains(rules, want) {
			t.Errorf("the rules lack %q:\n%s", want, rules)
		}
	}
}

func TestTheExitSweepTakesTheUsersRulesAndNotTheProjects(t *testing.T) {
	t.Parallel()
	w := newWorld(t).withUserSettings(disposableRule(`"tmp/*"`) + "older_than = 5\n")
	w.Write(".git-sweep.toml", "[[rule]]\nname = 'scratch'\nolder_than = 1\n[[rule]]\nname = 'theirs'\nclass = 'disposable'\npaths = ['theirs/*']\n")
	w.Write("tmp/tracked", "x")
	w.Commit(40)
	for name, days := range map[string]int{"tmp/tracked": 40, "tmp/old": 6, "tmp/young": 3, "theirs/old": 40} {
		w.Write(name, "x")
		w.Age(name, days)
	}
	before := w.State()
	var done report
	w.Must(json.Unmarshal([]byte(w.mustType("", "end-session --json")), &done))
	if len(done.Items) != 1 || done.Items[0].Path != "tmp/old" {
		t.Errorf("it took %v", done.verdicts())
	}
	w.sweep(0, "undo", done.ID)
	w.Expect(before)
}

func TestTheTrashExpiresButForOtherOnlyCopies(t *testing.T) {
	t.Parallel()
	w := newWorld(t).withUserSettings("[trash]\nexpire = '30d'\n" + disposableRule(`"tmp/*"`))
	w.Write("tmp/committed", "held")
	w.Commit(40)
	for _, name := range []string{"tmp/only-copy", ".aider.chat.history.md", shot} {
		w.Write(name, name)
	}
	w.Age(".", 40)
	id := w.report(0, "apply", "--older-than", "30", "--yes").ID

	w.env = append(w.env, "TEST_DAYS_LATER=30")
	w.sweep(0, "hook", "session-end")
	w.expectToSay("Total: 4 items", "trash")
	w.env = append(w.env, "TEST_DAYS_LATER=31")
	w.Write("tmp/new", "x")
	w.expectToSay("Freed 2 items", "apply", "--yes")

	w.sweep(1, "undo", id)
	for name, back := range map[string]bool{"tmp/committed": true, "tmp/only-copy": true, ".aider.chat.history.md": true, shot: false} {
		if w.Exists(name) != back {
			t.Errorf("%s came back: %v", name, !back)
		}
	}
}

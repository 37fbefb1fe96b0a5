//go:build unix

package main

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"
	"go.yaml.in/yaml/v3"

	"github.com/git-sweep/git-sweep/hooks/agent"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func TestSkillsAreAPageInTheAgentSkillsForm(t *testing.T) {
	t.Parallel()
	var all []string
	for _, skill := range agent.Skills() {
		all = append(all, skill.Name)
		var front struct{ Name, Description string }
		parts := strings.SplitN(skill.Text, "---\n", 3)
		if err := yaml.Unmarshal([]byte(parts[1]), &front); err != nil || parts[0] != "" {
			t.Errorf("%s: %v", skill.Name, err)
		}
		if front.Name != skill.Name || front.Description == "" || len(front.Description) > 1024 {
			t.Errorf("%s has %+v", skill.Name, front)
		}
		if words := len(strings.Fields(skill.Text)); words > 500 {
			t.Errorf("%s has %d words", skill.Name, words)
		}
	}
	if want := []string{"git-sweep", "sweep-drafts", "sweep-memory", "sweep-review-runs", "sweep-vault"}; !slices.Equal(all, want) {
		t.Errorf("the skills are %s", all)
	}
}

// follower does what a skill says, as an agent would whose user agrees to everything.
type follower struct {
	*world
	swept  *testrepo.Repo    // the folder that the skill changes
	blanks map[string]string // what goes in the place of each word in capitals
	text   string
	ran    map[string]bool // by the command as the skill gives it
}

func follow(w *world, name string, blanks map[string]string) *follower {
	f := &follower{world: w, swept: w.Repo, blanks: blanks, ran: map[string]bool{}}
	for _, skill := range agent.Skills() {
		if skill.Name == name {
			f.text = skill.Text
		}
	}
	w.T.Cleanup(func() {
		for _, line := range f.commands("") {
			if !f.ran[line] {
				w.T.Errorf("no test ran %s", line)
			}
		}
	})
	return f
}

// commands returns the skill's lines of shell that contain part.
func (f *follower) commands(part string) (lines []string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindAllStringSubmatch(f.text, -1) {
		lines = append(lines, strings.Split(block[1], "\n")...)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, part) })
	if len(lines) == 0 {
		f.T.Fatalf("the skill has no command with %q", part)
	}
	return lines
}

func (f *follower) run(code int, line string) string {
	f.T.Helper()
	f.ran[line] = true
	args, err := shlex.Split(strings.TrimPrefix(line, "git sweep "))
	f.Must(err)
	for i, arg := range args {
		if value, blank := f.blanks[arg]; blank {
			args[i] = value
		}
	}
	return f.sweep(code, args...).stdout
}

// look runs a command that must change nothing, and returns the paths that it would change.
func (f *follower) look(line string) (shown []string) {
	f.T.Helper()
	before := f.swept.State()
	out := f.run(0, line)
	f.swept.Expect(before)
	if !strings.Contains(line, "--json") {
		return nil
	}
	var plan struct {
		report
		Table string
	}
	f.Must(json.Unmarshal([]byte(out), &plan))
	f.blanks["TOKEN"] = plan.Token
	if plan.Table != "" {
		f.blanks["TABLE"] = plan.Table
	}
	for _, it := range plan.Items {
		if it.Action != sweep.Keep {
			shown = append(shown, it.Path)
		}
	}
	return shown
}

// apply runs a command, which must change what was shown and no more.
func (f *follower) apply(line string, shown ...string) {
	f.T.Helper()
	var result report
	f.Must(json.Unmarshal([]byte(f.run(0, line)), &result))
	f.blanks["ID"] = result.ID
	done := map[string]bool{}
	for _, it := range result.Items {
		if isDone(&it) {
			done[it.Path] = true
		}
	}
	if got := slices.Sorted(maps.Keys(done)); len(shown) == 0 || !slices.Equal(got, slices.Sorted(slices.Values(shown))) {
		f.T.Errorf("%s changed %q, after showing %q", line, got, shown)
	}
}

func (f *follower) applyAndUndo(line string, shown ...string) {
	f.T.Helper()
	before := f.swept.State()
	f.apply(line, shown...)
	f.run(0, f.commands(" undo ")[0])
	f.swept.Expect(before)
}

// byToken takes each plan through apply and undo, and then has the first go stale.
func (f *follower) byToken(latecomer func()) {
	f.T.Helper()
	apply := f.commands("--token TOKEN")[0]
	for _, plan := range f.commands(" plan ") {
		f.applyAndUndo(apply, f.look(plan)...)
	}
	f.look(f.commands(" plan ")[0])
	latecomer()
	before := f.swept.State()
	f.run(3, apply)
	f.swept.Expect(before)
}

func (f *follower) commit(file string) {
	f.T.Helper()
	f.run(0, f.commands(" commit ")[0])
	if got := f.Git("show", "--format=", "--name-only"); !strings.Contains(got, file) {
		f.T.Errorf("committed %q", got)
	}
}

func writeOld(w *world, file, text string) {
	w.Write(file, text)
	w.Age(strings.Split(file, "/")[0], 400)
}

func TestTheSkillGitSweep(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	w := newWorld(t)
	w.Write("main.py", "print()\n")
	w.Write("LOGIN_FIX_SUMMARY.md", "It works.\n")
	w.Write("docs/reports/login.md", "It works now.\n")
	w.Commit(400)
	w.GitAt(400, "branch", "codex/idea")
	w.Write(".git/info/exclude", ".claude/\n")
	w.GitAt(400, "worktree", "add", "--quiet", "-b", "worktree-try", ".claude/worktrees/try")
	w.Age(".claude", 400)
	w.Age(".git/worktrees", 400)
	writeOld(w, ".playwright-mcp/page.png", "pixels")
	home := testrepo.Folder(t)
	w.env = append(w.env, "CLAUDE_CONFIG_DIR="+home.Root)
	home.Write("debug/session.txt", "A log.\n")
	home.Age("debug", 400)
	f := follow(w, "git-sweep", map[string]string{"PATH": "main.py", "GROUP": "docs/reports", "WORD": "print"})

	f.look(f.commands(" status")[0])
	f.byToken(func() { writeOld(w, ".playwright-mcp/later.png", "more") })
	f.look(f.commands("--dry-run")[0])
	f.applyAndUndo(f.commands("rm PATH --json")[0], "main.py")
	f.apply(f.commands("rm PATH --json")[0], "main.py")
	if f.run(0, f.commands(" restore ")[0]); !w.Exists("main.py") {
		t.Error("restore did not bring the file back")
	}
	w.sweep(0, "keep", "--remove", "main.py")
	f.apply(f.commands("rm PATH --json")[0], "main.py")
	f.commit("main.py")
	if found := f.run(0, f.commands(" find ")[0]); !strings.Contains(found, "main.py") {
		t.Errorf("find gives %s", found)
	}
	f.run(0, f.commands(" keep ")[0])
	w.expectToSay("main.py", "keep")

	f.look(f.commands(" pr --dry-run")[0])
	if made := f.run(0, f.commands(" pr --yes")[0]); !strings.Contains(made, "Made the branch") {
		t.Errorf("pr gives %s", made)
	}
	w.sweep(0, "hook", "install")
	f.run(0, f.commands(" hook test")[0])
}

func TestTheSkillSweepVault(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	snapshot := func(name, note string) {
		w.Write("_Archive/Snapshots/"+name, "---\nsnapshot_of: "+note+"\nsnapshot_date: "+testrepo.Day(200)+"\n---\nThen.\n")
	}
	w.Write("Acme.md", "Now.\n")
	snapshot("acme.md", "Acme")
	snapshot("gone.md", "Gone")
	w.Write("_Inbox/processed/call.md", "A call.\n")
	w.Write("Research/Call.md", "---\nsource: _Inbox/processed/call.md\n---\n")
	w.Commit(200)
	f := follow(w, "sweep-vault", map[string]string{"DAYS": "90", "PATH": "_Archive/Snapshots/acme.md"})

	f.look(f.commands(" explain ")[0])
	f.byToken(func() {
		snapshot("later.md", "Acme")
		w.Commit(200)
	})
	f.apply(f.commands("--token")[0], f.look(f.commands(" inbox ")[0])...)
	f.commit("call.md")
}

func TestTheSkillSweepReviewRuns(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const runs = ".context/systematic/ce-review/"
	writeOld(w, runs+"first/findings.md", "A finding.\n")
	w.Write(runs+"today/findings.md", "Another.\n")
	follow(w, "sweep-review-runs", map[string]string{"AGE": "30d"}).byToken(func() { w.Age(runs+"today", 400) })
}

func TestTheSkillSweepMemory(t *testing.T) {
	w := newMemoryWorld(t)
	f := follow(w.world, "sweep-memory", map[string]string{"FILE": w.temp.Path("verdicts.json")})
	f.swept = w.notes
	_, example, _ := strings.Cut(f.text, "```json\n")
	example, _, _ = strings.Cut(example, "```")
	w.temp.Write("verdicts.json", example)

	for _, plan := range f.commands(" plan ") {
		f.look(plan)
	}
	shown := f.look(f.commands("--dry-run")[0])
	if !slices.Contains(shown, "cache.md") {
		t.Errorf("the skill's example of verdicts gave %q", shown)
	}
	w.notes.Write("later.md", "") // the rules would delete it
	f.applyAndUndo(f.commands("--yes")[0], shown...)
}

func TestTheSkillSweepDrafts(t *testing.T) {
	w := newForge(t)
	f := follow(w.world, "sweep-drafts", map[string]string{"ARTIFACT": "EVID-001", "DRAFT": "NOTE-001", "TEXT": "Nobody needs it."})

	f.look(f.commands(" plan ")[0])
	w.artifact("evidence/EVID-009", "draft", "informs PRD-001", soundEvidence) // ready, and never shown
	f.applyAndUndo(f.commands("--approve")[0], forgePath("evidence/EVID-001"))
	f.applyAndUndo(f.commands("--activate")[0], forgePath("notes/NOTE-001"))
	f.applyAndUndo(f.commands("--deprecate")[0], forgePath("notes/NOTE-001"))
}

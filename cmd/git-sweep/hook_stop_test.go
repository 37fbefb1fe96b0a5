//go:build unix

package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// send gives a hook an event of the session "s" with more members, and returns the reply.
func (w *hostWorld) send(hook, members string) string {
	w.T.Helper()
	w.stdin = `{"session_id": "s"` + members + "}"
	return w.sweep(0, "hook", hook).stdout
}

func TestAnAgentThatStopsHearsOfItsNewStraysOnce(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.send("session-start", "")
	w.Write("FIX_SUMMARY.md", "it was there before, and is edited now\n")
	w.Write("src/main.py", "")
	if reply := w.send("stop", ""); reply != "" {
		t.Errorf("with no new stray: %s", reply)
	}
	strays := []string{"LOGIN_FIX_SUMMARY.md", "src/it's $(here).py.bak"}
	for _, file := range append(strays, "IGNORED_FIX_SUMMARY.md", "STAGED_FIX_SUMMARY.md", "KEPT_FIX_SUMMARY.md") {
		w.Write(file, file)
	}
	w.Write(".gitignore", "IGNORED*\n")
	w.Write(".git-sweep.toml", `keep = ["KEPT*"]`)
	w.Git("add", "STAGED_FIX_SUMMARY.md")
	w.send("session-start", `, "source": "compact"`)
	for _, members := range []string{`, "stop_hook_active": true`, `, "loop_count": 1`, `, "status": "aborted"`} {
		if reply := w.send("stop", members); reply != "" {
			t.Errorf("with %s: %s", members, reply)
		}
	}
	reason := gjson.Get(w.send("stop", `, "cwd": "src"`), "reason").Str
	if !strings.Contains(reason, ": "+strings.Join(strays, ", ")+". ") {
		t.Fatalf("the agent heard: %s", reason)
	}
	if reply := w.send("stop", ""); reply != "" {
		t.Errorf("the second time: %s", reply)
	}
	w.mustType("src", regexp.MustCompile("`(.*)`").FindStringSubmatch(reason)[1])
	if w.Exists(strays[0]) || w.Exists(strays[1]) || !w.Exists("FIX_SUMMARY.md") {
		t.Errorf("the command left %v", w.State())
	}
	if w.sweep(0, "undo"); w.Read(strays[1]) != strays[1] {
		t.Error("undo did not bring the file back")
	}
	w.Write("LATER_FIX_SUMMARY.md", "")
	if reply := w.send("stop", ""); !strings.Contains(reply, "`git sweep rm LATER_FIX_SUMMARY.md`") {
		t.Errorf("a turn later: %s", reply)
	}
}

func TestGitDecidesWhichNewNamesAreStrays(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.send("session-start", "")
	w.Write("COMMITTED_FIX_SUMMARY.md", "")
	w.Git("add", "COMMITTED_FIX_SUMMARY.md")
	w.Git("commit", "--quiet", "--message=wanted")
	w.Write(".git/mine", "PRIVATE*\n")
	w.Git("config", "core.excludesFile", w.Path(".git/mine"))
	w.Write(".gitignore", "cache/*\n!cache/shown/\n")
	w.Git("init", "--quiet", "other")
	for _, file := range []string{"PRIVATE_FIX_SUMMARY.md", "cache/hidden/a.py.bak", "other/FIX_SUMMARY.md", "cache/shown/a.py.bak", "cafe\u0301.py.bak"} {
		w.Write(file, "")
	}
	if reason := gjson.Get(w.send("stop", ""), "reason").Str; !strings.Contains(reason, ": cache/shown/a.py.bak, cafe\u0301.py.bak. ") {
		t.Errorf("the agent heard: %s", reason)
	}
}

func TestEachIgnoreFileSilencesAStrayByItself(t *testing.T) {
	t.Parallel()
	const stray, line = "src/old/a.py.bak", "*.bak\n"
	for name, ignore := range map[string]func(*hostWorld){
		"the folder's own": func(w *hostWorld) { w.Write("src/old/.gitignore", line) },
		"one above":        func(w *hostWorld) { w.Write(".gitignore", "[[:lower:]]ld/\n") },
		"info/exclude":     func(w *hostWorld) { w.Write(".git/info/exclude", line) },
		"the global one":   func(w *hostWorld) { w.home.Write("dotfiles/ignore", line) },
	} {
		w := newHostWorld(t)
		w.Write("README.md", "")
		w.Git("add", "README.md")
		w.home.Write("dotfiles/ignore", "")
		w.home.Write("gitconfig", "[core]\nexcludesFile = ~/linked\n")
		w.Must(os.Symlink("dotfiles/ignore", w.home.Path("linked")))
		w.env = append(w.env, "GIT_CONFIG_GLOBAL="+w.home.Path("gitconfig"))
		w.send("session-start", "")
		ignore(w)
		w.Write(stray, "")
		if reply := w.send("stop", ""); reply != "" {
			t.Errorf("%s: %s", name, reply)
		}
	}
}

func TestTheHookFollowsAChangeOfTheGlobalIgnoreFile(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.Write("README.md", "")
	w.Git("add", "README.md")
	w.home.Write("git/ignore", "src/\n")
	w.home.Write("on-branch", "[core]\nexcludesFile = .git/relative\n")
	w.Write(".git/relative", "*.bak\n")
	w.env = append(w.env, "GIT_CONFIG_GLOBAL="+w.home.Path("gitconfig"), "XDG_CONFIG_HOME="+w.home.Root)
	w.send("session-start", "")
	w.Write("src/a.py.bak", "")
	byDefault := w.send("stop", "")
	w.home.Write("gitconfig", "[core]\nexcludesFile =\n[includeIf \"onbranch:other\"]\npath = on-branch\n")
	withNone := w.send("stop", "")
	w.Git("symbolic-ref", "HEAD", "refs/heads/other")
	w.Write("src/b.py.bak", "")
	if onBranch := w.send("stop", ""); byDefault+onBranch != "" || !strings.Contains(withNone, "a.py.bak") {
		t.Errorf("the agent heard %q, %q and %q", byDefault, withNone, onBranch)
	}
}

func TestAStrayThatNoLineCouldIgnoreIsNamedWithoutGit(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.Write(".gitignore", "*.py[cod]\n/build/\nlogin\n*.bak\n")
	w.Git("add", ".gitignore")
	w.Git("config", "core.autocrlf", "input")
	w.send("session-start", "")
	for _, file := range []string{"LOGIN_FIX_SUMMARY.md", "STAGED_FIX_SUMMARY.md", "ignored.py.bak"} {
		w.Write(file, "")
	}
	w.Git("add", "STAGED_FIX_SUMMARY.md")
	w.env = append(w.env, "PATH="+t.TempDir())
	if reply := w.send("stop", ""); !strings.Contains(reply, "`git sweep rm LOGIN_FIX_SUMMARY.md`") {
		t.Error(reply)
	}
}

func TestANameThatWasNoStrayAtOneStopCountsAtTheNext(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.send("session-start", "")
	w.Write("STAGED_FIX_SUMMARY.md", "")
	w.Git("add", "STAGED_FIX_SUMMARY.md")
	whileStaged := w.send("stop", "")
	w.Git("rm", "--quiet", "--cached", "STAGED_FIX_SUMMARY.md")
	index := w.Read(".git/index")
	w.Write(".git/index", "broken")
	whileBroken := w.send("stop", "")
	w.Write(".git/index", index)
	if reply := w.send("stop", ""); whileStaged+whileBroken != "" || !strings.Contains(reply, "`git sweep rm STAGED_FIX_SUMMARY.md`") {
		t.Errorf("the agent heard %q, %q and %q", whileStaged, whileBroken, reply)
	}
}

func TestWhatWasMadeOutsideASessionIsNotItsOwn(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	if reply := w.send("stop", ""); reply != "" {
		t.Errorf("a session whose start was not seen: %s", reply)
	}
	w.Write("USERS_FIX_SUMMARY.md", "")
	w.send("session-start", `, "source": "resume"`)
	if reply := w.send("stop", ""); reply != "" {
		t.Errorf("after a resume: %s", reply)
	}
}

func TestAStrayCountsInAWorkTreeThatTheAgentEnteredLater(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.send("session-start", "")
	other := testrepo.New(t)
	other.Write("LOGIN_FIX_SUMMARY.md", "")
	w.Write("FINAL_FIX_SUMMARY.md", "")
	w.env = append(w.env, "CLAUDE_PROJECT_DIR="+w.Root)
	reply := w.send("stop", fmt.Sprintf(`, "cwd": %q`, other.Root))
	if !strings.Contains(reply, "`git sweep rm LOGIN_FIX_SUMMARY.md`") || !strings.Contains(reply, " rm FINAL_FIX_SUMMARY.md`") || !strings.Contains(reply, " -C ") {
		t.Error(reply)
	}
}

func TestEachHostIsSentBackInItsOwnForm(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.send("session-start", "")
	for i, c := range [][2]string{
		{`"hook_event_name": "Stop"`, `{"decision":"block","reason":"git-sweep`},
		{`"transcript_path": "/rollout-1.jsonl"`, `{"decision":"block","reason":"git-sweep`},
		{`"hook_event_name": "AfterAgent"`, `{"decision":"deny","reason":"git-sweep`},
		{`"sessionId": "s"`, `{"decision":"block","reason":"git-sweep`},
		{`"conversation_id": "s", "status": "completed", "loop_count": 0`, `{"followup_message":"git-sweep`},
		{`"host": "opencode"`, "git-sweep"},
	} {
		w.Write(fmt.Sprintf("PART%d_FIX_SUMMARY.md", i), "")
		if reply := w.send("stop", ", "+c[0]); !strings.HasPrefix(reply, c[1]) {
			t.Errorf("%s: %s", c[0], reply)
		}
	}
}

func TestOneOfTheEntriesThatRunAtOnceNamesManyStrays(t *testing.T) {
	t.Parallel()
	w := newHostWorld(t)
	w.send("session-start", "")
	for i := range 400 {
		w.Write(fmt.Sprintf("PART%d_FIX_SUMMARY.md", i), "")
	}
	replies := make([]string, 3)
	var running sync.WaitGroup
	for i := range replies {
		cmd := w.command("hook", "stop")
		running.Go(func() {
			out, _ := cmd.Output() // then it is empty
			replies[i] = string(out)
		})
	}
	running.Wait()
	if all := strings.Join(replies, ""); strings.Count(all, `"decision"`) != 1 || len(all) > 9000 || !strings.Contains(all, " more, which") {
		t.Errorf("%d bytes: %s", len(all), all)
	}
}

func TestAnErrorNeverKeepsAnAgentFromStopping(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*hostWorld){
		"no cache":       func(w *hostWorld) { w.env = append(w.env, "XDG_CACHE_HOME="+os.DevNull, "HOME="+os.DevNull) },
		"a broken index": func(w *hostWorld) { w.Write(".git/index", "broken") },
		"no repository":  func(w *hostWorld) { w.Must(os.RemoveAll(w.Path(".git"))) },
	} {
		w := newHostWorld(t)
		w.send("session-start", "")
		w.Write("LOGIN_FIX_SUMMARY.md", "")
		spoil(w)
		if reply := w.send("stop", ""); reply != "" {
			t.Errorf("%s: %s", name, reply)
		}
	}
}

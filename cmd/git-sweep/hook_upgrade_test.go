//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// Cursor appends its event to the command as a here-document.
func TestAnEventThatFollowsACommandStaysData(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{"", "{}", `{"version": 1}`, `{"version": 1, "hooks": {}}`, `{"hooks": {"postToolUse": []}}`} {
		w := newWorld(t)
		w.Write(".cursor/hooks.json", settings)
		w.Write("CLAUDE.md", strings.Repeat("line\n", 400))
		w.sweep(0, "hook", "install", "--agent", "cursor")
		command := gjson.Get(w.Read(".cursor/hooks.json"), "hooks.postToolUse.0.command").Str
		event := `{"cursor_version": "3", "tool_input": {"file_path": "CLAUDE.md", "content": "` + "`touch ran`" + `"}}`
		if reply := w.mustType("", command+" <<'END'\n"+event+"\nEND"); w.Exists("ran") || !strings.Contains(reply, "400 lines") {
			t.Errorf("%s answered %q", command, reply)
		}
		w.sweep(0, "hook", "uninstall", "--agent", "cursor")
		if got := w.Read(".cursor/hooks.json"); got != settings {
			t.Errorf("uninstall left %q of %q", got, settings)
		}
	}
}

func TestWhatAnEarlierVersionInstalledIsUpdatedAndRemoved(t *testing.T) {
	t.Parallel()
	const module, skill = ".opencode/plugins/git-sweep.js", ".agents/skills/git-sweep/SKILL.md"
	hosts := []string{"--agent", "cursor", "--agent", "copilot", "--agent", "opencode"}
	released := func() *world {
		w := newWorld(t)
		for sample, rel := range map[string]string{
			"cursor.json": ".cursor/hooks.json", "copilot.json": ".github/hooks/git-sweep.json", "opencode.js": module, "skill.txt": skill,
		} {
			text, err := os.ReadFile("../../testdata/formats/v2/hooks/" + sample)
			w.Must(err)
			w.Write(rel, string(text))
		}
		return w
	}
	expectRemoved := func(w *world) {
		w.sweep(0, append([]string{"hook", "uninstall"}, hosts...)...)
		if got := w.Read(".cursor/hooks.json"); got != `{"version": 1, "hooks": {}}`+"\n" || w.Exists(".github") || w.Exists(module) || w.Exists(skill) {
			t.Errorf("uninstall left %v, with %s", w.State(), got)
		}
	}
	expectRemoved(released())

	w := released()
	for _, args := range [][]string{{"status"}, {"status", "-r"}, {"hook", "status"}} {
		if ran := w.sweep(0, args...); !strings.Contains(ran.stdout+ran.stderr, "out of date") {
			t.Errorf("%s says %+v", args, ran)
		}
	}
	w.sweep(0, "hook", "install")
	if got := w.Read(".cursor/hooks.json"); strings.Contains(got, "#") || strings.Count(got, "' sweep-hook") != 4 || w.sweep(0, "status").stderr != "" {
		t.Errorf("install left %s", got)
	}
	expectRemoved(w)
}

// commandsOf returns the command after an edit that each host has, in a project whose files were empty.
func commandsOf(w *world) map[string]string {
	commands := map[string]string{}
	for host, at := range map[string][2]string{
		"claude": {".claude/settings.json", "hooks.PostToolUse.0.hooks.0.command"}, "codex": {".codex/hooks.json", "hooks.PostToolUse.0.hooks.0.command"},
		"gemini": {".gemini/settings.json", "hooks.AfterTool.0.hooks.0.command"}, "cursor": {".cursor/hooks.json", "hooks.postToolUse.0.command"},
	} {
		w.Write(at[0], "{\r\n}")
		w.sweep(0, "hook", "install", "--agent", host)
		commands[host] = gjson.Get(w.Read(at[0]), at[1]).Str
	}
	return commands
}

func TestEachCommandWorksInEachShellAndIsSilentWithoutTheProgram(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	for _, shell := range []string{"sh", "zsh", "fish", "pwsh"} {
		t.Run(shell, func(t *testing.T) {
			testrepo.Need(t, shell)
			w := newWorld(t)
			w.Write("CLAUDE.md", strings.Repeat("line\n", 400))
			const event = `{"tool_input": {"file_path": "CLAUDE.md"}}`
			withoutProgram := testrepo.PathOf(t, "git", "dirname") // a script that starts a shell may need the second
			commands := commandsOf(w)
			if shell == "pwsh" { // as Cursor wraps it on Windows
				commands["cursor"] = "'" + event + "' | & { $input | " + commands["cursor"] + " }"
				commands["claude"] = "'" + event + "' | & " + commands["claude"]
			}
			for host, command := range commands {
				for path, answers := range map[string]bool{os.Getenv("PATH"): true, withoutProgram: false} {
					cmd := exec.Command(shell, "-c", command)
					cmd.Dir = w.Root
					cmd.Env = slices.Concat(os.Environ(), w.env, []string{"PATH=" + path, "POWERSHELL_TELEMETRY_OPTOUT=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1"})
					cmd.Stdin = strings.NewReader(event)
					out, err := cmd.CombinedOutput()
					unfit := strings.Contains(command, "&&") || strings.Contains(command, "||") // for PowerShell 5.1
					if err != nil || unfit || strings.Contains(string(out), "400 lines") != answers || (len(out) > 0) != answers {
						t.Errorf("%s: %s gave %v: %s", host, command, err, out)
					}
				}
			}
		})
	}
}

func TestNoEarlierCommandWithACommentGoesUnnoticed(t *testing.T) {
	t.Parallel()
	const call = "command -v git-sweep >/dev/null 2>&1 && git-sweep hook post-tool-use || true"
	const main, local = ".claude/settings.json", ".claude/settings.local.json"
	link := func(how func(string, string) error) func(*world) {
		return func(w *world) {
			w.Must(os.MkdirAll(w.Path(".claude"), 0o755))
			w.Must(how(w.Path("shared.json"), w.Path(main)))
		}
	}
	for name, c := range map[string]struct {
		file, command string
		prepare       func(*world)
		keeps         string // a part of the command that install updates; "" if it gives the line instead
	}{
		"local":                {file: local, command: call + " # hooks was {}", keeps: "hooks was {}"},
		"beside a broken file": {file: local, command: call + " # this file was empty", prepare: func(w *world) { w.Write(main, "{") }, keeps: "this file was empty"},
		"edited":               {file: main, command: strings.Replace(call, "&& ", "&& GIT_SWEEP_LANG=ja ", 1) + " # hooks was {}", keeps: "GIT_SWEEP_LANG=ja"},
		"the user's comment":   {file: main, command: call + " # leave this"},
		"edited at its end":    {file: main, command: call + " & # hooks was {}"},
		"a symlink":            {file: "shared.json", command: call + " # hooks was {}", prepare: link(os.Symlink)},
		"a hard link":          {file: "shared.json", command: call + " # hooks was {}", prepare: link(os.Link)},
	} {
		w := newWorld(t)
		w.Write(c.file, fmt.Sprintf(`{"hooks": {"PostToolUse": [{"hooks": [{"command": %q}]}]}}`, c.command))
		if c.prepare != nil {
			c.prepare(w)
		}
		before := w.Read(c.file)
		if !strings.Contains(w.sweep(0, "status").stderr, "date") {
			t.Errorf("%s: the overview gives no warning", name)
		}
		installed := w.sweep(0, "hook", "install").stdout
		if c.keeps == "" {
			replace := gjson.Get(w.sweep(0, "hook", "status", "--json").stdout, "claude.replace.0")
			if w.Read(c.file) != before || !replace.Get("unsafe").Bool() || !strings.Contains(installed, "    "+replace.Get("new").Str+"\n") {
				t.Errorf("%s: install said %s", name, installed)
			}
			w.Must(os.WriteFile(w.Path(c.file), []byte(strings.Replace(before, replace.Get("old").Str, replace.Get("new").Str, 1)), 0o644))
		}
		command := gjson.Get(w.Read(c.file), "hooks.PostToolUse.0.hooks.0.command").Str
		w.typeLine("", command+" <<'END'\n\"`touch ran`\"\nEND")
		if w.Exists("ran") || !strings.Contains(command, c.keeps) || w.sweep(0, "status").stderr != "" {
			t.Errorf("%s: it is now %s", name, command)
		}
	}
}

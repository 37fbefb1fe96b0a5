package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep/target"
)

// sweptForCompletion returns a project with a rule of its own and one sweep, and that sweep's id.
func sweptForCompletion(t *testing.T) (*world, string) {
	w := newWorld(t)
	w.Write(".git-sweep.toml", "[[rule]]\nname = 'zebra-logs'\npaths = ['zebra/*']\nclass = 'local'\n")
	for _, source := range []string{"Acme", "Beta"} {
		w.Write("Theses/"+source+".md", "now\n")
		w.Write("_Archive/Snapshots/"+source+" (pre-sync 2025-01-01).md", "---\nsnapshot_of: '[[Theses/"+source+"]]'\nsnapshot_date: 2025-01-01\n---\nthen\n")
	}
	w.Write("folder/file", "")
	w.Write("fold.txt", "")
	w.Age("_Archive", 400)
	w.Commit(400)
	id := w.report(0, "apply", "snapshots", "--yes").ID
	if id == "" {
		t.Fatal("nothing was swept")
	}
	return w, id
}

// offered returns the words that complete a line, whose last word may be empty.
func (w *world) offered(line string) (words []string) {
	w.T.Helper()
	for offer := range strings.Lines(w.sweep(0, append([]string{"__completeNoDesc"}, strings.Split(line, " ")...)...).stdout) {
		if !strings.HasPrefix(offer, ":") {
			words = append(words, strings.TrimSuffix(offer, "\n"))
		}
	}
	return words
}

func TestCompletionOffers(t *testing.T) {
	t.Parallel()
	w, id := sweptForCompletion(t)
	var all []string
	for _, target := range target.All() {
		all = append(all, string(target.Name))
	}
	slices.Sort(all)
	for line, want := range map[string][]string{
		"plan ":                        all,
		"apply ":                       all,
		"plan litter --rule z":         {"zebra-logs"},
		"ti":                           {"tidy"},
		"tidy --no":                    {"--no-home"},
		"keep --rem":                   {"--remove"},
		"fi":                           {"find"},
		"pr --ar":                      {"--archive"},
		"pick ":                        {"home"},
		"schedule ":                    {"start", "status", "stop"},
		"schedule start --scheduler c": {"cron"},
		"apply litter --pu":            {"--purge"},
		"apply worktrees --pu":         nil,
		"hook te":                      {"test"},
		"review ":                      {"preview", "execute", "help"},
		"review preview --ag":          {"--age"},
		"ignore --ch":                  {"--check"},
		"hook install --agent ":        {"claude", "codex", "gemini", "copilot", "cursor", "opencode"},
		"plan memory --lang ":          {"en", "es", "pt-BR"},
		"undo ":                        {id},
		"log 2026":                     {id},
		"undo " + id + " ":             nil,
		"clean ":                       {"orphans", "inbox"},
		"completion ":                  {"bash", "zsh", "fish"},
		"--color a":                    {"auto", "always"},
		"trash empty --recovery ":      {"committed", "pushed", "off"},
		"plan --older-than ":           nil,
		"restore _Archive/Snapshots/A": {"_Archive/Snapshots/Acme (pre-sync 2025-01-01).md"},
		"-C folder restore ../_Archive/Snapshots/B": {"../_Archive/Snapshots/Beta (pre-sync 2025-01-01).md"},
		"-C missing undo ":                          nil,
	} {
		if got := w.offered(line); !slices.Equal(got, want) {
			t.Errorf("%q offers %q, want %q", line, got, want)
		}
	}

	w.Write(".git-sweep.toml", "not toml")
	if got := w.offered("undo "); !slices.Equal(got, []string{id}) {
		t.Errorf("with a broken configuration, undo offers %q", got)
	}
	w.sweep(0, "undo")
	if got := w.offered("restore "); got != nil {
		t.Errorf("after the undo, restore offers %q", got)
	}
}

func TestCompletionLeavesOutControlCharacters(t *testing.T) {
	got, _ := offersFor("", []shellOffer{{word: "a\nb"}, {word: "\x1b[2J"}, {word: "a\tb"}, {"é b", "x\ny"}, {word: "é b"}})
	if want := []string{"é b\tx\\ny"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCompletionRefusesOtherShells(t *testing.T) {
	if r := newWorld(t).report(2, "completion", "csh"); r.Category != "invalid-arguments" {
		t.Errorf("got %+v", r)
	}
}

func TestCompletionInRealShells(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	for _, shell := range []struct{ name, start, load string }{
		{"bash", "bash --norc", `. /usr/share/bash-completion/bash_completion; eval "$(git sweep completion bash)"`},
		{"zsh", "zsh -f", `autoload compinit; compinit -uD; eval "$(git sweep completion zsh)"`},
		{"fish", "fish --private", `set fish_autosuggestion_enabled 0; git sweep completion fish | source`},
	} {
		t.Run(shell.name, func(t *testing.T) {
			t.Parallel()
			testrepo.Need(t, shell.name)
			if shell.name == "bash" {
				if _, err := os.Stat("/usr/share/bash-completion/bash_completion"); err != nil {
					testrepo.Need(t, "bash-completion")
				}
			}
			w, id := sweptForCompletion(t)
			elsewhere := testrepo.Folder(t).Root
			term := startShell(w, shell.start)
			term.enter(shell.load)
			for _, program := range []string{"git sweep ", "git-sweep "} {
				for typed, want := range map[string]string{
					"expl":                               "explain ",
					"plan sna":                           "plan snapshots ",
					"plan snapshots --older":             "plan snapshots --older-than ",
					"plan --recovery pu":                 "plan --recovery pushed ",
					"--color=ne":                         "--color=never ",
					"apply litter --rule zeb":            "apply litter --rule zebra-logs ",
					"undo 2":                             "undo " + id + " ",
					"undo --to fol":                      "undo --to folder/",
					"undo --to=fol":                      "undo --to=folder/",
					"explain fold.":                      "explain fold.txt ",
					"log fold.":                          "log fold.",
					"restore _Archive/Snapshots/A":       `restore _Archive/Snapshots/Acme\ \(pre-sync\ 2025-01-01\).md `,
					"restore '_Archive/Snapshots/Beta (": `restore '_Archive/Snapshots/Beta (pre-sync 2025-01-01).md' `,
				} {
					term.expectCompletion(program+typed, program+want)
				}
			}
			term.expectCompletion("git cherry-p", "git cherry-pick ")
			if shell.name != "zsh" { // which lists it only from a file in fpath
				term.expectCompletion("git swe", "git sweep ")
			}
			term.enter("cd " + elsewhere)
			for _, start := range []string{"git -C " + w.Root + " sweep", "git sweep -C " + w.Root, "git-sweep -C " + w.Root} {
				term.expectCompletion(start+" log 2", start+" log "+id+" ")
			}
		})
	}
}

// liveShell is an interactive shell in a tmux server of its own.
type liveShell struct {
	*world
	socket string
}

func startShell(w *world, command string) liveShell {
	testrepo.Need(w.T, "tmux")
	// The path of a socket must be short.
	dir, err := os.MkdirTemp("", "tmux")
	w.Must(err)
	s := liveShell{w, filepath.Join(dir, "s")}
	// Without this folder, fish starts reading every man page in the background.
	w.Must(os.MkdirAll(filepath.Join(dir, "fish", "generated_completions"), 0o777))
	w.env = append(w.env, "XDG_DATA_HOME="+dir, "XDG_CACHE_HOME="+dir, "XDG_CONFIG_HOME="+dir, "HISTFILE=", "EDITOR=", "VISUAL=")
	w.T.Cleanup(func() {
		s.tmux("kill-server")
		os.RemoveAll(dir)
	})
	s.tmux(append([]string{"-f", os.DevNull, "new-session", "-d", "-x", "400", "-y", "50"}, strings.Fields(command)...)...)
	return s
}

func (s liveShell) tmux(args ...string) string {
	s.T.Helper()
	cmd := exec.Command("tmux", append([]string{"-S", s.socket}, args...)...)
	cmd.Dir, cmd.Env = s.Root, append(os.Environ(), s.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.T.Fatalf("tmux %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// await returns the screen once it does, or does not, show text.
func (s liveShell) await(text string, shown bool) string {
	s.T.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		screen := s.tmux("capture-pane", "-p")
		if strings.Contains(screen, text) == shown {
			return screen
		}
		if time.Now().After(deadline) {
			s.T.Fatalf("waited in vain for %q to be shown: %v\n%s", text, shown, strings.TrimSpace(screen))
		}
	}
}

func (s liveShell) enter(line string) {
	s.T.Helper()
	s.tmux("send-keys", line+"; printf 'rea%s\\n' dy", "Enter")
	s.await("ready", true)
	s.tmux("send-keys", "C-l")
	s.await("ready", false)
}

// expectCompletion types a line and a tab. The mark that follows shows that the shell has finished.
func (s liveShell) expectCompletion(typed, want string) {
	s.T.Helper()
	const mark = "MARK"
	s.tmux("send-keys", typed, "Tab", mark)
	if screen := s.await(mark, true); !strings.Contains(screen, want+mark) {
		s.T.Errorf("%s<TAB> should give %q; the screen is\n%s", typed, want, strings.TrimSpace(screen))
	}
	s.tmux("send-keys", "C-u", "C-l")
	s.await(mark, false)
}

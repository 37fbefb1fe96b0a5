//go:build unix

package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/hooks/commit"
	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// guarding is what real commits do under a setup.
type guarding int

const (
	guarded   guarding = iota // a lock is stopped, and a clean commit passes
	unguarded                 // a lock is committed
	mendable                  // the same, and doing as status says makes it guarded
	jammed                    // no commit passes
)

// cannotTell is in the explanation when only running the hook can show what it does.
const cannotTell = "`git sweep hook test`"

type hookSetup struct {
	name string
	make string // shell, in which `put FILE TEXT` writes an executable file
	want guarding
	why  string // a part of the explanation
}

const putFunction = `put() { mkdir -p "$(dirname "$1")" && printf -- "$2\n" >"$1" && chmod +x "$1"; }; set -e; `

func (w *world) hookStatus() commit.Setup {
	var status struct{ Git commit.Setup }
	w.Must(json.Unmarshal([]byte(w.sweep(0, "hook", "status", "--json").stdout), &status))
	return status.Git
}

// commits reports whether a commit of the file passes, and leaves nothing staged.
func (w *world) commits(file string) (output string, ok bool) {
	return w.typeLine(".", "echo $RANDOM >>"+file+" && git add -f "+file+" && git commit -qm x || { git reset -q; false; }")
}

// followAdvice does what status says, where that is to add lines at the top or the end.
func (w *world) followAdvice(s commit.Setup) {
	if s.Lines != "" {
		old, _ := os.ReadFile(w.Path(s.File)) // it may be new
		text := string(old) + s.Lines
		switch first, rest, _ := strings.Cut(string(old), "\n"); s.Where {
		case "above its other commands":
			text = s.Lines + string(old)
		case "below its first line", "as the first item of repos":
			text = first + "\n" + s.Lines + rest
		}
		w.Must(os.WriteFile(w.Path(s.File), []byte(text), 0o644))
	}
	if s.State == commit.Absent {
		w.sweep(0, "hook", "install")
	}
	w.mustType(".", strings.TrimPrefix(s.Then, "npx "))
	w.mustType(".", "git rm -qf --ignore-unmatch .vault-lock; git add -A; git commit -q --no-verify --allow-empty -m advice")
}

func (c hookSetup) try(t *testing.T, env ...string) {
	if strings.Contains(c.make, "env perl") {
		testrepo.Need(t, "perl")
	}
	w := newWorld(t)
	w.env = append(append(w.env, "NO_COLOR=1"), env...)
	w.mustType(".", "git commit -q --allow-empty -m first")
	w.mustType(".", putFunction+c.make+"\ngit add -A; git commit -q --no-verify --allow-empty -m setup")
	for want := c.want; ; want = guarded {
		s := w.hookStatus()
		saysChecked := s.State == commit.Installed || s.State == commit.Managed
		asMade := want == c.want
		uncertain := asMade && c.why == cannotTell
		explains := !asMade || strings.Contains(s.Why, c.why)
		if saysChecked != (want == guarded && !uncertain) || s.Uncertain != uncertain || !explains {
			t.Fatalf("status is %+v", s)
		}
		if tried := w.try("hook", "test"); (tried.code == 0) != (want == guarded) || tried.code > 1 {
			t.Fatalf("hook test gave %+v", tried)
		}
		if out, ok := w.commits("clean.txt"); ok == (want == jammed) {
			t.Fatalf("a clean commit passed: %v\n%s", ok, out)
		}
		out, ok := w.commits(".vault-lock")
		if ok != (want == unguarded || want == mendable) || (want == guarded && !strings.Contains(out, "(local-artifact")) {
			t.Fatalf("the lock was committed: %v\n%s", ok, out)
		}
		if want != mendable {
			return
		}
		w.followAdvice(s)
	}
}

func tryHookSetups(t *testing.T, program string, setups []hookSetup) {
	t.Parallel()
	testrepo.Need(t, program)
	for _, c := range setups {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			c.try(t)
		})
	}
}

func TestStatusAgreesWithCommitsUnderPlainGit(t *testing.T) {
	const hook = "put .git/hooks/pre-commit "
	tryHookSetups(t, "git", []hookSetup{
		{"after an exit", hook + `'#!/bin/sh\nexit 0\ngit sweep check || exit'`, mendable, cannotTell},
		{"result dropped", hook + `'#!/bin/sh\ngit sweep check\necho done'`, mendable, cannotTell},
		{"in another script", hook + `'#!/bin/sh\n"$(git rev-parse --show-toplevel)/bin/lint"'; put bin/lint 'git sweep check'`, guarded, cannotTell},
		{"not executable", hook + `'git sweep check'; chmod -x .git/hooks/pre-commit`, mendable, "has the check already"},
		{"ours, not executable", `git sweep hook install; chmod -x .git/hooks/pre-commit`, mendable, "not executable"},
		{"another language", hook + `'#!/usr/bin/env perl\nexit 0;'`, unguarded, cannotTell},
		{"named in another language", hook + `'#!/usr/bin/env perl\nexec "git", "sweep", "check";'`, guarded, cannotTell},
		{"CRLF", hook + `'#!/bin/sh\r\ngit sweep check\r'`, jammed, "CRLF"},
		{"a broken link", `mkdir -p .git/hooks; ln -s gone .git/hooks/pre-commit`, unguarded, "leads to no file"},
		{"turned off", `git sweep hook install; git config core.hooksPath /dev/null`, mendable, "turned off"},
		{"turned off for the user", `git sweep hook install; git config --global core.hooksPath ''`, mendable, "turned off"},
		{"a folder that has gone", `git sweep hook install; git config core.hooksPath "$HOME/gone"`, mendable, "does not exist"},
	})
}

func TestInstallRepairsOurHookAfterACheckoutWithCRLF(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.mustType(".", "git config core.hooksPath h && git sweep hook install && git add h && git commit -qm hook && rm h/* && git -c core.autocrlf=true checkout h")
	if s := w.hookStatus(); s.State != commit.Absent || !strings.Contains(s.Why, "h/pre-commit text eol=lf") {
		t.Errorf("status is %+v", s)
	}
	w.sweep(0, "hook", "install")
	if out, ok := w.commits("clean.txt"); !ok {
		t.Error(out)
	}
	if w.sweep(0, "hook", "uninstall"); w.Exists("h") {
		t.Error("the repaired hook lost the record of its folder")
	}
}

func TestStatusAgreesWithCommitsUnderGitsOwnConfiguration(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	path := testrepo.PathWithCurrentGit(t)
	const named = "git config hook.s.command 'git sweep check'; git config hook.s.event "
	for _, c := range []hookSetup{
		{"for commits", named + "pre-commit; git config core.hooksPath /dev/null", guarded, ""},
		{"for pushes", named + "pre-push", mendable, "does not run hook.s.command"},
		{"disabled", named + "pre-commit; git config hook.s.enabled false", mendable, "disabled"},
	} {
		t.Run(c.name, func(t *testing.T) { c.try(t, "PATH="+path) })
	}
}

// localHook is a configuration of pre-commit's with one hook, less its last keys and brace.
const localHook = `repos:\n- repo: local\n  hooks:\n  - {id: s, name: s, language: system, entry: git sweep check`

func preCommitSetups(program string) []hookSetup {
	config := "put .pre-commit-config.yaml '"
	install := "'; " + program + " install"
	const sound = localHook + ", pass_filenames: false"
	return []hookSetup{
		{"sound", config + sound + ", stages: [commit]}" + install, guarded, "only deletes"},
		{"another stage", config + `default_stages: [pre-push]\n` + strings.Replace(sound, "repos:", "exclude: x\\nrepos:", 1) + "}" + install, mendable, "only for the stage pre-push"},
		{"file names", config + localHook + "}" + install, jammed, "pass_filenames"},
		{"no language", config + strings.Replace(sound, " language: system,", "", 1) + "}" + install, jammed, "lacks a name or a language"},
		{"some files", config + sound + ", types: [python]}" + install, unguarded, cannotTell},
		{"another file", config + sound + `}'; put ci/hooks.yaml 'repos:\n- repo: meta\n  hooks: [{id: identity}]` + install + " -c ci/hooks.yaml", mendable, ""},
		{"our hook came first", "git sweep hook install; " + config + "repos: [{repo: meta, hooks: [{id: identity}]}]" + install, guarded, ""},
		{"edited hook", config + sound + "}" + install + `; put h "$(sed '1a\
exit 0' .git/hooks/pre-commit)"; mv h .git/hooks/pre-commit`, unguarded, cannotTell},
	}
}

func TestStatusAgreesWithCommitsUnderPreCommit(t *testing.T) {
	testrepo.Slow(t)
	tryHookSetups(t, "pre-commit", preCommitSetups("pre-commit"))
}

func TestStatusAgreesWithCommitsUnderPrek(t *testing.T) {
	testrepo.Slow(t)
	const sound = localHook + ", pass_filenames: false}"
	tryHookSetups(t, "prek", append(preCommitSetups("prek"), []hookSetup{
		{"TOML comes first", `put .pre-commit-config.yaml '` + sound + `'; put prek.toml '[[repos]]\nrepo = "meta"\nhooks = [{id = "identity"}]'; prek install`, mendable, "prek"},
		{"inline TOML, not installed", `put prek.toml 'repos = [\n]'`, mendable, "prek"},
		{"yml", `put .pre-commit-config.yml '` + sound + `'; prek install`, guarded, ""},
		{"installed without it", `put .pre-commit-config.yaml '` + sound + `\n  - {id: t, name: t, language: system, entry: echo}'; prek install --skip s`, unguarded, "without the hook s"},
	}...))
}

func TestStatusAgreesWithCommitsUnderLefthook(t *testing.T) {
	testrepo.Slow(t)
	main := func(keys string) string {
		return `put lefthook.yml 'pre-commit:\n  commands:\n    s:\n      run: git sweep check\n` + keys + `'; lefthook install; `
	}
	tryHookSetups(t, "lefthook", []hookSetup{
		{"not for merges", main(`  skip: [merge, ref: release/*]`), guarded, "leaves some commits out"},
		{"not on this branch", main(`      skip: [ref: "*"]`), unguarded, "`skip` in lefthook.yml"},
		{"only on another", main(`      only: [ref: release]`), unguarded, "`only`"},
		{"by a command", main(`      skip: [run: test -e x]`), guarded, cannotTell},
		{"some files", main(`      glob: "*.go"`), unguarded, cannotTell},
		{"skipped locally", main("") + `put .lefthook-local.toml '[pre-commit.commands.s]\nskip = true'`, unguarded, ".lefthook-local.toml"},
		{"excluded by tag", main(`      tags: slow`) + `put lefthook-local.yml 'pre-commit: {exclude_tags: [slow]}'`, unguarded, "exclude_tags"},
		{"wrapped locally", main("") + `put lefthook-local.yml 'pre-commit: {commands: {s: {run: "{cmd} || true"}}}'`, unguarded, cannotTell},
		{"another hook", `put lefthook.yml 'pre-push:\n  jobs:\n  - run: git sweep check'; lefthook install`, mendable, "not for pre-commit"},
		{"extended", `put lefthook.jsonc '{\n\t// shared\n\t"extends": ["ci/*.yml"]\n}'; put ci/a.yml 'pre-commit: {jobs: [{group: {jobs: [{run: git sweep check}]}}]}'; lefthook install`, guarded, ""},
		{"a job skipped by name", `put lefthook.yml 'pre-commit: {jobs: [{name: s, run: git sweep check}]}'; put lefthook-local.yml 'pre-commit: {jobs: [{name: s, skip: true}]}'; lefthook install`, unguarded, "skip"},
		{"a script", `put lefthook.yml 'pre-commit: {scripts: {s.sh: {runner: sh}}}'; put .lefthook/pre-commit/s.sh 'git sweep check'; lefthook install`, guarded, ""},
		{"turned off by rc", `put rc 'export LEFTHOOK=0'; ` + main("rc: ./rc"), unguarded, cannotTell},
	})
}

func TestStatusAgreesWithCommitsUnderHusky(t *testing.T) {
	testrepo.Slow(t)
	tryHookSetups(t, "husky", []hookSetup{
		{"any failure stops it", `put .husky/pre-commit 'git sweep check\necho done'; husky`, guarded, ""},
		{"not installed", `put .husky/pre-commit 'git sweep check'`, mendable, "has the check already"},
		{"in a subfolder", `put .husky/pre-commit 'git sweep check'; put web/.husky/pre-commit true; husky web/.husky`, mendable, cannotTell},
		{"by another name", `husky tools`, mendable, "husky"},
		{"through npm", `put package.json '{"scripts":{"lint":"git sweep check"}}'; put .husky/pre-commit 'npm run -s lint'; husky`, guarded, cannotTell},
		{"turned off", `put .husky/pre-commit 'git sweep check'; husky; put "${XDG_CONFIG_HOME:-$HOME/.config}/husky/init.sh" 'export HUSKY=0'`, unguarded, cannotTell},
	})
}

func TestAManagerThatTheEnvironmentTurnsOffChecksNothing(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	for program, c := range map[string]hookSetup{
		"husky":    {"HUSKY=0", `put .husky/pre-commit 'git sweep check'; HUSKY=1 husky`, unguarded, "HUSKY=0"},
		"lefthook": {"LEFTHOOK=0", `put lefthook.yml 'pre-commit: {jobs: [{run: git sweep check}]}'; lefthook install`, unguarded, "LEFTHOOK=0"},
		"prek":     {"SKIP=a,s", `put .pre-commit-config.yaml '` + localHook + `, pass_filenames: false}'; SKIP= prek install`, unguarded, "SKIP"},
	} {
		t.Run(program, func(t *testing.T) {
			testrepo.Need(t, program)
			c.try(t, c.name)
		})
	}
}

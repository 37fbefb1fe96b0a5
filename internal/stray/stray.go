// Package stray tells by a path alone whether a file looks like something that an agent
// left among the project's own: a report, a one-off script, captured output or a backup.
// A name is a weak sign, so every answer is a guess.
package stray

import (
	"path"
	"slices"
	"strings"
)

// Rule is one kind of stray.
type Rule struct {
	Name  string
	Title string // what the files are, for people
	About string // which names fit
}

// The names of the rules.
const (
	Report = "report"
	Script = "script"
	Output = "output"
	Backup = "backup"
)

// Rules lists the kinds of stray.
func Rules() []Rule {
	return []Rule{
		{Name: Report, Title: "Reports and summaries", About: "names such as FIX_SUMMARY.md"},
		{Name: Script, Title: "One-off scripts", About: "names such as debug_login.py, at the root"},
		{Name: Output, Title: "Captured output", About: "names such as build.log or output.txt, at the root"},
		{Name: Backup, Title: "Backup copies", About: "names such as app.js.bak"},
	}
}

// Names lists the names of the rules.
func Names() []string { return []string{Report, Script, Output, Backup} }

// Named returns the rule of that name, or nil.
func Named(name string) *Rule {
	rules := Rules()
	i := slices.IndexFunc(rules, func(r Rule) bool { return r.Name == name })
	if i < 0 {
		return nil
	}
	return &rules[i]
}

// Fit returns the rule that a file's path, from the root, fits with no other sign.
func Fit(file string) (Rule, bool) {
	name := path.Base(file)
	ext := path.Ext(name)
	words := strings.FieldsFunc(strings.ToLower(strings.TrimSuffix(name, ext)), func(r rune) bool { return r == '_' || r == '-' })
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(some, w) })
	}
	switch {
	case name != file || name[0] == '.':
	case ext == ".bak" || ext == ".orig":
		return *Named(Backup), true
	case ext == ".log":
		return *Named(Output), true
	case len(words) < 2:
	case ext == ".md" && has("summary", "report", "complete", "fix", "fixes", "status", "plan"):
		return *Named(Report), true
	case slices.Contains([]string{".py", ".js", ".sh"}, ext) && has("debug", "fix", "verify", "tmp"):
		return *Named(Script), true
	}
	return Rule{}, false
}

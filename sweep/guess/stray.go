package guess

import (
	"path"
	"slices"
	"strings"
)

// StrayRule is one kind of stray.
type StrayRule struct {
	Name   string
	Title  string // what the files are, for people
	Plural string // the same in a word
	About  string // which names fit
}

// The names of the rules.
const (
	Report = "report"
	Script = "script"
	Output = "output"
	Backup = "backup"
)

// StrayRules lists the kinds of stray.
func StrayRules() []StrayRule {
	return []StrayRule{
		{Name: Report, Title: "Reports and summaries", Plural: "reports", About: "names such as FIX_SUMMARY.md"},
		{Name: Script, Title: "One-off scripts", Plural: "one-off scripts", About: "names such as debug_login.py"},
		{Name: Output, Title: "Captured output", Plural: "output", About: "names such as build.log or output.txt"},
		{Name: Backup, Title: "Backup copies", Plural: "backups", About: "names such as app.js.bak"},
	}
}

// StrayRuleNames lists the names of the rules.
func StrayRuleNames() []string { return []string{Report, Script, Output, Backup} }

// StrayRuleNamed returns the rule of that name, or nil.
func StrayRuleNamed(name string) *StrayRule {
	rules := StrayRules()
	i := slices.IndexFunc(rules, func(r StrayRule) bool { return r.Name == name })
	if i < 0 {
		return nil
	}
	return &rules[i]
}

// Strength says how much a name tells.
type Strength int

// The strengths, from the least.
const (
	Faint        Strength = iota // any file could have such a name, so it counts only among those that tell more
	Weak                         // it is worth a question
	Telling                      // a hook speaks of it, but a project's own file may have it too
	AmongReports                 // it is Telling, and Plain beside a report that is
	Plain                        // agents leave such files, and projects do not keep them
)

// FromName is what a path suggests.
type FromName struct {
	Rule     string
	Strength Strength
	Sign     string // what in the path suggests it
	// Document says that the name has a word such as GUIDE or PRD, which speaks against it.
	Document bool
	// Original, where it is set, is a file beside which the name is Plain.
	Original string
}

// Stray returns the rule that a file's path, from the root, fits well enough for a hook to speak of it.
func Stray(file string) (StrayRule, bool) { return StrayIn(path.Dir(file), path.Base(file)) }

// StrayIn is Stray for a name in a folder. It is quick with the names of most files.
func StrayIn(dir, name string) (StrayRule, bool) {
	// Below the root, only capitals set a report apart from a project's pages.
	reportCounts := dir == "." || InCapitals(strings.TrimSuffix(name, path.Ext(name)))
	if !reportCounts && !MayBeBackup(name) {
		return StrayRule{}, false
	}
	guess, fits := ByName(Folder{Path: "."}, name)
	standsOut := dir == "." || guess.Rule == Backup || (guess.Rule == Report && reportCounts)
	if !fits || guess.Strength < Telling || !standsOut || FolderAt(dir).SetApart() {
		return StrayRule{}, false
	}
	return *StrayRuleNamed(guess.Rule), true
}

// StandsOut reports whether a name is that of a page in capitals, of two words or more, as agents name their reports.
func StandsOut(name string) bool {
	stem, isPage := strings.CutSuffix(name, ".md")
	return isPage && InCapitals(stem) && len(wordsOf(stem)) > 1
}

// MayBeBackup is a quick test, which is true of every name that ByName takes for a backup's.
func MayBeBackup(name string) bool {
	if ext, simple := simpleExtension(name); simple {
		return isBackupExtension(ext)
	}
	_, backup := asBackup(name)
	return backup
}

// MayBeStray is a quick test, which is true of every name that ByName accepts below the root.
func MayBeStray(name string) bool {
	const extensions = pageExtensions + scriptExtensions + outputExtensions
	return MayBeBackup(name) || extensions.has(strings.ToLower(path.Ext(name)))
}

// simpleExtension returns the extension of a name such as parser.go: one word, and then
// one extension of letters. Most names are such, and status looks at every one.
func simpleExtension(name string) (ext string, simple bool) {
	for i := range len(name) {
		switch c := name[i]; {
		case c == '.' && ext == "":
			ext = name[i:]
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z':
		case '0' <= c && c <= '9' && ext == "":
		default:
			return "", false
		}
	}
	return ext, true
}

// ByName returns what the name of a file suggests. Only a backup, or a file at the root, is more than
// Weak. Whether the folder is Closed is for the caller to ask.
func ByName(in Folder, name string) (FromName, bool) {
	guess, fits := asBackup(name)
	if !fits {
		guess, fits = byExtension(in, name)
	}
	mayBePlain := in.Path == "." || (guess.Rule == Backup && !in.SetApart())
	if !mayBePlain {
		guess.Strength = min(guess.Strength, Weak)
		guess.Original = ""
	}
	return guess, fits
}

func byExtension(in Folder, name string) (FromName, bool) {
	ext := path.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	ext = strings.ToLower(ext)
	words := wordsOf(stem)
	if len(words) == 0 || stem[0] == '.' {
		return FromName{}, false
	}
	if guess, fits := asOutput(in, stem, ext, words); fits {
		return guess, true
	}
	if pageExtensions.has(ext) {
		return asReport(in, ext, words)
	}
	return asScript(in, stem, ext, words)
}

// byFolder is the guess at a file that has only its folder against it.
func (f Folder) byFolder(rule string) FromName {
	return FromName{Rule: rule, Strength: Weak, Sign: "it lies in " + f.Group + "/"}
}

// wordsOf cuts a name into its words, in lower case.
func wordsOf(stem string) []string {
	return strings.FieldsFunc(strings.ToLower(stem), func(r rune) bool { return strings.ContainsRune("_- .()", r) })
}

// list is some words, each with a space on both sides. A constant costs a hook nothing at start-up.
type list string

func (l list) has(word string) bool { return word != "" && strings.Contains(string(l), " "+word+" ") }

// first returns the first of the words that the list has, with or without a number after it, or "".
func (l list) first(words []string) string {
	for _, word := range words {
		if l.has(strings.TrimRight(word, "0123456789")) {
			return word
		}
	}
	return ""
}

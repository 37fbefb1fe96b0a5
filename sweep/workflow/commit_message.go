package workflow

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/guess"
	"github.com/git-sweep/git-sweep/sweep/target"
	"github.com/git-sweep/git-sweep/sweep/target/strays"
)

const (
	// maxMessage is in bytes. GitHub refuses a pull request whose text has over 65,536 characters.
	maxMessage = 60_000
	// The most lines of a list. A reviewer must judge each guess, and need not read what a tool wrote.
	mostListed  = 200
	mostOfTools = 10
)

// message is a commit's message, whose body is Markdown and also the text of a pull request. No line
// starts with #, which git may strip, and the last paragraph is never like a trailer.
type message struct {
	subject  string
	opening  string
	sections []section
	removed  []string // the files that it says how to get back
}

// section is a list of files under a title. All but the paths is Markdown.
type section struct {
	title, why string
	files      []listedFile
	most       int
	uncounted  bool // the list is not of single files
}

type listedFile struct{ path, note string }

// String shortens the lists until the whole is short enough.
func (m message) String() string {
	for most := mostListed; ; most /= 2 {
		if whole := m.write(most); len(whole) <= maxMessage || most == 0 {
			return whole
		}
	}
}

func (m message) write(most int) string {
	paragraphs := []string{m.subject, m.opening}
	for _, s := range m.sections {
		if len(s.files) > 0 {
			paragraphs = append(paragraphs, s.heading(), strings.Join(s.lines(min(most, cmp.Or(s.most, most))), "\n"))
		}
	}
	if len(m.removed) > 0 {
		paragraphs = append(paragraphs, howToGetBack(m.removed))
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n") + "\n"
}

// howToGetBack names no commit, since a squash or a rebase gives this one, and perhaps its parent, another id.
func howToGetBack(removed []string) string {
	example := "PATH"
	isPlain := func(file string) bool { return text.ShellQuote(file) == file && markdown.Name(file) == "`"+file+"`" }
	if i := slices.IndexFunc(removed, func(file string) bool { return isPlain(file) && !guess.SecretName(file) }); i >= 0 {
		example = removed[i]
	}
	return "Git keeps every file. To get one back, also after a squash merge, run\nthis with its path at the top of the repository:\n\n" +
		"```sh\nfile=':(literal)" + example + "'\n" + `git restore --source="$(git rev-list -1 HEAD -- "$file")~" -- "$file"` + "\n```"
}

func (s section) heading() string {
	heading := "**" + s.title + "**"
	if !s.uncounted {
		heading += " (" + text.Count(len(s.files), "file") + ")"
	}
	return strings.TrimSpace(heading + "\n" + s.why)
}

// lines lists the files or, if they are too many, ever wider folders.
func (s section) lines(most int) []string {
	const deepest = 4
	groups := slices.Collect(slices.Chunk(s.files, 1))
	depth := deepest + 1
	for len(groups) > most && depth > 1 && !s.uncounted {
		depth--
		groups = groupByFolder(s.files, depth)
	}
	var lines []string
	rest := len(s.files)
	for _, files := range groups[:min(len(groups), most)] {
		rest -= len(files)
		if len(files) == 1 {
			lines = append(lines, "- "+markdown.Name(files[0].path)+files[0].note)
		} else {
			lines = append(lines, fmt.Sprintf("- %d files in %s", len(files), markdown.Name(folderAt(files[0].path, depth)+"/")))
		}
	}
	if rest > 0 && most > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", rest))
	}
	return lines
}

// folderAt returns the folder around a file that lies at most so deep. A file at the root stands for itself.
func folderAt(file string, depth int) string {
	names := strings.Split(file, "/")
	return strings.Join(names[:max(min(depth, len(names)-1), 1)], "/")
}

// groupByFolder returns the largest group first.
func groupByFolder(files []listedFile, depth int) [][]listedFile {
	var groups [][]listedFile
	at := map[string]int{}
	for _, f := range files {
		folder := folderAt(f.path, depth)
		if _, known := at[folder]; !known {
			at[folder] = len(groups)
			groups = append(groups, nil)
		}
		groups[at[folder]] = append(groups[at[folder]], f)
	}
	slices.SortStableFunc(groups, func(a, b []listedFile) int { return len(b) - len(a) })
	return groups
}

// takenFile is a tracked file with the item that it went with.
type takenFile struct {
	path string
	item *sweep.Item
}

func pathsOf(files []takenFile) []string {
	all := make([]string, len(files))
	for i, f := range files {
		all[i] = f.path
	}
	slices.Sort(all)
	return all
}

// sectionsOf sorts files by kind and reason, the largest first.
func sectionsOf(settings *config.Config, files []takenFile) []section {
	book := config.NewRulebook(settings)
	var sections []section
	at := map[kindOfFile]int{}
	for _, f := range files {
		kind := kindOf(book, f.item)
		if _, known := at[kind]; !known {
			at[kind] = len(sections)
			sections = append(sections, kind.section(book))
		}
		s := &sections[at[kind]]
		s.files = append(s.files, listedFile{path: f.path})
	}
	slices.SortStableFunc(sections, func(a, b section) int { return len(b.files) - len(a.files) })
	return sections
}

// kindOfFile is what the files of one section have in common.
type kindOfFile struct {
	target sweep.TargetName
	rule   string
	reason sweep.Reason // only where the rule does not say why it goes
}

// kindOf finds the rule by the path for an item of a receipt, which does not name it.
func kindOf(book *config.Rulebook, it *sweep.Item) kindOfFile {
	kind := kindOfFile{target: it.Target, rule: it.Rule}
	switch {
	case kind.rule != "":
	case it.Target == strays.Name:
		guessed, _ := guess.ByName(guess.FolderAt(path.Dir(it.Path)), path.Base(it.Path))
		kind.rule = guessed.Rule
	case it.Target == sweep.Litter:
		if m, owned := book.Owner(it.Path); owned {
			kind.rule = m.Rule.Name
		}
	}
	if kind.rule == "" || it.Reason == sweep.Chosen {
		kind.reason = it.Reason
	}
	return kind
}

func (k kindOfFile) section(book *config.Rulebook) section {
	t, _ := target.Named(k.target)
	s := section{title: cmp.Or(t.Title, "Other files"), why: "Swept as " + markdown.Name(string(k.reason)) + "."}
	stray := guess.StrayRuleNamed(k.rule)
	switch rule := book.Rules.Named(k.rule); {
	case k.target == strays.Name && stray != nil:
		s.title = stray.Title
		s.why = "Named like " + stray.Plural + " that agents leave. No other file names them."
	case rule != nil:
		s.title = markdown.Words(cmp.Or(rule.Title, rule.Name))
		s.why = "Older or more than the project keeps of these."
		if config.BarsCommits(rule) {
			s.why = "A tool's working files, which do not belong in git."
			s.most = mostOfTools
		}
	}
	if k.reason == sweep.Chosen {
		s.why = "Chosen by hand."
	}
	return s
}

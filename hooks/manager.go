package hooks

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/quote"
)

// Manager says whose the pre-commit hook is.
type Manager string

// The managers.
const (
	PlainGit   Manager = "git"
	PreCommit  Manager = "pre-commit"
	Lefthook   Manager = "lefthook"
	Husky      Manager = "husky"
	Foreign    Manager = "foreign"           // a hook of unknown origin
	SharedPath Manager = "shared-hooks-path" // a folder that other repositories use too
)

const (
	preCommitLines = `- repo: local
  hooks:
    - id: git-sweep
      name: git-sweep
      entry: git sweep check
      language: system
      pass_filenames: false
      always_run: true
      verbose: true
      stages: [pre-commit]
`
	lefthookYAML = `pre-commit:
  commands:
    git-sweep:
      run: git sweep check
`
	lefthookTOML = `[pre-commit.commands.git-sweep]
run = "git sweep check"
`
	lefthookJSON = `"pre-commit": {"commands": {"git-sweep": {"run": "git sweep check"}}}
`
	shellLine = "git sweep check || exit\n"
)

// tool is a hook manager, as it shows in a repository.
type tool struct {
	manager Manager
	files   []string // its configuration; the first that exists is the one to edit
	active  bool     // git's hook is this tool's
	install string
}

func tools(hookPath, hook string) []tool {
	var lefthookFiles []string
	for _, suffix := range []string{"", "-local"} {
		for _, stem := range []string{"lefthook", ".lefthook", ".config/lefthook"} {
			for _, ext := range []string{".yml", ".yaml", ".toml", ".json", ".jsonc"} {
				lefthookFiles = append(lefthookFiles, stem+suffix+ext)
			}
		}
	}
	return []tool{
		{manager: Husky, files: []string{".husky/pre-commit", ".husky"}, active: strings.Contains(filepath.ToSlash(hookPath), "/.husky/"), install: "npx husky"},
		{manager: Lefthook, files: lefthookFiles, active: strings.Contains(hook, "call_lefthook"), install: "lefthook install"},
		{manager: PreCommit, files: []string{".pre-commit-config.yaml"}, active: strings.Contains(hook, "hook-impl"), install: "pre-commit install"},
	}
}

// findOwner settles a Setup whose hook is not git-sweep's own. It stays Absent if
// nobody else has a claim.
func (s *Setup) findOwner(root string, shared bool) {
	hook := readSmall(s.Path)
	_, err := os.Lstat(s.Path)
	taken := err == nil
	present := func(file string) bool {
		_, err := os.Lstat(filepath.Join(root, file))
		return err == nil
	}
	known := tools(s.Path, hook)
	i := slices.IndexFunc(known, func(t tool) bool { return t.active })
	if i < 0 && !taken && !shared { // configured, and not yet installed in this clone
		i = slices.IndexFunc(known, func(t tool) bool { return slices.ContainsFunc(t.files, present) })
	}
	if i >= 0 {
		s.leaveTo(known[i], root, present)
		return
	}
	if !taken && !shared {
		return
	}
	s.State = Manual
	s.Manager = Foreign
	s.File = s.Path
	s.Lines = shellLine
	s.Why = "There is a pre-commit hook already, and git-sweep never replaces one."
	if rel, inside := names.Relative(root, s.Path); inside {
		s.File = rel
	}
	if shared {
		s.Manager = SharedPath
		s.Why = "Git's hooks folder is shared with other repositories, so git-sweep leaves it alone."
	}
	if !taken {
		s.Lines = "#!/bin/sh\n" + shellLine
	}
	if !executable(s.Path) {
		s.Then = "chmod +x " + quote.Shell(s.Path)
	}
	s.settle(runsCheck(hook))
}

func (s *Setup) leaveTo(t tool, root string, present func(string) bool) {
	s.State = Manual
	s.Manager = t.manager
	s.File = t.files[0]
	s.Why = "This repository's hooks belong to " + string(t.manager) + "."
	if i := slices.IndexFunc(t.files, present); i >= 0 && t.manager != Husky {
		s.File = t.files[i]
	}
	switch ext := filepath.Ext(s.File); {
	case t.manager == Husky:
		s.Lines = shellLine
	case t.manager == PreCommit:
		s.Lines = asListItem(preCommitLines, readSmall(filepath.Join(root, s.File)))
	case ext == ".toml":
		s.Lines = lefthookTOML
	case ext == ".json" || ext == ".jsonc":
		s.Lines = lefthookJSON
	default:
		s.Lines = lefthookYAML
	}
	// husky's hooks are not tracked, so a new linked worktree has its setting without them.
	missing := readSmall(s.Path) == "" && s.Path != filepath.Join(root, s.File)
	if !t.active || missing {
		s.Then = t.install
	} else if !executable(s.Path) {
		s.Then = "chmod +x " + quote.Shell(s.Path)
	}
	_, chained := ownHook(s.Path + ".legacy") // pre-commit runs the hook that it found
	runsOurs := chained && t.manager == PreCommit
	s.settle(runsOurs ||
		slices.ContainsFunc(t.files, func(file string) bool { return runsCheck(readSmall(filepath.Join(root, file))) }))
}

// settle takes out of a Manual setup what the user has done already.
func (s *Setup) settle(configured bool) {
	if configured {
		s.Lines = ""
	}
	if s.Lines == "" && s.Then == "" {
		s.State = Managed
		s.Why = ""
	}
}

// asListItem indents lines as the other items of a pre-commit configuration are.
func asListItem(lines, configuration string) string {
	indent := "  "
	for line := range strings.Lines(configuration) {
		if rest := strings.TrimLeft(line, " "); strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "---") {
			indent = line[:len(line)-len(rest)]
			break
		}
	}
	return indent + strings.ReplaceAll(strings.TrimSuffix(lines, "\n"), "\n", "\n"+indent) + "\n"
}

// runsCheck reports whether a hook or a manager's configuration calls the check,
// outside its comments.
func runsCheck(text string) bool {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.Join(strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(line)), " ")
		remote := strings.Contains(line, "git_url") && strings.Contains(line, "git-sweep")
		if remote || strings.HasSuffix(line, "id: git-sweep") || strings.Contains(line, "git sweep check") || strings.Contains(line, "git-sweep check") {
			return true
		}
	}
	return false
}

// readSmall returns a regular file of up to 1 MiB, or "".
func readSmall(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 {
		return ""
	}
	text, _ := os.ReadFile(path) // what cannot be read names nobody
	return string(text)
}

func executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (runtime.GOOS == "windows" || info.Mode()&0o100 != 0)
}

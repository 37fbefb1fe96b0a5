// Package protection reads what a project's settings, and the user's, protect. It is below package
// sweep, so that a plan has its guard whether or not its caller loaded the settings.
// Package config reads the same file in full, and is the one that explains its faults.
package protection

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/textfile"
	"github.com/git-sweep/git-sweep/internal/usersettings"
)

// The fixed names and the default folders.
const (
	SettingsFile = ".git-sweep.toml"
	ReviewDir    = ".context/systematic/ce-review"
	VaultLock    = ".vault-lock"
	SnapshotsDir = "_Archive/Snapshots"
	InboxDir     = "_Inbox/processed"
)

// MaxSettings is the size of the largest settings file.
const MaxSettings = 1 << 20

// Rule is a rule of the class protected.
type Rule struct {
	Name  string
	Paths []glob.Pattern
}

// BuiltIn returns the protected rules of the catalogue. No settings can lift them.
func BuiltIn() []Rule {
	rule := func(name string, patterns ...string) Rule {
		r := Rule{Name: name}
		for _, text := range patterns {
			r.Paths = append(r.Paths, glob.MustParse(text))
		}
		return r
	}
	return []Rule{
		rule("claude-settings", ".claude/settings*.json", "CLAUDE.local.md"),
		rule("claude-memory", ".claude/agent-memory*"),
		rule("serena-memories", ".serena/memories"),
		rule("omc-knowledge", ".omc/skills", ".omc/notepad.md", ".omc/project-memory.json"),
		rule("omo-rules", ".omo/rules"),
		rule("thoughts", "thoughts"),
	}
}

// Reservation is a place that only its owner, a target, may sweep. With no owner, none may.
type Reservation struct {
	Owner   string
	Pattern glob.Pattern
}

// Reserved returns the reservations of a project whose vault has these folders, from the root.
func Reserved(vault, snapshots, inbox string) []Reservation {
	all := []Reservation{
		{Owner: "snapshots", Pattern: glob.Literal(snapshots)},
		{Owner: "inbox", Pattern: glob.Literal(inbox)},
		{Owner: "runs", Pattern: glob.Literal(ReviewDir)},
		{Pattern: glob.Literal(SettingsFile)},
		{Pattern: glob.Literal(".context/.gitignore")},
	}
	if locks, err := glob.Parse(path.Join(glob.Escape(vault), VaultLock+"*")); err == nil {
		all = append(all, Reservation{Pattern: locks})
	}
	return all
}

// Set is everything that is protected in one project.
type Set struct {
	Keep     []glob.Pattern
	UserKeep []glob.Pattern // the user's own, which need not match anything here
	Rules    []Rule
	Reserved []Reservation
}

// settings is the part of a settings file that protects something.
type settings struct {
	Keep      []glob.Pattern
	Vault     struct{ Root string }
	Snapshots struct{ Dir string }
	Inbox     struct{ Dir string }
	Rule      []struct {
		Rule
		Class   string
		Enabled *bool
	}
}

// Read returns what is protected in the project at root. A file that cannot be
// understood is an error, because it may have been meant to protect something.
func Read(root *nofollow.Dir) (Set, error) {
	var user, project settings
	text, err := usersettings.Text()
	if err == nil {
		err = user.decode(usersettings.Path(), text)
	}
	if err != nil {
		return Set{}, err
	}
	raw, _, err := root.ReadFile(SettingsFile, MaxSettings)
	if err != nil && !nofollow.Missing(err) {
		return Set{}, unreadable(SettingsFile, err)
	}
	if err := project.decode(SettingsFile, textfile.Text(raw)); err != nil {
		return Set{}, err
	}
	inVault := func(dir string) string {
		vault := cmp.Or(project.Vault.Root, user.Vault.Root)
		return path.Join(".", strings.ReplaceAll(vault+"/"+dir, `\`, "/"))
	}
	snapshots := cmp.Or(project.Snapshots.Dir, user.Snapshots.Dir, SnapshotsDir)
	inbox := cmp.Or(project.Inbox.Dir, user.Inbox.Dir, InboxDir)
	return Set{
		Keep: project.Keep, UserKeep: user.Keep,
		Rules:    slices.Concat(project.protectedRules(), user.protectedRules(), BuiltIn()),
		Reserved: Reserved(inVault("."), inVault(snapshots), inVault(inbox)),
	}, nil
}

func (s *settings) decode(file string, text []byte) error {
	if len(text) == 0 {
		return nil
	}
	if err := toml.Unmarshal(text, s); err != nil {
		return unreadable(file, err)
	}
	return nil
}

func unreadable(file string, err error) error {
	return fault.New(fault.InvalidConfig, "%s cannot be read, so nothing can be planned: %w", file, nofollow.Cause(err))
}

func (s *settings) protectedRules() []Rule {
	var rules []Rule
	for _, r := range s.Rule {
		enabled := r.Enabled == nil || *r.Enabled
		if r.Class == "protected" && enabled {
			rules = append(rules, r.Rule)
		}
	}
	return rules
}

// Exempt marks, by being embedded, a target that the project's settings have no say in:
// one whose files lie outside the project, or whose protocol reads no settings. Only
// this module can name it.
type Exempt struct{}

func (Exempt) exempt() {}

// Exempts reports whether target embeds Exempt.
func Exempts[Target any](target Target) bool {
	_, exempt := any(target).(interface{ exempt() })
	return exempt
}

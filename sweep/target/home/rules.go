package home

import "github.com/git-sweep/git-sweep/sweep/config"

// rule names a row of the tables in docs/reference/home.md. The values appear in JSON.
type rule string

const (
	staging     rule = "codex-staging"
	packs       rule = "opencode-packs"
	halfDone    rule = "half-compressed"
	versions    rule = "old-versions"
	logs        rule = "agent-logs"
	idleThreads rule = "codex-idle"
	threads     rule = "codex-sessions"
	sessions    rule = "copilot-sessions"
	shadows     rule = "agent-snapshots"
	orphans     rule = "lost-worktrees"
	other       rule = "other"
)

// class says what may become of a rule's items.
type class int

const (
	notOurs    class = iota // only listed
	remade                  // goes, and may be destroyed, since its host makes it again
	log                     // goes, and may expire unless it is named like a note
	shrinkable              // is compressed
	onlyCopy                // goes when a person picks or names it
)

// row is what a rule says.
type row struct {
	title string
	class class
	idle  config.Age
	why   string // the detail of an item that is old enough
}

func (r rule) row() row {
	switch r {
	case staging:
		return row{"Codex's staging clones", remade, 1, "left by an update of its plugins that did not finish"}
	case packs:
		return row{"OpenCode's abandoned packs", remade, 1, "left by a repack that did not finish"}
	case halfDone:
		return row{"Left by an interrupted sweep", remade, 1, "the session itself is whole"}
	case versions:
		return row{"Agents' old versions", remade, 7, "another version is in use"}
	case logs:
		return row{"Agents' logs", log, 7, ""}
	case idleThreads:
		return row{"Codex's idle sessions", shrinkable, 14, "Codex reads the compressed file, so it still resumes"}
	case threads:
		return row{"Codex's sessions", onlyCopy, 30, ""}
	case sessions:
		return row{"Copilot's sessions", onlyCopy, 30, ""}
	case shadows:
		return row{"Snapshots and checkpoints", onlyCopy, 30, ""}
	case orphans:
		return row{"Worktrees whose repository is gone", onlyCopy, 30, ""}
	}
	return row{title: "Other things that agents keep", class: notOurs}
}

// Title returns what the items of the rule with that name are called.
func Title(name string) string { return rule(name).row().title }

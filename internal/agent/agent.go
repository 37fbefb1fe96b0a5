// Package agent knows the programs that host a coding agent: where each keeps its hooks,
// what it sends them, and how it takes a reply. A host is one file, and an entry in Hosts.
package agent

import (
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
)

// The error categories of this package.
const (
	hookError   fault.Category = "hook-error"
	badSettings fault.Category = "invalid-settings"
)

// Hook names a subcommand of `git sweep hook` that a host calls.
type Hook string

// The hooks.
const (
	PostToolUse  Hook = "post-tool-use"
	SessionStart Hook = "session-start"
	SessionEnd   Hook = "session-end"
)

// Host is one program that runs a coding agent.
type Host interface {
	// Names returns what --agent accepts for it. The first is its own.
	Names() []string
	// Inspect reads its settings for the project, and writes nothing.
	Inspect(root *nofollow.Dir) (Setup, error)
	// Install adds the hooks that the settings lack; SessionEnd only with sweepOnExit.
	Install(root *nofollow.Dir, sweepOnExit bool) (Setup, error)
	// Uninstall removes what Install added, and the file if it made that too.
	Uninstall(root *nofollow.Dir) (Setup, error)
	// Reply returns the answer to PostToolUse that brings advice to the model.
	Reply(advice string) []byte
}

// Hosts lists every host.
func Hosts() []Host { return []Host{Claude()} }

// Named returns the host that has the name, in any letter case.
func Named(name string) (Host, error) {
	var known []string
	for _, host := range Hosts() {
		if slices.Contains(host.Names(), strings.ToLower(name)) {
			return host, nil
		}
		known = append(known, host.Names()[0])
	}
	return nil, fault.New(fault.InvalidArguments, "unknown agent %q; use %s", name, strings.Join(known, ", "))
}

// Setup says which hooks a host's settings have.
type Setup struct {
	Path    string `json:"path"`
	Hooks   []Hook `json:"hooks"`
	Changed bool   `json:"changed"`
}

// Package targets has the one list of targets. A new one is a package below this one,
// and an entry in All.
package targets

import (
	"github.com/git-sweep/git-sweep/internal/targets/target"
	"github.com/git-sweep/git-sweep/sweep"
)

// All lists every target, in the order of plans and of help.
func All() []target.Definition {
	return []target.Definition{
		snapshotsTarget(),
		inboxTarget(),
		runsTarget(),
		litterTarget(),
		straysTarget(),
		worktreesTarget(),
		branchesTarget(),
		memoryTarget(),
		draftsTarget(),
	}
}

// Named returns the target of that name.
func Named(name sweep.TargetName) (target.Definition, bool) {
	for _, t := range All() {
		if t.Name == name {
			return t, true
		}
	}
	return target.Definition{}, false
}

// Bare names the targets that `plan` and `apply` include when they name none.
func Bare() []sweep.TargetName {
	return namesOf(func(t target.Definition) bool { return t.Bare })
}

// Scanned names the targets that can be planned together.
func Scanned() []sweep.TargetName {
	return namesOf(func(t target.Definition) bool { return t.Build != nil })
}

func namesOf(test func(target.Definition) bool) []sweep.TargetName {
	var found []sweep.TargetName
	for _, t := range All() {
		if test(t) {
			found = append(found, t.Name)
		}
	}
	return found
}

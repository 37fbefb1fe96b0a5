// Package processes tells which folders programs are working in.
package processes

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// Process is a running program.
type Process struct {
	ID   int
	Name string
	// Places are its working folder and, where that is known, its executable.
	Places []string
}

// String names the process for a person.
func (p Process) String() string { return fmt.Sprintf("%s (pid %d)", p.Name, p.ID) }

// Table is the processes that could be seen at one moment.
type Table struct {
	all []Process
	// blind says why none can be seen, or is "".
	blind string
	// container is nil unless the table is that of a container alone.
	container *container
}

// container describes a part of a machine whose processes see only each other.
type container struct {
	started time.Time
	mounts  []mount
}

type mount struct {
	folder string
	shared bool // it is a folder of the machine around the container
}

// In returns a process that works in the absolute folder, which is free of symlinks.
func (t Table) In(folder string) (Process, bool) {
	for _, p := range t.all {
		for _, place := range p.Places {
			if within(place, folder) {
				return p, true
			}
		}
	}
	return Process{}, false
}

// Unseen says why a process could be working in the folder, which was made at that time,
// and not be in the table. It is "" where none could.
func (t Table) Unseen(folder string, made time.Time) string {
	if t.container == nil {
		return t.blind
	}
	var nearest mount
	for _, m := range t.container.mounts {
		if within(folder, m.folder) && len(m.folder) >= len(nearest.folder) {
			nearest = m
		}
	}
	// What a container made for itself, on its own disk, only its own processes work in.
	if nearest.shared || made.Before(t.container.started) {
		return "those outside this container are hidden"
	}
	return ""
}

func within(path, folder string) bool {
	const separator = string(filepath.Separator)
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, separator)+separator)
}

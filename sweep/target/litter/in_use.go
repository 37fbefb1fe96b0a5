package litter

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/processes"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
)

// maxLockFile is the size of the largest file in which a process id is looked for.
const maxLockFile = 64 << 10

// heldByProcess keeps a lock or pid file that names a process which may still run.
func heldByProcess(root *disk.Dir, path string) *sweep.Verdict {
	if !strings.HasSuffix(path, ".lock") && !strings.HasSuffix(path, ".pid") {
		return nil
	}
	content, _, err := root.ReadFile(path, maxLockFile)
	if err != nil {
		return nil
	}
	id := processOf(text.FromBytes(content))
	if id == 0 || processes.Gone(id) {
		return nil
	}
	return new(sweep.Kept(inUse, fmt.Sprintf("its process, %d, is still running", id)))
}

// processOf reads a process id from the start of a text, or from the "pid" of a JSON
// object. It returns 0 where there is none.
func processOf(text []byte) int {
	var object struct{ PID json.Number }
	if json.Unmarshal(text, &object) == nil {
		text = []byte(object.PID)
	}
	for word := range strings.FieldsSeq(string(text)) {
		id, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			return 0
		}
		return int(max(id, 0))
	}
	return 0
}

// isBeingWritten reports whether a file is a program's output, and a program still has it open. That of a quiet
// job may be old, and would go on into the trash.
func isBeingWritten(root *disk.Dir, file string) bool {
	if !strings.HasSuffix(file, ".out") && !strings.HasSuffix(file, ".log") {
		return false
	}
	parent, name, err := root.Parent(file)
	if err != nil {
		return false
	}
	defer parent.Close()
	open, _ := parent.OpenForWriting(name)
	return open
}

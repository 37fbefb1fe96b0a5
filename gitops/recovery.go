package gitops

import (
	"fmt"
	"time"
)

// Recovery says how much of a file or folder git could give back.
type Recovery string

// The levels of recovery. The values appear in JSON.
const (
	Pushed      Recovery = "pushed"    // a remote-tracking ref reaches the exact bytes
	Committed   Recovery = "committed" // a branch, tag or remote-tracking ref does
	Partial     Recovery = "partial"   // some files of a folder
	Uncommitted Recovery = "uncommitted"
	NoRepo      Recovery = "no-repo"
)

// Requirement is what the user accepts as being held by git.
type Requirement string

// The values of --recovery.
const (
	RequireCommitted Requirement = "committed"
	RequirePushed    Requirement = "pushed"
	RequireOff       Requirement = "off" // nothing counts as held
)

// UnmarshalText implements encoding.TextUnmarshaler.
func (q *Requirement) UnmarshalText(text []byte) error {
	switch value := Requirement(text); value {
	case RequireCommitted, RequirePushed, RequireOff:
		*q = value
		return nil
	}
	return fmt.Errorf("unknown recovery %q; use committed, pushed or off", text)
}

// Satisfies reports whether r counts as held by git.
func (r Recovery) Satisfies(q Requirement) bool {
	commitIsEnough := r == Committed && q != RequirePushed
	return q != RequireOff && (r == Pushed || commitIsEnough)
}

// Holding is where git has a file's bytes. It is zero when git does not.
type Holding struct {
	Commit ID
	Blob   ID
	CRLF   bool // the file is the blob with every LF turned into CRLF
}

// File is a file on disk that git is asked about. The caller sets Path and
// Content, and a Survey fills in the rest.
type File struct {
	Path    string
	Content Content

	Recovery Recovery
	Holding  Holding
	Tracked  bool      // HEAD has this path
	AtHead   bool      // and has it with these bytes
	Touched  time.Time // the last commit to touch it; set by Survey.Date, unless its date is broken
	Unknown  bool      // HEAD could not be read, so it may be AtHead after all
	Why      string    // what keeps git from holding a tracked file, where that is not an edit
}

func (f *File) hold(level Recovery, commit, blob ID) {
	f.Recovery = level
	f.Holding = Holding{Commit: commit, Blob: blob, CRLF: blob != f.Content.Raw}
	f.Why = ""
}

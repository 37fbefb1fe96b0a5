// Package stranded describes what takes up room in the trash and needs the user's attention.
package stranded

// Reason says why something is stranded. The values appear in JSON.
type Reason string

// The reasons.
const (
	Unreadable  Reason = "unreadable"  // its receipt cannot be read, or does not list it
	Leftover    Reason = "leftover"    // a command was cut off while it copied or destroyed it
	Unremovable Reason = "unremovable" // the user may not remove all of it
)

// Path is a file or folder in the trash that `trash empty` did not or cannot remove.
type Path struct {
	Path   string `json:"path"` // absolute
	Bytes  int64  `json:"bytes"`
	Reason Reason `json:"reason"`
	// Listed says that it is a whole item, which its sweep counts and undo can put back.
	Listed bool `json:"-"`
}

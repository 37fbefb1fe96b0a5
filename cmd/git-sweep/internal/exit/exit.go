// Package exit has the program's exit codes.
package exit

import "fmt"

// Code is an exit code. As an error it ends a command that has already said everything.
type Code int

// The codes.
const (
	Partial  Code = 1 // partly done, or check found an error
	BadInput Code = 2 // nothing was changed
	Stale    Code = 3 // nothing was changed
)

func (c Code) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

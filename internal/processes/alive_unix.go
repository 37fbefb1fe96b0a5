//go:build unix

package processes

import (
	"errors"
	"syscall"
)

// Gone reports whether it is certain that no process has the id.
func Gone(id int) bool { return id > 0 && errors.Is(syscall.Kill(id, 0), syscall.ESRCH) }

//go:build !linux || !amd64

package tracer

import (
	"errors"
	"os/exec"
)

const supported = false

func trace(*exec.Cmd, bool, func(Call) Fault) (int, error) { return 0, errors.ErrUnsupported }

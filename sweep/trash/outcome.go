package trash

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/sweep"
)

// skip is a reason to leave an item alone, as opposed to a failure.
type skip string

func (s skip) Error() string { return string(s) }

const errInterrupted = skip(sweep.NotReached)

// leftover is the failure of a step that has made its change, but left something behind.
type leftover string

func (l leftover) Error() string { return string(l) }

// setOutcome records an item's outcome.
func setOutcome(it *sweep.Item, err error) {
	_, skipped := errors.AsType[skip](err)
	switch {
	case err == nil:
		it.Outcome = sweep.Done
	case skipped || errors.Is(err, ErrChanged):
		it.Outcome = sweep.Skipped
		it.Problem = err.Error()
	default:
		it.Outcome = sweep.Failed
		it.Problem = err.Error()
		if p, ok := errors.AsType[*fs.PathError](err); ok && p.Error() == err.Error() {
			it.Problem = fmt.Sprintf("cannot %s it: %v", p.Op, p.Err)
		}
	}
}

// unlessInterrupted returns err, or errInterrupted where that may be its only cause.
func unlessInterrupted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return errInterrupted
	}
	return err
}

func unlessMissing(err error) error {
	if disk.Missing(err) {
		return nil
	}
	return err
}

// rolledBack returns the error of a step that failed, given how putting it back went.
func rolledBack(cause, rollback error) error {
	if errors.Is(cause, context.Canceled) {
		cause = errInterrupted
	}
	if rollback != nil {
		return fmt.Errorf("%v; it is partly done, which `git sweep undo` reverses", cause) //nolint:errorlint // It is no longer a mere skip.
	}
	return cause
}

package agent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/textfile"
)

// maxEvent is the most input that an agent's hook reads.
const maxEvent = 64 << 20

// ErrNoEvent is the error for an input that is empty.
var ErrNoEvent = errors.New("there is no event on standard input; this command reads a coding agent's JSON")

// Event is what a coding agent tells its hook. The paths are absolute.
type Event struct {
	Dir  string // the agent's working folder
	File string // the file that it wrote; empty if none
}

// ReadEvent reads one event. dir, which is absolute, stands in for a working folder
// that the event does not give, also after an error.
func ReadEvent(ctx context.Context, r io.Reader, dir string) (Event, error) {
	var text []byte
	read := make(chan error, 1)
	go func() { // nothing else can end a read from a host that never closes the pipe
		var err error
		text, err = io.ReadAll(io.LimitReader(r, maxEvent+1))
		read <- err
	}()
	select {
	case <-ctx.Done():
		return Event{Dir: dir}, fmt.Errorf("gave up waiting for the event: %w", ctx.Err())
	case err := <-read:
		if err != nil {
			return Event{Dir: dir}, fmt.Errorf("cannot read the event: %w", err)
		}
	}
	return parseEvent(text, dir)
}

func parseEvent(text []byte, dir string) (Event, error) {
	e := Event{Dir: dir}
	if len(text) > maxEvent {
		return e, errors.New("the event is larger than 64 MiB, so it is ignored")
	}
	text = bytes.TrimSpace(textfile.Text(text)) // PowerShell pipes UTF-16
	switch {
	case len(text) == 0:
		return e, ErrNoEvent
	case text[0] != '{':
		return e, errors.New("the event is not a JSON object, so it is ignored")
	}
	var fields struct {
		Cwd   string `json:"cwd"`
		Input struct {
			File string `json:"file_path"`
		} `json:"tool_input"`
		Response struct {
			File string `json:"filePath"`
		} `json:"tool_response"`
	}
	err := json.Unmarshal(text, &fields)
	// What a tool takes and gives may be of any type. The decoder passes over it and goes on.
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && (wrong.Field == "tool_input" || wrong.Field == "tool_response") {
		err = nil
	} else if ok {
		return e, fmt.Errorf("the event's %s is not a string, so the event is ignored", wrong.Field)
	}
	if err != nil {
		return e, fmt.Errorf("the event is not valid JSON, so it is ignored: %w", err)
	}
	e.Dir = resolve(dir, fields.Cwd)
	if file := cmp.Or(fields.Input.File, fields.Response.File); file != "" {
		e.File = resolve(e.Dir, file)
	}
	return e, nil
}

func resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

package agent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

const (
	maxEvent = 64 << 20 // the most input that an agent's hook reads
	maxRoots = 20       // the most folders of a workspace that are looked at
	maxPath  = 4096     // in bytes; finding a repository takes time in the square of it
)

// ErrNoEvent is the error for an input that is empty.
var ErrNoEvent = errors.New("there is no event on standard input; this command reads a coding agent's JSON")

// Event is what a host tells its hook. The paths are absolute.
type Event struct {
	Host  Host   // nil if there was no event
	Dir   string // the agent's working folder
	Files []File // what it wrote

	fields object
}

// File is a file that an agent wrote.
type File struct {
	Path    string
	Created bool // or the host does not say
}

// Start returns the folder in which the session started. Dir follows the agent's shell,
// also into other repositories.
func (e Event) Start(getenv func(string) string) string {
	if e.Host == nil || e.Host.About().startVariable == "" {
		return e.Dir
	}
	variables := []string{e.Host.About().startVariable, claudeProjectVariable}
	if e.Host == Claude() {
		// These two can send a session's event in the same form.
		variables = append(variables, gemini{}.About().startVariable, copilot{}.About().startVariable)
	}
	for _, variable := range variables {
		dir := getenv(variable)
		if dir != "" && len(dir) <= maxPath {
			return resolve(e.Dir, dir)
		}
	}
	return e.Dir
}

// Folders returns every folder in which the session is known to work. It may name one twice.
func (e Event) Folders(getenv func(string) string) []string {
	folders := []string{e.Dir, e.Start(getenv)}
	roots := e.fields["workspace_roots"].Array()
	for _, root := range roots[:min(len(roots), maxRoots)] {
		if root.Str != "" && len(root.Str) <= maxPath {
			folders = append(folders, resolve(e.Dir, root.Str))
		}
	}
	return folders
}

// ReadEvent reads one event. dir, which is absolute, stands in for a working folder
// that the event does not give, also after an error.
func ReadEvent(ctx context.Context, r io.Reader, dir string, getenv func(string) string) (Event, error) {
	text, err := readAll(ctx, io.LimitReader(r, maxEvent+1))
	if err != nil {
		return Event{Dir: dir}, err
	}
	return parseEvent(text, dir, getenv)
}

func readAll(ctx context.Context, r io.Reader) ([]byte, error) {
	var text []byte
	read := make(chan error, 1)
	work := func() {
		var err error
		text, err = io.ReadAll(r)
		read <- err
	}
	if ctx.Done() == nil {
		work()
	} else {
		go work() // nothing else can end a read from a host that never closes the pipe
	}
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("gave up waiting for the event: %w", ctx.Err())
	case err := <-read:
		if err != nil {
			return nil, fmt.Errorf("cannot read the event: %w", err)
		}
	}
	return text, nil
}

func parseEvent(content []byte, dir string, getenv func(string) string) (Event, error) {
	none := Event{Dir: dir}
	if len(content) > maxEvent {
		return none, errors.New("the event is larger than 64 MiB, so it is ignored")
	}
	content = bytes.TrimSpace(text.FromBytes(content)) // PowerShell pipes UTF-16
	switch {
	case len(content) == 0:
		return none, ErrNoEvent
	case content[0] != '{':
		return none, errors.New("the event is not a JSON object, so it is ignored")
	case !json.Valid(content):
		return none, fmt.Errorf("the event is not valid JSON, so it is ignored: %w", json.Unmarshal(content, new(json.RawMessage)))
	}
	fields := objectOf(gjson.ParseBytes(content))
	cwd, err := firstPath("cwd", fields["cwd"], fields["workspace_roots"].Get("0"))
	if err != nil {
		return none, err
	}
	e := Event{Host: sender(fields), Dir: resolve(dir, cwd), fields: fields}
	if cwd != fields.text("cwd") { // the first root of a workspace need not be the hook's
		e.Dir = e.Start(getenv)
	}
	e.Files, err = e.Host.written(fields)
	if err != nil {
		return none, err
	}
	for i, f := range e.Files {
		e.Files[i].Path = resolve(e.Dir, f.Path)
	}
	return e, nil
}

// sender tells the host by the event's form, since one host may run another's entries.
// Claude Code's form is the one that is left.
func sender(event object) Host {
	for _, host := range slices.Backward(Hosts()) {
		if host.sent(event) {
			return host
		}
	}
	return claude{}
}

// object is a JSON object, by its keys in lower case.
type object map[string]gjson.Result

// objectOf returns the members of a value. What a tool takes and gives may be of any type, and then has none.
func objectOf(value gjson.Result) object {
	if !value.IsObject() {
		return nil
	}
	members := object{}
	value.ForEach(func(key, member gjson.Result) bool {
		members[strings.ToLower(key.Str)] = member
		return true
	})
	return members
}

func (o object) text(key string) string { return o[key].Str }

func (o object) hasAny(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return o[key].Exists() })
}

// firstPath returns the first of the values that is not empty.
func firstPath(what string, values ...gjson.Result) (string, error) {
	path := ""
	for _, value := range values {
		if value.Type != gjson.Null && value.Type != gjson.String {
			return "", fmt.Errorf("the event's %s is not a string, so the event is ignored", what)
		}
		path = cmp.Or(path, value.Str)
	}
	if len(path) > maxPath {
		return "", fmt.Errorf("the event's %s is longer than %d bytes, so the event is ignored", what, maxPath)
	}
	return path, nil
}

// oneFile returns the file that the first of the values names, if any does.
func oneFile(created bool, values ...gjson.Result) ([]File, error) {
	path, err := firstPath("file path", values...)
	if path == "" {
		return nil, err
	}
	return []File{{Path: path, Created: created}}, nil
}

func resolve(dir, name string) string {
	if runtime.GOOS == "windows" {
		name = withoutSlashBeforeDrive(name)
	}
	return paths.From(dir, name)
}

package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// entry is how one hook is entered in the settings.
type entry struct {
	name           Hook
	event, matcher string
}

// command does nothing, quietly, for a teammate who lacks the program.
func (h entry) command() string {
	return "command -v git-sweep >/dev/null 2>&1 && git-sweep hook " + string(h.name) + " || true"
}

func (h entry) group(note string) string {
	return fmt.Sprintf(`{"matcher":%q,"hooks":[{"type":"command","command":%q,"timeout":5}]}`, h.matcher, h.command()+note)
}

// find returns the nodes from the root down to the first entry of the hook's event
// whose command passes the test, or nil.
func (h entry) find(t jsonText, test func(command string) bool) []node {
	all, found := t.member(t.root(), "hooks")
	event, hasEvent := t.member(all, h.event)
	if !found || !hasEvent {
		return nil
	}
	for _, group := range t.children(event) {
		entries, found := t.member(group, "hooks")
		if !found {
			continue
		}
		for _, hook := range t.children(entries) {
			if test(commandOf(t, hook)) {
				return []node{t.root(), all, event, group, entries, hook}
			}
		}
	}
	return nil
}

// present also counts an entry that the user wrote or changed.
func (h entry) present(t jsonText) bool {
	return h.find(t, func(command string) bool { return strings.Contains(command, "sweep hook "+string(h.name)) }) != nil
}

// commandOf returns an entry's command, or "".
func commandOf(t jsonText, hook node) (command string) {
	if n, found := t.member(hook, "command"); found {
		_ = json.Unmarshal([]byte(t[n.start:n.end]), &command) // what is no string is no command
	}
	return command
}

// The depths of the nodes that find returns.
const (
	rootDepth = iota
	hooksDepth
	eventDepth
	groupDepth
)

// vacancy is an object or list of the user's that was empty when an entry went into
// it. The entry's command says so in a comment, so that any clone can put it back.
type vacancy struct {
	depth int
	text  string
}

func (h entry) note(v vacancy) string {
	escaped := strings.Trim(strconv.Quote(v.text), `"`)
	return " # " + []string{"this file", "hooks", h.event}[v.depth] + " was " + escaped
}

// vacancyIn reads the note of a command that addTo wrote.
func (h entry) vacancyIn(command string) (v vacancy, found bool) {
	_, escaped, _ := strings.Cut(command, " was ")
	v.text, _ = strconv.Unquote(`"` + escaped + `"`) // what cannot be read is no empty container
	for depth, brackets := range []string{"{}", "{}", "[]"} {
		v.depth = depth
		if command == h.command()+h.note(v) && json.Valid([]byte(v.text)) && strings.Join(strings.Fields(v.text), "") == brackets {
			return v, true
		}
	}
	return vacancy{}, false
}

func (h entry) wrote(command string) bool {
	_, noted := h.vacancyIn(command)
	return noted || command == h.command()
}

func (h entry) addTo(s *settings) error {
	t := s.text
	parent := t.root()
	depth := rootDepth
	key := "hooks"
	shape := `{"` + h.event + `":[%s]}`
	if all, found := t.member(parent, key); found {
		if !t.isObject(all) {
			return s.file.invalid(`its "hooks" is not an object`)
		}
		parent = all
		depth = hooksDepth
		key = h.event
		shape = "[%s]"
		if event, found := t.member(all, key); found {
			if !t.isArray(event) {
				return s.file.invalid("its hooks." + h.event + " is not a list")
			}
			parent = event
			depth = eventDepth
			key = ""
			shape = "%s"
		}
	}
	note := ""
	if s.mode != 0 && len(t.children(parent)) == 0 {
		note = h.note(vacancy{depth: depth, text: string(t[parent.start:parent.end])})
	}
	s.text = t.add(parent, key, fmt.Sprintf(shape, h.group(note)))
	return nil
}

// removeFrom takes out the entries that addTo wrote, with whatever it made to hold them.
func (h entry) removeFrom(s *settings) {
	for {
		t := s.text
		trail := h.find(t, h.wrote)
		if trail == nil {
			return
		}
		i := len(trail) - 1
		alone := func() bool { return len(t.children(trail[i-1])) == 1 }
		v, noted := h.vacancyIn(commandOf(t, trail[i]))
		if alone() {
			i = groupDepth
		}
		for i > v.depth+1 && i <= groupDepth && alone() {
			i--
		}
		if parent := trail[i-1]; noted && i == v.depth+1 && alone() {
			s.text = t[:parent.start] + jsonText(v.text) + t[parent.end:]
			s.theirs = true
		} else {
			s.text = t.remove(parent, trail[i])
		}
	}
}

func (s *settings) install(sweepOnExit bool) error {
	for _, h := range s.file.entries {
		unwanted := h.name == SessionEnd && !sweepOnExit
		if h.present(s.text) || unwanted {
			continue
		}
		if err := h.addTo(s); err != nil {
			return err
		}
	}
	return nil
}

// uninstall goes backwards, because the first entry has the note about what holds them all.
func (s *settings) uninstall() {
	for _, h := range slices.Backward(s.file.entries) {
		h.removeFrom(s)
	}
}

package agent

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/git-sweep/git-sweep/internal/textfile"
)

// jsonText is a valid JSON document that is edited as text, so that whatever an edit
// does not touch keeps its order, its spacing and its escapes.
type jsonText string

// node is a value in a jsonText. It is good until the next edit.
type node struct {
	key        string
	from       int // where its key starts or, with none, the value
	start, end int
}

const jsonSpace = " \t\r\n"

func (t jsonText) root() node {
	start := len(t) - len(strings.TrimLeft(string(t), jsonSpace))
	return node{from: start, start: start, end: len(strings.TrimRight(string(t), jsonSpace))}
}

func (t jsonText) isObject(n node) bool { return t[n.start] == '{' }
func (t jsonText) isArray(n node) bool  { return t[n.start] == '[' }

// children returns the members of an object or the elements of an array.
func (t jsonText) children(n node) []node {
	if !t.isObject(n) && !t.isArray(n) {
		return nil
	}
	var found []node
	d := json.NewDecoder(strings.NewReader(string(t[n.start:n.end])))
	for _, err := d.Token(); err == nil && d.More(); {
		rest := string(t[n.start+int(d.InputOffset()):])
		child := node{from: len(t) - len(strings.TrimLeft(rest, jsonSpace+","))}
		if t.isObject(n) {
			key, _ := d.Token() // the text is valid
			child.key, _ = key.(string)
		}
		var value json.RawMessage
		err = d.Decode(&value)
		child.end = n.start + int(d.InputOffset())
		child.start = child.end - len(value)
		found = append(found, child)
	}
	return found
}

// member returns an object's value for key: of several, the last, as parsers do.
func (t jsonText) member(n node, key string) (value node, found bool) {
	for _, child := range t.children(n) {
		if t.isObject(n) && child.key == key {
			value = child
			found = true
		}
	}
	return value, found
}

// indentAt returns the indentation of the line that holds an offset.
func (t jsonText) indentAt(offset int) string {
	line := string(t[strings.LastIndexByte(string(t[:offset]), '\n')+1 : offset])
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// add appends a compact value to an array or, with a key, to an object, laid out as
// its neighbours are.
func (t jsonText) add(parent node, key, value string) jsonText {
	newline := textfile.Newline(string(t))
	step := "  "
	if top := t.children(t.root()); len(top) > 0 {
		step = t.indentAt(top[0].from)
	}
	siblings := t.children(parent)
	indent := t.indentAt(parent.start) + step
	inline := step == ""
	if len(siblings) > 0 {
		indent = t.indentAt(siblings[0].from)
		inline = !strings.Contains(string(t[parent.start:siblings[0].from]), "\n")
	}
	before := ""
	after := ""
	if !inline {
		var laidOut bytes.Buffer
		_ = json.Indent(&laidOut, []byte(value), indent, step) // the value is valid
		value = strings.ReplaceAll(laidOut.String(), "\n", newline)
		before = newline + indent
		after = newline + t.indentAt(parent.start)
	}
	if key != "" {
		before += `"` + key + `": `
	}
	if len(siblings) == 0 {
		return t[:parent.start+1] + jsonText(before+value+after) + t[parent.end-1:]
	}
	at := siblings[len(siblings)-1].end
	return t[:at] + jsonText(","+before+value) + t[at:]
}

// remove takes a child out of its parent, and is the reverse of add.
func (t jsonText) remove(parent, child node) jsonText {
	siblings := t.children(parent)
	for i, sibling := range siblings {
		switch {
		case sibling != child:
		case i > 0:
			return t[:siblings[i-1].end] + t[child.end:]
		case len(siblings) > 1:
			return t[:child.from] + t[siblings[1].from:]
		}
	}
	return t[:parent.start+1] + t[parent.end-1:]
}

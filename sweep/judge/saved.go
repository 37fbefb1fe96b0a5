package judge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
)

// The most that a saved answer may have.
const (
	MaxSaved        = 8 << 20 // bytes
	maxSavedObjects = 100_000
)

// Saved is an answer that was written beforehand, by an agent that judged for itself.
type Saved struct{ elements []json.RawMessage }

// ReadSaved reads an answer, however an editor or a shell saved it: a judge's array, an
// empty one, or objects one after another. Its error completes "the file ...".
func ReadSaved(from io.Reader) (*Saved, error) {
	raw, err := io.ReadAll(io.LimitReader(from, MaxSaved+1))
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", disk.Cause(err))
	}
	if len(raw) > MaxSaved {
		return nil, disk.TooLargeError(MaxSaved)
	}
	text := text.FromBytes(raw)
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("is not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	elements, err := elementsOf(text)
	switch {
	case err != nil:
		return nil, err
	case len(elements) > maxSavedObjects:
		return nil, fmt.Errorf("has more than %d objects", maxSavedObjects)
	}
	for i, element := range elements {
		if element[0] != '{' {
			return nil, fmt.Errorf("has %q as element %d, which is no object", excerpt(string(element)), i+1)
		}
	}
	return &Saved{elements: elements}, nil
}

func elementsOf(text []byte) ([]json.RawMessage, error) {
	start := bytes.IndexAny(text, "[{")
	switch trimmed := bytes.TrimSpace(text); {
	case len(trimmed) == 0:
		return nil, errors.New("is empty")
	case start < 0:
		return nil, errors.New("has no JSON array")
	case trimmed[0] == '[' || trimmed[0] == '{':
		return sequence(text)
	}
	elements, err := extract(text)
	switch {
	case errors.Is(err, errAmbiguous):
		return nil, errors.New("has more than one JSON array")
	case err != nil:
		return nil, syntaxError(text, start)
	}
	return elements, nil
}

// sequence reads one array, or objects one after another, and nothing else.
func sequence(text []byte) ([]json.RawMessage, error) {
	var values []json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(text))
	for len(values) <= maxSavedObjects {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, syntaxError(text, int(decoder.InputOffset()))
		}
		values = append(values, value)
	}
	if len(values) != 1 {
		return values, nil
	}
	list := values[0]
	var wrapper struct{ Verdicts json.RawMessage }
	if json.Unmarshal(list, &wrapper) == nil && wrapper.Verdicts != nil {
		list = wrapper.Verdicts
	}
	var elements []json.RawMessage
	if json.Unmarshal(list, &elements) != nil {
		return values, nil //nolint:nilerr // It is a single object.
	}
	return elements, nil
}

// syntaxError says what is wrong with the JSON that starts at a place in content.
func syntaxError(content []byte, start int) error {
	return cmp.Or(text.CheckJSON(content, start), errors.New("has no JSON array of objects"))
}

// Accept returns the elements of a saved answer that pass the question's checks, by the
// name of their document, and a warning for each other. why says, of a name that is no
// document's, why it is not.
func Accept[T any](s *Saved, q Question[T], why func(name string) string) (map[string]T, []string) {
	const mostUnasked = 20
	answers := map[string]T{}
	wrong := q.accept(q.Documents, s.elements, answers)
	var warnings []string
	for _, r := range wrong.rejected {
		warnings = append(warnings, fmt.Sprintf("the verdict on %s is not used: %v", r.name, r.why))
	}
	for _, name := range wrong.unasked[:min(len(wrong.unasked), mostUnasked)] {
		warnings = append(warnings, fmt.Sprintf("the verdict on %q is not used: %s", excerpt(name), why(name)))
	}
	if more := len(wrong.unasked) - mostUnasked; more > 0 {
		warnings = append(warnings, fmt.Sprintf("nor are %d more verdicts", more))
	}
	return answers, warnings
}

package gitrun

import (
	"context"
	"slices"
	"strings"
)

// Config returns what git prints for a key, or "" when it is not set.
func (g Runner) Config(ctx context.Context, key string, options ...string) (string, error) {
	value, err := g.Output(ctx, nil, slices.Concat([]string{"config", "-z"}, options, []string{"--get", key})...)
	if SaidNo(err) {
		return "", nil
	}
	return strings.TrimSuffix(value, "\x00"), err
}

// NoFilters returns the options that turn off every filter. Status would run them on
// a file whose times have changed, and Git LFS then stores that file in .git.
func (g Runner) NoFilters(ctx context.Context) ([]string, error) {
	keys, err := g.Output(ctx, nil, "config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(clean|process|required)$`)
	if SaidNo(err) {
		return nil, nil
	}
	var settings []string
	for key := range strings.FieldsFuncSeq(keys, func(r rune) bool { return r == 0 }) {
		settings = append(settings, "-c", key+"=")
	}
	return settings, err
}

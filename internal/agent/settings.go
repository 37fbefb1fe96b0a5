package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/textfile"
)

// settingsFile is a host's JSON file of hooks, with the entries that git-sweep has in it.
type settingsFile struct {
	path    string // from the root
	entries []entry
}

func (f settingsFile) invalid(why string) error {
	return fault.New(badSettings, "%s was left alone, because %s; correct it and try again", f.path, why)
}

// settings is the file as it was read.
type settings struct {
	file settingsFile
	mark string // its byte order mark, if any
	text jsonText
	mode fs.FileMode // zero if there is no file
	// theirs is set once an entry has shown that the file is older than the hooks.
	theirs bool
}

const noSettings = "{}\n"

func (f settingsFile) read(root *nofollow.Dir) (settings, error) {
	raw, info, err := root.ReadFile(f.path, maxSettings)
	switch {
	case errors.Is(err, nofollow.ErrSymlink):
		return settings{}, f.invalid("it is reached through a symlink, and may be shared")
	case nofollow.Missing(err):
		return settings{file: f, text: noSettings}, nil
	case nofollow.TooLarge(err):
		return settings{}, f.invalid("it " + nofollow.Cause(err).Error())
	case err != nil:
		return settings{}, f.invalid(fmt.Sprintf("it cannot be read (%v)", nofollow.Cause(err)))
	}
	s, err := f.parse(string(raw))
	s.mode = info.Mode
	return s, err
}

func (f settingsFile) parse(raw string) (settings, error) {
	text := textfile.TrimBOM(raw)
	s := settings{file: f, mark: raw[:len(raw)-len(text)], text: jsonText(text)}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		line := 1 + strings.Count(text[:max(0, min(int(bad.Offset), len(text))-1)], "\n")
		return s, f.invalid(fmt.Sprintf("line %d is not valid JSON (%v)", line, bad))
	}
	if !s.text.isObject(s.text.root()) {
		return s, f.invalid("it is not a JSON object")
	}
	return s, nil
}

func (f settingsFile) edit(root *nofollow.Dir, change func(*settings) error) (Setup, error) {
	result := Setup{Path: f.path, Hooks: []Hook{}}
	s, err := f.read(root)
	if err != nil {
		return result, err
	}
	before := s.text
	if err := change(&s); err != nil {
		return result, err
	}
	for _, h := range f.entries {
		if h.present(s.text) {
			result.Hooks = append(result.Hooks, h.name)
		}
	}
	result.Changed = s.text != before
	if result.Changed {
		if err := s.write(root); err != nil {
			return result, fault.New(hookError, "cannot write %s: %w", f.path, nofollow.Cause(err))
		}
	}
	return result, nil
}

func (s settings) write(root *nofollow.Dir) error {
	folder := path.Dir(s.file.path)
	name := path.Base(s.file.path)
	dir, err := root.MakeAll(folder, 0o777)
	if err != nil {
		return err
	}
	if s.theirs || s.mark != "" || s.text != noSettings {
		defer dir.Close()
		return textfile.Replace(dir, name, slices.Concat([]byte(s.mark), []byte(s.text)), s.mode)
	}
	err = dir.Remove(name)
	dir.Close()
	_ = root.RemoveDir(folder) // it stays if anything else is in it
	return err
}

// maxSettings is the largest settings file that is read.
const maxSettings = 1 << 20

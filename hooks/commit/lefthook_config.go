package commit

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// settings is a configuration before it is given types. lefthook merges its files so.
type settings = map[string]any

// lefthookFile returns the first of lefthook's file names that exists, in its order.
func (r *reader) lefthookFile(suffix string) string {
	for _, ext := range []string{".yml", ".yaml", ".json", ".jsonc", ".toml"} {
		if file := r.first("lefthook"+suffix+ext, ".lefthook"+suffix+ext, ".config/lefthook"+suffix+ext); file != "" {
			return file
		}
	}
	return ""
}

// lefthookMain returns the file that lefthook starts from, or "".
func (r *reader) lefthookMain() string {
	return cmp.Or(os.Getenv("LEFTHOOK_CONFIG"), r.lefthookFile(""), r.lefthookFile("-local"))
}

// includes is how one of lefthook's files names others.
type includes struct {
	Extends wordList
	Remotes []struct {
		GitURL  string `yaml:"git_url"`
		Ref     string
		Configs wordList
	}
}

// wordList is a list that may be written as one word.
type wordList []string

func (w *wordList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = wordList{node.Value}
		return nil
	}
	return node.Decode((*[]string)(w))
}

// lefthookFiles merges lefthook's files in its order: the main one, those that it
// extends, its remotes, and the local one.
type lefthookFiles struct {
	*reader
	merged    settings
	read      []string // as shown
	unfetched string   // a remote that lefthook has not cloned yet
	trouble   finding  // a file that cannot be read
}

func (r *reader) loadLefthook() *lefthookFiles {
	l := &lefthookFiles{reader: r, merged: settings{}}
	for _, remote := range l.add(r.lefthookMain(), r.Root).Remotes {
		name := filepath.Base(strings.TrimSuffix(remote.GitURL, filepath.Ext(remote.GitURL)))
		if remote.Ref != "" {
			name += "-" + remote.Ref
		}
		clone := filepath.Join(r.CommonDir, "info", "lefthook-remotes", name)
		if !r.exists(clone) {
			l.unfetched = text.WithoutCredentials(remote.GitURL)
		}
		if len(remote.Configs) == 0 {
			remote.Configs = wordList{"lefthook.yml"}
		}
		for _, config := range remote.Configs {
			l.add(filepath.Join(clone, config), filepath.Dir(filepath.Join(clone, config)))
		}
	}
	l.add(r.lefthookFile("-local"), r.Root)
	return l
}

// add merges a file, and then those that it extends, which are named from base.
func (l *lefthookFiles) add(file, base string) (named includes) {
	const maxFiles = 100
	if file == "" || !l.exists(file) || slices.Contains(l.read, l.shown(file)) || len(l.read) == maxFiles {
		return named
	}
	l.read = append(l.read, l.shown(file))
	own, err := l.decode(file, &named)
	if err != nil {
		l.trouble = l.unreadable(l.shown(file), err)
		return named
	}
	merge(l.merged, own)
	for _, pattern := range named.Extends {
		pattern = paths.From(base, pattern)
		files, _ := filepath.Glob(pattern) // a bad pattern names nothing
		if l.exists(pattern) {
			files = []string{pattern}
		}
		for _, extended := range files {
			l.add(extended, base)
		}
	}
	return named
}

func (l *lefthookFiles) decode(file string, named *includes) (settings, error) {
	text, ok := l.reader.read(file)
	if !ok {
		return nil, errors.New("it is no readable file of up to 1 MiB")
	}
	if strings.HasPrefix(filepath.Ext(file), ".json") {
		minimal, err := hujson.Minimize([]byte(text)) // without comments and tabs
		if err != nil {
			return nil, err
		}
		text = string(minimal)
	}
	converted, err := asYAML(file, text)
	if err != nil {
		return nil, err
	}
	var own settings
	if err := yaml.Unmarshal(converted, &own); err != nil {
		return nil, err
	}
	return own, yaml.Unmarshal(converted, named)
}

// merge lays from over into. Jobs are merged by name, and {cmd} stands for the earlier command.
func merge(into, from settings) {
	for key, value := range from {
		table, isTable := value.(settings)
		earlier, wasTable := into[key].(settings)
		command, isText := value.(string)
		before, wasText := into[key].(string)
		switch {
		case isTable && wasTable:
			merge(earlier, table)
		case key == "jobs":
			into[key] = mergeJobs(into[key], value)
		case key == "run" && isText && wasText && len(before)*strings.Count(command, "{cmd}") < fileLimit:
			into[key] = strings.ReplaceAll(command, "{cmd}", before)
		default:
			into[key] = value
		}
	}
}

func mergeJobs(earlier, later any) []any {
	jobs, _ := earlier.([]any)
	byName := map[string]settings{}
	for _, job := range jobs {
		table, _ := job.(settings)
		if name, named := table["name"].(string); named {
			byName[name] = table
		}
	}
	added, _ := later.([]any)
	for _, job := range added {
		table, _ := job.(settings)
		if name, _ := table["name"].(string); byName[name] != nil {
			merge(byName[name], table)
		} else {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// section decodes one key of the merged files.
func section[T any](l *lefthookFiles, key string) T {
	var value T
	var node yaml.Node
	err := node.Encode(l.merged[key])
	if err == nil {
		err = node.Decode(&value)
	}
	if err != nil {
		l.trouble = l.unreadable(l.lefthookMain(), err)
	}
	return value
}

// having returns the last file that has the text, else the main one.
func (l *lefthookFiles) having(has func(text string) bool) string {
	for _, file := range slices.Backward(l.read) {
		remote := strings.Contains(file, "lefthook-remotes")
		if text, _ := l.reader.read(file); has(text) && !remote {
			return file
		}
	}
	return l.lefthookMain()
}

package memory

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/internal/textfile"
	"github.com/git-sweep/git-sweep/sweep"
)

// maxID is the length at which Claude Code cuts a project's id and adds a hash.
const maxID = 200

// Find returns where Claude Code keeps the project's memory. The folder may not exist.
func Find(ctx context.Context, p *sweep.Project) (string, error) {
	home, _ := os.UserHomeDir() // checked where it is needed
	config := os.Getenv("CLAUDE_CONFIG_DIR")
	if config == "" {
		config = "~/.claude"
	}
	config = expand(config, home)
	if strings.HasPrefix(config, "~") {
		return "", fault.New(NoFolder, "HOME is not set, so the memory folder cannot be found; name it with --dir")
	}
	if dir, err := configured(filepath.Join(config, "settings.json"), home); dir != "" || err != nil {
		return dir, err
	}
	root := p.Root
	if p.Repo != nil {
		var err error
		if root, err = p.Repo.MainRoot(ctx); err != nil {
			return "", err
		}
	}
	projects := filepath.Join(config, "projects")
	id := projectID(root)
	if len(id) <= maxID {
		return filepath.Join(projects, id, "memory"), nil
	}
	entries, _ := os.ReadDir(projects) // then there is no match
	var found []string
	for _, e := range entries {
		if dir := filepath.Join(projects, e.Name(), "memory"); strings.HasPrefix(e.Name(), id[:maxID]+"-") {
			if _, err := os.Stat(dir); err == nil {
				found = append(found, dir)
			}
		}
	}
	if len(found) != 1 {
		return "", fault.New(NoFolder, "%s in %s could belong to this project; name the right one with --dir",
			phrase.Count(len(found), "memory folder"), projects)
	}
	return found[0], nil
}

// projectID replaces as JavaScript does, one UTF-16 unit at a time.
func projectID(root string) string {
	var id []byte
	for _, c := range utf16.Encode([]rune(names.NFC(root))) {
		if (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') {
			c = '-'
		}
		id = append(id, byte(c))
	}
	return string(id)
}

func expand(path, home string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok && home != "" {
		return filepath.Join(home, rest)
	}
	return path
}

// configured returns the folder that the user's settings name, or "". Settings that
// cannot be read may name one, so they are an error.
func configured(file, home string) (string, error) {
	raw, err := os.ReadFile(file)
	text, _ := decode(raw)
	text = bytes.TrimSpace(textfile.TrimBOM(text))
	blank := err == nil && len(text) == 0
	if nofollow.Missing(err) || blank {
		return "", nil
	}
	var settings struct {
		Dir string `json:"autoMemoryDirectory"`
	}
	if err == nil {
		err = json.Unmarshal(text, &settings)
	}
	if err != nil {
		return "", fault.New(fault.InvalidConfig, "cannot read %s (%w); repair it, or name the memory folder with --dir", file, nofollow.Cause(err))
	}
	dir := expand(settings.Dir, home)
	if dir != "" && !filepath.IsAbs(dir) {
		return "", fault.New(fault.InvalidConfig, "autoMemoryDirectory in %s is not an absolute path; name the memory folder with --dir", file)
	}
	return dir, nil
}

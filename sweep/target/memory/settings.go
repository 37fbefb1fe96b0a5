package memory

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

const (
	folderSetting = "autoMemoryDirectory"
	maxSettings   = 8 << 20 // bytes, of one of Claude Code's files
)

// configured returns the folder that the user's settings name, or "". Settings that
// cannot be read may name one, so they are an error.
func configured(file, home string) (string, error) {
	text, err := readSettings(file)
	dir := ""
	if err == nil {
		dir, err = folderIn(text, home)
	}
	if err != nil {
		return "", unreadableSettings(file, err)
	}
	if dir != "" && !filepath.IsAbs(dir) {
		return "", fault.New(fault.InvalidConfig, "%s in %s is not an absolute path; name the memory folder with --dir", folderSetting, file)
	}
	return dir, nil
}

// checkProjectSettings fails if the settings of the project at root name another folder
// than dir. Claude Code obeys them, but they may have come with a clone.
func checkProjectSettings(root, dir, home string) error {
	for _, name := range []string{"settings.local.json", "settings.json"} {
		file := filepath.Join(root, ".claude", name)
		content, err := readSettings(file)
		named := ""
		if bytes.Contains(content, []byte(folderSetting)) {
			named, err = folderIn(content, home)
		}
		if err != nil {
			return unreadableSettings(file, err)
		}
		if named == "" {
			continue
		}
		named = paths.From(root, named)
		if named != filepath.Clean(dir) && !disk.Same(named, dir) {
			return fault.New(NoFolder, "%s in %s names another memory folder, and a project's files do not get to choose it; if that is the one, pass --dir %s",
				folderSetting, file, text.ShellQuote(named))
		}
	}
	return nil
}

func unreadableSettings(file string, err error) error {
	return fault.New(fault.InvalidConfig, "cannot read %s (%w); repair it, or name the memory folder with --dir", file, disk.Cause(err))
}

// readSettings returns the text of a settings file, which may be a symlink. No file has no text.
func readSettings(file string) ([]byte, error) {
	raw, err := disk.ReadSmall(file, maxSettings)
	if disk.Missing(err) {
		return nil, nil
	}
	return bytes.TrimSpace(text.FromBytes(raw)), err
}

func folderIn(content []byte, home string) (string, error) {
	if len(content) == 0 {
		return "", nil
	}
	var settings struct {
		Dir string `json:"autoMemoryDirectory"`
	}
	err := json.Unmarshal(content, &settings)
	return expand(settings.Dir, home), text.JSONError(content, err)
}

func expand(path, home string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok && home != "" {
		return filepath.Join(home, rest)
	}
	return path
}

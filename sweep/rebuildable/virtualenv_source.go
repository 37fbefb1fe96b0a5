package rebuildable

import (
	"encoding/json"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
)

// source is where a Python package came from. Without a URL, that is an index.
type source struct {
	name, version string

	URL          string
	Subdirectory string
	DirInfo      struct{ Editable bool } `json:"dir_info"`
	VCSInfo      struct {
		VCS    string
		Commit string `json:"commit_id"`
	} `json:"vcs_info"`
}

// readSource reads a package's folder NAME-VERSION.dist-info.
func readSource(dir *disk.Dir, folder string) (s source) {
	s.name, s.version, _ = strings.Cut(strings.TrimSuffix(path.Base(folder), ".dist-info"), "-")
	_ = json.Unmarshal(readAbove(dir, 0, folder+"/direct_url.json"), &s) // most have none
	return s
}

// isLost reports whether the package was copied from a file or folder that is no longer there.
func (s source) isLost(at Location) bool {
	from, err := url.Parse(s.URL)
	if err != nil || from.Scheme != "file" || s.DirInfo.Editable {
		return false
	}
	file := from.Path
	if onDrive := strings.TrimPrefix(file, "/"); filepath.IsAbs(onDrive) { // as in /C:/
		file = onDrive
	}
	return !at.has(file)
}

// arguments returns what has pip install the package again, quoted for a shell.
func (s source) arguments() []string {
	from := s.URL
	if s.VCSInfo.VCS != "" {
		from = s.VCSInfo.VCS + "+" + from + "@" + s.VCSInfo.Commit
	}
	if s.Subdirectory != "" {
		from += "#subdirectory=" + s.Subdirectory
	}
	switch {
	case s.name == "pip" || s.name == "setuptools": // they come with a virtualenv
		return nil
	case s.URL == "":
		return []string{text.ShellQuote(s.name + "==" + s.version)}
	case s.DirInfo.Editable:
		return []string{"-e", text.ShellQuote(from)}
	}
	return []string{text.ShellQuote(from)}
}

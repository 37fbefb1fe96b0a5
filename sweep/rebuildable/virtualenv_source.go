package rebuildable

import (
	"encoding/json"
	"net/url"
	"path"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
)

// source is where a Python package came from. Without a URL, that is an index.
type source struct {
	name, version string

	URL     string
	DirInfo struct{ Editable bool } `json:"dir_info"`
	VCSInfo struct {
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
func (s source) isLost() bool {
	from, err := url.Parse(s.URL)
	if err != nil || from.Scheme != "file" || s.DirInfo.Editable {
		return false
	}
	return !disk.Exists(from.Path) && !disk.Exists(strings.TrimPrefix(from.Path, "/")) // as in /C:/
}

// arguments returns what has pip install the package again, quoted for a shell.
func (s source) arguments() []string {
	switch {
	case s.name == "pip" || s.name == "setuptools": // they come with a virtualenv
		return nil
	case s.URL == "":
		return []string{text.ShellQuote(s.name + "==" + s.version)}
	case s.DirInfo.Editable:
		return []string{"-e", text.ShellQuote(s.URL)}
	case s.VCSInfo.VCS != "":
		return []string{text.ShellQuote(s.VCSInfo.VCS + "+" + s.URL + "@" + s.VCSInfo.Commit)}
	}
	return []string{text.ShellQuote(s.URL)}
}

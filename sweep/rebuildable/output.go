package rebuildable

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// patterns match paths from the top of a tool's folder.
type patterns []string

// digest stands, in a pattern, for 16 hexadecimal digits, which no person puts in a name.
const (
	fourDigits = "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"
	digest     = fourDigits + fourDigits + fourDigits + fourDigits
)

func (p patterns) match(rel string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, rel) })
}

// output describes what a tool writes in its folder.
type output struct {
	always patterns
	// usually match what the tool writes, unless it is named like a file that people write by hand.
	usually patterns
	// recognises, if set, tells further files by their contents or by the tool's records.
	recognises func(dir *disk.Dir, rel string) bool
}

func (o output) has(dir *disk.Dir, rel string) bool {
	return o.always.match(rel) || (o.usually.match(rel) && !ByHand(rel)) || (o.recognises != nil && o.recognises(dir, rel))
}

// build is one folder of a tool's output.
type build struct {
	output
	dir *disk.Dir
}

func (b build) wrote(rel string, _ disk.Info) bool { return b.has(b.dir, rel) }

func (build) staysWith(string) []string { return nil }

// ByHand reports whether a file's name is that of a secret, a document, a script, a table or a database.
func ByHand(rel string) bool {
	switch strings.ToLower(path.Ext(rel)) {
	case ".o", ".d", ".rlib", ".rmeta", ".class", ".pyc", ".beam": // named after their source, whatever that is called
		return false
	case ".md", ".tex", ".ipynb", ".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".csv", ".tsv", ".sql", ".sh", ".py", ".patch", ".diff",
		".db", ".sqlite", ".sqlite3":
		return true
	}
	return guess.SecretName(rel) || isPersonal(rel) || strings.Contains(strings.ToLower(path.Base(rel)), "notes")
}

// isPersonal reports whether a file is named like someone's own settings or notes.
func isPersonal(rel string) bool {
	name := strings.ToLower(path.Base(rel))
	return slices.ContainsFunc([]string{".env", "notes", "todo", "id_"}, func(start string) bool { return strings.HasPrefix(name, start) })
}

// startHas reports whether one of the marks is in the first 4 KiB of the file at rel.
func startHas(dir *disk.Dir, rel string, marks ...string) bool {
	f, err := dir.OpenPath(rel)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f.Reader(), 4<<10)) // what was not read has no mark
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(start, []byte(mark)) })
}

// readAbove returns the file at rel from the folder so many levels above dir, or nil.
func readAbove(dir *disk.Dir, levels int, rel string) []byte {
	above, err := openAbove(dir, levels)
	if err != nil {
		return nil
	}
	defer above.Close()
	text, _, _ := above.ReadFile(rel, maxRecord) // what cannot be read vouches for nothing
	return text
}

// openAbove opens the folder so many levels above dir.
func openAbove(dir *disk.Dir, levels int) (*disk.Dir, error) {
	if levels == 0 {
		return dir.Sub(".")
	}
	parent, err := dir.Sub("..")
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	return openAbove(parent, levels-1)
}

// maxRecord is the size of the largest file that is read to learn what a tool wrote.
const maxRecord = 32 << 20

package memory

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
)

// Table is a triage that has been read back, with the user's edits. It is a sweep.Target.
type Table struct {
	source string // its name, for messages
	header header
	rows   []row
}

type row struct {
	line        int
	file        string
	action      sweep.Action
	detail      string
	replacement string
	description string
	planned     record
}

// dir returns the memory folder that the table is about.
func (t *Table) dir() string { return string(t.header.Dir) }

func (t *Table) errorAt(category fault.Category, line int, format string, args ...any) error {
	return fault.New(category, "%s:%d: %s", t.source, line, fmt.Sprintf(format, args...))
}

// readUpToLimit refuses a file by its size. Only a pipe must be read to be found too large.
func readUpToLimit(from io.Reader) (raw []byte, tooLarge bool, err error) {
	if file, isFile := from.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Size() > maxFile {
			return nil, true, nil
		}
	}
	raw, err = io.ReadAll(io.LimitReader(from, maxFile+1))
	return raw, len(raw) > maxFile, err
}

// ReadTable reads a table, however an editor saved it. Whatever it cannot be sure of
// is an error that names source and the line.
func ReadTable(source string, from io.Reader) (*Table, error) {
	raw, tooLarge, err := readUpToLimit(from)
	if tooLarge {
		return nil, fault.New(InvalidTable, "%s %w, which no table is; name the file that `git sweep plan memory` wrote", source, disk.TooLargeError(maxFile))
	}
	if err != nil {
		return nil, fault.New(InvalidTable, "cannot read the table %s: %w", source, disk.Cause(err))
	}
	if !text.Editable(raw) {
		return nil, fault.New(InvalidTable, "%s: %s; save it as UTF-8", source, notText)
	}
	t := &Table{source: source}
	lines := strings.Split(unixLines(string(text.FromBytes(raw))), "\n")
	records, err := t.readComments(lines)
	if err != nil {
		return nil, err
	}
	if err := t.readRows(lines); err != nil {
		return nil, err
	}
	return t, t.match(records)
}

// readComments reads the header and the records, and blanks every comment's line.
func (t *Table) readComments(lines []string) (map[string]record, error) {
	records := map[string]record{}
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
		if !utf8.ValidString(lines[i]) {
			return nil, t.errorAt(InvalidTable, i+1, "this line is not UTF-8; save the table as UTF-8")
		}
		text, isComment := strings.CutPrefix(lines[i], "<!--")
		if !isComment {
			continue
		}
		text, closed := strings.CutSuffix(text, "-->")
		tag, value, _ := strings.Cut(strings.TrimSpace(text), " ")
		var rec record
		lines[i] = ""
		switch {
		case !closed: // the rows inside a longer comment would look switched off, and not be
			return nil, t.errorAt(InvalidTable, i+1, "a comment must end on its own line with -->; to keep a note, set its action to KEEP")
		case tag == headerTag && t.header.Version != 0:
			return nil, t.errorAt(InvalidTable, i+1, "a second table starts here; apply one at a time")
		case tag == headerTag:
			err := json.Unmarshal([]byte(value), &t.header)
			if t.header.Version > tableVersion {
				return nil, t.errorAt(InvalidTable, i+1, "the table has format %d, from a newer git-sweep; upgrade, or plan again", t.header.Version)
			}
			if err != nil || t.header.Version < 1 || !filepath.IsAbs(t.dir()) {
				return nil, t.errorAt(InvalidTable, i+1, "the comment that names the memory folder is damaged; plan again")
			}
		case tag == recordTag && json.Unmarshal([]byte(value), &rec) != nil:
			return nil, t.errorAt(InvalidTable, i+1, "the comment that records a note is damaged; plan again")
		case tag == recordTag:
			records[string(rec.File)] = rec
		}
	}
	if t.header.Version == 0 {
		return nil, fault.New(InvalidTable, "%s is not a table from `git sweep plan memory`, or has lost its first comment; plan again", t.source)
	}
	return records, nil
}

// columns says where the cells are. Only description may be missing, and is then negative.
type columns struct{ count, file, action, reason, replacement, description int }

// mayEndAt reports whether a row of so many cells has left off only the empty ones at its end.
func (c columns) mayEndAt(cells int) bool {
	for i := cells; i < c.count; i++ {
		if i != c.replacement && i != c.description {
			return false
		}
	}
	return cells <= c.count
}

// columnsOf returns the columns if the cells are the table's heading.
func columnsOf(cells []string) (columns, bool) {
	find := func(word string) int {
		return slices.IndexFunc(cells, func(cell string) bool { return strings.Contains(strings.ToLower(cell), word) })
	}
	c := columns{count: len(cells), file: find("file"), action: find("action"), reason: find("reason"), replacement: find("replacement")}
	c.description = find("description")
	if c.description == c.replacement || c.description == c.reason {
		c.description = -1
	}
	at := []int{c.file, c.action, c.reason, c.replacement}
	slices.Sort(at)
	return c, at[0] >= 0 && len(slices.Compact(at)) == 4
}

func (t *Table) readRows(lines []string) error {
	var cols columns
	found := false
	inTable := false
	for i, line := range lines {
		if !strings.Contains(line, "|") {
			if inTable && line != "" && !markdown.IsFence(line) {
				return t.errorAt(InvalidTable, i+1, "this is not a row; keep each row on one line, and write <br> for a line break")
			}
			inTable = false
			continue
		}
		cells := splitRow(line)
		inTable = true
		switch {
		case !found:
			cols, found = columnsOf(cells)
			if !found {
				return t.errorAt(InvalidTable, i+1, "expected the heading: File, Size, Action, Reason, Distilled replacement")
			}
			continue
		case strings.Trim(line, "|-: \t") == "":
			continue
		case cols.mayEndAt(len(cells)):
			cells = append(cells, make([]string, cols.count-len(cells))...)
		default:
			return t.errorAt(InvalidTable, i+1, `the row has %s, not %d; keep it on one line, and write a pipe inside a cell as \|`,
				text.Count(len(cells), "cell"), cols.count)
		}
		r := row{line: i + 1, file: unescapeCell(cells[cols.file]), detail: unescapeCell(cells[cols.reason])}
		var ok bool
		r.action, ok = parseAction(strings.Trim(cells[cols.action], "*`_"))
		if !ok {
			return t.errorAt(InvalidTable, r.line, "%.40q is not an action; write DELETE, ARCHIVE, DISTILL or KEEP", cells[cols.action])
		}
		if r.action == Distill {
			r.replacement = strings.TrimSpace(unescapeCell(cells[cols.replacement]))
			if strings.Trim(r.replacement, "-–—") == "" {
				return t.errorAt(InvalidTable, r.line, "DISTILL needs the note's new text in the replacement cell")
			}
			if cols.description >= 0 && strings.Trim(cells[cols.description], "-–—") != "" {
				r.description = text.OneLine(unescapeCell(cells[cols.description]))
			}
		}
		t.rows = append(t.rows, r)
	}
	if !found {
		return fault.New(InvalidTable, "%s has no table with the columns File, Size, Action, Reason and Distilled replacement; plan again", t.source)
	}
	return nil
}

// match gives each row its record.
func (t *Table) match(records map[string]record) error {
	// Formatters escape _ and *, and some editors change the Unicode form.
	loose := func(file string) string { return paths.NFC(strings.ReplaceAll(strings.Trim(file, "`"), `\`, "")) }
	spelled := map[string][]record{}
	for file, rec := range records {
		spelled[loose(file)] = append(spelled[loose(file)], rec)
	}
	seen := map[string]int{}
	for i := range t.rows {
		r := &t.rows[i]
		rec, known := records[r.file]
		if near := spelled[loose(r.file)]; !known && len(near) == 1 {
			rec = near[0]
			known = true
		}
		if !known || !isNote(string(rec.File)) {
			return t.errorAt(InvalidTable, r.line, "%s is not one of the notes that were planned; remove the row, or plan again", text.ShellQuote(r.file))
		}
		r.file = string(rec.File)
		r.planned = rec
		if seen[r.file] != 0 {
			return t.errorAt(InvalidTable, r.line, "%s already has a row, on line %d; remove one", text.ShellQuote(r.file), seen[r.file])
		}
		seen[r.file] = r.line
	}
	return nil
}

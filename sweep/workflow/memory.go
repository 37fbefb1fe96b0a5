package workflow

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep/judge"
	"github.com/git-sweep/git-sweep/sweep/target/memory"
)

// Triage is the proposal for a memory folder, which the user edits and then applies.
type Triage struct {
	*memory.Report
	Table  string // the file that it was written to
	Rubric string // what an agent needs to know to give verdicts
}

// TriageMemory decides about each note of a folder, by default the project's own, and
// writes the table to a private temporary file.
func (p *Place) TriageMemory(ctx context.Context, o memory.Options) (Triage, error) {
	if o.Dir == "" {
		dir, err := memory.Find(ctx, p.Place)
		if err != nil {
			return Triage{}, err
		}
		o.Dir = dir
	}
	o.Place = p.Place
	report, err := memory.Triage(ctx, o)
	if err != nil {
		return Triage{}, err
	}
	table, err := saveTriage(report)
	if err != nil {
		return Triage{}, fault.New(fault.InvalidRoot, "cannot write the table: %w; set TMPDIR to another folder", err)
	}
	return Triage{Report: report, Table: table, Rubric: memory.Rubric(o.Now, o.Words.Language)}, nil
}

// invalidVerdicts is the category of a file of verdicts that cannot be used at all.
const invalidVerdicts fault.Category = "invalid-verdicts"

// ReadVerdicts reads an agent's verdicts on memory notes from a file, or from stdin if the name is "-".
func (p *Place) ReadVerdicts(name string, stdin io.Reader) (*judge.Saved, error) {
	source := "the standard input"
	from := stdin
	if name != "-" {
		source = text.ShellQuote(name)
		f, err := os.Open(paths.From(p.Here, name))
		if err != nil {
			return nil, fault.New(invalidVerdicts, "cannot read the verdicts in %s: %w", source, disk.Cause(err))
		}
		defer f.Close()
		from = f
	}
	verdicts, err := judge.ReadSaved(from)
	if err != nil {
		return nil, fault.New(invalidVerdicts, `%s %w; verdicts look like [{"file": "old.md", "action": "archive", "reason": "why"}]`, source, err)
	}
	return verdicts, nil
}

// saveTriage writes the table to a new file that only the user can read.
func saveTriage(report *memory.Report) (string, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	resolved, _ := filepath.EvalSymlinks(temp) // creating the file reports it
	if _, inside := paths.Relative(report.Dir, resolved); inside {
		return "", errors.New("the temporary folder is inside the memory folder")
	}
	f, err := os.CreateTemp(temp, "git-sweep-triage-*.md")
	if err != nil {
		return "", err
	}
	_, err = f.Write(report.Table())
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(f.Name()) // half a table is of no use
	}
	return f.Name(), err
}

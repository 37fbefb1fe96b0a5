package workflow

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/sweep/memory"
)

// Triage is the proposal for a memory folder, which the user edits and then applies.
type Triage struct {
	*memory.Report
	Table string // the file that it was written to
}

// TriageMemory decides about each note of a folder, by default the project's own, and
// writes the table to a private temporary file.
func (p *Project) TriageMemory(ctx context.Context, o memory.Options) (Triage, error) {
	if o.Dir == "" {
		dir, err := memory.Find(ctx, p.Project)
		if err != nil {
			return Triage{}, err
		}
		o.Dir = dir
	}
	report, err := memory.Triage(ctx, o)
	if err != nil {
		return Triage{}, err
	}
	table, err := saveTriage(report)
	if err != nil {
		return Triage{}, fault.New(fault.InvalidRoot, "cannot write the table: %w; set TMPDIR to another folder", err)
	}
	return Triage{Report: report, Table: table}, nil
}

// saveTriage writes the table to a new file that only the user can read.
func saveTriage(report *memory.Report) (string, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	resolved, _ := filepath.EvalSymlinks(temp) // creating the file reports it
	if _, inside := names.Relative(report.Dir, resolved); inside {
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

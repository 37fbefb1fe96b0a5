package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/locale"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/phrase"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/memory"
)

const memoryShort = "A coding agent's memory folder"

func memoryTarget() target {
	return target{name: sweep.Memory, short: memoryShort, plan: planMemoryCommand, apply: applyMemoryCommand, status: memoryStatus, explain: explainNote}
}

// briefTriage goes by the rules alone, and makes no extracts.
func briefTriage(ctx context.Context, dir string, o sweep.Options) (*memory.Report, error) {
	return memory.Triage(ctx, memory.Options{Dir: dir, Words: locale.English(), Now: o.Now, Brief: true})
}

// memoryStatus sums up the project's folder. A folder that is missing or off limits has no line.
func memoryStatus(ctx context.Context, s *session, o sweep.Options) (*statusRow, error) {
	var report *memory.Report
	dir, err := memory.Find(ctx, s.project)
	if err == nil {
		report, err = briefTriage(ctx, dir, o)
	}
	if err != nil {
		if category := fault.CategoryOf(err); category == memory.NoFolder || category == fault.Locked {
			err = nil
		}
		return nil, err
	}
	row := rowOf(sweep.Memory, report.Items, gitops.RequireCommitted)
	var faults []string
	count := func(all []string, noun, rest string) {
		if len(all) > 0 {
			faults = append(faults, phrase.Count(len(all), noun)+rest)
		}
	}
	count(report.Index.DeadLinks, "dead link", "")
	count(report.Index.Unlisted, "unlisted note", "")
	count(report.Index.PastLimit, "entry", " past what is loaded")
	if len(faults) > 0 {
		row.Note = fmt.Sprintf("the index has %s.", strings.Join(faults, ", "))
	}
	return &row, nil
}

// explainNote looks only in the project's own memory folder.
func explainNote(ctx context.Context, s *session, o sweep.Options, abs string) ([]sweep.Item, error) {
	dir, _ := memory.Find(ctx, s.project) // without a folder, the path is no note
	if !nofollow.Same(dir, filepath.Dir(abs)) {
		return nil, nil
	}
	report, err := briefTriage(ctx, dir, o)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(report.Items, func(it sweep.Item) bool { return it.Path != filepath.Base(abs) }), nil
}

// memoryTotals has all four actions, whether or not a note has them.
func memoryTotals(totals map[sweep.Action]sweep.Total) {
	for _, action := range []sweep.Action{memory.Archive, memory.Distill} {
		if _, there := totals[action]; !there {
			totals[action] = sweep.Total{}
		}
	}
}

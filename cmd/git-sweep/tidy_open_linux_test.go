package main

import (
	"os"
	"testing"
)

func TestTheOutputOfARunningJobIsNotLost(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const output, trace = "nohup.out", ".playwright-mcp/a.trace"
	job := map[string]*os.File{}
	for _, rel := range []string{output, trace} {
		w.Write(rel, "started\n")
		w.Age(rel, 40)
		file, err := os.OpenFile(w.Path(rel), os.O_WRONLY|os.O_APPEND, 0)
		w.Must(err)
		defer file.Close()
		job[rel] = file
	}
	if got := w.report(0, "plan", "litter").verdicts(); got[output] != "keep in-use" || got[trace] != "delete expired" {
		t.Errorf("the plan has %v", got)
	}
	w.sweep(0, "tidy", "--yes", "--no-home")
	_, err := job[trace].WriteString("the result\n")
	w.Must(err)
	w.daysLater(40)
	w.sweep(0, "tidy", "--yes", "--no-home")
	w.sweep(0, "undo")
	if w.Read(output) != "started\n" || w.Read(trace) != "started\nthe result\n" {
		t.Error("some of the job's output is gone")
	}
}

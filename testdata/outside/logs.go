// Package outside is a program of somebody else's, written against the first release.
// It must compile and pass unchanged against every later one.
package outside

import (
	"context"
	"strings"

	"github.com/git-sweep/git-sweep/sweep"
)

// Logs is a target that takes the *.log files at the root once they are a week old.
type Logs struct{}

func (Logs) Name() sweep.TargetName { return "logs" }

func (t Logs) Scan(ctx context.Context, p *sweep.Project, o sweep.Options) (sweep.Findings, error) {
	var found sweep.Findings
	all, err := p.Dir.Names()
	if err != nil {
		return found, err
	}
	var logs []string
	for _, name := range all {
		if strings.HasSuffix(name, ".log") {
			logs = append(logs, name)
		}
	}
	candidates, err := withDefaults(ctx, p.Measure, t.Name(), logs)
	for i := range candidates {
		c := &candidates[i]
		age := sweep.DatedAt(c.Tree.Newest, sweep.FromMtime, o.Now)
		verdict := sweep.Kept(sweep.Recent, "not older than a week")
		if age.Days > 7 {
			verdict = sweep.Deleted(sweep.Expired, "older than a week")
		}
		found.Items = append(found.Items, p.Item(c, verdict, age))
	}
	return found, err
}

// withDefaults calls Project.Measure with the zero limits, whose type cannot be named here.
func withDefaults[Limits any](
	ctx context.Context,
	measure func(context.Context, sweep.TargetName, []string, Limits) ([]sweep.Candidate, error),
	target sweep.TargetName, paths []string,
) ([]sweep.Candidate, error) {
	var none Limits
	return measure(ctx, target, paths, none)
}

package home

import (
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func TestDecide(t *testing.T) {
	t.Parallel()
	idleFor := func(days int) sweep.Dated {
		return sweep.DatedAt(testrepo.DaysAgo(days).Add(-time.Hour), sweep.FromMtime, testrepo.Now())
	}
	pinned := new(sweep.Kept(sweep.Pinned, ""))
	for want, cases := range map[string][]facts{
		"keep pinned":             {{class: onlyCopy, idle: 30, age: idleFor(99), named: true, hold: pinned}},
		"keep not-ours":           {{class: notOurs, age: idleFor(99), named: true}},
		"keep in-use":             {{class: onlyCopy, idle: 30, age: idleFor(99), named: true, user: "a session"}},
		"delete chosen":           {{class: onlyCopy, idle: 30, age: idleFor(30), named: true}},
		"keep only-copy, offered": {{class: onlyCopy, idle: 30, age: idleFor(30)}},
		"compress idle":           {{class: shrinkable, idle: 14, age: idleFor(14)}},
		"delete expired":          {{class: remade, idle: 1, age: idleFor(1)}, {class: log, idle: 7, age: idleFor(14), unseen: "hidden"}},
		"keep recent": {
			{class: onlyCopy, idle: 30, age: idleFor(29), named: true},
			{class: shrinkable, idle: 14, age: idleFor(13)},
			{class: log, idle: 7, age: idleFor(6), named: true},
			{class: log, idle: 7, age: idleFor(-3)},
			{class: log, idle: 7, age: idleFor(13), unseen: "hidden"},
		},
	} {
		for _, f := range cases {
			verdict, offered := decide(f)
			got := string(verdict.Action) + " " + string(verdict.Reason)
			if offered {
				got += ", offered"
			}
			if got != want {
				t.Errorf("%+v is %q, want %q", f, got, want)
			}
		}
	}
}

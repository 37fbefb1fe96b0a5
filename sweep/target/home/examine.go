package home

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/trash"
)

// examine measures the entry, and finds what keeps it.
func (e *entry) examine(ctx context.Context) {
	f := e.in
	e.trees = make([]disk.Tree, len(e.files))
	limits := disk.WalkOptions{Until: ctx.Done(), AnyFile: true, AnyRepository: true}
	contents := map[string]disk.Info{}
	if e.rule == versions {
		limits.Visit = func(_ *disk.Dir, rel string, info disk.Info) { contents[rel] = info }
	}
	for i, rel := range e.files {
		if rel != "." {
			e.trees[i] = e.measure(ctx, rel, limits)
		}
	}
	if e.hold != nil || e.class == notOurs {
		return
	}
	if e.rule == versions {
		e.noteAdded(contents)
	}
	for _, rel := range e.files {
		if p, used := f.processes().Using(f.absolute(rel)); used {
			e.user = "used by " + p.String()
		}
	}
	e.keepIfAnswered()
	if mode := e.trees[0].Mode; mode.IsDir() && mode&0o200 == 0 {
		e.keep(sweep.Unsafe, "it is a read-only folder, which cannot be moved; `chmod u+w` lets it go")
	}
	if err := trash.CheckIdle(ctx, f.real, e.lock); err != nil {
		e.user = err.Error()
	}
}

func (e *entry) measure(ctx context.Context, rel string, limits disk.WalkOptions) disk.Tree {
	f := e.in
	parent, name, err := f.dir.Parent(rel)
	if err != nil {
		e.keep(sweep.Unsafe, disk.HazardOf("", err).String())
		return disk.Tree{Hazard: disk.HazardOf("", err)}
	}
	defer parent.Close()
	if e.class == notOurs {
		return disk.Measure(parent, name, limits)
	}
	abs := f.absolute(rel)
	repo := f.inGit.around(ctx, path.Dir(abs))
	fromTop, _ := paths.Relative(repo.top, path.Dir(abs))
	guard := f.guard.Below(path.Dir(rel)).With(repo.guard.Below(fromTop))
	tree, verdict := guard.Measure(parent, name, name, limits)
	// What is kept by its name stays kept once Codex has compressed it.
	keptWhenPlain := guard.Check(strings.TrimSuffix(name, sweep.CompressedSuffix), nil)
	e.hold = cmp.Or(e.hold, verdict, keptWhenPlain, repo.keeps(abs))
	if info, err := parent.Lstat(name); err == nil {
		e.unseen = f.processes().Unseen(path.Dir(abs), time.Unix(0, info.ChangeTime))
	}
	return tree
}

// keepIfAnswered keeps a clone in which the user has kept something, since that answer lies in the clone itself.
func (e *entry) keepIfAnswered() {
	if !e.trees[0].Mode.IsDir() || !disk.Exists(path.Join(e.path(), ".git")) {
		return
	}
	if repo := gitops.At(e.path()); repo != nil {
		answers, err := sweep.AnswersOf(repo).Read()
		if err != nil || slices.ContainsFunc(answers, func(a sweep.Answer) bool { return a.Kind != sweep.Undone }) {
			e.keep(sweep.Pinned, "kept by your `git sweep keep`; `git sweep keep --remove` takes that back")
		}
	}
}

// negligible reports whether the entry has vanished, or is too small to be worth a mention.
func (e *entry) negligible() bool {
	onlyListed := e.class == notOurs && e.hold == nil
	return e.trees[0].Hazard.Missing() || (onlyListed && e.trees[0].Bytes < large)
}

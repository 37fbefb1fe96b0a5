package hooks

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/litter"
)

// artifact is something that must not be committed.
type artifact struct {
	item  string // the file or folder: a run, a worktree, a match of a rule
	what  string // for the message
	alone bool   // it is reported by itself, not with the others of its kind
}

// artifactAt returns the artifact that a changed path is part of.
func (c *check) artifactAt(d gitops.Difference) (artifact, bool) {
	file := d.Path
	name := path.Base(d.Path)
	if n := len(config.ReviewDir); len(file) > n && file[n] == '/' && strings.EqualFold(file[:n], config.ReviewDir) {
		run, _, _ := strings.Cut(file[n+1:], "/")
		return artifact{item: file[:n+1] + run, what: "a review run", alone: true}, !config.Marker(run)
	}
	if strings.HasPrefix(name, config.VaultLock) {
		return artifact{item: file, what: "a vault lock", alone: true}, true
	}
	if dir, ok := litter.WorktreeOf(file); ok && (dir != file || d.Gitlink()) {
		return artifact{item: dir, what: "an agent's worktree", alone: true}, true
	}
	// Few paths match at all, and finding that out is cheaper than ranking the rules.
	if !slices.ContainsFunc(c.rules, func(r config.Rule) bool { return staysLocal(&r) && covers(r.Paths, file) }) {
		return artifact{}, false
	}
	rule := c.rules.Covering(file)
	if !staysLocal(rule) || names.Within(file, c.config.SnapshotsDir()) || names.Within(file, c.config.InboxDir()) {
		return artifact{}, false
	}
	item := file
	for dir := path.Dir(item); dir != "." && covers(rule.Paths, dir); dir = path.Dir(dir) {
		item = dir
	}
	return artifact{item: item, what: fmt.Sprintf("%s files of the rule %s", rule.Class, rule.Name)}, true
}

func staysLocal(r *config.Rule) bool {
	return r != nil && (r.Class == config.Disposable || r.Class == config.Local)
}

func covers(patterns []glob.Pattern, file string) bool {
	return slices.ContainsFunc(patterns, func(p glob.Pattern) bool { return p.Covers(file) })
}

// offence is the files of one run, or of one rule, that make up one finding.
type offence struct {
	what         string
	added        bool
	files, items []string // items[i] holds files[i]
}

func (c *check) localArtifacts(context.Context) ([]Finding, error) {
	if !c.on(localArtifact) {
		return nil, nil
	}
	type key struct {
		artifact
		added bool
	}
	var offences []*offence
	known := map[key]*offence{}
	for _, d := range c.changes {
		a, found := c.artifactAt(d)
		if !found || d.Status == 'D' || c.allowed(d.Path) {
			continue
		}
		k := key{artifact: a, added: d.Status == 'A'}
		if !a.alone {
			k.item = ""
		}
		if known[k] == nil {
			known[k] = &offence{what: a.what, added: k.added}
			offences = append(offences, known[k])
		}
		o := known[k]
		o.files = append(o.files, d.Path)
		o.items = append(o.items, a.item)
	}
	if len(offences) == 0 {
		return nil, nil
	}
	changed := make([]string, len(c.all))
	for i, d := range c.all {
		changed[i] = d.Path
	}
	slices.Sort(changed)
	findings := make([]Finding, len(offences))
	for i, o := range offences {
		findings[i] = c.artifactFinding(o, changed)
	}
	return findings, nil
}

func (c *check) artifactFinding(o *offence, changed []string) Finding {
	f := Finding{Rule: localArtifact, Severity: c.severity(localArtifact), Path: commonPath(o.items)}
	// --cached leaves the files on disk; --force only lets the index forget a staged edit.
	verb := "This commit adds"
	command := "git rm -r -q --cached --force" + c.anywhere()
	f.Purpose = "To stop tracking it, and keep it on disk:"
	switch {
	case c.All:
		verb = "Git tracks"
	case !o.added:
		verb = "This commit changes"
		f.Severity = config.Warning
	case c.staged():
		command = "git reset -q -- "
		f.Purpose = "To unstage it, and keep it on disk:"
	}
	if c.Since != "" {
		verb = strings.Replace(verb, "commit", "branch", 1)
	}
	f.Message = fmt.Sprintf("%s %s, which should stay out of git.", verb, o.what)
	specs := c.narrowest(o, changed)
	for i, file := range o.files {
		one := f
		one.Path = file
		one.Fix = command + pathspecs(file)
		if len(specs) == 1 {
			one.Fix = command + pathspecs(specs...)
		} else if _, whole := slices.BinarySearch(specs, o.items[i]); whole {
			one.Fix = command + pathspecs(o.items[i])
		}
		one.Files = nil
		f.Files = append(f.Files, one)
	}
	f.Fix = command + pathspecs(specs...)
	if f.Path == "." {
		f.Path = o.items[0]
	}
	return f
}

// narrowest returns the fewest paths, sorted, by which a fix reaches the offence's
// files and leaves the rest of the commit as it is.
func (c *check) narrowest(o *offence, changed []string) []string {
	count := func(dir string) int { // "0" is the byte after "/"
		from, _ := slices.BinarySearch(changed, dir+"/")
		to, _ := slices.BinarySearch(changed, dir+"0")
		return to - from
	}
	unstaging := o.added && c.staged()
	// Unstaging touches only what changed, and --all sees every file. Untracking a
	// folder would otherwise also take files that are not among the changes.
	seesAll := c.All || unstaging
	if top := commonPath(o.items); seesAll && top != "." && count(top) == len(o.files) {
		return []string{top}
	}
	inItem := map[string]int{}
	for _, item := range o.items {
		inItem[item]++
	}
	specs := slices.Clone(o.files)
	for i, item := range o.items {
		spared := slices.ContainsFunc(c.config.Check.Allow, func(p glob.Pattern) bool { return p.Reaches(item) })
		if count(item) == inItem[item] && (seesAll || !spared) {
			specs[i] = item
		}
	}
	slices.Sort(specs)
	return slices.Compact(specs)
}

func (c *check) lookAtReviewFolder(ctx context.Context) error {
	if !c.on(unignored) || !c.isFolder(config.ReviewDir) {
		return nil
	}
	// Asking about a file of a run also counts rules such as "ce-review/*".
	probe := config.ReviewDir + "/any-run/any-file"
	if c.allowed(probe) {
		return nil
	}
	ignored, err := c.project.Repo.Ignored(ctx, probe)
	c.unignored = !ignored
	return err
}

func (c *check) unignoredRuns(context.Context) ([]Finding, error) {
	if !c.unignored {
		return nil, nil
	}
	return []Finding{{
		Rule: unignored, Severity: c.severity(unignored), Path: config.ReviewDir,
		Message: "Git does not ignore the review folder, so `git add` can pick up its runs.",
		Purpose: "To ignore it:", Fix: c.Program + " ignore",
	}}, nil
}

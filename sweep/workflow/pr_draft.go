package workflow

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/ignore"
	"github.com/git-sweep/git-sweep/internal/markdown"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/guess"
)

// draft works out the commit for the items that the plan takes.
func (pr *PullRequest) draft(ctx context.Context, plan *sweep.Plan) error {
	head := plan.Place.Head
	removed := takenFiles(head, slices.DeleteFunc(going(plan), pr.Archives))
	reports, err := pr.archive(ctx, plan)
	if err != nil {
		return err
	}
	pr.edits = nil
	var moved []takenFile
	for _, r := range reports {
		moved = append(moved, takenFile{path: r.item.Path, item: r.item})
		pr.edits = append(pr.edits, write.Edit{Path: r.item.Path}, r.edit)
	}
	for _, f := range removed {
		pr.edits = append(pr.edits, write.Edit{Path: f.path})
	}
	if secrets := slices.DeleteFunc(pathsOf(removed), func(file string) bool { return !guess.SecretName(file) }); len(secrets) > 0 {
		plan.Warnings = append(plan.Warnings, text.Some(secrets, 3)+" may hold secrets, which stay in history; change them before you push this")
	}
	lines, content, err := ignore.LitterAtHead(ctx, plan.Place, pathsOf(removed))
	if err != nil {
		plan.Warnings = append(plan.Warnings, "the commit adds no ignore entries, because "+err.Error())
	}
	pr.Ignores = lines
	if len(lines) > 0 {
		old, _ := head.File(ignore.FileName)
		pr.edits = append(pr.edits, write.Edit{Path: ignore.FileName, Mode: old.Mode, Content: content})
	}
	pr.Message = pr.describe(plan, removed, moved).String()
	return ctx.Err()
}

func (pr *PullRequest) describe(plan *sweep.Plan, removed, moved []takenFile) message {
	settings := plan.Place.Config
	m := message{removed: pathsOf(removed), sections: sectionsOf(settings, removed)}
	m.subject, m.opening = summarize(removed, moved, plan.Place.Repo.Partial())
	for _, s := range sectionsOf(settings, moved) {
		s.title += ", moved to " + markdown.Name(pr.Archive+"/")
		m.sections = append(m.sections, s)
	}
	ignored := section{title: "Added to " + markdown.Name(ignore.FileName), most: 2 * mostOfTools, uncounted: true}
	for _, line := range pr.Ignores {
		ignored.files = append(ignored.files, listedFile{path: line})
	}
	finder := ignore.NewFinder(settings)
	private, misplaced := leftForPeople(finder, plan.Place.Head, m.removed)
	m.sections = append(m.sections, ignored, leftForLinks(plan), private, misplaced)
	return m
}

// summarize gives no size where a partial clone may lack one of the files.
func summarize(removed, moved []takenFile, partial bool) (subject, opening string) {
	var bytes int64
	counted := map[*sweep.Item]bool{}
	for _, f := range removed {
		if !counted[f.item] {
			counted[f.item] = true
			bytes += f.item.Bytes
		}
	}
	files := text.Count(len(removed), "file")
	measured := fmt.Sprintf("%s (%s)", files, config.Size(bytes))
	if partial && slices.ContainsFunc(removed, func(f takenFile) bool { return f.item.Bytes == 0 }) {
		measured = files
	}
	reports := text.Count(len(moved), "report")
	switch {
	case len(moved) == 0:
		subject = "Remove " + files
		opening = "This removes " + measured + "."
	case len(removed) == 0:
		subject = "Archive " + reports
		opening = "This moves " + reports + "."
	default:
		subject = "Remove " + files + " and archive " + reports
		opening = "This removes " + measured + ", and moves " + reports + "."
	}
	return subject + " that coding agents left", opening + " It breaks no link.\nIt was made with `git sweep pr`."
}

// LeftForLink reports whether a pull request would take an item, were nothing to link to it.
func LeftForLink(settings *config.Config, it *sweep.Item) bool {
	if it.Reason != sweep.Linked || it.Unsure {
		return false
	}
	rule := settings.Rules().Named(it.Rule)
	mayBeCommitted := it.Target == sweep.Litter && rule != nil && !config.BarsCommits(rule)
	return !mayBeCommitted
}

func leftForLinks(plan *sweep.Plan) section {
	const mostSources = 2
	s := section{title: "Left, because another file names them", most: 4 * mostOfTools, uncounted: true}
	for i := range plan.Items {
		it := &plan.Items[i]
		if len(it.LinkedFrom) == 0 || !LeftForLink(plan.Place.Config, it) {
			continue
		}
		var sources []string
		for _, source := range it.LinkedFrom[:min(len(it.LinkedFrom), mostSources)] {
			sources = append(sources, markdown.Name(source))
		}
		if more := len(it.LinkedFrom) - mostSources; more > 0 {
			sources = append(sources, fmt.Sprintf("%d more", more))
		}
		s.files = append(s.files, listedFile{path: it.Path, note: ", in " + text.List(sources, "and")})
	}
	return s
}

// leftForPeople lists what does not belong in git either, and is not for a sweep to remove.
func leftForPeople(finder *ignore.Finder, head *sweep.Head, removed []string) (private, misplaced section) {
	private = section{
		title: "Left, because they are personal", most: 2 * mostOfTools, uncounted: true,
		why: "A pull would delete each teammate's copy. Have everyone save theirs,\nand then untrack them with `git rm --cached`.",
	}
	misplaced = section{title: "Left for you to look at", why: "These are seldom meant to be committed.", most: 2 * mostOfTools, uncounted: true}
	named := map[string]bool{}
	for _, f := range head.Files {
		if _, goes := slices.BinarySearch(removed, f.Path); goes || finder.Allowed(f.Path) {
			continue
		}
		list := &misplaced
		item, what := seldomCommitted(head, f.Path)
		switch a, barred := finder.At(f.Path, f.Gitlink()); {
		case barred && a.Private():
			list = &private
			item = a.Item
			what = ""
		case barred && a.Kind == ignore.Worktree:
			item = a.Item
			what = ", an agent's worktree"
		}
		if item != "" && !named[item] {
			named[item] = true
			list.files = append(list.files, listedFile{path: item, note: what})
		}
	}
	return private, misplaced
}

// seldomCommitted returns the file, or the folder around it, with a few words on what that is.
func seldomCommitted(head *sweep.Head, file string) (item, what string) {
	const coverage = ", a coverage report"
	folder := ""
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		folder = path.Join(folder, name)
		has := func(inside string) bool { return len(head.Within(folder+"/"+inside)) > 0 }
		switch {
		case name == "node_modules":
			return folder + "/", ", installed packages"
		case guess.Unsearched(name):
			return "", ""
		case name == "htmlcov", name == ".nyc_output":
			return folder + "/", coverage
		case name == "coverage" && slices.ContainsFunc([]string{"lcov.info", "lcov-report", "coverage-final.json", "clover.xml", "index.html"}, has):
			return folder + "/", coverage
		}
	}
	name := path.Base(file)
	isSample := slices.Contains([]string{".example", ".sample", ".template", ".dist", ".defaults", ".schema"}, path.Ext(name))
	switch {
	case slices.Contains([]string{".coverage", "coverage.xml", "coverage.out", "lcov.info"}, name):
		return file, coverage
	case strings.HasPrefix(name+".", ".env.") && !isSample:
		return file, ", which may hold secrets"
	}
	return "", ""
}

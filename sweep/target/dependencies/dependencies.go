// Package dependencies takes what tools have installed or built in an idle worktree that stays,
// such as node_modules. Whatever else lies in those folders stays where it is.
package dependencies

import (
	"context"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/rebuildable"
)

// Name is the target's name.
const Name sweep.TargetName = "dependencies"

// IdleAge is how long a worktree must have been left alone.
const IdleAge config.Age = 14

const (
	idle     sweep.Reason = "idle"
	onlyCopy sweep.Reason = "only-copy"
)

// Target looks in the place that it scans, which the caller has found to be an idle worktree.
type Target struct{}

// Name implements sweep.Target.
func (Target) Name() sweep.TargetName { return Name }

// Scan implements sweep.Target. A folder is one item or, if it holds somebody's own files too, one for each part that does not.
func (Target) Scan(ctx context.Context, p *sweep.Place, o sweep.Options) (sweep.Findings, error) {
	var found sweep.Findings
	folders, err := toolFolders(ctx, p)
	found.GitTrouble(err)
	var made []string
	folderOf := map[string]toolFolder{}
	barred := map[string]bool{} // by command
	for _, folder := range folders {
		parts := folder.Split(ctx, rebuildable.Look{})
		folder.Close()
		if parts.BarsCommand {
			barred[folder.Command] = true
			found.Items = append(found.Items, keptWhole(p, folder, parts))
		}
		for _, part := range parts.Made {
			part = paths.Join(folder.path, part)
			made = append(made, part)
			folderOf[part] = folder
		}
	}
	made = slices.DeleteFunc(made, func(part string) bool { return barred[folderOf[part].Command] })
	slices.Sort(made)
	candidates, err := p.Measure(ctx, Name, made, disk.WalkOptions{AnyFile: true})
	newest := map[string]time.Time{}
	for _, c := range candidates {
		if folder := folderOf[c.Path].path; c.Tree.Newest.After(newest[folder]) {
			newest[folder] = c.Tree.Newest
		}
	}
	for i := range candidates {
		folder := folderOf[candidates[i].Path]
		age := sweep.DatedAt(newest[folder.path], sweep.FromMtime, o.Now)
		it := p.Item(&candidates[i], decide(age), age)
		it.ToolFolder = folder.path
		it.RebuiltBy = folder.Command
		found.Items = append(found.Items, it)
	}
	return found, err
}

// IsKeptWhole reports whether an item is a folder that would go, but for a person's file in it.
func IsKeptWhole(it sweep.Item) bool { return it.Target == Name && it.Reason == onlyCopy }

// keptWhole returns the item that says why nothing of a folder goes.
func keptWhole(p *sweep.Place, folder toolFolder, parts rebuildable.Parts) sweep.Item {
	why := "`" + folder.Command + "` could overwrite " + text.Some(parts.Own, 3) + ", so nothing that it makes goes"
	return p.Item(&sweep.Candidate{Path: folder.path, Tree: parts.Whole}, sweep.Kept(onlyCopy, why), sweep.Dated{})
}

// decide goes by the newest thing that the tool wrote in the folder.
func decide(age sweep.Dated) sweep.Verdict {
	days := text.Count(int(IdleAge), "day")
	switch {
	case age.Flaw() != "":
		return sweep.Kept(sweep.BadDate, age.Flaw())
	case !age.OlderThan(IdleAge, sweep.OnTheHour):
		return sweep.Kept(sweep.Recent, "it was installed or built within "+days)
	}
	return sweep.Deleted(idle, "the worktree has been idle for "+days+" or more")
}

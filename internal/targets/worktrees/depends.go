package worktrees

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/internal/gitrun"
	"github.com/git-sweep/git-sweep/internal/merged"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

// dependents says, for each branch that something else rests on, what that is.
func (r *repository) dependents(ctx context.Context) (map[string]string, error) {
	needed := map[string]string{}
	if r.options.Purpose != sweep.ForStatus {
		var err error
		if needed, err = r.soleHolders(ctx); err != nil {
			return nil, err
		}
	}
	for upstream, follower := range r.settings.followers(r.has) {
		needed[upstream] = "the branch " + follower + " tracks it"
	}
	for _, name := range slices.Sorted(maps.Keys(r.refs)) {
		if target := r.refs[name].target; target != "" {
			needed[target] = shortName(name) + " is a symbolic ref to it"
		}
	}
	return needed, nil
}

// emptiedBlobs maps each blob that undo would need, since the trash no longer has its file,
// to the path that was swept.
func emptiedBlobs(p *sweep.Project) map[string]string {
	blobs := map[string]string{}
	sweeps, _ := apply.NewStore(p).List() // undo cannot use a receipt that cannot be read either
	for _, past := range sweeps {
		if past.Load() != nil {
			continue
		}
		for _, item := range past.Contents() {
			for _, blob := range item.RestsOn {
				blobs[blob] = item.Path
			}
		}
	}
	return blobs
}

// soleHolders returns the branches without which a file of an emptied sweep would be lost.
// Where several hold one, and nothing lasting does, one of them is named.
func (r *repository) soleHolders(ctx context.Context) (map[string]string, error) {
	holders := map[string]string{}
	wanted := emptiedBlobs(r.project)
	if len(wanted) == 0 {
		return holders, nil
	}
	passing, tips, staying, err := r.splitRefs(ctx)
	if err != nil {
		return nil, err
	}
	graph, err := merged.Between(ctx, r.git, tips, staying)
	if err != nil {
		return nil, err
	}
	brings, err := r.blobsOnlyIn(ctx, graph, tips, staying, wanted)
	if err != nil {
		return nil, err
	}
	for _, name := range passing {
		for _, commit := range graph.From(r.refs[name].object) {
			for _, blob := range brings[commit.ID] {
				if path, unheld := wanted[blob]; unheld {
					holders[name] = "it alone holds " + path + ", which was swept and then emptied from the trash"
					delete(wanted, blob)
				}
			}
		}
	}
	return holders, nil
}

// splitRefs returns the branches that a sweep could take, with their tips, and the objects
// of the refs that none takes.
func (r *repository) splitRefs(ctx context.Context) (passing, tips, staying []string, err error) {
	tags, err := r.git.Output(ctx, nil, "for-each-ref", "--format=%(objectname)", "refs/tags/")
	staying = strings.Fields(tags)
	for _, name := range slices.Sorted(maps.Keys(r.refs)) {
		switch ref := r.refs[name]; {
		case ref.target != "":
		case strings.HasPrefix(name, headsPrefix) && !r.lasts(name):
			passing = append(passing, name)
			tips = append(tips, ref.object)
		default:
			staying = append(staying, ref.object)
		}
	}
	return passing, tips, staying, err
}

// blobsOnlyIn lists, by commit, the wanted blobs that the graph's commits bring and that the
// staying refs never had at those paths.
func (r *repository) blobsOnlyIn(ctx context.Context, graph merged.Graph, tips, staying []string, wanted map[string]string) (map[string][]string, error) {
	steps := map[merged.Step]bool{}
	for _, tip := range tips {
		for _, commit := range graph.From(tip) {
			step := merged.Step{To: commit.ID}
			if len(commit.Parents) > 0 {
				step.From = commit.Parents[0]
			}
			steps[step] = true
		}
	}
	brings := map[string][]string{}
	paths := map[string]bool{}
	err := merged.EachStep(ctx, r.git, slices.Collect(maps.Keys(steps)), func(step merged.Step, edits []merged.Edit) {
		for _, e := range edits {
			if _, isWanted := wanted[e.Blob]; isWanted {
				brings[step.To] = append(brings[step.To], e.Blob)
				paths[e.Path] = true
			}
		}
	})
	if err != nil || len(brings) == 0 {
		return nil, err
	}
	safe, err := r.blobsAt(ctx, staying, slices.Collect(maps.Keys(paths)))
	for commit, blobs := range brings {
		brings[commit] = slices.DeleteFunc(blobs, func(blob string) bool { return safe[blob] })
	}
	return brings, err
}

// blobsAt returns the blobs of the commits that changed the paths, in the history of some objects.
func (r *repository) blobsAt(ctx context.Context, objects, paths []string) (map[string]bool, error) {
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.ContainsAny(path, "\r\n") })
	if len(objects) == 0 || len(paths) == 0 {
		return nil, nil
	}
	input := gitrun.Terminated(slices.Concat(objects, []string{"--"}, paths), '\n')
	out, err := r.git.Output(ctx, input, "rev-list", "--ignore-missing", "--full-history", "--no-merges", "--stdin")
	if err != nil {
		return nil, err
	}
	var steps []merged.Step
	for commit := range strings.FieldsSeq(out) {
		steps = append(steps, merged.Step{To: commit})
	}
	blobs := map[string]bool{}
	err = merged.EachStep(ctx, r.git, steps, func(_ merged.Step, edits []merged.Edit) {
		for _, e := range edits {
			blobs[e.Blob] = true
		}
	})
	return blobs, err
}

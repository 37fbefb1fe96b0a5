package worktrees

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
)

// base is a commit that work is merged into.
type base struct {
	name   string // a full ref, or what the user typed
	commit string
}

func (b base) remote() bool { return strings.HasPrefix(b.name, gitops.RemotesPrefix) }

// localBranchOf returns the local branch that has the name of a remote-tracking ref. Any other ref stays as it is.
func localBranchOf(ref string) string {
	rest, remote := strings.CutPrefix(ref, gitops.RemotesPrefix)
	if !remote {
		return ref
	}
	_, name, _ := strings.Cut(rest, "/")
	return gitops.HeadsPrefix + name
}

// lastingNames are the names that teams keep for good, those that most work is merged into first.
func lastingNames() []string {
	return []string{
		"main", "master", "trunk", "develop", "development", "devel", "dev", "staging", "qa", "uat",
		"stage", "preprod", "canary", "stable", "production", "prod", "release", "gh-pages",
	}
}

// isLastingName reports whether a branch has one of the lasting names, or is a release's.
func isLastingName(ref string) bool {
	name := strings.TrimPrefix(ref, gitops.HeadsPrefix)
	isNumbered, _ := path.Match("release-[0-9]*", name) // the pattern is valid
	return slices.Contains(lastingNames(), name) || isNumbered || strings.HasPrefix(name, "release/") || strings.HasPrefix(name, "releases/")
}

func (r *repository) isLasting(ref string) bool { return r.isBase(ref) || r.keptByUser(ref) != "" }

// isBase reports whether what is merged into a branch is finished. One that was only restored lasts, but is no base.
func (r *repository) isBase(ref string) bool {
	return r.lasting[ref] || isLastingName(ref) || (ref != "" && r.place.Guard.IsBase(gitops.ShortName(ref)))
}

// keptByUser says that the user keeps a branch for good, or is "".
func (r *repository) keptByUser(ref string) string {
	if kept := r.place.Guard.CheckBranch(gitops.ShortName(ref)); kept != nil && ref != "" {
		return kept.Detail
	}
	return ""
}

// chooseBases sets the bases, and notes their branches as lasting.
func (r *repository) chooseBases(ctx context.Context) error {
	r.lasting = map[string]bool{}
	bases := r.usualBases()
	r.noteLasting(bases...)
	if setting := r.settings["sweep.base"]; setting != "" {
		bases = r.namedBase(ctx, setting)
		r.noteLasting(bases...)
	}
	if typed := r.options.MergeBase; typed != "" {
		bases = r.namedBase(ctx, typed)
		r.noteLasting(bases...)
		if len(bases) == 0 {
			return cmp.Or(ctx.Err(), fault.New(fault.InvalidArguments, "--base %s names no commit; give a branch, such as origin/main", text.ShellQuote(typed)))
		}
	}
	switch r.options.Recovery {
	case gitops.RequireOff:
		bases = nil
	case gitops.RequirePushed:
		bases = r.remoteOnly(bases)
	case gitops.RequireCommitted:
	}
	for _, b := range bases {
		if !slices.ContainsFunc(r.bases, func(earlier base) bool { return earlier.commit == b.commit }) {
			r.bases = append(r.bases, b)
		}
	}
	return nil
}

func (r *repository) noteLasting(bases ...base) {
	for _, b := range bases {
		r.lasting[localBranchOf(b.name)] = true
	}
}

// usualBases returns the lasting branches, here and at every remote. The remotes' default branches come
// first, and a remote-tracking branch comes before the local one of its name.
func (r *repository) usualBases() []base {
	defaults := []string{r.refs[gitops.OriginHead].Target}
	if r.Bare() { // a bare clone has no origin/HEAD, and its own HEAD names the default branch
		defaults = append(defaults, r.checkouts[0].Attached)
	}
	var lasting []string
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(r.refs))) {
		switch local := localBranchOf(name); {
		case local == gitops.HeadsPrefix+"HEAD":
			defaults = append(defaults, r.refs[name].Target)
		case r.refs[name].Target == "" && r.isBase(local):
			lasting = append(lasting, name)
		}
	}
	usual := lastingNames()
	rank := func(name string) int {
		if at := slices.Index(usual, gitops.ShortName(localBranchOf(name))); at >= 0 {
			return at
		}
		return len(usual)
	}
	slices.SortStableFunc(lasting, func(a, b string) int { return rank(a) - rank(b) })
	var names []string
	for _, name := range defaults {
		names = append(names, name, localBranchOf(name))
	}
	for _, name := range append(names, lasting...) {
		names = append(names, r.settings.UpstreamOf(name), name)
	}
	return r.basesAt(names...)
}

func (r *repository) basesAt(refs ...string) []base {
	var bases []base
	for _, name := range refs {
		if r.has(name) {
			bases = append(bases, base{name: name, commit: r.refs[name].Object})
		}
	}
	return bases
}

// namedBase returns the one base that a revision names, or none.
func (r *repository) namedBase(ctx context.Context, revision string) []base {
	commit, full := r.Resolve(ctx, revision)
	if commit == "" {
		return nil
	}
	if full == "" && r.has(gitops.HeadsPrefix+revision) { // a tag has the same name
		return r.basesAt(gitops.HeadsPrefix + revision)
	}
	return []base{{name: cmp.Or(full, revision), commit: string(commit)}}
}

// remoteOnly returns the remote-tracking bases. For a local branch that is its upstream.
func (r *repository) remoteOnly(bases []base) []base {
	var remote []base
	for _, b := range bases {
		if b.remote() {
			remote = append(remote, b)
		} else {
			remote = append(remote, r.basesAt(r.upstreamOf(b.name))...)
		}
	}
	return remote
}

// upstreamOf returns the remote-tracking ref that a branch follows, or else origin's of its name.
func (r *repository) upstreamOf(branch string) string {
	return cmp.Or(r.settings.UpstreamOf(branch), gitops.RemotesPrefix+"origin/"+gitops.ShortName(branch))
}

// baseNames lists the bases as in "origin/main or develop", or is "".
func (r *repository) baseNames() string {
	var names []string
	for _, b := range r.bases {
		names = append(names, gitops.ShortName(b.name))
	}
	if more := len(names) - few; more > 1 {
		names = append(names[:few], fmt.Sprintf("%d other lasting branches", more))
	}
	return text.List(names, "or")
}

// whyNoBase is the warning of a plan that has no base.
func (r *repository) whyNoBase() string {
	const nothing = ", so nothing counts as merged"
	setting := r.settings["sweep.base"]
	switch {
	case r.options.Recovery == gitops.RequireOff:
		return "with recovery off there is no base" + nothing
	case r.options.Recovery == gitops.RequirePushed:
		return "recovery is pushed and there is no remote-tracking base" + nothing + "; name one with --base"
	case setting != "":
		return "there is no base, as sweep.base (" + text.ShellQuote(setting) + ") names no commit" + nothing + "; correct it, or pass --base"
	}
	return "there is no base (no origin/HEAD, main or other lasting branch)" + nothing + "; name one with --base or `git config sweep.base`"
}

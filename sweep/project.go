package sweep

import (
	"context"
	"errors"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/fields"
	"github.com/git-sweep/git-sweep/internal/nofollow"
)

// Project is the folder that is swept: the top of a work tree or, outside git,
// the folder that the user is in.
type Project struct {
	Root  string        // absolute, with symlinks resolved
	Dir   *nofollow.Dir // Root, open
	Repo  *gitops.Repo  // nil outside git
	Guard Guard

	// Build gives its targets a copy of the project, with these set.
	index   *indexReading
	guarded bool // Guard has what the settings protect
	projectFields
}

// projectFields is where what some targets share goes.
type projectFields = fields.Project

// OpenProject finds the project that dir is in. The caller closes it. Every plan
// keeps what the project's settings protect, and whatever the caller adds to Guard.
func OpenProject(ctx context.Context, dir string) (*Project, error) {
	root, err := nofollow.Resolve(dir)
	if err != nil {
		return nil, fault.New(fault.InvalidRoot, "cannot use the folder %s: %w", dir, nofollow.Cause(err))
	}
	p := &Project{Root: root}
	p.Repo, err = gitops.Open(ctx, root)
	switch {
	case err == nil:
		p.Root = p.Repo.Root
	case !errors.Is(err, gitops.ErrNoRepository):
		return nil, err
	}
	if p.Dir, err = nofollow.Open(p.Root); err != nil {
		return nil, fault.New(fault.InvalidRoot, "%w", err)
	}
	return p, nil
}

// Close releases the project.
func (p *Project) Close() { p.Dir.Close() }

// Survey starts asking git about the scopes, as deeply as the options need.
func (p *Project) Survey(ctx context.Context, o Options, scopes ...string) *gitops.Survey {
	if len(scopes) > 0 {
		p.index.start() // there is something here, so the plan will probably need it
	}
	return p.Repo.Survey(ctx, scopes, o.Recovery == gitops.RequirePushed || o.Purpose == ForExplain)
}

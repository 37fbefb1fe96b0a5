package workflow

import (
	"context"

	"github.com/git-sweep/git-sweep/internal/ignoring"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
)

// IgnoreOptions says where the entries for litter go.
type IgnoreOptions struct {
	Local bool // to info/exclude, and not to .gitignore
	// Look only reports the entries that are needed, as for an offer to add them.
	Look bool
}

// IgnoreLitter has git ignore what is here and may not be committed. When it writes,
// that includes the litter in the trash, so that it can follow a sweep.
func (p *Project) IgnoreLitter(ctx context.Context, o IgnoreOptions) (ignoring.Result, error) {
	req := ignoring.Request{Local: o.Local, Look: o.Look}
	if !o.Look {
		req.Swept = p.litterInTrash()
	}
	return ignoring.InProject(ctx, p.Project, p.Config, req)
}

func (p *Project) litterInTrash() []string {
	var paths []string
	pending, _ := p.Store.Pending("") // a sweep that cannot be read adds no entry
	for _, past := range pending {
		if past.Base != "" || !p.Store.Local(past) {
			continue
		}
		for _, it := range past.Contents() {
			if it.Target == sweep.Litter && it.Place == apply.InTrash {
				paths = append(paths, it.Path)
			}
		}
	}
	return paths
}

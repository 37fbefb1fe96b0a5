package rulebook

import (
	"slices"

	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// Pinned reports whether a keep pattern of the project or of the user covers a file. It
// is for the hooks, which give advice; a plan asks the guard.
func Pinned(c *config.Config, file string) bool {
	covers := func(p glob.Pattern) bool { return p.Loose().Covers(file) }
	return slices.ContainsFunc(c.Keep, covers) || slices.ContainsFunc(c.UserKeep, covers)
}

package fields

import "github.com/git-sweep/git-sweep/internal/listing"

// Project is embedded in sweep.Project.
type Project struct {
	// Listing is the one walk over the project that the targets of a plan share.
	Listing *listing.Shared
}

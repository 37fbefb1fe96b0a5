package sweep

import "context"

type firstChange struct{}

// BeforeChange returns a context under which announce is called before work that has only read so far
// changes something. It may be called again, also concurrently.
func BeforeChange(ctx context.Context, announce func()) context.Context {
	return context.WithValue(ctx, firstChange{}, announce)
}

// AnnounceChange ends the part of an undo, a restore, an emptying or a commit that only reads.
func AnnounceChange(ctx context.Context) {
	if announce, wanted := ctx.Value(firstChange{}).(func()); wanted {
		announce()
	}
}

// Package parallel spreads a loop over the processors.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines keep all processors busy.
func Workers() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Each calls do for every index below n, on all processors, and waits. Once ctx
// is done it starts no further call and returns ctx's error.
func Each(ctx context.Context, n int, do func(i int)) error {
	// Of very many indexes a worker takes some neighbours at once, so that it has their memory to itself.
	return each(ctx, n, Workers(), 1+n/1024, do)
}

// EachWaiting is Each for calls that spend much of their time waiting for the disk. It makes a few at
// once even with two processors. With one, it makes them in order.
func EachWaiting(ctx context.Context, n int, do func(i int)) error {
	const few = 4
	atOnce := Workers()
	if atOnce > 1 {
		atOnce = max(atOnce, few)
	}
	return each(ctx, n, atOnce, 1, do)
}

func each(ctx context.Context, n, atOnce, run int, do func(i int)) error {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(n, atOnce) {
		workers.Go(func() {
			for ctx.Err() == nil && int(taken.Load()) < n {
				end := int(taken.Add(int64(run)))
				for i := end - run; i < min(end, n) && ctx.Err() == nil; i++ {
					do(i)
				}
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

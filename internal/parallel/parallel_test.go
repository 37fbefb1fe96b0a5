package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachCallsEveryIndexOnce(t *testing.T) {
	for name, loop := range map[string]func(context.Context, int, func(int)) error{"Each": Each, "EachWaiting": EachWaiting} {
		for _, n := range []int{0, 1, 3, 1025, 200_000} {
			calls := Results[int](n)
			err := loop(t.Context(), n, func(i int) { calls[i]++ })
			if wrong := slices.IndexFunc(calls, func(count int) bool { return count != 1 }); err != nil || len(calls) != n || wrong >= 0 {
				t.Errorf("%s of %d: %v, %d results, the first wrong one is %d", name, n, err, len(calls), wrong)
			}
		}
	}
}

func TestEachStartsNoCallOnceInterrupted(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	called := Results[bool](100_000)
	err := Each(ctx, len(called), func(i int) {
		called[i] = true
		stop()
	})
	called = slices.DeleteFunc(called, func(was bool) bool { return !was })
	if !errors.Is(err, context.Canceled) || len(called) > Workers() {
		t.Errorf("%v after %d calls", err, len(called))
	}
}

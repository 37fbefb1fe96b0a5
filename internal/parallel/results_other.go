//go:build !linux

package parallel

// Results is make for a slice that Each is to fill.
func Results[T any](n int) []T { return make([]T, n) }

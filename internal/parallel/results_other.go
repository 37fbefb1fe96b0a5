//go:build !linux

package parallel

// Results is make for a slice with a result for each of very many files.
func Results[T any](n int) []T { return make([]T, n) }

package parallel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Results is make for a slice with a result for each of very many files. It has the kernel map the memory
// in one call. Otherwise the garbage collector reads each page first, and mapping it again to be written
// stops every processor: among 100,000 files, a sixth of the time.
func Results[T any](n int) []T {
	const worthACall = 1 << 20
	results := make([]T, n)
	if size := uintptr(n) * unsafe.Sizeof(*new(T)); size >= worthACall {
		memory := unsafe.Slice((*byte)(unsafe.Pointer(&results[0])), size)
		_ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) // an older kernel is only slower
	}
	return results
}

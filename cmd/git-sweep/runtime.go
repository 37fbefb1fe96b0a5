package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// tuneRuntime prepares Go's runtime for a look at very many files.
func tuneRuntime() {
	paceCollector()
	// With no idle processor, the scheduler wakes every 20 µs to take one from a system call. That
	// costs a tenth of a walk. parallel.Workers leaves out this spare one.
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == runtime.NumCPU() {
		runtime.GOMAXPROCS(runtime.NumCPU() + 1)
	}
}

// paceCollector suits the garbage collector to a short run. By default it would run again and again while
// the heap is small, and then let a large one double. So it runs only at 96 MB until half of that is
// in use, and from there keeps close.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(smallHeap)
	afterCollection(keepCloseOnceLarge)
}

const smallHeap = 96 << 20

func keepCloseOnceLarge() {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if memory.HeapAlloc < smallHeap/2 {
		afterCollection(keepCloseOnceLarge)
		return
	}
	debug.SetGCPercent(40)
	debug.SetMemoryLimit(math.MaxInt64)
}

// afterCollection calls do once the next collection has freed an object.
func afterCollection(do func()) {
	runtime.AddCleanup(new([32]byte), func(do func()) { do() }, do)
}

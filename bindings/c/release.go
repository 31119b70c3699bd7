package main

import "C"

import (
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/sapper/sapper/bindings/internal/handle"
)

// Go collects garbage only when it allocates, and a host that has finished with Sapper causes no more of
// that. So once large objects are released, their memory is handed back to the system. It waits for a
// lull, because a loop that makes and releases them runs faster on memory that it has touched before.
const (
	cellsWorthFreeing = 1 << 18
	lull              = 250 * time.Millisecond
)

var (
	releasedCells atomic.Int64
	freeing       = time.AfterFunc(time.Hour, func() {
		if releasedCells.Swap(0) > 0 {
			debug.FreeOSMemory()
		}
	})
)

//export sapper_release
func sapper_release(h uint64) { //nolint:revive // It has C's name.
	if releasedCells.Add(int64(handle.Release(h))) >= cellsWorthFreeing {
		freeing.Reset(lull)
	}
}

package main

import "C"

import (
	"math"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/sapper/sapper/bindings/internal/handle"
)

// Go collects garbage only when it allocates, and a host that has finished with Sapper causes no more of
// that. So after a release, memory is handed back to the system. That waits for a lull, because a
// loop that makes and releases objects runs faster on memory that it has touched before.
const (
	lull              = 250 * time.Millisecond
	bytesWorthFreeing = 32 << 20
)

// freeing does not fire until a release has set it.
var freeing = time.AfterFunc(math.MaxInt64, func() {
	taken := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	if metrics.Read(taken); taken[0].Value.Uint64()-taken[1].Value.Uint64() > bytesWorthFreeing {
		debug.FreeOSMemory()
	}
})

//export go_sapper_release
func go_sapper_release(h uint64) {
	handle.Release(h)
	freeing.Reset(lull)
}

//go:build wasip1

// Wasm is the engine of the JavaScript package, for -buildmode=c-shared. It exports the functions of
// sapper.h, less files, pictures, and those for batches and rasters. Go's pointers take eight bytes here too, so the structs are the same.
//
// JavaScript has no malloc, so the arguments and the results of a call lie in an arena.
package main

import (
	"runtime"
	"runtime/debug"
	"unsafe"

	"github.com/sapper/sapper/bindings/internal/handle"
	"github.com/sapper/sapper/internal/advice"
)

var arena struct {
	words []uint64
	used  int        // with the blocks that did not fit
	large [][]uint64 // those blocks
}

// The arena grows to what a call has needed, so that reading a field on every frame makes no garbage. These are its limits, in words.
const leastArena, mostArena = 1 << 15, 1 << 21

func init() {
	arena.words = make([]uint64, leastArena)
	handle.Host.Allocate = func(bytes int) unsafe.Pointer { return allocate(uint32(bytes)) }
	handle.Host.Wording = func([]advice.Setting) string { return "memoryLimit" } // With no files to read, no other is advised.
	// All of the memory is 4 GiB, and Go cannot recover from running out of it.
	handle.Host.MostCellsWithNumbers = 1 << 26
	debug.SetMemoryLimit(2 << 30)
}

// allocate returns memory that lasts until the next reset. It may hold anything.
//
//go:wasmexport allocate
func allocate(bytes uint32) unsafe.Pointer {
	words := int(bytes)/8 + 1
	arena.used += words
	if arena.used > len(arena.words) {
		block := make([]uint64, words)
		arena.large = append(arena.large, block)
		return unsafe.Pointer(&block[0])
	}
	return unsafe.Pointer(&arena.words[arena.used-words])
}

var sharedCall handle.Call

// call returns a sapper_call for every call to use.
//
//go:wasmexport call
func call() unsafe.Pointer { return unsafe.Pointer(&sharedCall) }

// reset ends a call. It also gives the garbage collector a turn, since no goroutine runs between calls.
// Otherwise a collection that has begun would last for ever, and slow every write of a pointer.
//
//go:wasmexport reset
func reset() {
	if arena.used > len(arena.words) && arena.used <= mostArena {
		arena.words = make([]uint64, min(arena.used+leastArena, mostArena))
	}
	arena.used, arena.large = 0, nil
	runtime.Gosched()
}

// toDoubles converts whole numbers in place, which is several times as fast as JavaScript can.
//
//go:wasmexport toDoubles
func toDoubles(first unsafe.Pointer, count uint32) {
	const atOnce = 8
	wholes, doubles := unsafe.Slice((*int64)(first), count), unsafe.Slice((*float64)(first), count)
	i := 0
	for ; i+atOnce <= len(wholes); i += atOnce {
		// Zero has the same bits in both, and is common.
		if w := (*[atOnce]int64)(wholes[i:]); w[0]|w[1]|w[2]|w[3]|w[4]|w[5]|w[6]|w[7] != 0 {
			d := (*[atOnce]float64)(unsafe.Pointer(w))
			d[0], d[1], d[2], d[3] = float64(w[0]), float64(w[1]), float64(w[2]), float64(w[3])
			d[4], d[5], d[6], d[7] = float64(w[4]), float64(w[5]), float64(w[6]), float64(w[7])
		}
	}
	for ; i < len(wholes); i++ {
		doubles[i] = float64(wholes[i])
	}
}

//go:wasmexport sapper_release
func release(h uint64) { handle.Release(h) }

func main() {}

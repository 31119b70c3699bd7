//go:build wasip1

// Wasm is the engine of the JavaScript package, for -buildmode=c-shared. It exports the functions of
// sapper.h, less files and pictures. Go's pointers take eight bytes here too, so the structs are the same.
//
// JavaScript has no malloc, so the arguments and the results of a call lie in an arena.
package main

import (
	"runtime"
	"runtime/debug"
	"unsafe"

	"github.com/sapper/sapper/bindings/internal/handle"
)

var arena struct {
	words [1 << 15]uint64
	used  int
	large [][]uint64 // blocks that did not fit
}

func init() {
	handle.Host.Allocate = func(bytes int) unsafe.Pointer { return allocate(uint32(bytes)) }
	// All of the memory is 4 GiB, and Go cannot recover from running out of it.
	handle.Host.MostCellsWithCosts = 1 << 26
	debug.SetMemoryLimit(2 << 30)
}

// allocate returns memory that lasts until the next reset. It may hold anything.
//
//go:wasmexport allocate
func allocate(bytes uint32) unsafe.Pointer {
	words := int(bytes)/8 + 1
	if arena.used+words > len(arena.words) {
		block := make([]uint64, words)
		arena.large = append(arena.large, block)
		return unsafe.Pointer(&block[0])
	}
	arena.used += words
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
	arena.used, arena.large = 0, nil
	runtime.Gosched()
}

//go:wasmexport sapper_release
func release(h uint64) { handle.Release(h) }

func main() {}

package kernel

import (
	"runtime"
	"sync/atomic"
)

// An InstructionSet says which form of a kernel runs.
type InstructionSet int32

// The instruction sets, slowest first.
const (
	PureGo InstructionSet = iota
	// Vectors is AVX2, NEON or WebAssembly's SIMD: the one that the build's processor has.
	Vectors
)

func (s InstructionSet) String() string {
	if s == PureGo {
		return "pure Go"
	}
	return map[string]string{"amd64": "AVX2", "arm64": "NEON", "wasm": "SIMD"}[runtime.GOARCH]
}

// hasVectors is a constant in a build that can never choose the twins, so that the linker leaves them out.
func (s InstructionSet) hasVectors() bool { return s == Vectors || hasAssembly && !hasChoice }

var current atomic.Int32

func init() { current.Store(int32(best())) }

// Available returns the sets that this build can run on this machine, slowest first.
func Available() []InstructionSet { return []InstructionSet{PureGo, Vectors}[:best()+1] }

// Current returns the set that a new Finder takes.
func Current() InstructionSet { return InstructionSet(current.Load()) }

// Use makes new Finders take a set, or the best one below it that the machine has,
// and returns the set in use before. It is for tests and benchmarks.
func Use(s InstructionSet) InstructionSet { return InstructionSet(current.Swap(int32(min(s, best())))) }

package kernel

import "sync/atomic"

// An InstructionSet says which form of a kernel runs.
type InstructionSet int32

// The instruction sets, slowest first.
const (
	PureGo InstructionSet = iota
	AVX2
)

func (s InstructionSet) String() string { return [...]string{"pure Go", "AVX2"}[s] }

var current atomic.Int32

func init() { current.Store(int32(best())) }

// Available returns the sets that this build can run on this machine, slowest first.
func Available() []InstructionSet { return []InstructionSet{PureGo, AVX2}[:best()+1] }

// Current returns the set that a new Finder takes.
func Current() InstructionSet { return InstructionSet(current.Load()) }

// Use makes new Finders take a set, or the best one below it that the machine has,
// and returns the set in use before. It is for tests and benchmarks.
func Use(s InstructionSet) InstructionSet { return InstructionSet(current.Swap(int32(min(s, best())))) }

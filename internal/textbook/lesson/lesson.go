// Package lesson runs the textbook searches so that they can be watched. Each
// counts its work, and can record every push and pop for a replay.
//
// Make a [Problem] with [NewGrid] or [NewLine], and give it to [Method.Run].
package lesson

import (
	"context"
	"errors"
	"fmt"

	"github.com/sapper/sapper"
)

// A Method is one way to search. Its value is its name on the command line.
type Method string

// The methods.
const (
	BFS    Method = "bfs"    // a queue, and a visited flag for each cell
	States Method = "states" // a queue, and a visited flag for each (cell, spent)
	Heap   Method = "heap"   // Dijkstra's algorithm; fits every problem
	Deque  Method = "deque"  // 0-1 BFS; its route is cheapest, but not the shortest such
	AStar  Method = "astar"  // Heap, steered towards the goal; fits every problem
)

// Methods returns every method.
func Methods() []Method { return []Method{BFS, States, Heap, Deque, AStar} }

// Title returns the method's name as a textbook gives it.
func (m Method) Title() string {
	return map[Method]string{
		BFS:    "BFS",
		States: "BFS over (cell, spent)",
		Heap:   "priority queue",
		Deque:  "0-1 BFS with a deque",
		AStar:  "A*",
	}[m]
}

// The reasons why a method does not fit a problem.
var (
	ErrUnevenMoves  = errors.New("a queue needs moves of equal length")
	ErrPriced       = errors.New("one visited flag a cell cannot keep track of a budget")
	ErrNotCheapest  = errors.New("0-1 BFS finds the least spent, not the least length")
	ErrUnevenPrices = errors.New("0-1 BFS needs every paid move to have the same price")
)

// Fits returns nil if the method answers p exactly, and otherwise the reason.
func (m Method) Fits(p *Problem) error {
	switch {
	case m.Title() == "":
		return fmt.Errorf("%q is not a method", string(m))
	case (m == BFS || m == States) && !p.evenMoves:
		return ErrUnevenMoves
	case m == BFS && p.price > 0:
		return ErrPriced
	case m == Deque && !p.cheapest:
		return ErrNotCheapest
	case m == Deque && !p.evenPrices:
		return ErrUnevenPrices
	}
	return nil
}

// DefaultMemoryLimit is the limit, in bytes, where [Options] give none.
const DefaultMemoryLimit = 512 << 20

// Options say what a search keeps besides its answer and its counts.
type Options struct {
	// Route fills in the steps of [Result.Route].
	Route bool
	// Distances fills in [Result.Distances].
	Distances bool
	// TraceLimit is the most events to record. The search goes on past it.
	TraceLimit int
	// MemoryLimit bounds [Result.Memory]; 0 means [DefaultMemoryLimit].
	MemoryLimit int64
}

// A Result is the answer of a search, and the work that it took.
type Result struct {
	Found bool
	Route sapper.Route
	// Visits counts the entries taken off the queue, dropped ones included.
	Visits    int
	Pushes    int
	PeakQueue int
	// Memory is the bytes of the method's tables and of its queue at its
	// longest, and of the links that [Options.Route] needs.
	Memory int64
	// Distances has a value for each cell, row by row: the least length, or in
	// a Cheapest problem the least spent, with which it had been queued when the
	// search stopped. It is +Inf for the other cells.
	Distances []float64
	Trace     Trace
}

// Run searches p. No route is a Result, not an error. The errors are those of
// [Method.Fits], the context's, and [sapper.ErrMemoryLimit]; with the last two
// the Result holds the counts and the trace so far.
func (m Method) Run(ctx context.Context, p *Problem, opts Options) (Result, error) {
	if err := m.Fits(p); err != nil {
		return Result{}, err
	}
	s := newSearch(ctx, p, opts)
	switch m {
	case BFS:
		s.bfs()
	case States:
		s.states()
	case Deque:
		s.zeroOne()
	case Heap:
		s.bestFirst(func(int32) float64 { return 0 })
	case AStar:
		s.bestFirst(p.estimate)
	}
	return s.finish()
}

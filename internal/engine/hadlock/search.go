package hadlock

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine/history"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// A Search is the scratch memory and the state of one run of the algorithm.
type Search struct {
	walk    kernel.Walk
	start   image.Point
	detours int // of the shortest route, or -1 until the goal is reached

	// Under a restriction, some blocks have gates. Those are numbered from 1, in
	// BlockState.Gates, and gates and history go by that number.
	restriction Restriction
	gates       []kernel.Gates
	history     history.History[kernel.Block] // what each visit to such a block reached
	recording   bool
}

// Begin prepares a search that walks on floor.
func (s *Search) Begin(r *run.Run, g *bitgrid.Grid, start, goal image.Point) {
	s.begin(r, g, start, goal, nil)
}

// BeginRestricted prepares a search that makes the moves that a restriction allows.
// Its steps can be traced only if withSteps is set.
func (s *Search) BeginRestricted(r *run.Run, g *bitgrid.Grid, start, goal image.Point, restriction Restriction, withSteps bool) {
	s.gates, s.recording = run.Resize(r, s.gates[:0], 1), withSteps
	s.history.Reset(r, 1)
	s.begin(r, g, start, goal, restriction)
}

func (s *Search) begin(r *run.Run, g *bitgrid.Grid, start, goal image.Point, restriction Restriction) {
	w, fold := &s.walk, kernel.NewFold(g, goal)
	w.Blocks = run.Resize(r, w.Blocks, fold.BlockCount())
	w.Begin(fold, restriction == nil)
	s.start, s.detours, s.restriction = start, -1, restriction
	w.Queues[0] = run.Grow(r, w.Queues[0], 2)
	// The fold has a cell in the goal's row or column twice, once for each side of the
	// goal. A start there is seeded in both: if it is not floor, no flood passes between them.
	for _, mirrored := range [2]bool{false, true} {
		block, word, cell := fold.Locate(fold.Folded(start, mirrored, mirrored))
		if !w.Blocks[block].Loaded {
			s.load(r, block)
			w.Seed(block, word, cell)
		}
	}
}

// Run floods the levels up to lastLevel, and stops early at the one that holds the
// goal. It reports whether the goal was reached.
func (s *Search) Run(r *run.Run, lastLevel int) bool {
	const visits = 256 // between two counts of work: more saves calls, and fewer keeps slices short
	w := &s.walk
	w.LastLevel = lastLevel
	for finished := false; !finished; finished = w.Finished() {
		w.Queues[0], w.Queues[1] = run.Grow(r, w.Queues[0], 3*visits+1), run.Grow(r, w.Queues[1], 3*visits+1)
		for w.Visits = visits; w.Visits > 0 && !w.Finished(); s.helpKernel(r) {
			w.Touched = run.Grow(r, w.Touched, visits)
			w.Run(r.Instructions)
		}
		r.Worked(2 * (visits - w.Visits))
	}
	if w.Arrived() {
		s.detours = w.Level
	}
	return s.detours >= 0
}

// Detours returns those of the shortest route, or -1 if the goal was not reached.
func (s *Search) Detours() int { return s.detours }

// helpKernel deals with the block at which the kernel has stopped, if any: one that
// it cannot load, or one with gates.
func (s *Search) helpKernel(r *run.Run) {
	w := &s.walk
	waiting := w.Queues[w.Level&1][w.Head:]
	if len(waiting) == 0 || w.Visits == 0 {
		return
	}
	block := &w.Blocks[waiting[0]]
	if !block.Loaded {
		s.load(r, waiting[0])
	}
	if block.Ungated {
		return
	}
	w.Visits--
	if cells := w.VisitGated(&s.gates[block.Gates]); s.recording {
		s.history.Add(r, int(block.Gates), w.Level, cells)
	}
}

func (s *Search) load(r *run.Run, block int32) {
	w := &s.walk
	w.Touched = run.Grow(r, w.Touched, 1)
	if window := w.Fold.Window(block); s.restriction != nil && s.restriction.Affects(window.Tiles) {
		s.loadGated(r, block, &window)
	} else {
		w.LoadFloor(block, &window)
	}
}

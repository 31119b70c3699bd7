// Package patch is the search that the vector engines share: a label-correcting A* whose nodes are
// patches of 8×8 cells. It serves any costs, directions, fences and links. A [Search] gives each move one
// weight, and a [PlaneSearch] runs one for each amount that a budget allows. Package engine has the glossary.
//
// A visit takes the patch with the least key from the queue, and runs [kernel.Relax], which lowers its
// lengths until no step within it lowers any. Patches overlap by one row and one column, so a visit
// that lowers a cell on an edge queues the other patches that hold it. A patch's key is the least
// bound, length plus estimate, of the cells that were lowered since its last visit.
//
// The invariant: a cell that lacks its least length has, on its best route, a cell that has its
// own and waits in a queued patch. The estimate is never too high, so once no key is below
// the length of a route that was found, no route is shorter. The order of the visits bears
// only on the time.
//
// Whole lanes may be too small for a length. A move that is too heavy for them is clamped, and a sum that is
// too great lowers nothing, so every length up to the gauge's Reach is right. Past that a missing length proves
// nothing, unless [Search.IsExhausted], and the caller gives up so that wider lanes are tried.
//
// A caller keeps a [Search], which is scratch, and [Lengths], which is its result. It chooses [Weights],
// calls [Search.Begin], and then [Search.Visit] until [Search.LeastKey] says that it has seen enough.
//
//	lengths.go     what a search has found: its patches, and a plane of lengths for them
//	ground.go      which steps a patch has
//	footing.go     what those of a large unit break; digits.go adds that up
//	pieces.go      which cells they join
//	neighbours.go  which cells it shares with the patches round it
//	weights.go     what a move weighs; ranked.go where one weight holds both totals
//	sheets.go      those weights for a whole patch, in slants.go's kinds of step; directed.go where each direction has its own
//	search.go      a visit; queue.go and estimate.go put the visits in order, and pass.go in a volume
//	districts.go   sharing a large field's visits among goroutines; schedule.go gives out the districts
//	leaps.go       the moves that the kernel cannot take; jumps.go and vertical.go take the commonest faster
//	edges.go       the edges of floors, and the leaps across them
//	trace.go       routes, from the lengths alone; plateau.go where moves have no weight
//	rows.go        reading many lengths at once
//	next.go        the first step of one route; nextcells.go, of all, with plateaumap.go
//	repair.go      catching up with edits; support.go is its first phase
//	turning.go     a search with a length for each facing; facings.go holds those, and traces routes
//	inspect.go     what the tests look at
//
// With a budget:
//
//	planes.go       a plane for each amount spent; labels.go reads them
//	planesearch.go  making them; wakequeue.go says which patches to visit, and effort.go when to give up
//	tolls.go        the moves that lead from one plane to another
//	planerepair.go  catching up with edits
package patch

import "github.com/sapper/sapper/internal/model"

// Knows is the features that a [Search] knows. It takes any move that the budget could pay for alone.
const Knows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.Breaks | model.BreakLengths | model.Strengths | model.LargeBreaks |
	model.Jumps | model.LongJumps | model.Fenced | model.AnyLinks |
	model.SeveralStarts | model.Handicaps | model.SeveralGoals | model.LengthLimit | model.Directed | model.Shaped

// Unpriced is the features under which its lengths are the answer, because nothing can be spent.
const Unpriced = Knows &^ (model.AnyPrices | model.LongJumps)

// FieldsOnly is the features that no query has.
const FieldsOnly = model.SeveralStarts | model.Handicaps

// Generic code is compiled again in each package that uses it, and can inline there only what that package
// imports or what was inlined here. So it is compiled here too.
var _ = [...]any{
	(*PlaneSearch[uint32])(nil), (*PlaneSearch[uint64])(nil), (*PlaneSearch[float64])(nil),
	(*TurnSearch[uint32])(nil), (*TurnSearch[uint64])(nil), (*TurnSearch[float64])(nil),
}

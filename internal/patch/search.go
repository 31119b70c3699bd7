package patch

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Search is the scratch memory and the state of the algorithm. All of its problems are on maps of one topology.
type Search[L kernel.Lane] struct {
	problem     *engine.Problem
	lengths     *Lengths[L]
	breakable   []uint64
	horizon     L
	hasEstimate bool
	folds       geom.Folds      // of the estimate
	extras      [2]extraTerm[L] // of the estimate: one is added, and one subtracted
	hasExtras   bool
	raise       interface{ EstimateAt(image.Point) L }

	kinds leapKinds // that the problem has
	// The moves that stay within its plane. A plane that is alone has all that the budget pays for.
	leaping   leapKinds
	allowance uint64 // the most that one may spend
	mayBreak  uint64 // all cells, or none
	// A route may stand where there is no floor, so a backward search must follow the jumps from there.
	mayJumpOffWalls bool
	recordsJumps    bool
	// planeSearch is the search of which this is one plane, or nil if the plane is alone.
	planeSearch *PlaneSearch[L]
	frozen      []uint64 // by id, the cells that it must not lower; empty unless the planes freeze them

	kernel          *kernel.Relax[L]
	queue           queue
	moves           []model.Move
	landings        []landing[L]
	verticalWeights [1]kernel.Sheet[L]
	rootBounds      []L             // by id less 1, the least bound of the roots that a patch owns
	portals         run.Pages[L]    // by number, the least length from which the plane has taken each
	visited         record          // the place and the ground of the last visit
	parts           kernel.Parts[L] // its lengths
}

// A Plan is what a search is to do.
type Plan[L kernel.Lane] struct {
	Problem *engine.Problem
	Sense   Sense // which says whether the roots are the problem's starts, or its goals
	Weights Weights[L]
	// The estimate is one term less the other. A search for a field has neither.
	Added, Subtracted Term[L]
	// Raise, if there is one, gives a better estimate at a cell that a leap has lowered.
	Raise interface{ EstimateAt(image.Point) L }
	// Horizon is the greatest length that a leap need give.
	Horizon L
	// Breakable is a bitmap of the walls that may be entered.
	Breakable []uint64
}

// NewPlan returns a plan with no estimate, in which any wall may be entered.
func NewPlan[L kernel.Lane](p *engine.Problem, weights *Weights[L], sense Sense) Plan[L] {
	return Plan[L]{Problem: p, Sense: sense, Weights: *weights, Horizon: kernel.Unreached[L](), Breakable: p.World.Grid.Wall}
}

// NewFieldPlan returns the plan for a field, given the greatest weight that counts there.
func NewFieldPlan[L kernel.Lane](p *engine.Problem, weights *Weights[L], horizon L) Plan[L] {
	plan := NewPlan(p, weights, SenseOf(p))
	if weights.Covers(horizon) { // or else the lengths past it show that the lanes are too narrow
		plan.Horizon = horizon
	}
	return plan
}

// workPerVisit is as Run.Worked counts.
const workPerVisit = 8

// Begin overwrites some lengths with those of the roots alone, and queues them.
func (s *Search[L]) Begin(r *run.Run, plan *Plan[L], into *Lengths[L]) {
	s.attach(r, plan, into)
	into.reset(r)
	into.ownFootings(r)
	into.forgetFootings(r)
	s.plantRoots(r)
}

// attach is the part of Begin that leaves the lengths as they are.
func (s *Search[L]) attach(r *run.Run, plan *Plan[L], f *Lengths[L]) {
	p, w := plan.Problem, plan.Problem.World
	if s.kernel == nil {
		s.kernel = run.New[kernel.Relax[L]](r) // apart, so that its sheets are aligned
		if w.BoxLayout() != geom.Squares {
			placeEdgeCells(s.kernel, w.Layout)
		}
	}
	s.problem, s.lengths, s.breakable, s.raise = p, f, plan.Breakable, plan.Raise
	s.horizon = plan.Horizon
	s.leaping, s.allowance, s.mayBreak, s.planeSearch = leapKindsOf(p), uint64(p.Budget), ^uint64(0), nil
	s.kinds = s.leaping
	s.mayJumpOffWalls = p.Extent != engine.OneQuery || w.Rules.Breaks() || !w.Grid.IsFloor(p.From)
	s.moves = run.Grow(r, s.moves[:0], w.MostMoves(true))
	s.queue.reset(r, kernel.IsReal[L]())
	s.forgetPortals(r)
	f.follow(r, plan)
	s.recordsJumps, s.hasEstimate = f.jumps.grid == nil, plan.Added.Count|plan.Subtracted.Count != 0

	k := s.kernel
	k.Diagonals, k.Highest, k.HasOffers, k.Known = w.Rules.Moves != model.Four, [8]L{}, false, [4][8]L{}
	k.Estimate = kernel.Estimate[L]{Added: plan.Added.Term, Subtracted: plan.Subtracted.Term, OnHexagons: w.BoxLayout() != geom.Squares}
	s.extras, s.hasExtras = [2]extraTerm[L]{plan.Added.extra, plan.Subtracted.extra}, plan.Added.extra.rates != [3]L{} || plan.Subtracted.extra.rates != [3]L{}
	s.folds = plan.Added.Folds
	if plan.Subtracted.Count > 0 {
		s.folds = plan.Subtracted.Folds
	}
	f.weights.writeFixedSheets(r.Instructions, &k.Steps, f.sense)
}

// End takes the patches out of the queue, and lets go of the lengths, which may then outlive the search or be repaired.
func (s *Search[L]) End() {
	f := s.lengths
	for _, e := range s.queue.queued() {
		f.patches[e.id].leaf = 0
	}
	f.highest = s.Highest()
	s.lengths, s.parts = nil, kernel.Parts[L]{}
}

// LeastKey returns that of the next patch to visit, or [kernel.NoBound] if there is none.
func (s *Search[L]) LeastKey() L { return boundOf[L](s.queue.least().key) }

// Queued returns how many patches wait for a visit.
func (s *Search[L]) Queued() int { return s.queue.count() }

// Highest returns the greatest exact length that any cell has had.
func (s *Search[L]) Highest() L { return max(s.lengths.highest, slices.Max(s.kernel.Highest[:])) }

// IsExhausted reports whether every cell that any route reaches has its least length: nothing is queued, and no move was clamped.
func (s *Search[L]) IsExhausted() bool {
	return s.LeastKey() == kernel.NoBound[L]() && s.lengths.weights.HoldsMovesFrom(s.Highest())
}

// FoundNoRoute reports whether a query's search is exhausted, and has not come to the other end.
func (s *Search[L]) FoundNoRoute() bool {
	isReached := func(at image.Point) bool { return s.lengths.At(at) != kernel.Unreached[L]() }
	if s.lengths.sense == Backward {
		return s.IsExhausted() && !isReached(s.problem.From)
	}
	return s.IsExhausted() && !slices.ContainsFunc(s.problem.Goals, isReached)
}

// Visit visits the next patch. Call LeastKey first, to see that there is one.
func (s *Search[L]) Visit(r *run.Run) { s.visitPatch(r, s.queue.least().id) }

func (s *Search[L]) visitPatch(r *run.Run, id int32) {
	s.take(r, id)
	s.runKernel(r)
	s.Propagate(r)
}

// Relax is the first half of a visit. It returns the patch's place, and what the kernel has found.
// The caller may raise the kernel's bounds before it calls Propagate.
func (s *Search[L]) Relax(r *run.Run) (column, row int, found *kernel.Relax[L]) {
	s.take(r, s.queue.least().id)
	s.runKernel(r)
	return int(s.visited.column), int(s.visited.row), s.kernel
}

// take begins a visit to a patch, and takes it out of the queue if it is there.
func (s *Search[L]) take(r *run.Run, id int32) {
	r.Worked(workPerVisit)
	f, k := s.lengths, s.kernel
	queued, p := &f.patches[id], &s.visited
	// Field by field, since a wider load would have to wait for the last stores to them.
	p.floor, p.walls, p.column, p.row = queued.floor, queued.walls, queued.column, queued.row
	k.Seeds, queued.seeds = queued.seeds, 0
	if queued.leaf != 0 {
		s.queue.remove(queued)
	}
	place := f.placeOf(p)
	own, below := (*[2]int32)(f.ids[place:]), (*[2]int32)(f.ids[place+f.stride:])
	if own[1] == 0 {
		s.addPatch(r, p.column+1, p.row)
	}
	if below[0] == 0 {
		s.addPatch(r, p.column, p.row+1)
	}
	if below[1] == 0 {
		s.addPatch(r, p.column+1, p.row+1)
	}
	parts := f.plane.parts
	s.parts[0], s.parts[1], s.parts[2], s.parts[3] = parts[id], parts[own[1]], parts[below[0]], parts[below[1]]
	s.writeSteps(r, p)
}

// runKernel lowers the lengths of the patch that was taken.
func (s *Search[L]) runKernel(r *run.Run) {
	s.placeKernel()
	s.kernel.Visit(r.Instructions, &s.parts)
}

// placeKernel tells it where that patch lies, for the estimate.
func (s *Search[L]) placeKernel() {
	f, k, p := s.lengths, s.kernel, &s.visited
	k.X, k.Y = pitch*p.column, pitch*p.row
	if s.folds.Any() {
		folded := s.folds.Cell(p.origin())
		k.X, k.Y = int32(folded.X), int32(folded.Y)
	}
	if s.hasExtras {
		s.writeExtras(p.origin())
	}
	if k.Estimate.OnHexagons {
		axial := f.Layout.Axial(p.origin())
		k.X, k.Y, k.Parity = int32(axial.X), int32(axial.Y), int32(f.Layout.Parity(p.origin()))
	}
}

// writeSteps tells the kernel a patch's steps.
func (s *Search[L]) writeSteps(r *run.Run, p *record) {
	f := s.lengths
	s.openStepsOf(&s.kernel.Open, p, s.mayBreak)
	if !f.weights.isConstant {
		f.weights.writeSheetsOf(r.Instructions, &s.kernel.Steps, p, f.footingAt(f.placeOf(p), p.walls), f.sense)
	}
}

// openStepsOf sets the steps of a patch that break no wall and, if mayBreak is all cells, those that do.
func (s *Search[L]) openStepsOf(open *[8]uint64, p *record, mayBreak uint64) {
	f, origin := s.lengths, p.origin()
	if !f.isLarge || p.walls == 0 {
		f.openSteps(open, ground{p.floor, p.walls & mayBreak}, origin, f.sense)
	} else {
		f.openSteps(open, p.ground, origin, f.sense)
		f.footingAt(f.placeOf(p), p.walls).narrow(open, f.sense, mayBreak)
	}
	if s.problem.Features.Has(model.MeanCosts|model.LayerBedrock) && p.floor|p.walls != f.inMap(origin) {
		forbidden := forbiddenAmong(f.inMap(origin)&^(p.floor|p.walls), s.problem.World, origin) // the steps off those are leaps
		closeSteps(open, &[8]uint64{forbidden, forbidden, forbidden, forbidden, forbidden, forbidden, forbidden, forbidden}, f.sense)
	}
	if len(s.frozen) > 0 {
		frozen := s.frozen[f.ids[f.placeOf(p)]]
		for d := range open {
			open[d] &^= frozen
		}
	}
}

func (s *Search[L]) frozenIn(id int32) uint64 {
	if len(s.frozen) == 0 {
		return 0
	}
	return s.frozen[id]
}

// Propagate is the second half of a visit. It queues the neighbours that hold a lowered cell, and takes the leaps.
func (s *Search[L]) Propagate(r *run.Run) {
	p, k := &s.visited, s.kernel
	// A backward search gives a length to the cells that no move enters, since a route may start there. It cannot go on from them.
	lowered := k.Lowered & (p.floor | p.walls)
	s.tellNeighbours(r, p, lowered, k.WithSeededCorners(lowered), &k.Bounds)
	if s.leaping != 0 {
		s.takeLeaps(r, p, lowered|k.Seeds|kernel.Corners)
	}
}

// tellNeighbours queues the patches that share a side with some lowered cells, given the least bound on each side.
//
// Four patches hold a corner, and A is not beside D. So a corner that A lowers becomes a seed of B. At its visit B
// passes the seeded corner on, to the south or the north only, and so queues D:
//
//	A → B     Neither C nor D gets the corner as a seed, or they would pass it back. They need
//	↓   ↓     none, since the kernel and the leaps always go on from the corners.
//	C   D
func (s *Search[L]) tellNeighbours(r *run.Run, p *record, toEastWest, toSouthNorth uint64, bounds *[4]L) {
	f := s.lengths
	seeds := [4]uint64{ // as each neighbour numbers them
		geom.East: toEastWest & bitgrid.EastEdge >> pitch, geom.West: toEastWest & bitgrid.WestEdge << pitch,
		geom.South: toSouthNorth >> (8 * pitch), geom.North: toSouthNorth << (8 * pitch),
	}
	sides := bit.If(seeds[geom.East] != 0)<<geom.East | bit.If(seeds[geom.West] != 0)&bit.If(p.column > 0)<<geom.West |
		bit.If(seeds[geom.South] != 0)<<geom.South | bit.If(seeds[geom.North] != 0)&bit.If(p.row > 0)<<geom.North
	seeds[geom.South] &^= kernel.Corners
	seeds[geom.North] &^= kernel.Corners
	for ; sides != 0; sides &= sides - 1 {
		side := bits.TrailingZeros(uint(sides)) & 3
		column, row := p.column+neighbours[side].across, p.row+neighbours[side].down
		id := f.ids[int(row)*f.stride+int(column)]
		if id == 0 {
			id = s.addPatch(r, column, row)
		}
		f.patches[id].seeds |= seeds[side]
		if bound := keyOf(bounds[side]); bound < s.queue.keyOf(&f.patches[id]) {
			s.queue.lower(r, f.patches, id, bound)
		}
	}
}

// Meet returns the cell, of those that the last visit went on from, whose length here plus that in
// a search from the other end is the least. The sum is Unreached or more if that search has none of them.
func (s *Search[L]) Meet(other *Lengths[L]) (at image.Point, sum L) {
	p, k := &s.visited, s.kernel
	sum = kernel.Unreached[L]()
	place := other.placeOf(p)
	if own, below := (*[2]int32)(other.ids[place:]), (*[2]int32)(other.ids[place+other.stride:]); own[0]|own[1]|below[0]|below[1] == 0 {
		return at, sum
	}
	var parts kernel.Parts[L]
	other.findParts(&parts, place)
	for cells := k.Lowered | k.Seeds; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		if both := k.Lengths[cell] + parts.At(cell); both < sum {
			at, sum = p.pointOf(cell), both
		}
	}
	return at, sum
}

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
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A Search is the scratch memory and the state of the algorithm. All of its problems are on maps of one topology.
type Search[L kernel.Lane] struct {
	problem   *engine.Problem
	lengths   *Lengths[L]
	breakable []uint64
	leaping   leapKinds
	raise     interface{ EstimateAt(image.Point) L }

	kernel  *kernel.Relax[L]
	queue   queue[L]
	moves   []model.Move
	visited *record[L] // the patch of the last visit
}

// A Plan is what a search is to do.
type Plan[L kernel.Lane] struct {
	Problem *engine.Problem
	Sense   Sense // which says whether the roots are the problem's starts, or its goals
	Weights Weights[L]
	// The estimate is one term less the other. A search for a field has neither.
	Added, Subtracted kernel.Term[L]
	// Raise, if there is one, gives a better estimate at a cell that a leap has lowered.
	Raise interface{ EstimateAt(image.Point) L }
	// Breakable is a bitmap of the walls that may be entered.
	Breakable []uint64
}

// NewPlan returns a plan with no estimate, in which any wall may be entered.
func NewPlan[L kernel.Lane](p *engine.Problem, weights *Weights[L], sense Sense) Plan[L] {
	return Plan[L]{Problem: p, Sense: sense, Weights: *weights, Breakable: p.World.Grid.Wall}
}

// workPerVisit is in the units of Run.Worked.
const workPerVisit = 8

// Begin overwrites some lengths with those of the roots alone, and queues them.
func (s *Search[L]) Begin(r *run.Run, plan *Plan[L], into *Lengths[L]) {
	s.attach(r, plan, into)
	into.reset(r)
	p := plan.Problem
	roots, first := p.Goals, 0
	if plan.Sense == Forward {
		s.plant(r, p.From, 0)
		roots, first = p.OrFrom, 1
	}
	for i, root := range roots {
		r.Worked(1)
		s.plant(r, root, first+i)
	}
}

// attach is the part of Begin that leaves the lengths as they are.
func (s *Search[L]) attach(r *run.Run, plan *Plan[L], f *Lengths[L]) {
	p, w := plan.Problem, plan.Problem.World
	if s.kernel == nil {
		s.kernel = run.New[kernel.Relax[L]](r) // apart, so that its sheets are aligned
		placeEdgeCells(s.kernel, w.Layout)
	}
	s.problem, s.lengths, s.breakable, s.leaping = p, f, plan.Breakable, leapKindsOf(p)
	s.raise = plan.Raise
	s.moves = run.Grow(r, s.moves[:0], w.MostMoves(true))
	s.queue.reset()

	f.sense, f.stepRules = plan.Sense, stepRules{Topology: w.Topology, moves: w.Rules.Moves, favoured: shortcut.Favoured(w)}
	if p.Features.Has(model.Fenced) {
		f.fences = w.Map.Fences
	}
	f.weights.set(p, &plan.Weights)
	f.plateaus.forget()

	k := s.kernel
	k.Diagonals, k.Highest = w.Rules.Moves != model.Four, [8]L{}
	k.Estimate = kernel.Estimate[L]{Added: plan.Added, Subtracted: plan.Subtracted, OnHexagons: w.Layout != geom.Squares}
	f.weights.writeUniformSheets(&k.Steps)
}

// End empties the queue, and lets go of the lengths, which may then outlive the search or be repaired.
func (s *Search[L]) End() {
	f := s.lengths
	for _, entries := range [...][]entry[L]{s.queue.heap, s.queue.ties} {
		for _, e := range entries {
			f.patches.At(e.id).key = kernel.NoBound[L]()
		}
	}
	f.highest = s.Highest()
	s.queue.reset()
	s.lengths, s.visited = nil, nil
}

// LeastKey returns a number that no queued patch's key is below, or [kernel.NoBound] if there is none.
func (s *Search[L]) LeastKey() L {
	for s.queue.count() > 0 {
		if e, least := s.queue.first(); s.lengths.patches.At(e.id).key == e.key {
			return least
		}
		s.queue.pop()
	}
	return kernel.NoBound[L]()
}

// Queued returns about how many patches wait for a visit.
func (s *Search[L]) Queued() int { return s.queue.count() }

// Highest returns the greatest exact length that any cell has had.
func (s *Search[L]) Highest() L { return max(s.lengths.highest, slices.Max(s.kernel.Highest[:])) }

// IsExhausted reports whether every cell that any route reaches has its least length.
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
func (s *Search[L]) Visit(r *run.Run) {
	s.Relax(r)
	s.Propagate(r)
}

// Relax is the first half of a visit. It returns the patch's place, and what the kernel has found.
// The caller may raise the kernel's bounds before it calls Propagate.
func (s *Search[L]) Relax(r *run.Run) (column, row int, found *kernel.Relax[L]) {
	r.Worked(workPerVisit)
	f, k := s.lengths, s.kernel
	p := f.patches.At(s.queue.pop().id)
	place := f.placeOf(p)
	if own, below := f.ids[place:place+2], f.ids[place+f.stride:place+f.stride+2]; min(own[1], below[0], below[1]) == 0 {
		s.patchAt(r, p.column+1, p.row)
		s.patchAt(r, p.column, p.row+1)
		s.patchAt(r, p.column+1, p.row+1)
	}
	s.writeSteps(r, p)
	origin := p.origin()
	axial := f.Layout.Axial(origin)
	k.X, k.Y, k.Parity, k.Seeds = int32(axial.X), int32(axial.Y), int32(f.Layout.Parity(origin)), p.seeds
	s.visited, p.seeds, p.key = p, 0, kernel.NoBound[L]()
	parts := f.partsAt(place)
	k.Visit(r.Instructions, &parts)
	return int(p.column), int(p.row), k
}

// writeSteps tells the kernel a patch's steps.
func (s *Search[L]) writeSteps(r *run.Run, p *record[L]) {
	f, origin := s.lengths, p.origin()
	var leapsOnly uint64 // the cells that no step of the kernel may leave
	if s.problem.Features.Has(model.MeanCosts|model.LayerBedrock) && p.floor|p.walls != f.inMap(origin) {
		leapsOnly = forbiddenIn(s.problem.World, origin)
	}
	f.openSteps(&s.kernel.Open, p.ground, origin, f.sense, leapsOnly)
	f.weights.writeSheets(r, &s.kernel.Steps, origin, p.walls, f.sense)
}

// Propagate is the second half of a visit. It queues the neighbours that hold a lowered cell, and takes the leaps.
func (s *Search[L]) Propagate(r *run.Run) {
	p, k := s.visited, s.kernel
	// A backward search gives a length to the cells that no move enters, since a route may start there. It cannot go on from them.
	lowered := k.Lowered
	if s.leaping&largeBreaks == 0 {
		lowered &= p.floor | p.walls
	}
	for toward := p.sharers(lowered); toward != 0; toward &= toward - 1 {
		d := geom.FirstOf(toward)
		sides, heading := &sidesToward[d], &geom.Headings[d]
		id := s.patchAt(r, p.column+int32(heading.X), p.row+int32(heading.Y))
		s.enqueue(r, id, asSeenFrom(d, lowered), max(k.Bounds[sides[0]&3], k.Bounds[sides[1]&3]))
	}
	if s.leaping != 0 {
		s.takeLeaps(r, p, lowered|k.Seeds)
	}
}

// sharedWith holds, by direction, the cells that the patch that way holds too.
var sharedWith = [8]uint64{east, west, south, north, south & east, north & west, south & west, north & east}

const east, west, south, north = bitgrid.EastEdge, bitgrid.WestEdge, bitgrid.SouthEdge, bitgrid.NorthEdge

// sidesToward holds, by direction, the sides that those cells lie on.
var sidesToward = func() (sides [8][2]geom.Direction) {
	for d := range geom.Direction(4) {
		sides[d], sides[4+d] = [2]geom.Direction{d, d}, geom.DiagonalParts[d]
	}
	return sides
}()

// sharers returns the directions of the other patches that hold any of some cells of the map.
func (p *record[L]) sharers(cells uint64) geom.Directions {
	has := func(shared uint64, d geom.Direction) int { return bit.If(cells&shared != 0) << d }
	toward := has(east, geom.East) | has(west, geom.West) | has(south, geom.South) | has(north, geom.North) |
		has(south&east, geom.SouthEast) | has(north&west, geom.NorthWest) | has(south&west, geom.SouthWest) | has(north&east, geom.NorthEast)
	const westward, northward = 1<<geom.West | 1<<geom.NorthWest | 1<<geom.SouthWest, 1<<geom.North | 1<<geom.NorthWest | 1<<geom.NorthEast
	return geom.Directions(toward &^ (westward*bit.If(p.column == 0) | northward*bit.If(p.row == 0)))
}

// asSeenFrom returns those of a patch's cells that its neighbour in a direction holds, as that one numbers them.
func asSeenFrom(d geom.Direction, cells uint64) uint64 {
	return bits.RotateLeft64(cells&sharedWith[d&7], -pitch*kernel.CellSteps[d&7])
}

// patchAt returns the id of a patch, and first makes it if the search has not come there.
func (s *Search[L]) patchAt(r *run.Run, column, row int32) int32 {
	if id := s.lengths.ids[int(row)*s.lengths.stride+int(column)]; id != 0 {
		return id
	}
	return s.addPatch(r, column, row)
}

func (s *Search[L]) addPatch(r *run.Run, column, row int32) int32 {
	id, p := s.lengths.add(r, column, row)
	p.ground = groundAt(s.problem, p.origin(), s.breakable)
	return id
}

// enqueue tells a patch that some of its cells were lowered, and the least bound of those.
func (s *Search[L]) enqueue(r *run.Run, id int32, cells uint64, bound L) {
	p := s.lengths.patches.At(id)
	p.seeds |= cells
	if bound < p.key {
		p.key = bound
		s.queue.push(r, entry[L]{bound, id})
	}
}

// lower gives a cell a length from outside the kernel, and reports whether that is less than it had.
func (s *Search[L]) lower(r *run.Run, at image.Point, units L) bool {
	f := s.lengths
	if units >= f.At(at) {
		return false
	}
	id := s.patchAt(r, int32(at.X/pitch), int32(at.Y/pitch))
	f.plane.parts[id][indexInPart(at)] = units
	if !kernel.IsReal[L]() {
		f.highest = max(f.highest, units)
	}
	owner := f.patches.At(id)
	cell, bound := uint64(1)<<owner.cellOf(at), units+s.EstimateAt(at)
	if s.raise != nil {
		bound = max(bound, units+s.raise.EstimateAt(at))
	}
	s.enqueue(r, id, cell, bound)
	for toward := owner.sharers(cell); toward != 0; toward &= toward - 1 {
		d := geom.FirstOf(toward)
		s.enqueue(r, s.patchAt(r, owner.column+int32(geom.Headings[d].X), owner.row+int32(geom.Headings[d].Y)), asSeenFrom(d, cell), bound)
	}
	return true
}

// Meet returns the cell, of those that the last visit went on from, whose length here plus that in
// a search from the other end is the least. The sum is Unreached or more if that search has none of them.
func (s *Search[L]) Meet(other *Lengths[L]) (at image.Point, sum L) {
	p, k := s.visited, s.kernel
	sum = kernel.Unreached[L]()
	place := other.placeOf(p)
	if own, below := other.ids[place:place+2], other.ids[place+other.stride:place+other.stride+2]; own[0]|own[1]|below[0]|below[1] == 0 {
		return at, sum
	}
	parts := other.partsAt(place)
	for cells := k.Lowered | k.Seeds; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		if both := k.Lengths[cell] + parts.At(cell); both < sum {
			at, sum = p.pointOf(cell), both
		}
	}
	return at, sum
}

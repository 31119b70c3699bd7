// Package breaklayers is the sweep for breaks that keeps a layer for each number of
// breaks: a word of the cells reached with so many or fewer. A visit floods only the
// layers that have pending cells, fewest breaks first, and the walls that one layer meets
// are entered in the next. Package budget says what a sweep is, and why it is exact.
//
// It stands in for package breakbytes, at small budgets, where there are no vector
// instructions: in plain Go a word of bits is fast, and a tile of bytes is slow.
package breaklayers

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/budget"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:    "breaklayers",
	Needs:   model.Breaks,
	Handles: model.LengthLimit,
	Fits:    fits,
	New:     func() engine.Engine { return new(sweep) },
}

// mostBreaks lets one word have a bit for each layer.
const mostBreaks = 63

func fits(r *run.Run, p *engine.Problem) bool {
	most := budget.MostActions(p)
	return budget.Fits(p) && most <= mostBreaks && budget.FitsKernel(r, p, int64(most+1)*run.SizeOf[layer]())
}

// A layer is a tile's state for one number of breaks.
type layer struct {
	closed  uint64 // reached with so many breaks, or fewer
	pending uint64 // moved on to with so many, and not yet paid for or flooded from
}

type sweep struct {
	budget.Feeder[budget.Reach]
	order   kernel.Sweep // of the visits
	records []budget.Reach
	curve   budget.Curve

	layers  []layer // perTile for each tile
	perTile int
	waiting []uint64 // by tile: a bit for each layer that has pending cells
	most    int      // breaks that can still lead to an answer
	grid    *bitgrid.Grid
	goal    image.Point
}

func (s *sweep) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.Forget(&s.order, func(tile int) {
		clear(s.layersOf(tile))
		s.waiting[tile] = 0
	})
	g, most := p.World.Grid, budget.MostActions(p)
	s.grid, s.goal, s.perTile = g, p.Goals[0], most+1
	s.layers, s.waiting = run.Resize(r, s.layers, len(g.Floor)*s.perTile), run.Resize(r, s.waiting, len(g.Floor))
	s.Begin(r, p, &s.order)
	s.layersOf(g.Tile(p.From))[0].pending, s.waiting[g.Tile(p.From)] = bitgrid.Bit(p.From), 1
	s.curve.Find(r, p, s, most, p.MostMoves())
	s.curve.AddRoutes(r, p, s, answer)
	return true
}

func (s *sweep) layersOf(tile int) []layer { return s.layers[tile*s.perTile:][:s.perTile] }

func (s *sweep) Advance(r *run.Run, level, most int) bool {
	s.most = most
	return s.RunLevel(r, &s.order, &s.records, level, s.perTile, func(kernel.InstructionSet) {
		for q := s.order.Take(); q != 0; q = s.order.Take() {
			s.visit(q)
		}
	})
}

func (s *sweep) visit(q kernel.QueuedTile) {
	k, tile := &s.order, q.Index()
	across, down := k.Axes(q)
	floor, wall, layers := k.Floor[tile], k.Wall[tile], s.layers[tile*s.perTile:][:s.most+1]
	var broken uint64 // the walls that the layer below met, which this one pays for
	var again uint64  // a bit for each layer with a detour inside the tile, which is for the next level
	for waiting := s.waiting[tile] & (2<<s.most - 1); waiting != 0; waiting &= waiting - 1 {
		spent := bits.TrailingZeros64(waiting)
		l := &layers[spent]
		open, arrived := ^l.closed, l.pending
		cells := (arrived&floor | broken) & open
		for more := cells; more != 0; cells |= more { // flood toward the goal
			arrived |= cells&across.Forward<<1 | cells&across.Backward>>1 | cells&down.Forward<<8 | cells&down.Backward>>8
			more = arrived & floor & open &^ cells
		}
		broken = arrived & wall & open &^ cells
		waiting |= uint64(bit.If(broken != 0)&bit.If(spent < s.most)) << (spent + 1)
		l.pending = bitgrid.Spread(cells) & (floor | wall) & open &^ (cells | arrived)
		again |= uint64(bit.If(l.pending != 0)) << spent
		for i := range layers[spent:] {
			layers[spent+i].closed |= cells
		}
		if k.Recording != 0 {
			s.records = append(s.records, budget.Reach{Cells: cells, Spent: spent})
			k.AddHeader(tile, k.Level)
		}
		for _, side := range [...]*kernel.Side{&across.Far, &across.Near, &down.Far, &down.Near} {
			if over := side.Carry(cells); over != 0 {
				s.enterNeighbour(q+side.Step, side.Toward, spent, over)
			}
		}
	}
	s.waiting[tile] = again
	if again != 0 {
		k.QueueAgain(q)
	}
}

func (s *sweep) enterNeighbour(q kernel.QueuedTile, toward bool, spent int, cells uint64) {
	if l := &s.layers[q.Index()*s.perTile+spent]; cells&^l.closed != 0 {
		l.pending |= cells
		s.waiting[q.Index()] |= 1 << spent
		s.order.QueueNeighbour(q, toward)
	}
}

func (s *sweep) LeastAtGoal() int {
	for spent, l := range s.layersOf(s.grid.Tile(s.goal)) {
		if l.closed&bitgrid.Bit(s.goal) != 0 {
			return spent
		}
	}
	return math.MaxInt
}

func (s *sweep) Has(r *run.Run, a budget.Arrival) bool {
	return budget.HasReach(r, &s.History, s.grid, a)
}

// Package relax is a label-correcting A* whose nodes are patches of 8×8 cells. It serves
// costs, break lengths, hexagons, fences, links, several goals and fields, when nothing can be spent.
//
// A visit runs [kernel.Relax], which lowers a patch's lengths until no step within it lowers
// any. Patches share their edges, so a visit that lowers an edge queues the neighbour there. Its
// key is the least bound, length plus estimate, of the cells that were lowered.
//
// The invariant: a cell that lacks its least length has, on its best route, a cell that has its
// own and waits in a queued patch. The estimate is never too high, so once no key is below
// the length of a route that was found, no route is shorter. The order of the visits bears
// only on the time.
//
// A query is searched from both ends; see meeting.go. A field can be repaired; see repair.go.
//
// Lengths are counted in a [model.Gauge]. The search is tried in 32 bits, and again in 64 if a
// length outgrows those. Package penalty takes its bounds from a [Guide].
package relax

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Unpriced is the features that a [Search] knows, but for those of prices.
const Unpriced = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.BreakLengths | model.Strengths | model.Fenced | model.FreeLinks |
	model.SeveralGoals | model.LengthLimit

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:              "relax",
	Handles:           Unpriced | model.SeveralStarts | model.Handicaps,
	Fits:              fits,
	NoticesSealedEnds: true,
	New:               func() engine.Engine { return new(searches) },
	NewField:          func() engine.Field { return new(field) },
}

// fits leaves out cells that cost nothing, among which a route could not be traced.
func fits(_ *run.Run, p *engine.Problem) bool {
	var w Weights
	return p.World.LeastCost() > 0 && Separable(p) && weigh[uint64](&w, p)
}

// Separable reports whether each step that may matter has a length for the cell that it leaves
// plus one for the cell that it enters. A mean cost from a cell that has no cost does not.
func Separable(p *engine.Problem) bool {
	w := p.World
	return !p.Features.Has(model.MeanCosts|model.LayerBedrock) ||
		p.Extent != engine.FieldToGoals && !w.LayerForbids(p.From) && !slices.ContainsFunc(p.OrFrom, w.LayerForbids)
}

// weigh chooses the gauge for lanes of one size, and reports whether there is one.
func weigh[L kernel.Lane](weights *Weights, p *engine.Problem) bool {
	w, g := p.World, &weights.Gauge
	// Where a move could be one unit, a spread of 2 lets a meeting halve its estimate.
	if w.ExactGauge(g, Room[L](), 1+uint64(bit.If(!p.Features.Has(model.Diagonals)))) {
		return Suit[L](weights, p)
	}
	// Lengths with a cost layer, or with handicaps, need not be exact. These are right to 12 digits, or
	// to 10 for a route that has no step.
	const unitsInLeastMove, unitsInLeastExtra = 1 << 42, 1 << 34
	if p.Extent == engine.OneQuery || p.Features&(model.CostLayer|model.Handicaps) == 0 || w.LeastSure() > 0 {
		return false
	}
	_, exponent := math.Frexp(max(unitsInLeastMove/w.LeastCost(), unitsInLeastExtra/w.ShortestExtra(),
		float64(Room[L]())/(2*w.LongestMove()*float64(w.Cells()))))
	return w.RoughGauge(g, Room[L](), math.Ldexp(1, exponent)) && Suit[L](weights, p)
}

type searches struct {
	narrow meeting[uint32]
	wide   meeting[uint64]

	narrowRepair repair[uint32]
	wideRepair   repair[uint64]
}

func (s *searches) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	return s.narrow.solve(r, p, answer) || s.wide.solve(r, p, answer)
}

func (s *searches) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	f := into.(*field)
	if f.routes = &f.narrow; s.narrow.sides[0].fill(r, p, &f.narrow) {
		return true
	}
	f.routes = &f.wide
	return s.wide.sides[0].fill(r, p, &f.wide)
}

func (s *searches) Repair(r *run.Run, p *engine.Problem, into engine.Field, affected []image.Point) bool {
	f := into.(*field)
	if f.routes == routes(&f.narrow) {
		return s.narrowRepair.run(r, &s.narrow.sides[0], p, &f.narrow, affected)
	}
	return s.wideRepair.run(r, &s.wide.sides[0], p, &f.wide, affected)
}

// fill makes a field, and reports whether its lanes held every length that matters.
func (s *Search[L]) fill(r *run.Run, p *engine.Problem, f *Lengths[L]) bool {
	if !weigh[L](&f.Weights, p) {
		return false
	}
	s.prepare(r, p, f, p.Extent == engine.FieldToGoals)
	s.plant(r)
	f.horizon = min(f.Gauge.Covering(p.Limit()), f.Gauge.Reach)
	return s.finishField(r)
}

func (s *Search[L]) finishField(r *run.Run) bool {
	s.visitUpTo(r, s.field.horizon)
	fitted := s.field.horizon < s.field.Gauge.Reach || s.fitted()
	s.field, s.sheets.field, s.kernel.Sheets = nil, nil, nil // the field is the caller's to drop
	return fitted
}

func (s *Search[L]) visitUpTo(r *run.Run, lastKey uint64) {
	for p := s.next(r, lastKey+1); p != nil; p = s.next(r, lastKey+1) {
		s.visit(r, p)
	}
}

// A field is whichever lengths the last search finished.
type field struct {
	routes
	narrow Lengths[uint32]
	wide   Lengths[uint64]
}

type routes = engine.Field

func (f *field) Bytes() int64 { return f.narrow.Bytes() + f.wide.Bytes() }

// Package penalty finds the shortest route within a budget by Lagrangian relaxation (Handler and
// Zang, 1980). It serves any mixture of costs, directions and prices. It also serves the queries
// with nothing to spend whose lengths package relax can only round, such as those of a raster.
//
// Let each charge that a route spends add a penalty λ to its length, and let field(cell) be the
// least such sum from a cell to the goals. A unit there with some charges left then has at least
//
//	field(cell) − λ × charges left
//
// to go, for every λ ≥ 0. A [relax.Guide] is such a field. The engine makes a few, seeking
// the λ that gives the greatest bound at the start. Often that bound equals the length of a guide's
// own route, which is then the answer. Otherwise a search over labels, ordered by the greatest
// of the bounds, closes the gap. It adds exact lengths, so the guides may round theirs down.
package penalty

import (
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/relax"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:              "penalty",
	Handles:           relax.Unpriced | prices | model.LongJumps,
	Fits:              fits,
	MissesSealedStart: true,
	New:               func() engine.Engine { return new(search) },
}

const prices = model.Breaks | model.Jumps | model.PricedLinks

// dearestPrice keeps the sum along any route within 64 bits.
const dearestPrice = 1 << 31

func fits(_ *run.Run, p *engine.Problem) bool {
	_, dearest := p.World.Prices(p.Features, p.Budget)
	asksShortest := p.Question == engine.Shortest || p.Question == engine.Reachable
	return relax.Separable(p) && (dearest == 0 || asksShortest && dearest <= dearestPrice && !p.Features.Has(model.ZeroLengths))
}

type search struct {
	problem   *engine.Problem
	weights   relax.Weights
	guides    guides
	corridor  *relax.Corridor
	best      incumbent
	shallow   shallowWalls
	breakable []uint64 // a bitmap of the walls that a route may enter
	visits    int      // of all the guides so far
	labels    labelSearch
}

var room = relax.Room[uint32]()

// Solve tries an exact gauge, and then rough ones that reach ever further.
func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	w, gauge := p.World, &s.weights.Gauge
	s.problem, s.breakable = p, w.Grid.Wall
	s.shallow.plan(p)
	s.visits = int(w.Layout.SquaredDistance(p.From, p.Goals[0]) / 128) // about what a first guide will take
	s.dropsDeepWalls(r)
	s.weights.Charge, s.weights.DearestPrice = w.Prices(p.Features, p.Budget)
	s.weights.Charge = max(s.weights.Charge, 1)
	if w.ExactGauge(gauge, room, s.spread()) && s.solveInGauge(r, answer) {
		return true
	}
	const likelyDetour, coarser, tries = 32, 64, 4
	perLength := float64(room) / max(16*w.LongestMove(), likelyDetour*w.LeastCost()*float64(w.Width+w.Height+32))
	for try := 0; try < tries && !math.IsInf(perLength, 1); try, perLength = try+1, perLength/coarser {
		if w.RoughGauge(gauge, room, perLength) && s.solveInGauge(r, answer) {
			return true
		}
	}
	return false
}

// spread returns how many units apart an exact gauge should keep two lengths. Penalties then
// fit in between. Diagonals need most of the digits for √2.
func (s *search) spread() uint64 {
	switch f := s.problem.Features; {
	case f&prices == 0:
		return 1
	case f.Has(model.Diagonals) && !f.Has(model.DiagonalFactor):
		return 32
	}
	return 256
}

// solveInGauge gives up if the gauge does not reach far enough.
func (s *search) solveInGauge(r *run.Run, answer *engine.Answer) bool {
	s.best.reset(s.problem, &s.weights.Gauge)
	if s.weights.DearestPrice == 0 {
		return s.solveInCorridor(r) && s.best.addTo(answer)
	}
	switch s.makeGuides(r) {
	case outOfReach:
		return false
	case gapLeft:
		s.labels.run(r, s)
	case proved:
	}
	return s.best.addTo(answer)
}

// allowed returns the charges in the budget.
func (s *search) allowed() int64 { return s.problem.Budget / s.weights.Charge }

// mayImprove reports whether a route that has come to a cell with so many units, and has spent so
// much, could end better than the incumbent.
func (s *search) mayImprove(units, spent int64, f *fields) bool {
	b, charge := &s.best, s.weights.Charge
	return units+s.guides.bound(f, (s.problem.Budget-spent)/charge) <= b.mostUnits ||
		spent <= b.tiedSpent && units+s.guides.bound(f, (b.tiedSpent-spent)/charge) <= b.tiedUnits
}

// Package penalty finds the shortest route within a budget by Lagrangian relaxation (Handler and
// Zang, 1980). It serves any mixture of costs, directions and prices.
//
// Let each charge that a route spends add a penalty λ to its length, and call the sum its weight. If the least
// weight from a cell to the goals is W, then a route there with some charges left has at least
//
//	W − λ × charges left
//
// to go, for every λ ≥ 0. A guide is a search of package patch that finds W under one penalty. The engine makes
// a few, seeking the λ that gives the greatest bound at the start. Often that bound equals the length of a guide's
// own route, which is then the answer. Otherwise a search over labels, ordered by the greatest
// of the bounds, closes the gap. While the budget does not bind, a short one is tried before each further guide.
package penalty

import (
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shallow"
)

// Specs describes the engine for each kind of lane. It gives up if a route may weigh too much for its lanes.
var Specs = engine.ByLane{spec[uint32](), spec[uint64](), spec[float64]()}

func spec[L kernel.Lane]() *engine.Spec {
	return &engine.Spec{
		Name:              "penalty",
		Handles:           patch.KnowsIn[L]() & model.QuickKnows &^ patch.FieldsOnly,
		Fits:              fits[L],
		MissesSealedStart: true,
		New:               func() engine.Engine { return new(search[L]) },
	}
}

func fits[L kernel.Lane](_ *run.Run, p *engine.Problem) bool {
	asksShortest := p.Question == engine.Shortest || p.Question == engine.Reachable
	return asksShortest && patch.SuitsWithPrices[L](p)
}

type search[L kernel.Lane] struct {
	problem *engine.Problem
	weights patch.Weights[L] // with no penalty
	allowed int64            // the charges in the budget
	guides  guides[L]
	best    incumbent[L]
	walls   shallow.Walls
	visits  int // of the guides so far, and about as many as the next will take
	labels  labelSearch[L]
	doubt   doubt

	steps []model.Step // of the latest guide's route
	moves []model.Move
}

func (s *search[L]) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	w := p.World
	s.problem, s.weights, s.visits = p, patch.NewWeights[L](p, spreadFor(p.Features)), shallow.LikelyVisits(p)
	s.moves = run.Grow(r, s.moves[:0], w.MostMoves(false))
	s.allowed = p.Budget / s.weights.Charge
	s.doubt.reset(p)
	s.best.reset(p, &s.weights)
	s.walls.Reset(p)
	s.walls.DropDeep(r, w, s.visits)
	switch s.makeGuides(r) {
	case outOfReach:
		return false
	case gapLeft:
		if !s.labels.run(r, s, math.MaxInt) {
			return false
		}
	case finished:
	}
	return s.best.addTo(answer)
}

// spreadFor returns how many units apart two exact lengths are kept, so that penalties
// fit in between. Diagonals need most of a narrow lane for √2.
func spreadFor(f model.Features) uint64 {
	if f.Has(model.Diagonals) && !f.Has(model.DiagonalFactor) {
		return 32
	}
	return 256
}

// mayImprove reports whether a route that has come to a cell with so many units, and has spent so
// many charges, could end better than the incumbent.
func (s *search[L]) mayImprove(units L, charges int64, toGo *weightsToGo[L]) bool {
	return units+s.guides.bound(toGo, s.allowed-charges) < s.best.shorter || s.mayTieForLess(units, charges, toGo)
}

// mayTieForLess is the part of that for a route that is only as short as the incumbent.
func (s *search[L]) mayTieForLess(units L, charges int64, toGo *weightsToGo[L]) bool {
	return charges < s.best.charges && units+s.guides.bound(toGo, s.best.charges-1-charges) < s.best.asShort
}

func (s *search[L]) isDeep(step model.Step) bool { return s.walls.IsDeep(s.problem.World.Grid, step) }

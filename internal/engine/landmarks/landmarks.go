// Package landmarks answers a query on a map whose index has landmarks, when nothing can be spent. It is one
// search of package patch, from the goals, whose bounds it raises to those that the landmarks give (package
// landmark). They are so near the truth that the search keeps close to the route.
//
// They are rounded down, so a key may fall below an earlier one. The search's invariant does not depend on that.
package landmarks

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/index/landmark"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// Specs describes the engine for each kind of lane. It gives up if a route may be too long for its lanes.
var Specs = engine.ByLane{spec[uint32](), spec[uint64](), spec[float64]()}

func spec[L kernel.Lane]() *engine.Spec {
	return &engine.Spec{
		Name:              "landmarks",
		Handles:           patch.KnowsIn[L]() & patch.Unpriced &^ patch.FieldsOnly,
		Fits:              func(_ *run.Run, p *engine.Problem) bool { return p.Index.Landmarks != nil && patch.Suits[L](p) },
		MissesSealedStart: true,
		New:               func() engine.Engine { return new(solver[L]) },
	}
}

type solver[L kernel.Lane] struct {
	search  patch.Search[L]
	lengths patch.Lengths[L]

	tables     *landmark.Tables
	atStart    []kernel.Strip
	perQuantum float64      // units
	quanta     kernel.Strip // from the start to the cells of one edge
}

func (s *solver[L]) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	weights := patch.Unpenalised[L](p)
	s.tables = p.Index.Landmarks
	s.atStart = s.tables.StartValues(s.atStart[:0], p.From)
	s.perQuantum = min(s.tables.Quantum()*weights.PerLength(), float64(weights.Ceiling)/landmark.MostQuanta)
	ruler, plan := patch.NewRuler(p, &weights), patch.NewPlan(p, &weights, patch.Backward)
	plan.Added, plan.Raise = ruler.From(p.From), s
	s.search.Begin(r, &plan, &s.lengths)

	limit := weights.UpTo(p.Limit())
	best := weights.After(limit)
	for patch.MayBeat(s.search.LeastKey(), best) {
		column, row, found := s.search.Relax(r)
		s.raiseBounds(r, column, row, found)
		s.search.Propagate(r)
		best = min(best, s.lengths.At(p.From))
	}
	if best > limit {
		return weights.Covers(limit) || s.search.FoundNoRoute()
	}
	length := weights.Scale.Float(weights.Length(best))
	if !p.Steps {
		answer.Add(length, 0, 0)
		return true
	}
	answer.AddTrace(length, 0, s.lengths.AppendTrace(answer.BeginTrace(p.From), p.From))
	answer.StraightenShort(p)
	return true
}

// EstimateAt returns the landmarks' bound from the start to a cell.
func (s *solver[L]) EstimateAt(at image.Point) L {
	return L(float64(s.tables.QuantaTo(at, s.atStart)) * s.perQuantum)
}

// raiseBounds looks at the cells that a visit has lowered on each side of a patch.
func (s *solver[L]) raiseBounds(r *run.Run, column, row int, found *kernel.Relax[L]) {
	changed := found.WithSeededCorners(found.Lowered)
	atLeast := [2]L{kernel.NoBound[L](), 0} // to pass over the other cells without a branch
	for side := geom.East; side <= geom.North; side++ {
		if changed&kernel.Edges[side] == 0 {
			continue
		}
		kernel.GreatestExcess(r.Instructions, &s.quanta, s.tables.Edge(column, row, side), s.atStart)
		least := kernel.NoBound[L]()
		first := kernel.EdgeCell(int(side), 0)
		step := kernel.EdgeCell(int(side), 1) - first
		for i, quanta := range &s.quanta {
			cell := (first + i*step) & 63
			bound := found.Lengths[cell] + L(float64(quanta)*s.perQuantum)
			least = min(least, max(bound, atLeast[changed>>cell&1]))
		}
		found.Bounds[side] = max(found.Bounds[side], least)
	}
}

// Package fields makes and repairs the fields in which nothing can be spent. Each is one search of
// package patch, with no estimate, that goes on until it has reached all that it can.
package fields

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// Specs describes the engine for each kind of lane. It gives up if a length is too great for its lanes.
var Specs = engine.ByLane{spec[uint32](), spec[uint64](), spec[float64]()}

func spec[L kernel.Lane]() *engine.Spec {
	return &engine.Spec{
		Name:     "fields",
		Handles:  patch.Unpriced,
		Fits:     fits[L],
		New:      func() engine.Engine { return new(filler[L]) },
		NewField: func() engine.Field { return new(field[L]) },
	}
}

// fits refuses at once lanes that cannot hold the heaviest move, since a field will nearly always take that move.
func fits[L kernel.Lane](_ *run.Run, p *engine.Problem) bool {
	if p.Extent == engine.OneQuery || !patch.Suits[L](p) {
		return false
	}
	weights := patch.Unpenalised[L](p)
	return weights.HoldsMovesFrom(0) || weights.Covers(weights.UpTo(p.Limit()))
}

type filler[L kernel.Lane] struct{ search patch.Repair[L] }

type field[L kernel.Lane] struct {
	patch.Lengths[L]
	horizon L // the greatest length that counts
}

// Solve gives up, since the engine takes no query.
func (*filler[L]) Solve(*run.Run, *engine.Problem, *engine.Answer) bool { return false }

func (e *filler[L]) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	f, weights := into.(*field[L]), patch.Unpenalised[L](p)
	f.horizon = weights.UpTo(p.Limit())
	plan := patch.NewPlan(p, &weights, patch.Forward)
	if p.Extent == engine.FieldToGoals {
		plan.Sense = patch.Backward
	}
	e.search.Begin(r, &plan, &f.Lengths)
	return e.finish(r, f)
}

func (e *filler[L]) Repair(r *run.Run, p *engine.Problem, into engine.Field, affected []image.Point) bool {
	f, weights := into.(*field[L]), patch.Unpenalised[L](p)
	if !weights.SameUnits(&f.Weights().Gauge) {
		return false
	}
	plan := patch.NewPlan(p, &weights, f.Sense())
	e.search.Resume(r, &plan, &f.Lengths, f.horizon, affected)
	return e.finish(r, f)
}

// finish reports whether the lanes have held every length that counts.
func (e *filler[L]) finish(r *run.Run, f *field[L]) bool {
	s := &e.search
	defer s.End() // or the search would keep the field alive
	for s.LeastKey() <= f.horizon {
		s.Visit(r)
	}
	// If the horizon is only as far as the lanes reach, then no cell may lie past it.
	return f.Weights().Covers(f.horizon) || s.IsExhausted() && s.Highest() <= f.horizon
}

func (f *field[L]) Totals(at image.Point, _ int64) (model.Totals, error) {
	if units := f.At(at); units <= f.horizon {
		return model.Totals{Length: f.Weights().Length(units)}, nil
	}
	return model.Totals{}, engine.ErrNoRoute
}

func (f *field[L]) AddRoute(at image.Point, budget int64, answer *engine.Answer) error {
	totals, err := f.Totals(at, budget)
	if err != nil {
		return err
	}
	steps := f.AppendTrace(answer.BeginWalk(at), at)
	if f.Sense() == patch.Forward {
		patch.TurnRound(steps)
	}
	answer.AddWalk(f.Weights().Scale.Float(totals.Length), steps)
	return nil
}

func (f *field[L]) Next(at image.Point, _ int64) (model.Step, int64, error) {
	if f.At(at) > f.horizon {
		return model.Step{}, 0, engine.ErrNoRoute
	}
	return f.Lengths.Next(at), 0, nil
}

func (f *field[L]) Row(y int, _ int64, lengths []float64, spent []int64) error {
	f.Lengths.Row(y, lengths, f.horizon)
	clear(spent)
	return nil
}

func (f *field[L]) Within(limit length.Length) []image.Point {
	return f.Lengths.Within(min(f.Weights().UpTo(limit), f.horizon))
}

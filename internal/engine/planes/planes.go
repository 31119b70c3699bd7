// Package planes makes and repairs the fields in which a cell has a route for each amount spent. Each is
// one [patch.PlaneSearch] with no estimate, which goes on until the budget is spent or nothing more is gained.
package planes

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// Specs describes the engine for each kind of lane. It gives up if a length is too great for its
// lanes, or if the planes are so many, and so empty, that the general engine is faster.
var Specs = engine.ByLane{spec[uint32](), spec[uint64](), spec[float64]()}

func spec[L kernel.Lane]() *engine.Spec {
	return &engine.Spec{
		Name:     "planes",
		Handles:  patch.KnowsIn[L](),
		Fits:     fits[L],
		New:      func() engine.Engine { return new(filler[L]) },
		NewField: func() engine.Field { return new(field[L]) },
	}
}

// fits refuses a field that is to keep only each cell's shortest route, since the planes would keep them all.
func fits[L kernel.Lane](_ *run.Run, p *engine.Problem) bool {
	if p.Extent == engine.OneQuery || p.Keeping() == engine.KeepShortest || !patch.SuitsWithPrices[L](p) {
		return false
	}
	weights := patch.Unpenalised[L](p)
	return weights.MayHoldField(p)
}

type filler[L kernel.Lane] struct{ search patch.PlaneSearch[L] }

type field[L kernel.Lane] struct {
	patch.Planes[L]
	horizon  L // the greatest length that counts
	cheapest bool
}

// Solve gives up, since the engine takes no query.
func (*filler[L]) Solve(*run.Run, *engine.Problem, *engine.Answer) bool { return false }

func (e *filler[L]) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	s, f, weights := &e.search, into.(*field[L]), patch.Unpenalised[L](p)
	f.horizon, f.cheapest = weights.Horizon(p), p.Question == engine.Cheapest
	plan := patch.NewFieldPlan(p, &weights, f.horizon)
	defer s.End() // or the search would keep the field alive
	s.Begin(r, &plan, &f.Planes, p.Keeping() == engine.KeepCheapest)
	for more := true; more; more = s.NextPlane(r) {
		for s.VisitUpTo(r, f.horizon) {
		}
		s.Keep(r)
		if s.IsSparse() || !f.IsRightUpTo(f.horizon) {
			return false
		}
	}
	return true
}

func (e *filler[L]) HasQuit() bool { return e.search.IsSparse() }

func (e *filler[L]) Repair(r *run.Run, p *engine.Problem, into engine.Field, changes *engine.Changes) bool {
	f, weights := into.(*field[L]), patch.Unpenalised[L](p)
	if !weights.SameAs(f.Weights()) {
		return false
	}
	plan := patch.NewFieldPlan(p, &weights, f.horizon)
	defer e.search.End()
	return e.search.Repair(r, &plan, &f.Planes, f.horizon, changes) && f.IsRightUpTo(f.horizon)
}

func (f *field[L]) choice(budget int64) *patch.Choice[L] {
	return &patch.Choice[L]{Budget: budget, Horizon: f.horizon, Cheapest: f.cheapest}
}

func (f *field[L]) Totals(at image.Point, budget int64) (model.Totals, error) {
	if label := f.Label(at, f.choice(budget)); label.Units <= f.horizon {
		return model.Totals{Length: f.Weights().Length(label.Units), Spent: label.Spent}, nil
	}
	return model.Totals{}, engine.ErrNoRoute
}

func (f *field[L]) AddRoute(at image.Point, budget int64, answer *engine.Answer) error {
	totals, err := f.Totals(at, budget)
	if err != nil {
		return err
	}
	steps := f.AppendTrace(answer.BeginTrace(at), at, totals.Spent)
	if f.Sense() == patch.Forward {
		patch.TurnRound(steps)
	}
	answer.AddTrace(f.Weights().Scale.Float(totals.Length), totals.Spent, steps)
	return nil
}

func (f *field[L]) Next(at image.Point, budget int64) (model.Step, int64, error) {
	label := f.Label(at, f.choice(budget))
	if label.Units > f.horizon {
		return model.Step{}, 0, engine.ErrNoRoute
	}
	step, price := f.Planes.Next(at, label)
	return step, price, nil
}

func (f *field[L]) NodeAt(at image.Point, budget int64) (engine.Node, error) {
	label := f.Label(at, f.choice(budget))
	if label.Units > f.horizon {
		return engine.Node{}, engine.ErrNoRoute
	}
	return f.NodeOf(at, label.Spent), nil
}

func (f *field[L]) WriteNext(next engine.FirstSteps, budget int64) error {
	f.Planes.WriteNext(next, f.choice(budget))
	return nil
}

func (f *field[L]) Row(y int, budget int64, lengths []float64, spent []int64) error {
	f.Planes.Row(y, f.choice(budget), lengths, spent)
	return nil
}

func (f *field[L]) Within(limit length.Length) []image.Point {
	return f.Planes.Within(f.Weights().UpTo(limit), f.choice(model.Unlimited))
}

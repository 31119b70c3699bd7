package fields

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// Turning describes the engine for problems in which turning costs, for each kind of lane. It makes a field with a
// [patch.TurnSearch]. For a query it makes one from the goals, with an estimate, until that has come to the start.
var Turning = engine.ByLane{turningSpec[uint32](), turningSpec[uint64](), turningSpec[float64]()}

func turningSpec[L kernel.Lane]() *engine.Spec {
	return &engine.Spec{
		Name:    "turning",
		Needs:   model.Turning,
		Handles: patch.RankedKnows[L]() & patch.TurnKnows,
		Fits: func(_ *run.Run, p *engine.Problem) bool {
			weights, ok := patch.Ranked[L](p)
			return ok && patch.TakesNoLeap(p) && (p.Extent == engine.OneQuery || weights.MayHoldField(p))
		},
		MissesSealedStart: true,
		New:               func() engine.Engine { return new(turner[L]) },
		NewField:          func() engine.Field { return new(turningField[L]) },
	}
}

type turner[L kernel.Lane] struct {
	search patch.TurnSearch[L]
	own    turningField[L] // of a query
}

// A turningField's own plane is that of the facing that it answers for.
type turningField[L kernel.Lane] struct {
	field[L]
	facings patch.Facings[L]
	asked   geom.Facing
}

func (e *turner[L]) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s, f := &e.search, &e.own
	weights, _ := patch.Ranked[L](p)
	ruler, plan := patch.NewRuler(p, &weights), patch.NewPlan(p, &weights, patch.Backward)
	plan.Added, f.horizon = ruler.From(p.From), weights.Horizon(p)
	s.Begin(r, &plan, &f.Lengths, &f.facings)
	best := weights.After(f.horizon)
	for patch.MayBeat(s.LeastKey(), best) {
		s.Visit(r)
		best = min(best, f.facings.At(p.From, p.Facing))
	}
	switch {
	case best > f.horizon:
		return weights.Covers(f.horizon) || s.IsExhausted() && f.facings.At(p.From, p.Facing) == kernel.Unreached[L]()
	case !p.Steps:
		totals := weights.Totals(best)
		answer.Add(weights.Scale.Float(totals.Length), totals.Spent, 0)
		return true
	}
	return s.TellsTurnsApart() && f.AddRouteFacing(p.From, p.Facing, p.Budget, answer) == nil
}

func (e *turner[L]) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	s, f := &e.search, into.(*turningField[L])
	weights, _ := patch.Ranked[L](p)
	f.horizon, f.asked = weights.Horizon(p), p.AskedFacing()
	plan := patch.NewFieldPlan(p, &weights, f.horizon)
	s.Begin(r, &plan, &f.Lengths, &f.facings)
	defer s.End() // or the search would keep the field alive
	for s.LeastKey() <= f.horizon {
		s.Visit(r)
	}
	f.facings.Choose(r, f.asked)
	return weights.HoldsField(f.horizon, s.Highest()) && s.TellsTurnsApart()
}

func (f *turningField[L]) TotalsFacing(at image.Point, facing geom.Facing, budget int64) (model.Totals, error) {
	return f.totalsOf(f.facings.At(at, facing), budget)
}

func (f *turningField[L]) AddRoute(at image.Point, budget int64, answer *engine.Answer) error {
	return f.AddRouteFacing(at, f.asked, budget, answer)
}

func (f *turningField[L]) AddRouteFacing(at image.Point, facing geom.Facing, budget int64, answer *engine.Answer) error {
	totals, err := f.TotalsFacing(at, facing, budget)
	if err == nil {
		f.addTrace(totals, f.facings.AppendTrace(answer.BeginTrace(at), at, facing), answer)
	}
	return err
}

func (f *turningField[L]) Next(at image.Point, budget int64) (model.Step, int64, error) {
	next, err := f.NextFacing(at, f.asked, budget)
	return next.Step, next.Price, err
}

func (f *turningField[L]) NextFacing(at image.Point, facing geom.Facing, budget int64) (engine.Advance, error) {
	totals, err := f.TotalsFacing(at, facing, budget)
	if err != nil {
		return engine.Advance{Facing: facing}, err
	}
	step, after := f.facings.Next(at, facing)
	return engine.Advance{Step: step, Facing: after, Price: totals.Spent - f.Weights().Spent(f.facings.At(step.At, after))}, nil
}

func (f *turningField[L]) WriteNext(next engine.FirstSteps, budget int64) error {
	return engine.NextByCells(f, f.Bounds().Max, next, budget)
}

func (f *turningField[L]) Nodes() int { return f.facings.Nodes() }

func (f *turningField[L]) NodeAt(at image.Point, budget int64) (engine.Node, error) {
	_, err := f.Totals(at, budget)
	return f.facings.NodeAt(at, f.asked), err
}

func (f *turningField[L]) Parent(n engine.Node) (engine.Node, bool) { return f.facings.Parent(n) }

func (f *turningField[L]) Bytes() int64 { return f.Lengths.Bytes() + f.facings.Bytes() }

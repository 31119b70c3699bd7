// Package fields makes and repairs the fields in which a cell has one route: nothing can be spent, or only one of the
// two totals has a limit; see [patch.Ranked]. Each is one search of package patch,
// with no estimate, that goes on until it has reached all that it can. Those in which turning costs are in turning.go.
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
		Handles:  patch.RankedKnows[L](),
		Fits:     fits[L],
		New:      func() engine.Engine { return new(filler[L]) },
		NewField: func() engine.Field { return new(field[L]) },
	}
}

func fits[L kernel.Lane](_ *run.Run, p *engine.Problem) bool {
	if p.Extent == engine.OneQuery {
		return false
	}
	weights, ok := patch.Ranked[L](p)
	return ok && weights.MayHoldField(p)
}

type filler[L kernel.Lane] struct{ search patch.Repair[L] }

type field[L kernel.Lane] struct {
	patch.Lengths[L]
	horizon L // the greatest weight that counts
}

// Solve gives up, since the engine takes no query.
func (*filler[L]) Solve(*run.Run, *engine.Problem, *engine.Answer) bool { return false }

func (e *filler[L]) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	f := into.(*field[L])
	weights, _ := patch.Ranked[L](p)
	f.horizon = weights.Horizon(p)
	plan := patch.NewFieldPlan(p, &weights, f.horizon)
	e.search.Begin(r, &plan, &f.Lengths)
	defer e.search.End() // or the search would keep the field alive
	e.search.VisitField(r, &plan, f.horizon)
	return weights.HoldsField(f.horizon, e.search.Highest())
}

func (e *filler[L]) Repair(r *run.Run, p *engine.Problem, into engine.Field, changes *engine.Changes) bool {
	f := into.(*field[L])
	weights, _ := patch.Ranked[L](p)
	if !weights.SameAs(f.Weights()) {
		return false
	}
	plan := patch.NewFieldPlan(p, &weights, f.horizon)
	e.search.Resume(r, &plan, &f.Lengths, f.horizon, changes)
	defer e.search.End()
	e.search.VisitUpTo(r, f.horizon)
	return weights.HoldsField(f.horizon, e.search.Highest())
}

func (f *field[L]) Totals(at image.Point, budget int64) (model.Totals, error) {
	return f.totalsOf(f.At(at), budget)
}

func (f *field[L]) totalsOf(weight L, budget int64) (model.Totals, error) {
	if weight > f.horizon {
		return model.Totals{}, engine.ErrNoRoute
	}
	totals := f.Weights().Totals(weight)
	if totals.Spent > budget {
		return model.Totals{}, f.Weights().Keeping.OverBudget()
	}
	return totals, nil
}

func (f *field[L]) AddRoute(at image.Point, budget int64, answer *engine.Answer) error {
	totals, err := f.Totals(at, budget)
	if err != nil {
		return err
	}
	f.addTrace(totals, f.AppendTrace(answer.BeginTrace(at), at), answer)
	return nil
}

func (f *field[L]) addTrace(totals model.Totals, steps []model.Step, answer *engine.Answer) {
	if f.Sense() == patch.Forward {
		patch.TurnRound(steps)
	}
	answer.AddTrace(f.Weights().Scale.Float(totals.Length), totals.Spent, steps)
}

func (f *field[L]) Next(at image.Point, budget int64) (model.Step, int64, error) {
	weight := f.At(at)
	if weight > f.horizon {
		return model.Step{}, 0, engine.ErrNoRoute
	}
	if f.Weights().Keeping == engine.KeepCurve { // so nothing can be spent
		return f.Lengths.Next(at, weight), 0, nil
	}
	spent := f.Weights().Spent(weight)
	if spent > budget {
		return model.Step{}, 0, f.Weights().Keeping.OverBudget()
	}
	step := f.Lengths.Next(at, weight)
	return step, spent - f.Weights().Spent(f.At(step.At)), nil
}

func (f *field[L]) Row(y int, budget int64, lengths []float64, spent []int64) error {
	limit, err := f.limitFor(budget, y, y+1)
	if err == nil {
		f.Lengths.Row(y, limit, lengths, spent)
	}
	return err
}

func (f *field[L]) WriteNext(next engine.FirstSteps, budget int64) error {
	limit, err := f.limitFor(budget, 0, f.Height)
	if err == nil {
		f.Lengths.WriteNext(next, limit)
	}
	return err
}

// limitFor returns the greatest weight that counts for a unit. It fails if the field cannot answer that unit in some rows.
func (f *field[L]) limitFor(budget int64, firstRow, endRow int) (L, error) {
	weights := f.Weights()
	mayBeShort := weights.Keeping == engine.KeepShortest && budget != model.Unlimited
	for y := firstRow; mayBeShort && y < endRow; y++ {
		for x := range f.Width {
			if weight := f.At(image.Pt(x, y)); weight <= f.horizon && weights.Spent(weight) > budget {
				return 0, weights.Keeping.OverBudget()
			}
		}
	}
	return min(f.horizon, weights.Paying(budget)), nil
}

func (f *field[L]) Within(limit length.Length) []image.Point {
	return f.Lengths.Within(f.Weights().UpTo(limit), f.horizon)
}

package labels

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// labelAt returns the label that answers for p within a budget.
func (f *store) labelAt(p image.Point, budget int64) (int32, error) {
	id := f.cellAt(int32(p.X), int32(p.Y)).first // the cheapest
	switch {
	case id == none:
		return none, engine.ErrNoRoute
	case int64(f.labels.At(id).spent) > budget:
		return none, f.rivalry.keeping.OverBudget()
	case f.cheapest:
		return id, nil
	}
	// Later labels have spent more and are shorter, though perhaps only by rounding.
	for next := f.labels.At(id).next; next != none && int64(f.labels.At(next).spent) <= budget; next = f.labels.At(next).next {
		if f.labels.At(next).units*f.rivalry.tie < f.labels.At(id).units {
			id = next
		}
	}
	return id, nil
}

func (f *store) Totals(p image.Point, budget int64) (model.Totals, error) {
	id, err := f.labelAt(p, budget)
	return model.Totals{Length: f.scale.OfUnits(f.labels.At(id).units), Spent: int64(f.labels.At(id).spent)}, err
}

func (f *store) AddRoute(p image.Point, budget int64, answer *engine.Answer) error {
	id, err := f.labelAt(p, budget)
	if err == nil {
		f.trace(id, f.stepCount(id), answer)
	}
	return err
}

func (f *store) Next(p image.Point, budget int64) (model.Step, int64, error) {
	id, err := f.labelAt(p, budget)
	here := f.labels.At(id)
	if err != nil || here.parent == none {
		return model.Step{At: p, Action: model.Start}, 0, err
	}
	next := f.labels.At(here.parent)
	return model.Step{At: next.at(), Action: here.way.Action}, int64(here.spent - next.spent), nil
}

func (f *store) Row(y int, budget int64, lengths []float64, spent []int64) error {
	return engine.RowByCells(f, &f.scale, y, budget, lengths, spent)
}

func (f *store) Within(limit length.Length) (points []image.Point) {
	for number := range f.cells.InOrder {
		if totals, err := f.Totals(f.pointOf(number), model.Unlimited); err == nil && !limit.Less(totals.Length) {
			points = append(points, f.pointOf(number))
		}
	}
	slices.SortFunc(points, geom.ReadingOrder)
	return points
}

func (f *store) Touched(i int) (image.Rectangle, bool) {
	first, more := f.cells.Written(i)
	return image.Rect(0, 0, 8, 8).Add(f.pointOf(first)), more
}

func (f *store) Bytes() int64 { return f.labels.Bytes() + f.cells.Bytes() }

func (f *store) stepCount(id int32) (count int) {
	for ; id != none; id = f.labels.At(id).parent {
		count++
	}
	return count
}

// trace adds a label's route, with all of its steps or with none.
func (f *store) trace(id int32, stepCount int, answer *engine.Answer) {
	l := f.labels.At(id)
	steps := answer.Add(f.scale.Float(f.scale.OfUnits(l.units)), int64(l.spent), stepCount)
	// A label holds the move between it and its parent. Backward, that is the move
	// into the parent's cell, which is the next step.
	for i, action := 0, model.Start; i < len(steps); i, action, l = i+1, l.way.Action, f.labels.At(l.parent) {
		if at := l.at(); f.backward {
			steps[i] = model.Step{At: at, Action: action}
		} else {
			steps[len(steps)-1-i] = model.Step{At: at, Action: l.way.Action}
		}
	}
}

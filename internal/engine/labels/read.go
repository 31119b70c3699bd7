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

// labelFor is labelAt for a unit that faces some way. It also returns the totals of that unit's route.
func (f *store) labelFor(p image.Point, facing geom.Facing, budget int64) (int32, model.Totals, error) {
	if !f.turning.IsOn {
		id, err := f.labelAt(p, budget)
		return id, f.totalsOf(id), err
	}
	pick := f.turning.PickFor(facing, budget)
	for id := f.cellAt(int32(p.X), int32(p.Y)).first; id != none; id = f.labels.At(id).next {
		pick.Show(id, f.totalsOf(id), f.labels.At(id).facing)
	}
	return pick.Result()
}

func (f *store) totalsOf(id int32) model.Totals {
	return model.Totals{Length: f.scale.OfUnits(f.labels.At(id).units), Spent: int64(f.labels.At(id).spent)}
}

func (f *store) Totals(p image.Point, budget int64) (model.Totals, error) {
	return f.TotalsFacing(p, f.turning.Asked, budget)
}

func (f *store) TotalsFacing(p image.Point, facing geom.Facing, budget int64) (model.Totals, error) {
	_, totals, err := f.labelFor(p, facing, budget)
	return totals, err
}

func (f *store) AddRoute(p image.Point, budget int64, answer *engine.Answer) error {
	return f.AddRouteFacing(p, f.turning.Asked, budget, answer)
}

func (f *store) AddRouteFacing(p image.Point, facing geom.Facing, budget int64, answer *engine.Answer) error {
	id, totals, err := f.labelFor(p, facing, budget)
	if err == nil {
		f.trace(id, totals, f.stepCount(id), answer)
	}
	return err
}

func (f *store) Next(p image.Point, budget int64) (model.Step, int64, error) {
	next, err := f.NextFacing(p, f.turning.Asked, budget)
	return next.Step, next.Price, err
}

func (f *store) NextFacing(p image.Point, facing geom.Facing, budget int64) (engine.Advance, error) {
	id, _, err := f.labelFor(p, facing, budget)
	here := f.labels.At(id)
	if err != nil || here.parent == none {
		return engine.Advance{Step: model.Step{At: p, Action: model.Start}, Facing: facing}, err
	}
	next, after := f.labels.At(here.parent), here.way.FacingAfter(facing.Reversed()).Reversed()
	return engine.Advance{Step: model.Step{At: next.at(), Action: here.way.Action}, Facing: after, Price: int64(here.spent - next.spent)}, nil
}

func (f *store) Nodes() int { return f.labels.Len() }

func (f *store) NodeAt(p image.Point, budget int64) (engine.Node, error) {
	id, _, err := f.labelFor(p, f.turning.Asked, budget)
	return engine.Node{Number: int(id), At: p}, err
}

func (f *store) Parent(n engine.Node) (engine.Node, bool) {
	id := f.labels.At(int32(n.Number)).parent
	return engine.Node{Number: int(id), At: f.labels.At(id).at()}, id != none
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
func (f *store) trace(id int32, totals model.Totals, stepCount int, answer *engine.Answer) {
	l := f.labels.At(id)
	steps := answer.Add(f.scale.Float(totals.Length), totals.Spent, stepCount)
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

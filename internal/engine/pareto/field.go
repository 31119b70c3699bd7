package pareto

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// labelAt returns the label that answers for p within a budget.
func (f *field) labelAt(p image.Point, budget int64) (int32, error) {
	id := f.cells.Read(int32(f.CellOf(p))).settled // the cheapest
	switch {
	case id == none:
		return none, engine.ErrNoRoute
	case f.labels.At(id).spent > budget:
		return none, f.keep.OverBudget()
	case f.cheapest:
		return id, nil
	}
	// Earlier labels have spent more and are shorter, though perhaps only by rounding.
	for next := f.labels.At(id).earlier; next != none && f.labels.At(next).spent <= budget; next = f.labels.At(next).earlier {
		if f.scale.Shorter(f.labels.At(next).length, f.labels.At(id).length) {
			id = next
		}
	}
	return id, nil
}

// labelFor is labelAt for a unit that faces some way. It also returns the totals of that unit's route.
func (f *field) labelFor(p image.Point, facing geom.Facing, budget int64) (int32, model.Totals, error) {
	if !f.turning.IsOn {
		id, err := f.labelAt(p, budget)
		return id, f.labels.At(id).totals(), err
	}
	pick := f.turning.PickFor(facing, budget)
	for id := f.cells.Read(int32(f.CellOf(p))).settled; id != none; id = f.labels.At(id).earlier {
		pick.Show(id, f.labels.At(id).totals(), f.labels.At(id).facing)
	}
	return pick.Result()
}

func (f *field) Totals(p image.Point, budget int64) (model.Totals, error) {
	return f.TotalsFacing(p, f.turning.Asked, budget)
}

func (f *field) TotalsFacing(p image.Point, facing geom.Facing, budget int64) (model.Totals, error) {
	_, totals, err := f.labelFor(p, facing, budget)
	return totals, err
}

func (f *field) AddRoute(p image.Point, budget int64, answer *engine.Answer) error {
	return f.AddRouteFacing(p, f.turning.Asked, budget, answer)
}

func (f *field) AddRouteFacing(p image.Point, facing geom.Facing, budget int64, answer *engine.Answer) error {
	id, totals, err := f.labelFor(p, facing, budget)
	if err == nil {
		f.trace(id, totals, f.stepCount(id), answer)
	}
	return err
}

func (f *field) Next(p image.Point, budget int64) (model.Step, int64, error) {
	next, err := f.NextFacing(p, f.turning.Asked, budget)
	return next.Step, next.Price, err
}

func (f *field) NextFacing(p image.Point, facing geom.Facing, budget int64) (engine.Advance, error) {
	id, _, err := f.labelFor(p, facing, budget)
	here := f.labels.At(id)
	if err != nil || here.parent == none {
		return engine.Advance{Step: model.Step{At: p, Action: model.Start}, Facing: facing}, err
	}
	next, after := f.labels.At(here.parent), here.way.FacingAfter(facing.Reversed()).Reversed()
	return engine.Advance{Step: model.Step{At: f.PointOf(int(next.cell)), Action: here.way.Action}, Facing: after, Price: here.spent - next.spent}, nil
}

func (f *field) Nodes() int { return f.labels.Len() }

func (f *field) NodeAt(p image.Point, budget int64) (engine.Node, error) {
	id, _, err := f.labelFor(p, f.turning.Asked, budget)
	return engine.Node{Number: int(id), At: p}, err
}

func (f *field) Parent(n engine.Node) (engine.Node, bool) {
	id := f.labels.At(int32(n.Number)).parent
	return engine.Node{Number: int(id), At: f.PointOf(int(f.labels.At(id).cell))}, id != none
}

func (f *field) Row(y int, budget int64, lengths []float64, spent []int64) error {
	return engine.RowByCells(f, &f.scale, y, budget, lengths, spent)
}

func (f *field) Within(limit length.Length) (points []image.Point) {
	for cell := range f.cells.InOrder {
		if totals, err := f.Totals(f.PointOf(cell), model.Unlimited); err == nil && !limit.Less(totals.Length) {
			points = append(points, f.PointOf(cell))
		}
	}
	return points
}

func (f *field) Touched(i int) (image.Rectangle, bool) {
	cell, more := f.cells.Written(i)
	first, last := f.PointOf(cell), f.PointOf(cell+63)
	if first.Y != last.Y {
		first.X, last.X = 0, f.Width-1
	}
	return image.Rect(first.X, first.Y, last.X+1, last.Y+1), more
}

func (f *field) Bytes() int64 { return f.labels.Bytes() + f.cells.Bytes() }

func (f *field) stepCount(id int32) (count int) {
	for ; id != none; id = f.labels.At(id).parent {
		count++
	}
	return count
}

// trace adds a label's route, with all of its steps or with none.
func (f *field) trace(id int32, totals model.Totals, stepCount int, answer *engine.Answer) {
	l := f.labels.At(id)
	steps := answer.Add(f.scale.Float(totals.Length), totals.Spent, stepCount)
	// A label holds the move between it and its parent. Backward, that is the move
	// into the parent's cell, which is the next step.
	for i, action := 0, model.Start; i < len(steps); i, action, l = i+1, l.way.Action, f.labels.At(l.parent) {
		if at := f.PointOf(int(l.cell)); f.backward {
			steps[i] = model.Step{At: at, Action: action}
		} else {
			steps[len(steps)-1-i] = model.Step{At: at, Action: l.way.Action}
		}
	}
}

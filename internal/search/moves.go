package search

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A Prospect is a legal move, with the totals of the field's route from where it leads.
type Prospect struct {
	engine.Advance
	Length     float64
	RestLength float64 // +Inf if there is no route
	RestSpent  int64
}

// EachMove visits those that a budget pays for, from a cell of a field to goals.
func (f *Field) EachMove(p image.Point, facing geom.Facing, budget int64, visit func(Prospect)) error {
	if f.isOutward {
		return errOutwardField
	}
	o := f.outlook
	w := o.open()
	defer o.lock.Unlock()
	o.moves = w.Successors(o.moves[:0], p, geom.AllDirections, uint64(budget))
	for _, number := range w.PortalsAt(p, false) {
		for m := range w.ThroughPortal(number, p, false) {
			o.moves = append(o.moves, m)
		}
	}
	notches := &geom.NotchesAmong(w.Directions)[facing]
	for i := range o.moves {
		m := &o.moves[i]
		if m.Price > uint64(budget) {
			continue
		}
		next := engine.Advance{Step: model.Step{At: w.PointOf(int(m.Cell)), Action: m.Action}, Facing: m.FacingAfter(facing), Price: int64(m.Price)}
		turn := float64(float64(notches[next.Facing]) * w.Rules.TurnLength)
		prospect := Prospect{Advance: next, Length: w.Scale.Float(m.Length) + turn, RestLength: math.Inf(1)}
		if rest, err := f.totalsFacing(next.Step.At, next.Facing, budget-next.Price); err == nil {
			prospect.RestLength, prospect.RestSpent = f.scale.Float(rest.Length), rest.Spent
		}
		visit(prospect)
	}
	return nil
}

func (f *Field) totalsFacing(p image.Point, facing geom.Facing, budget int64) (model.Totals, error) {
	if f.isTurning {
		return f.routes.(engine.Turner).TotalsFacing(p, facing, budget)
	}
	return f.routes.Totals(p, budget)
}

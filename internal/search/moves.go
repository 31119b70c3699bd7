package search

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// LegalMoves fills an empty list with those that a budget pays for, from a cell of a field to goals. The field's question puts them in order.
func (f *Field) LegalMoves(list []model.Prospect, question engine.Question, p image.Point, facing geom.Facing, budget int64) ([]model.Prospect, error) {
	if f.isOutward {
		return list, errOutwardField
	}
	o := f.outlook
	w := o.open()
	defer o.lock.Unlock()
	o.listMoves(p, uint64(budget))
	notches := &geom.NotchesAmong(w.Directions)[facing]
	for i := range o.moves {
		m := &o.moves[i]
		after := m.FacingAfter(facing)
		list = append(list, model.Prospect{})
		next := &list[len(list)-1]
		next.Step.At, next.Step.Action, next.Facing, next.Price = w.PointOf(int(m.Cell)), m.Action, w.Layout.SideOf(after), int64(m.Price)
		next.Length, next.RestLength = w.Scale.Float(m.Length)+float64(float64(notches[after])*w.Rules.TurnLength), math.Inf(1)
		if rest, err := f.totalsFacing(next.Step.At, after, budget-next.Price); err == nil {
			next.RestLength, next.RestSpent = f.scale.Float(rest.Length), rest.Spent
		}
	}
	if question == engine.Cheapest {
		slices.SortStableFunc(list, func(a, b model.Prospect) int { return cmp.Or(compareSpent(&a, &b), compareLength(&a, &b)) })
	} else {
		slices.SortStableFunc(list, func(a, b model.Prospect) int { return cmp.Or(compareLength(&a, &b), compareSpent(&a, &b)) })
	}
	return list, nil
}

// listMoves overwrites the outlook's list.
func (o *outlook) listMoves(p image.Point, budget uint64) {
	w := o.world
	o.moves = w.Successors(o.moves[:0], p, geom.AllDirections, budget)
	for _, number := range w.PortalsAt(p, false) {
		for m := range w.ThroughPortal(number, p, false) {
			o.moves = append(o.moves, m)
		}
	}
}

func (f *Field) totalsFacing(p image.Point, facing geom.Facing, budget int64) (model.Totals, error) {
	if f.isTurning {
		return f.routes.(engine.Turner).TotalsFacing(p, facing, budget)
	}
	return f.routes.Totals(p, budget)
}

// compareSpent puts a move with no route last.
func compareSpent(a, b *model.Prospect) int {
	if max(a.RestLength, b.RestLength) > math.MaxFloat64 {
		return cmp.Compare(a.RestLength, b.RestLength)
	}
	return cmp.Compare(a.Price+a.RestSpent, b.Price+b.RestSpent)
}

// compareLength takes two sums that differ only by their rounding for equal.
func compareLength(a, b *model.Prospect) int {
	const slack = 1 + 0x1p-48
	switch own, other := a.Length+a.RestLength, b.Length+b.RestLength; {
	case own*slack < other:
		return -1
	case other*slack < own:
		return 1
	}
	return 0
}

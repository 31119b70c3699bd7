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
	notches := &geom.NotchesAmong(w.Directions)[facing]
	o.eachMove(p, uint64(budget), func(to image.Point, way model.Way, length float64, price int64) {
		after := way.FacingAfter(facing)
		list = append(list, model.Prospect{})
		next := &list[len(list)-1]
		next.Step.At, next.Step.Action, next.Facing, next.Price = to, way.Action, w.Layout.SideOf(after), price
		next.Length, next.RestLength = length+float64(float64(notches[after])*w.Rules.TurnLength), math.Inf(1)
		if rest, err := f.totalsFacing(to, after, budget-price); err == nil {
			next.RestLength, next.RestSpent = f.scale.Float(rest.Length), rest.Spent
		}
	})
	order := shortestFirst
	if question == engine.Cheapest {
		order = cheapestFirst
	}
	slices.SortStableFunc(list, order)
	return list, nil
}

// eachMove visits those from a cell that a budget pays for.
func (o *outlook) eachMove(p image.Point, budget uint64, visit func(to image.Point, way model.Way, length float64, price int64)) {
	w := o.world
	o.moves, o.quickMoves = o.moves[:0], o.quickMoves[:0]
	if o.isQuick {
		o.quickMoves = o.lister.Append(o.quickMoves, p, geom.AllDirections, budget)
	} else {
		o.moves = w.Successors(o.moves, p, geom.AllDirections, budget)
	}
	for _, number := range w.PortalsAt(p, false) {
		o.moves = slices.AppendSeq(o.moves, w.ThroughPortal(number, p, false))
	}
	for i := range o.quickMoves {
		m := &o.quickMoves[i]
		last := &o.lastLengths[m.Direction&7]
		if m.Units != last.units {
			last.units, last.length = m.Units, w.Scale.Float(w.Scale.OfUnits(m.Units))
		}
		if uint64(m.Price) <= budget {
			visit(image.Pt(int(m.X), int(m.Y)), m.Way, last.length, int64(m.Price))
		}
	}
	for i := range o.moves {
		m := &o.moves[i]
		visit(w.PointOf(int(m.Cell)), m.Way, w.Scale.Float(m.Length), int64(m.Price))
	}
}

func (f *Field) totalsFacing(p image.Point, facing geom.Facing, budget int64) (model.Totals, error) {
	if f.isTurning {
		return f.routes.(engine.Turner).TotalsFacing(p, facing, budget)
	}
	return f.routes.Totals(p, budget)
}

func shortestFirst(a, b model.Prospect) int {
	if order := compareLength(&a, &b); order != 0 {
		return order
	}
	return compareSpent(&a, &b)
}

func cheapestFirst(a, b model.Prospect) int {
	return cmp.Or(compareSpent(&a, &b), compareLength(&a, &b))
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

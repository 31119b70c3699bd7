package sapper

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search"
)

// A Move is one that a unit may make from some cell, with what is then left of its way; see [Field.LegalMoves].
type Move struct {
	Step   Step
	Facing Side    // after it
	Length float64 // with any turn
	Price  int64
	// RestLength and RestSpent are the totals of the field's route from there, with the budget that is left. With no route they are +Inf and 0.
	RestLength float64
	RestSpent  int64
}

// LegalMoves lists every move that the rules and the budget allow a unit at p, in a field made by [Finder.FieldTo]. It overwrites
// the buffer, which may be nil. The best come first, as the field's question ranks them with the rest of their way.
//
// It is for a unit that cannot always take [Field.Next]: one that dodges, flees or keeps out of others' way, as in package crowd.
func (f *Field) LegalMoves(p image.Point, facing Side, budget int64, buffer []Move) ([]Move, error) {
	moves := buffer[:0]
	own, err := f.checkFacing(p, facing, budget)
	if err != nil {
		return moves, err
	}
	layout := model.LayoutOf(f.rules.Moves)
	err = f.field.EachMove(p, own, min(budget, f.request.Budget), func(m search.Prospect) {
		moves = append(moves, Move{m.Step, layout.SideOf(m.Facing), m.Length, m.Price, m.RestLength, m.RestSpent})
	})
	if f.request.Question == engine.Cheapest {
		slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Or(cmp.Compare(a.spent(), b.spent()), a.compareLength(&b)) })
	} else {
		slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Or(a.compareLength(&b), cmp.Compare(a.spent(), b.spent())) })
	}
	return moves, err
}

// spent returns what the move and the rest of its way do, or more than any budget if that is no route.
func (m *Move) spent() uint64 {
	if math.IsInf(m.RestLength, 1) {
		return math.MaxUint64
	}
	return uint64(m.Price + m.RestSpent)
}

// compareLength takes two sums that differ only by their rounding for equal.
func (m *Move) compareLength(other *Move) int {
	const slack = 1 + 0x1p-48
	switch own, its := m.Length+m.RestLength, other.Length+other.RestLength; {
	case own*slack < its:
		return -1
	case its*slack < own:
		return 1
	}
	return 0
}

package sapper

import (
	"image"

	"github.com/sapper/sapper/internal/model"
)

// A Move is one that a unit may make from some cell, with what is then left of its way; see [Field.LegalMoves]:
//
//	struct {
//		Step   Step
//		Facing Side    // after it
//		Length float64 // with any turn
//		Price  int64
//		// The totals of the field's route from there, with the budget that is left. With no route they are +Inf and 0.
//		RestLength float64
//		RestSpent  int64
//	}
type Move = model.Prospect

// LegalMoves lists every move that the rules and the budget allow a unit at p, in a field made by [Finder.FieldTo]. It overwrites
// the buffer, which may be nil. The best come first, as the field's question ranks them with the rest of their way.
//
// It is for a unit that cannot always take [Field.Next]: one that dodges, flees or keeps out of others' way, as in package crowd.
func (f *Field) LegalMoves(p image.Point, facing Side, budget int64, buffer []Move) ([]Move, error) {
	own, err := f.checkFacing(p, facing, budget)
	if err != nil {
		return buffer[:0], err
	}
	return f.field.LegalMoves(buffer[:0], f.request.Question, p, own, min(budget, f.request.Budget))
}

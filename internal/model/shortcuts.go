package model

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
)

// Each shortcut here draws a conclusion about moves without listing them, so each
// names the features for which that was proved. With any other it does nothing.

const estimateKnows = Diagonals | Costs | Breaks | Strengths | Jumps | LongJumps | SeveralGoals | LengthLimit

// An Estimate is A*'s heuristic: a lower bound on the length from a cell to any
// goal. It is consistent, which means that no move lowers it by more than the
// move's own length. The zero Estimate is 0 everywhere.
type Estimate struct {
	goals Box
	// What each cell of the longer and of the shorter offset adds.
	perLonger, perShorter Length
	halvings              uint // of the result, because one jump covers several cells
}

// A Box is a rectangle of cells that includes both of its corners.
type Box struct{ First, Last image.Point }

// BoxOf returns the least box that holds some points.
func BoxOf(points []image.Point) Box {
	b := Box{points[0], points[0]}
	for _, p := range points[1:] {
		b = Box{image.Pt(min(b.First.X, p.X), min(b.First.Y, p.Y)), image.Pt(max(b.Last.X, p.X), max(b.Last.Y, p.Y))}
	}
	return b
}

// Apart returns how many columns, and how many rows, lie from p to the box.
func (b Box) Apart(p image.Point) (dx, dy int) {
	return max(b.First.X-p.X, p.X-b.Last.X, 0), max(b.First.Y-p.Y, p.Y-b.Last.Y, 0)
}

// Estimate returns the bound for goals in a box: the way there over open ground
// at the least cost.
func (w *World) Estimate(f Features, goals Box) Estimate {
	if !f.Within(estimateKnows) {
		return Estimate{}
	}
	e := Estimate{goals: goals, perLonger: w.least[0], perShorter: w.least[1].Minus(w.least[0])}
	if f.Has(Jumps) {
		e.halvings = uint(bits.Len(uint(min(w.Rules.JumpSpan, max(w.Grid.Width, w.Grid.Height)))))
	}
	return e
}

// From returns the bound at p.
func (e *Estimate) From(p image.Point) Length {
	dx, dy := e.goals.Apart(p)
	return e.perLonger.Times(uint64(max(dx, dy))).Plus(e.perShorter.Times(uint64(min(dx, dy)))).Halved(e.halvings & 63)
}

const skippingKnows = Diagonals | Costs | Breaks | Strengths | Jumps | LongJumps | SeveralGoals | LengthLimit

// Onward tells which directions are worth trying after a move. The zero Onward
// tries them all.
type Onward struct{ skipped [8]Directions }

// OnwardFor skips the cell that a walk or a break came from, and those straight
// beside that one. They are reached from there sooner, and for no more.
func OnwardFor(f Features) Onward {
	if !f.Within(skippingKnows) {
		return Onward{}
	}
	return skippingBack
}

var skippingBack = func() (o Onward) {
	for d, move := range Headings {
		for next, heading := range Headings {
			o.skipped[d] |= Directions(bit.If(Manhattan(move.Add(heading), image.Point{}) <= 1) << next)
		}
	}
	return o
}()

// After returns the directions to try after a move that was made this way.
func (o *Onward) After(way Way) Directions {
	if way.Action != Walk && way.Action != Break {
		return AllDirections
	}
	return ^o.skipped[way.Direction&7]
}

const entryKnows = Diagonals | Costs | Breaks | Strengths | Jumps | LongJumps | SeveralGoals | LengthLimit

// MayEnter returns false only if no move can end on p.
func (w *World) MayEnter(f Features, p image.Point) bool {
	return !f.Within(entryKnows) || w.Grid.IsFloor(p) || f.Has(Breaks) && w.Grid.IsWall(p)
}

const dearestMoveKnows = Diagonals | Costs | Breaks | Strengths | Jumps | LongJumps | SeveralGoals | LengthLimit

// CannotRunOut returns true only if the budget pays for every route that does not
// cross itself, because it pays for the dearest move once for each cell.
func (w *World) CannotRunOut(f Features, budget int64) bool {
	if budget == Unlimited {
		return true
	}
	perCell := budget / int64(w.Cells())
	return f.Within(dearestMoveKnows) && perCell/w.strongest >= w.Rules.BreakPrice && perCell >= w.Rules.JumpPrice
}

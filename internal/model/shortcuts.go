package model

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
)

// Each shortcut here draws a conclusion about moves without listing them, so each
// names the features for which that was proved. With any other it does nothing.

// A link may be shorter than the way over open ground, so the estimate knows of none.
const estimateKnows = Diagonals | DiagonalFactor | Hexagons | Costs | CostLayer | LayerBedrock | MeanCosts | ZeroLengths |
	Breaks | BreakLengths | Strengths | LargeBreaks | Jumps | LongJumps | Fenced | SeveralGoals | LengthLimit

// An Estimate is A*'s heuristic: a lower bound on the length from a cell to any
// goal. It is consistent, which means that no move lowers it by more than the
// move's own length. The zero Estimate is 0 everywhere.
type Estimate struct {
	layout geom.Layout
	goals  geom.Box // in axial coordinates
	// What each cell of the longer and of the shorter offset adds.
	perLonger, perShorter Length
	halvings              uint // of the result, because one jump covers several cells
}

// Estimate returns the bound for goals in a box: the way there over open ground
// at the least cost.
func (w *World) Estimate(f Features, goals geom.Box) Estimate {
	if !f.Within(estimateKnows) {
		return Estimate{}
	}
	e := Estimate{layout: w.Layout, goals: goals, perLonger: w.least[0], perShorter: w.least[1].Minus(w.least[0])}
	if e.perLonger.Less(e.perShorter) { // by rounding
		e.perShorter = e.perLonger
	}
	if f.Has(Jumps) {
		e.halvings = uint(bits.Len(uint(min(w.Rules.JumpSpan, max(w.Grid.Width, w.Grid.Height)))))
	}
	return e
}

// From returns the bound at p.
func (e *Estimate) From(p image.Point) Length {
	at := e.layout.Axial(p)
	longer, shorter := e.layout.Gaps(geom.Box{First: at, Last: at}, e.goals)
	return e.perLonger.Times(uint64(longer)).Plus(e.perShorter.Times(uint64(shorter))).Halved(e.halvings & 63)
}

// A fence, a mean cost or a large breaker can make the way through a third cell the better one.
const skippingKnows = Diagonals | DiagonalFactor | Hexagons | Costs | CostLayer | LayerBedrock | Breaks | BreakLengths |
	Strengths | Jumps | LongJumps | FreeLinks | PricedLinks | SeveralStarts | Handicaps | SeveralGoals | LengthLimit

// Onward tells which directions are worth trying after a move. The zero Onward
// tries them all.
type Onward struct{ skipped [8]geom.Directions }

// OnwardFor skips the cell that a walk or a break came from, and those straight
// beside that one. They are reached from there sooner, and for no more.
func OnwardFor(f Features) Onward {
	if !f.Within(skippingKnows) {
		return Onward{}
	}
	return skippingBack
}

var skippingBack = func() (o Onward) {
	for d, move := range geom.Headings {
		for next, heading := range geom.Headings {
			o.skipped[d] |= geom.Directions(bit.If(geom.Manhattan(move.Add(heading), image.Point{}) <= 1) << next)
		}
	}
	return o
}()

// After returns the directions to try after a move that was made this way.
func (o *Onward) After(way Way) geom.Directions {
	if way.Action != Walk && way.Action != Break {
		return geom.AllDirections
	}
	return ^o.skipped[way.Direction&7]
}

const entryKnows = Diagonals | DiagonalFactor | Hexagons | Costs | CostLayer | LayerBedrock | MeanCosts | ZeroLengths |
	Breaks | BreakLengths | Strengths | Jumps | LongJumps | Fenced | FreeLinks | PricedLinks | SeveralGoals | LengthLimit

// MayEnter returns false only if no move can end on p.
func (w *World) MayEnter(f Features, p image.Point) bool {
	return !f.Within(entryKnows) || w.StandsOnFloor(p) || f&(Breaks|BreakLengths) != 0 && w.kindOf(p) == bitgrid.Wall
}

const dearestMoveKnows = Diagonals | DiagonalFactor | Hexagons | Costs | CostLayer | LayerBedrock | MeanCosts | ZeroLengths |
	Breaks | BreakLengths | Strengths | Jumps | LongJumps | Fenced | FreeLinks | SeveralStarts | Handicaps | SeveralGoals | LengthLimit

// CannotRunOut returns true only if the budget pays for every route that does not
// cross itself, because it pays for the dearest move once for each cell.
func (w *World) CannotRunOut(f Features, budget int64) bool {
	if budget == Unlimited {
		return true
	}
	perCell := budget / int64(w.Cells())
	return f.Within(dearestMoveKnows) && perCell/w.strongest >= w.Rules.BreakPrice && perCell >= w.Rules.JumpPrice
}

// Floor at the start would open diagonals, and would bar a longer jump. With a mean cost, a jump
// over the start can beat the step off it. With moves of no length, a route may as well come back.
const flooringKnows = Costs | Breaks | BreakLengths | Strengths | Jumps | Fenced | FreeLinks | PricedLinks | SeveralGoals | LengthLimit

// StartMayBeFloor returns true only if no point of a query's curve changes when its start is made
// floor, because no best route comes back to its start or jumps over it.
func StartMayBeFloor(f Features) bool { return f.Within(flooringKnows) }

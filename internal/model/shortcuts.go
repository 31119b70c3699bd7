package model

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/hex"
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
	layout hex.Layout
	goals  Box // in axial coordinates
	// What each cell of the longer and of the shorter offset adds.
	perLonger, perShorter Length
	halvings              uint // of the result, because one jump covers several cells
}

// A Box is a rectangle of cells that includes both of its corners.
type Box struct{ First, Last image.Point }

// BoxOf returns the least box that holds the axial coordinates of some cells.
func BoxOf(layout hex.Layout, cells []image.Point) Box {
	b := Box{layout.Axial(cells[0]), layout.Axial(cells[0])}
	for _, cell := range cells[1:] {
		b = b.with(layout.Axial(cell))
	}
	return b
}

// with returns the least box that also holds p.
func (b Box) with(p image.Point) Box {
	return Box{image.Pt(min(b.First.X, p.X), min(b.First.Y, p.Y)), image.Pt(max(b.Last.X, p.X), max(b.Last.Y, p.Y))}
}

// Apart returns how many columns, and how many rows, lie from p to the box.
func (b Box) Apart(p image.Point) (dx, dy int) {
	return max(b.First.X-p.X, p.X-b.Last.X, 0), max(b.First.Y-p.Y, p.Y-b.Last.Y, 0)
}

// hexSteps returns the fewest moves on hexagons from p to the box. A move changes x, y
// and their sum by at most 1 each.
func (b Box) hexSteps(p image.Point) int {
	dx, dy := b.Apart(p)
	return max(dx, dy, b.First.X+b.First.Y-p.X-p.Y, p.X+p.Y-b.Last.X-b.Last.Y)
}

// Estimate returns the bound for goals in a box: the way there over open ground
// at the least cost.
func (w *World) Estimate(f Features, goals Box) Estimate {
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
	if e.layout != hex.None {
		return e.perLonger.Times(uint64(e.goals.hexSteps(e.layout.Axial(p)))).Halved(e.halvings & 63)
	}
	dx, dy := e.goals.Apart(p)
	return e.perLonger.Times(uint64(max(dx, dy))).Plus(e.perShorter.Times(uint64(min(dx, dy)))).Halved(e.halvings & 63)
}

// A fence, a mean cost or a large breaker can make the way through a third cell the better one.
const skippingKnows = Diagonals | DiagonalFactor | Hexagons | Costs | CostLayer | LayerBedrock | Breaks | BreakLengths |
	Strengths | Jumps | LongJumps | FreeLinks | PricedLinks | SeveralStarts | Handicaps | SeveralGoals | LengthLimit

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

// Package shortcut draws conclusions about moves without listing them. Each shortcut names the
// features for which it was proved, and with any other it does nothing.
package shortcut

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A fence, a mean cost or a large breaker can make the way through a third cell the better one.
const skippingKnows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps | model.AnyLinks |
	model.SeveralStarts | model.Handicaps | model.SeveralGoals | model.LengthLimit

// Onward tells which directions are worth trying after a move. The zero Onward
// tries them all.
type Onward struct{ skipped [8]geom.Directions }

// OnwardFor skips the cell that a walk or a break came from, and those straight
// beside that one. They are reached from there sooner, and for no more.
func OnwardFor(f model.Features) Onward {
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
func (o *Onward) After(way model.Way) geom.Directions {
	if way.Action != model.Walk && way.Action != model.Break {
		return geom.AllDirections
	}
	return ^o.skipped[way.Direction&7]
}

const entryKnows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps |
	model.Fenced | model.AnyLinks | model.SeveralGoals | model.LengthLimit | model.Turning | model.Directed | model.Shaped

// MayEnter returns false only if no move can end on p.
func MayEnter(w *model.World, f model.Features, p image.Point) bool {
	return !f.Within(entryKnows) || w.StandsOnFloor(p) || f&(model.Breaks|model.BreakLengths) != 0 && w.KindAt(p) == bitgrid.Wall
}

const dearestMoveKnows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps |
	model.Fenced | model.FreeLinks | model.SeveralStarts | model.Handicaps | model.SeveralGoals | model.LengthLimit | model.Turning | model.Directed | model.Shaped

// CannotRunOut returns true only if the budget pays for every route that does not
// cross itself, because it pays for the dearest move once for each cell.
func CannotRunOut(w *model.World, f model.Features, budget int64) bool {
	if budget == model.Unlimited {
		return true
	}
	perCell := budget / int64(w.Cells())
	return f.Within(dearestMoveKnows) && perCell/w.Strongest >= w.Rules.BreakPrice && perCell >= w.Rules.JumpPrice
}

// Floor at the start would open diagonals, and would bar a longer jump. With a mean cost, a jump
// over the start can beat the step off it. With moves of no length, a route may as well come back.
const flooringKnows = model.Costs | model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.Fenced |
	model.AnyLinks | model.SeveralGoals | model.LengthLimit

// StartMayBeFloor returns true only if no point of a query's curve changes when its start is made
// floor, because no best route comes back to its start or jumps over it.
func StartMayBeFloor(f model.Features) bool { return f.Within(flooringKnows) }

const entrancesKnow = (entryKnows | model.LargeBreaks) &^ (model.Wrapped | model.Vertical)

// Entrances returns at least those cells of a tile on which a move from outside an area can end. The area is a bitmap of tiles.
func Entrances(w *model.World, f model.Features, area []uint64, origin image.Point) uint64 {
	if !f.Within(entrancesKnow) {
		return ^uint64(0)
	}
	g, cells := w.Grid, w.LinkEnds(origin, true)
	for _, heading := range geom.Headings[:4+4*bit.If(w.Rules.Moves != model.Four)] {
		cells |= ^g.Window(area, origin.Add(heading))
		if f.Has(model.Jumps) {
			cells |= g.Window(g.Wall, origin.Add(heading))
		}
	}
	return cells
}

package textbook

import (
	"image"
	"slices"

	"github.com/sapper/sapper"
)

// Where turning costs, a [General] baseline has a plane of cells for each facing. A move stays in the plane of its side,
// and a leap from a cell to itself in the next plane turns a notch.

func (g *General) addPlanes() {
	g.facings = []sapper.Side{sapper.AnySide}
	if g.world.Rules.TurnLength == 0 {
		return
	}
	g.facings = g.world.Facings()
	slices.Sort(g.facings) // clockwise
	g.cells = slices.Repeat(g.cells, len(g.facings))
	notch, states := unitsOf(g.world.Rules.TurnLength), int32(len(g.cells))
	g.shortestMove, g.longestMove = notch, notch
	for plane := range g.planesFor(sapper.AnySide) {
		for p := range g.eachCell {
			state := plane + g.cell(p)
			turned := (state + int32(len(g.kinds))) % states
			g.addLeap(leap{length: notch, from: state, to: turned})
			g.addLeap(leap{length: notch, from: turned, to: state})
		}
	}
}

// planesFor yields the first state of each plane in which the unit faces a side.
func (g *General) planesFor(side sapper.Side) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for i, facing := range g.facings {
			if (side == facing || side == sapper.AnySide || facing == sapper.AnySide) && !yield(int32(i*len(g.kinds))) {
				return
			}
		}
	}
}

// endSides returns the side that the unit faces at a root of the search, and that which it faces at a field's other cells.
func (g *General) endSides() (atRoot, elsewhere sapper.Side) {
	if g.Backward {
		return sapper.AnySide, g.world.Facing
	}
	return g.world.Facing, sapper.AnySide
}

// pointOf returns the cell of a state.
func (g *General) pointOf(state int32) image.Point {
	if len(g.facings) > 1 {
		state %= int32(len(g.kinds))
	}
	return g.point(state)
}

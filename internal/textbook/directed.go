package textbook

import (
	"cmp"
	"image"
	"math"

	"github.com/sapper/sapper"
)

// This file has the rules under which a move's direction matters.

// vertical stands for the number of a direction, in a move between floors.
const vertical = -1

// appendDirected gives a move its length, and appends it unless a slope or the step layer forbids it. It goes so many cells in the ith direction.
func (w *World) appendDirected(moves []move, from image.Point, m move, broken float64, i, cells int) []move {
	rules, rise := &w.Rules, w.height(m.At)-w.height(from)
	if !isFinite(rise) {
		rise = 0
	}
	const rounding = 1 + 1e-12
	if rules.MaxClimb > 0 && rise > rules.MaxClimb*rounding || rules.MaxDrop > 0 && -rise > rules.MaxDrop*rounding {
		return moves
	}
	factor, run := w.factorAndRun(i)
	m.length = w.costBetween(from, m.At) * factor
	if rules.Tobler && i != vertical {
		m.length *= math.Exp(3.5 * math.Abs(rise/(run*float64(cells)*cmp.Or(rules.RunScale, 1))+0.05))
	}
	m.length += float64(rules.ClimbLength*max(rise, 0)) + float64(rules.DropLength*max(-rise, 0)) + broken
	if i != vertical {
		m.side = sideToward(w.heading(i))
	}
	if rules.Steps != nil && i != vertical {
		number := rules.Steps.At(from, m.side)
		if !isFinite(number) {
			return moves
		}
		m.length *= number
	}
	return append(moves, m)
}

// factorAndRun returns what a step in the ith direction multiplies a cost by, and how far it goes on the ground.
func (w *World) factorAndRun(i int) (factor, run float64) {
	switch {
	case i == vertical:
		return w.Rules.Vertical, 0
	case w.onHexagons():
		return 1, 1
	}
	run = w.onTheGround(directions[i])
	if i >= 4 {
		return cmp.Or(w.Rules.Diagonal, run), run
	}
	return run, run
}

// onTheGround returns the length of a line over squares.
func (w *World) onTheGround(span image.Point) float64 {
	across, down := float64(span.X)*cmp.Or(w.Rules.CellWidth, 1), float64(span.Y)*cmp.Or(w.Rules.CellHeight, 1)
	return math.Sqrt(float64(across*across) + float64(down*down))
}

func (w *World) height(p image.Point) float64 {
	if w.Heights == nil {
		return 0
	}
	return w.Heights.At(p)
}

// heading returns the way that the ith direction points, as the map is drawn.
func (w *World) heading(i int) image.Point {
	if w.onHexagons() {
		return w.alongLines(hexHeadings[i])
	}
	return directions[i]
}

func sideToward(heading image.Point) sapper.Side {
	return [3][3]sapper.Side{
		{sapper.NorthWest, sapper.North, sapper.NorthEast},
		{sapper.West, sapper.AnySide, sapper.East},
		{sapper.SouthWest, sapper.South, sapper.SouthEast},
	}[1+cmp.Compare(heading.Y, 0)][1+cmp.Compare(heading.X, 0)]
}

// Facings returns the sides that the unit may face, but for any.
func (w World) Facings() (sides []sapper.Side) {
	for i := range w.directionCount() {
		sides = append(sides, sideToward(w.heading(i)))
	}
	return sides
}

// turner returns a function that says what turning for a move adds, and which way the unit then faces. Where turning is free, that is any.
func (w *World) turner() func(facing sapper.Side, m *move) (float64, sapper.Side) {
	var has [sapper.NorthWest + 1]int
	for _, side := range w.Facings() {
		has[side] = 1
	}
	count := w.directionCount()
	return func(facing sapper.Side, m *move) (float64, sapper.Side) {
		switch {
		case w.Rules.TurnLength == 0:
			return 0, sapper.AnySide
		case facing == sapper.AnySide || m.side == sapper.AnySide:
			return 0, cmp.Or(m.side, facing)
		}
		notches := 0
		for side := min(facing, m.side); side < max(facing, m.side); side++ {
			notches += has[side]
		}
		return float64(min(notches, count-notches)) * w.Rules.TurnLength, m.side
	}
}

package sight

import (
	"image"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A line with a clearance keeps that far from each cell that is not floor, and from each thin wall. The clearance is at most
// half a cell, and the line's ends are centres. So whatever it comes too near, it does so at a corner of a cell that it passes through.

// grazes reports whether the line comes too near something at a corner of one of its cells, which is given with its axial offset.
func (c *course) grazes(at, offset image.Point) bool {
	if c.isInTheOpen(at) {
		return false
	}
	headings := c.world.Layout.Headings()
	for i, left := range headings {
		right := headings[(i+1)%len(headings)]
		if c.passesNear(offset, left, right) && c.isObstructed(offset, left, right) {
			return true
		}
	}
	return false
}

// isInTheOpen is a quick test that nothing stands round a cell.
func (c *course) isInTheOpen(at image.Point) bool {
	const allNine = 1<<9 - 1
	w := c.world
	return w.IsFlat() && w.Grid.Around(w.Grid.Floor, at) == allNine && (!w.Features(0).Has(model.Fenced) || !w.Map.Fences.AnyAround(at))
}

// passesNear reports whether the line is less than the clearance from the corner between two of a cell's sides.
func (c *course) passesNear(cell, left, right image.Point) bool {
	// The corner lies a half of the way along the sum of the two headings or, on hexagons, a third.
	layout, parts, squaredSine := c.world.Layout, 2, 1.0
	if layout != geom.Squares {
		parts, squaredSine = 3, 0.75 // of the angle between the axes
	}
	corner := cell.Mul(parts).Add(left).Add(right)
	along, whole := dot(layout, corner, c.span), dot(layout, c.span, c.span)
	if along < 0 || along > int64(parts)*whole {
		return false
	}
	across := float64(int64(corner.X)*int64(c.span.Y) - int64(corner.Y)*int64(c.span.X))
	room := c.world.Rules.Clearance * float64(parts)
	return across*across*squaredSine < room*room*float64(whole/2)*(1-rounding)
}

// isObstructed reports whether a cell that is not floor, or a thin wall, touches that corner.
func (c *course) isObstructed(cell, left, right image.Point) bool {
	w := c.world
	ring := []image.Point{cell.Add(left), cell.Add(left).Add(right), cell.Add(right), cell}
	if w.Layout != geom.Squares {
		ring[1] = ring[0]
		ring = ring[1:]
	}
	before := c.cellAt(cell)
	for _, offset := range ring {
		at := c.cellAt(offset)
		if !c.isOpen(at) || w.IsFenced(before, at) && w.IsFenced(at, before) {
			return true
		}
		before = at
	}
	return false
}

// hasRoomOnSquares is isClearOnSquares for a line with a clearance. It goes along the longer side of the box that the line spans,
// and at each step looks across it at the cells that are too near. None outside the box can be.
func hasRoomOnSquares(w *model.World, from, to image.Point) bool {
	heading := geom.Toward(from, to)
	along, across := image.Pt(heading.X, 0), image.Pt(0, heading.Y)
	long, short := geom.Apart(from, to)
	if long < short {
		along, across, long, short = across, along, short, long
	}
	// A centre's lead is its distance from the line, times twice the line's length. The line touches a cell whose lead is long + short.
	room := float64(2 * w.Rules.Clearance * geom.Squares.Distance(from, to) * (1 - rounding))
	mostLead := long + short + int(room)
	first, firstLead := 0, 0
	for i := 0; i <= long; i, firstLead = i+1, firstLead-2*short {
		for firstLead < -mostLead {
			first, firstLead = first+1, firstLead+2*long
		}
		at := from.Add(along.Mul(i)).Add(across.Mul(first))
		for j, lead := first, firstLead; j <= short && lead <= mostLead; j, lead = j+1, lead+2*long {
			if !w.Grid.IsFloor(at) && at != to {
				return false
			}
			at = at.Add(across)
		}
	}
	return true
}

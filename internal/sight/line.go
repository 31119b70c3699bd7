// Package sight draws straight lines between the centres of cells, and smooths routes with them.
//
// A line is clear if the unit can stand on floor in every cell that it touches, even at a corner,
// and it crosses no fence. The rules may also ask for room beside it; see clearance.go.
//
// It costs its length in each cell times that cell's cost. As with a move,
// the part in the first cell is charged at the last cell's cost, unless the rules take the mean. So a
// line along a row, a column or a diagonal costs what its moves do.
package sight

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A Line is what was found on following one.
type Line struct {
	Clear bool
	Last  image.Point // that it passes through; its end if it is clear
	Cost  float64     // if it is clear

	share float64 // of its length that is clear
}

// Follow returns the line between two cells of the map. It goes the shorter way round, and is not clear between floors.
func Follow(w *model.World, from, to image.Point) Line {
	c := course{world: w, from: from, to: to}
	return c.follow()
}

// InSight reports whether the line from a cell to a target is clear, but for the target's own cell.
func InSight(w *model.World, from, target image.Point) bool {
	if onlyFloorBlocks(w) {
		return isClearOnSquares(w, from, target)
	}
	c := course{world: w, from: from, to: target, sparesEnd: true}
	return c.follow().Clear
}

// A course is a line that is being followed.
type course struct {
	world     *model.World
	from, to  image.Point
	span      image.Point // axial
	sparesEnd bool        // the last cell counts as floor
}

// isOpen is given a point that may be outside the map.
func (c *course) isOpen(at image.Point) bool {
	return c.world.Has(at) && (c.world.StandsOnFloor(at) || c.sparesEnd && at == c.to)
}

// cellAt returns the cell at an axial offset from the first.
func (c *course) cellAt(offset image.Point) image.Point {
	return c.world.Joined(c.from, c.world.Layout.Moved(c.from, offset))
}

// follow tries the way on each hand, where the line passes exactly through a corner or along a side. Both must be
// clear, and the dearer counts.
func (c *course) follow() Line {
	w, from, to := c.world, c.from, c.to
	if !c.isOpen(from) || from == to || w.FloorOf(from.Y) != w.FloorOf(to.Y) {
		return Line{Clear: c.isOpen(from) && from == to, Last: from}
	}
	c.span = w.Span(from, to)
	var room [3]exit
	exits := exitsToward(room[:0], w.Layout, c.span)
	line, forks := c.followBy(exits)
	if !forks {
		return line
	}
	slices.Reverse(exits)
	other, _ := c.followBy(exits)
	if other.share < line.share || other.share == line.share && other.Cost > line.Cost {
		return other
	}
	return line
}

// An exit is a side by which a line may leave a cell.
type exit struct {
	heading image.Point // axial
	speed   int64       // the dot product of that with the whole line
}

// dot returns twice the dot product of two axial vectors, which on hexagons is then a whole number.
func dot(layout geom.Layout, a, b image.Point) int64 {
	product := 2 * (int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y))
	if layout != geom.Squares {
		product += int64(a.X)*int64(b.Y) + int64(a.Y)*int64(b.X)
	}
	return product
}

// exitsToward appends those that lie ahead, from one hand to the other.
func exitsToward(exits []exit, layout geom.Layout, span image.Point) []exit {
	for _, heading := range layout.Headings() {
		if speed := dot(layout, heading, span); speed > 0 {
			exits = append(exits, exit{heading, speed})
		}
	}
	slices.SortFunc(exits, func(a, b exit) int { return a.heading.X*b.heading.Y - a.heading.Y*b.heading.X })
	return exits
}

// followBy goes from cell to cell by the exit that the line meets first and, at a tie, by the earliest
// of those in the list. It reports whether there was a tie.
func (c *course) followBy(exits []exit) (line Line, forks bool) {
	w, from, to := c.world, c.from, c.to
	firstCost := w.CostAt(to)
	if w.Rules.MeanCost {
		firstCost = w.CostAt(from)
	}
	line.Last = from
	for at, offset, cost := from, (image.Point{}), firstCost; at != to; cost = w.CostAt(at) {
		// The side toward a heading lies half a step past the centre, so the line meets it at reach ÷ speed.
		var first exit
		var firstReach int64
		for i, e := range exits {
			reach := dot(w.Layout, offset, e.heading) + 1
			sooner := firstReach*e.speed - reach*first.speed
			if i == 0 || sooner > 0 {
				first, firstReach = e, reach
			}
			forks = forks || i > 0 && sooner == 0
		}
		if share := float64(firstReach) / float64(first.speed); share > line.share {
			line.Last, line.Cost, line.share = at, line.Cost+float64((share-line.share)*cost), share
		}
		if w.Rules.Clearance > 0 && c.grazes(at, offset) {
			return line, forks
		}
		offset = offset.Add(first.heading)
		next := c.cellAt(offset)
		if !c.isOpen(next) || w.IsFenced(at, next) {
			return line, forks
		}
		at = next
	}
	cost := (line.Cost + float64((1-line.share)*w.CostAt(to))) * distance(w, from, to)
	return Line{Clear: true, Last: to, Cost: cost, share: 1}, forks
}

// distance returns the length of the line between two cells of one floor, where they cost 1.
func distance(w *model.World, from, to image.Point) float64 {
	to = w.Unwrapped(from, to)
	if !w.Rules.IsOblong() {
		return w.Layout.Distance(from, to)
	}
	across, down := float64(to.X-from.X)*w.Rules.CellWidth, float64(to.Y-from.Y)*w.Rules.CellHeight
	return math.Sqrt(float64(across*across) + float64(down*down))
}

// onlyFloorBlocks reports whether the map is of squares, and has nothing else that changes where a line is clear.
func onlyFloorBlocks(w *model.World) bool {
	return w.Features(0)&(model.Hexagons|model.Fenced|model.Shaped) == 0
}

// isClearOnSquares is InSight, several times faster, where only the floor blocks a line.
func isClearOnSquares(w *model.World, from, to image.Point) bool {
	if w.Rules.Clearance > 0 {
		return hasRoomOnSquares(w, from, to)
	}
	g, heading := w.Grid, geom.Toward(from, to)
	dx, dy := geom.Apart(from, to)
	// The lead is above 0 if the line meets the cell's side before its top or bottom.
	for at, lead := from, dx-dy; at != to; {
		switch {
		case !g.IsFloor(at):
			return false
		case lead > 0:
			at.X, lead = at.X+heading.X, lead-2*dy
		case lead == 0 && !g.IsFloor(image.Pt(at.X+heading.X, at.Y)):
			return false
		default:
			at.Y, lead = at.Y+heading.Y, lead+2*dx
		}
	}
	return true
}

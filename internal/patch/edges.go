package patch

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// Patches cover a map's rows as they lie, so one may hold parts of several floors. The kernel takes no step across
// the edge of a floor. A step across a wrapped edge is a leap. So is each jump from near an edge, which jumps.go would take wrongly.

// nearEdges returns the cells of a patch from which so many steps could cross an edge of their floor.
func (rules *stepRules) nearEdges(origin image.Point, steps int) uint64 {
	cells, rows := bitgrid.ColumnsBefore(steps-origin.X)|^bitgrid.ColumnsBefore(rules.Width-steps-origin.X), rules.Rows()
	for top := rules.FloorAt(origin).Min.Y - origin.Y; top < 8; top += rows {
		cells |= bitgrid.RowsBefore(top+steps)&^bitgrid.RowsBefore(top) | bitgrid.RowsBefore(top+rows)&^bitgrid.RowsBefore(top+rows-steps)
	}
	return cells
}

// closeFloors closes the steps that would lead from one floor's rows to another's.
func (rules *stepRules) closeFloors(open *[8]uint64, origin image.Point) {
	var firstRows uint64
	for top := rules.FloorAt(origin).Max.Y - origin.Y; top < 8; top += rules.FloorRows {
		firstRows |= bitgrid.NorthEdge << (8 * top & 63)
	}
	for d := geom.South; firstRows != 0 && d <= geom.NorthEast; d += 2 { // each of which leads down
		open[d&7] &^= firstRows
		open[geom.Opposite(d)&7] &^= bitgrid.North(firstRows)
	}
}

// jumpReach returns the most steps that a jump goes.
func (s *Search[L]) jumpReach() int { return s.problem.World.LongestSpan() + 1 }

// edgeLeapEnds returns at least the cells of a patch that have a leap of that kind.
func (s *Search[L]) edgeLeapEnds(origin image.Point) uint64 {
	f := s.lengths
	cells := f.nearEdges(origin, 1)
	if s.problem.Features.Has(model.Jumps) {
		cells |= f.nearEdges(origin, s.jumpReach()) & besideWalls(s.problem.World, origin)
	}
	return cells
}

// listsJumpsAt reports whether the jumps from a cell are such leaps.
func (s *Search[L]) listsJumpsAt(at image.Point) bool {
	return s.kinds&edgeLeaps != 0 && s.problem.Features.Has(model.Jumps) && s.lengths.IsNearEdge(at, s.jumpReach())
}

// appendEdgeLeaps lists those from a cell, but for the steps to cells that are not wanted.
func (s *Search[L]) appendEdgeLeaps(at image.Point, sense Sense, allowance uint64, isWanted func(image.Point) bool) {
	f, w := s.lengths, s.problem.World
	if floor := f.FloorAt(at); f.Wrap != geom.NoWrap && !at.In(floor.Inset(1)) {
		for open := f.directions; open != 0; open &= open - 1 {
			d := geom.FirstOf(open)
			if next := f.Onward(at, d); !next.In(floor) && isWanted(f.Joined(at, next)) {
				s.moves = w.AppendStep(s.moves, at, d, allowance, sense == Backward)
			}
		}
	}
	if s.listsJumpsAt(at) {
		s.moves = w.AppendJumps(s.moves, at, allowance, sense == Backward)
	}
}

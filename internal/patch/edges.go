package patch

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// Patches cover a map's rows as they lie, so one may hold parts of several floors. Neither the kernel nor jumps.go takes
// a move across the edge of a floor. A step or a jump across a wrapped edge is a leap.

// nearWrappedEdges returns the cells of a patch from which so many steps could cross one.
func (rules *stepRules) nearWrappedEdges(origin image.Point, steps int) (cells uint64) {
	if rules.Wrap&geom.WrapX != 0 {
		cells = bitgrid.ColumnsBefore(steps-origin.X) | ^bitgrid.ColumnsBefore(rules.Width-steps-origin.X)
	}
	rows := rules.Rows()
	for top := rules.FloorAt(origin).Min.Y - origin.Y; top < 8 && rules.Wrap&geom.WrapY != 0; top += rows {
		cells |= bitgrid.RowsBefore(top+steps)&^bitgrid.RowsBefore(top) | bitgrid.RowsBefore(top+rows)&^bitgrid.RowsBefore(top+rows-steps)
	}
	return cells
}

// keepingToFloor returns the cells of a patch that lie on the same floor as those so many rows further down.
func (rules *stepRules) keepingToFloor(origin image.Point, down int) (cells uint64) {
	rows := rules.Rows()
	for top := rules.FloorAt(origin).Min.Y - origin.Y; top < 8; top += rows {
		cells |= bitgrid.RowsBefore(top+rows-max(down, 0)) &^ bitgrid.RowsBefore(top-min(down, 0))
	}
	return cells
}

// wraps reports whether a jump between two cells, one of which it names, crosses a wrapped edge.
func (rules *stepRules) wraps(m *model.Move, a, b int32) bool {
	if rules.Wrap == geom.NoWrap {
		return false
	}
	from, to := rules.PointOf(int(a+b-m.Cell)), rules.PointOf(int(m.Cell))
	return rules.Layout.Heading(from, to) != geom.Headings[m.Direction&7].Mul(rules.Layout.Steps(from, to))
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
	cells := f.nearWrappedEdges(origin, 1)
	if s.problem.Features.Has(model.Jumps) {
		cells |= f.nearWrappedEdges(origin, s.jumpReach()) & besideWalls(s.problem.World, origin)
	}
	return cells
}

// appendEdgeLeaps lists those from a cell, but for the steps to cells that are not wanted.
func (s *Search[L]) appendEdgeLeaps(at image.Point, sense Sense, allowance uint64, isWanted func(image.Point) bool) {
	f, w := s.lengths, s.problem.World
	floor := f.FloorAt(at)
	isOnEdge := !at.In(floor.Inset(1))
	for open := f.directions; open != 0 && isOnEdge; open &= open - 1 {
		d := geom.FirstOf(open)
		if next := f.Onward(at, d); !next.In(floor) && isWanted(f.Joined(at, next)) {
			s.moves = w.AppendStep(s.moves, at, d, allowance, sense == Backward)
		}
	}
	if !s.problem.Features.Has(model.Jumps) {
		return
	}
	var outward geom.Directions
	for open, reach := w.Straight, s.jumpReach(); open != 0; open &= open - 1 {
		if !f.Layout.Moved(at, geom.Headings[geom.FirstOf(open)&7].Mul(reach)).In(floor) {
			outward |= open & -open
		}
	}
	s.appendJumps(at, outward, sense, allowance, true)
}

// appendJumps lists those in some directions that cross a wrapped edge, or else those that do not.
func (s *Search[L]) appendJumps(at image.Point, directions geom.Directions, sense Sense, allowance uint64, wrapping bool) {
	f, kept := s.lengths, len(s.moves)
	s.moves = s.problem.World.AppendJumpsToward(s.moves, at, directions, allowance, sense == Backward)
	for i := kept; i < len(s.moves); i++ {
		if m := &s.moves[i]; f.wraps(m, int32(f.CellOf(at)), m.Cell) == wrapping {
			s.moves[kept] = *m
			kept++
		}
	}
	s.moves = s.moves[:kept]
}

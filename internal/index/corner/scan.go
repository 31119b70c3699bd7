package corner

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
)

// A scan of a wedge walks along one of its directions, the spine, and from each cell there looks
// along the other. An obstacle, or a corner that stops it, hides all that lies behind in both
// directions, so no look is longer than the last:
//
//	      / . . c
//	    / . . . . . #
//	  / . . . . . . . . . c
//	S . . . . . . . . . . . . #
//
// It passes no cell that hinders a turn in the wedge, so the moves to a cell that it comes to are
// legal in any order.

// A wedge is a spine, and the direction that is looked along.
type wedge struct{ spine, along geom.Direction }

var (
	diagonalWedges = []wedge{
		{geom.SouthEast, geom.East}, {geom.SouthEast, geom.South}, {geom.NorthWest, geom.West}, {geom.NorthWest, geom.North},
		{geom.SouthWest, geom.West}, {geom.SouthWest, geom.South}, {geom.NorthEast, geom.East}, {geom.NorthEast, geom.North},
	}
	straightWedges = []wedge{{geom.South, geom.East}, {geom.South, geom.West}, {geom.North, geom.East}, {geom.North, geom.West}}
)

func (m *Map) wedges() []wedge {
	if m.diagonals {
		return diagonalWedges
	}
	return straightWedges
}

// AppendNeighbours appends the corners that one reaches in a wedge with no other in it.
func (m *Map) AppendNeighbours(corners []int32, of int32) []int32 {
	first := len(corners)
	for _, w := range m.wedges() {
		m.scan(m.Corners[of].Point(), w, geom.AllDirections, func(image.Point, int) {}, func(p image.Point) {
			corners = append(corners, m.numberOf(p))
		})
	}
	slices.Sort(corners[first:])
	return corners[:first+len(slices.Compact(corners[first:]))] // two wedges share each direction
}

// Watchers calls visit with the cells from which a route may come to a corner as its first: those
// whose wedge there is open, if the corner hinders a route that arrives so, and no other in the wedge
// does. It gives them as some cells of a tile, and may repeat them.
//
// So if a shortest route from a cell that is no corner has a hindered turn, then one as short
// passes, before that turn or at it, a corner that the cell watches. Most of the corners on a
// ragged wall hinder no route that comes toward it.
func (m *Map) Watchers(of int32, visit func(tile int, cells uint64)) {
	at := m.Corners[of].Point()
	for _, w := range m.wedges() {
		arrivals := geom.Directions(1<<geom.Opposite(w.spine) | 1<<geom.Opposite(w.along))
		if m.at(at).arrivals&arrivals != 0 {
			m.scan(at, w, arrivals, func(p image.Point, passed int) { m.visitRun(p, w.along, passed, visit) }, func(image.Point) {})
		}
	}
}

// visitRun visits a cell, and so many after it in a straight direction.
func (m *Map) visitRun(p image.Point, d geom.Direction, more int, visit func(tile int, cells uint64)) {
	run := image.Rectangle{p, p.Add(geom.Headings[d].Mul(more))}.Canon()
	for y := run.Min.Y &^ 7; y <= run.Max.Y; y += 8 {
		rows := bitgrid.RowsBefore(run.Max.Y+1-y) &^ bitgrid.RowsBefore(run.Min.Y-y)
		for x := run.Min.X &^ 7; x <= run.Max.X; x += 8 {
			visit(m.tiling.Tile(image.Pt(x, y)), rows&bitgrid.ColumnsBefore(run.Max.X+1-x)&^bitgrid.ColumnsBefore(run.Min.X-x))
		}
	}
}

// scan stops at the corners that hinder any of some arrivals. It reports each of those, and how many
// cells each look has passed.
func (m *Map) scan(p image.Point, w wedge, arrivals geom.Directions, looked func(from image.Point, passed int), stopped func(image.Point)) {
	for reach := MostSide; ; {
		passed, atCorner := m.look(p, w.along, reach, arrivals)
		reach = passed
		if atCorner {
			stopped(p.Add(geom.Headings[w.along].Mul(passed + 1)))
		}
		looked(p, passed)
		if m.at(p).exits>>w.spine&1 == 0 {
			return
		}
		p = p.Add(geom.Headings[w.spine])
		if m.at(p).arrivals&arrivals != 0 {
			stopped(p)
			return
		}
	}
}

// look returns how many cells it passes, of at most so many after p, and whether a corner stops it.
func (m *Map) look(p image.Point, d geom.Direction, reach int, arrivals geom.Directions) (passed int, atCorner bool) {
	const cellsInWord = 56 // that one load is sure to hold
	for first := m.open.Heading[d&3].Position(p) + 1; ; {
		position := first + int64(passed)
		word := binary.LittleEndian.Uint64(m.open.Bits[position>>3:]) >> (position & 7)
		open := bits.TrailingZeros64(^word | 1<<cellsInWord)
		passed += open
		if passed >= reach {
			return reach, false
		}
		if open == cellsInWord {
			continue
		}
		if hindered := m.at(p.Add(geom.Headings[d&3].Mul(passed + 1))).arrivals; hindered == 0 || hindered&arrivals != 0 {
			return passed, hindered != 0
		}
		passed++
	}
}

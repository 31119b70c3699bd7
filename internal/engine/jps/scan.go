package jps

import (
	"encoding/binary"
	"image"
	"math/bits"
	"unsafe"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
)

// A scanner looks along lines of floor for the next jump point, 56 cells at a
// time. Every line ends in bedrock and has a line on each side, so no scan
// leaves the memory.
type scanner struct {
	bits       unsafe.Pointer
	lines      [4]line        // by direction
	successors [256]successor // of one jump point; a byte indexes them with no bounds check
	count      uint8
}

// A line reads the map in one direction. A position is the number of a cell's bit,
// and a move in the line's own direction adds 1 to it.
type line struct {
	bitgrid.Layout
	goal  int64    // the goal's position
	steps [4]int64 // what a diagonal move adds, by its other straight direction
}

func (sc *scanner) begin(lines *bitgrid.Lines, goal image.Point) {
	sc.bits = unsafe.Pointer(unsafe.SliceData(lines.Bits))
	for d, layout := range lines.Heading {
		l := &sc.lines[d]
		l.Layout, l.goal = layout, layout.Position(goal)
		l.steps = [4]int64{geom.East: 1 + l.PerX, geom.West: 1 - l.PerX, geom.South: 1 + l.PerY, geom.North: 1 - l.PerY}
	}
}

func wordAt(p unsafe.Pointer) uint64 { return binary.LittleEndian.Uint64((*[8]byte)(p)[:]) }

// ahead returns the cells from a position on, of its line and the two beside it.
// Side A is to the north or the west. At least 57 bits of each are cells, and
// the rest are 0.
func (sc *scanner) ahead(l *line, position int64) (sideA, own, sideB uint64) {
	p, shift := unsafe.Add(sc.bits, position>>3), position&7
	return wordAt(unsafe.Add(p, -l.Pitch)) >> shift, wordAt(p) >> shift, wordAt(unsafe.Add(p, l.Pitch)) >> shift
}

// opensUp returns the floor cells of a line that follow an obstacle. In the line
// beside a scan, those are the forced neighbours:
//
//	beside   . # # . . .
//	opensUp        ^
func opensUp(beside uint64) uint64 { return beside &^ (beside << 1) }

// scanned is the cells that one word of a scan decides: the 56 after its first.
const scanned = 1<<57 - 2

// scan returns the moves from a position to the next jump point or the goal,
// and whether one comes before an obstacle.
func (sc *scanner) scan(l *line, from int64) (moves int, found bool) {
	position := from
	for ; position-from < longestScan; position += 56 {
		sideA, own, sideB := sc.ahead(l, position)
		if stops := (opensUp(sideA) | opensUp(sideB) | ^own) & scanned; stops != 0 {
			n := bits.TrailingZeros64(stops)
			return l.stop(from, position+int64(n), own>>(n&63)&1 != 0)
		}
	}
	return l.stop(from, position, true)
}

// scanCuttingCorners is scan for the rules whose jump points come a cell sooner.
func (sc *scanner) scanCuttingCorners(l *line, from int64) (moves int, found bool) {
	position := from
	for ; position-from < longestScan; position += 55 {
		sideA, own, sideB := sc.ahead(l, position)
		if stops := ((opensUp(sideA)|opensUp(sideB))>>1 | ^own) & scanned & (scanned >> 1); stops != 0 {
			n := bits.TrailingZeros64(stops)
			return l.stop(from, position+int64(n), own>>(n&63)&1 != 0)
		}
	}
	return l.stop(from, position, true)
}

// stop ends a scan, at the goal if it lies on the way.
func (l *line) stop(from, to int64, isFloor bool) (moves int, found bool) {
	if uint64(l.goal-from-1) < uint64(to-from) {
		return int(l.goal - from), true
	}
	return int(to - from), isFloor
}

// openings returns a bit for each side on which p, reached in direction d, has
// floor that follows an obstacle: 1 for south or east, and 2 for the other.
func (sc *scanner) openings(p image.Point, d geom.Direction) uint {
	l := &sc.lines[d&3]
	sideA, _, sideB := sc.ahead(l, l.Position(p)-1)
	return uint(opensUp(sideB)>>1&1 | opensUp(sideA)&2)
}

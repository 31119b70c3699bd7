package jps

import (
	"image"
	"math/bits"
	"unsafe"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
)

// This file lists a jump point's successors under the rule that no corner is cut.
// It looks one word ahead, and has no branch on what it sees: it always writes an
// entry, and adds 1 or 0 to the count. What one word cannot settle is left for scan.

// A successor is a jump point that lies so many moves away along a diagonal, and then so many
// straight ones. It is one word, to be quick to write. From the lowest bit up, it has:
//
//	53 bits   the stops of the straight part, of which the first counts
//	 1 bit    always set, at needsScan
//	 5 bits   the diagonal moves
//	 2 bits   their direction, less SouthEast
//	 3 bits   via: the direction of the last move
type successor uint64

// needsScan stands in for the straight moves of a successor that scan must find.
const needsScan = 53

const (
	stopBits              = 1<<needsScan - 2 // a line's own first cell is no stop
	oneDiagonal successor = 2 << needsScan
	noStraights successor = 1
)

// toward returns a successor with no diagonal moves, that needs a scan.
func toward(diagonal, via geom.Direction) successor {
	return 1<<needsScan | successor(diagonal&3)<<59 | successor(via)<<61
}

func (s successor) straights() int           { return bits.TrailingZeros64(uint64(s)) }
func (s successor) diagonals() int           { return int(s / oneDiagonal & 31) }
func (s successor) diagonal() geom.Direction { return geom.SouthEast + geom.Direction(s>>59&3) }
func (s successor) via() geom.Direction      { return geom.Direction(s >> 61) }

// isFloor returns 0 if the first stop is an obstacle in the line, and otherwise 1.
func (s successor) isFloor(line uint64) uint8 { return uint8(bit.If(uint64(s&-s)&line != 0)) }

// straight looks from p in one direction.
func (sc *scanner) straight(p image.Point, d geom.Direction) {
	l := &sc.lines[d&3]
	at := l.Position(p)
	sideA, own, sideB := sc.ahead(l, at)
	next := toward(0, d) | successor((opensUp(sideA)|opensUp(sideB)|^own)&stopBits)
	keep := next.isFloor(own)
	if toGoal := uint64(l.goal - at); toGoal <= needsScan && toGoal <= uint64(next.straights()) {
		next, keep = toward(0, d), 1
	}
	sc.successors[sc.count] = next
	sc.count += keep
}

// diagonalRun moves diagonally from p, between two straight directions, for as long
// as it can. From each cell it looks along both.
func (sc *scanner) diagonalRun(p image.Point, first, second geom.Direction, goal image.Point) {
	a, b, diagonal := &sc.lines[first&3], &sc.lines[second&3], diagonalOf[first&3][second&3]
	moves := sc.lookFromRun(a.Position(p), a.steps[second&3], toward(diagonal, first))
	if moves == 0 {
		return
	}
	sc.lookFromRun(b.Position(p), b.steps[first&3], toward(diagonal, second))
	if moves == longestRun {
		sc.list(toward(diagonal, diagonal) + longestRun*oneDiagonal + noStraights)
	}
	// Where the run crosses the goal's row or column, a full scan looks for the goal.
	heading := geom.Headings[diagonal&7]
	if crossing := min((goal.X-p.X)*heading.X, (goal.Y-p.Y)*heading.Y); uint(crossing-1) < uint(moves) {
		next := toward(diagonal, diagonal) + noStraights
		if q := p.Add(heading.Mul(crossing)); q != goal {
			next = toward(diagonal, geom.DirectionOf(geom.Toward(q, goal)))
		}
		sc.list(next + successor(crossing)*oneDiagonal)
	}
}

func (sc *scanner) list(s successor) {
	sc.successors[sc.count] = s
	sc.count++
}

// diagonalOf gives the direction between two straight ones.
var diagonalOf = func() (between [4][4]geom.Direction) {
	for i, parts := range geom.DiagonalParts {
		between[parts[0]][parts[1]], between[parts[1]][parts[0]] = geom.SouthEast+geom.Direction(i), geom.SouthEast+geom.Direction(i)
	}
	return between
}()

// lookFromRun looks in one direction from each cell of a diagonal run, and returns how many
// there are. A move adds a step to the position. Each line is read once, and serves three looks:
//
//	behind   p . . . .
//	own      . * → → →
//	ahead    . . . . .
func (sc *scanner) lookFromRun(at, step int64, next successor) int {
	own, at := sc.wordFrom(at), at+step-1 // the cell beside p
	ahead := sc.wordFrom(at)
	behind, count, last := opensUp(own)>>1, sc.count, next+longestRun*oneDiagonal
	for own>>1&ahead&(ahead>>1)&1 != 0 && next != last { // the move cuts no corner
		opens := opensUp(ahead) >> 2
		at, next, own = at+step, next+oneDiagonal, ahead>>1
		ahead = sc.wordFrom(at)
		found := next | successor((behind|opensUp(ahead)|^own)&stopBits)
		sc.successors[count] = found
		count, behind = count+found.isFloor(own), opens
	}
	sc.count = count
	return next.diagonals()
}

// wordFrom returns at least 57 cells, from a position on.
func (sc *scanner) wordFrom(position int64) uint64 {
	return wordAt(unsafe.Add(sc.bits, position>>3)) >> (position & 7)
}

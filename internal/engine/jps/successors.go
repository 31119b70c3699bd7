package jps

import (
	"image"
	"math/bits"
	"unsafe"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/model"
)

// This file lists a jump point's successors under the rule that no corner is cut.
// It looks one word ahead, and has no branch on what it sees: it always writes an
// entry, and adds 1 or 0 to the count. What one word cannot settle is left for scan.

// A successor is a jump point that lies so many moves away along a diagonal, and
// then so many straight ones. Via is the direction of the last move.
type successor struct {
	straights, diagonals uint8
	diagonal, via        model.Direction
}

// needsScan stands in for the straight moves of a successor that scan must find. It
// is also what firstStop gives for a word with no stop.
const needsScan = 64

// look returns a line's cells from a position on, and those past it that would
// stop a scan.
func (sc *scanner) look(l *line, position int64) (own, stops uint64) {
	p := unsafe.Add(sc.bits, position>>3)
	own = wordAt(p)
	stops = opensUp(wordAt(unsafe.Add(p, -l.Pitch))) | opensUp(wordAt(unsafe.Add(p, l.Pitch))) | ^own
	return own >> (position & 7), stops >> (position & 7) &^ 1
}

// firstStop returns the moves to the first stop, and 0 for keep if that is an obstacle.
func firstStop(own, stops uint64) (moves, keep uint8) {
	return uint8(bits.TrailingZeros64(stops)), uint8(bit.If(stops&-stops&^own == 0))
}

// straight looks from p in one direction.
func (sc *scanner) straight(p image.Point, d model.Direction) {
	l := &sc.lines[d&3]
	at := l.Position(p)
	moves, keep := firstStop(sc.look(l, at))
	if uint64(l.goal-at) <= uint64(moves) {
		moves, keep = needsScan, 1
	}
	sc.successors[sc.count] = successor{straights: moves, via: d}
	sc.count += keep
}

// diagonalRun moves diagonally from p, between two straight directions, for as long
// as it can. From each cell it looks along both.
func (sc *scanner) diagonalRun(p image.Point, first, second model.Direction, goal image.Point) {
	a, b, heading := &sc.lines[first&3], &sc.lines[second&3], model.Headings[first&3].Add(model.Headings[second&3])
	diagonal, atA, atB := model.DirectionOf(heading), a.Position(p), b.Position(p)
	// Bit 1 of sides is set if both cells beside the next diagonal move are floor.
	sides := wordAt(unsafe.Add(sc.bits, atA>>3)) >> (atA & 7) & (wordAt(unsafe.Add(sc.bits, atB>>3)) >> (atB & 7))
	stepA, stepB, count, moves := a.steps[second&3], b.steps[first&3], sc.count, uint8(0)
	for moves < longestRun {
		atA, atB = atA+stepA, atB+stepB
		ownA, stopsA := sc.look(a, atA)
		if sides>>1&ownA&1 == 0 {
			break
		}
		moves++
		toA, keepA := firstStop(ownA, stopsA)
		sc.successors[count] = successor{toA, moves, diagonal, first}
		count += keepA
		ownB, stopsB := sc.look(b, atB)
		toB, keepB := firstStop(ownB, stopsB)
		sc.successors[count] = successor{toB, moves, diagonal, second}
		count, sides = count+keepB, ownA&ownB
	}
	if moves == longestRun {
		sc.successors[count] = successor{0, moves, diagonal, diagonal}
		count++
	}
	// Where the run crosses the goal's row or column, a full scan looks for the goal.
	if crossing := min((goal.X-p.X)*heading.X, (goal.Y-p.Y)*heading.Y); uint(crossing-1) < uint(moves) {
		sc.successors[count] = successor{0, uint8(crossing), diagonal, diagonal}
		if q := p.Add(heading.Mul(crossing)); q != goal {
			sc.successors[count].straights, sc.successors[count].via = needsScan, model.DirectionOf(model.Toward(q, goal))
		}
		count++
	}
	sc.count = count
}

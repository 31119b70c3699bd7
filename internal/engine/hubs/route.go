package hubs

import (
	"encoding/binary"
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/index/corner"
	"github.com/sapper/sapper/internal/model"
)

// Writing out a route takes longer than finding it. Its legs are short, and the end of a loop
// over each would be mispredicted. So they are first written as a byte for each move, many at
// a time, and one loop then turns those into steps.

// A leg is some moves in one direction.
type leg struct {
	direction geom.Direction
	moves     int
}

// legsOf returns the two of the wedge between two cells. Either may have no moves.
func legsOf(from, to image.Point, diagonals bool) (leg, leg) {
	dx, dy := geom.Apart(from, to)
	west, north := bit.If(to.X < from.X), bit.If(to.Y < from.Y)
	across, down := geom.East+geom.Direction(west), geom.South+geom.Direction(north)
	if !diagonals {
		return leg{down, dy}, leg{across, dx}
	}
	if dy > dx {
		across = down
	}
	return leg{diagonalToward[(2*north+west)&3], min(dx, dy)}, leg{across, max(dx-dy, dy-dx)}
}

var diagonalToward = [4]geom.Direction{geom.SouthEast, geom.SouthWest, geom.NorthEast, geom.NorthWest}

// isOpenWedge reports whether a unit can walk the two legs between two cells.
func isOpenWedge(w *model.World, from, to image.Point) bool {
	first, second := legsOf(from, to, w.Rules.Moves != model.Four)
	for _, l := range [...]leg{first, second} {
		for range l.moves {
			next := from.Add(geom.Headings[l.direction&7])
			if !w.IsWalk(from, next) {
				return false
			}
			from = next
		}
	}
	return true
}

func isLegal(w *model.World, steps []model.Step) bool {
	for i := 1; i < len(steps); i++ {
		if !w.IsWalk(steps[i-1].At, steps[i].At) {
			return false
		}
	}
	return true
}

// movesAtOnce is how many are written at a time, and so how much room there must be past the last.
const movesAtOnce = 16

// writeMoves returns the direction of each move through the waypoints. The legs between two of
// those are legal in either order, but for those of an open wedge, which are the only two.
func writeMoves(moves []geom.Direction, waypoints []corner.Spot, diagonals bool) []geom.Direction {
	count, last, from := 0, geom.Direction(len(geom.Headings)), waypoints[0].Point()
	for _, spot := range waypoints[1:] {
		to := spot.Point()
		first, second := legsOf(from, to, diagonals)
		if bit.If(second.direction == last)|bit.If(second.moves == 0) != 0 { // which saves a turn
			first, second = second, first
		}
		count = writeLeg(moves, writeLeg(moves, count, first), second)
		from, last = to, second.direction
	}
	return moves[:count]
}

func writeLeg(moves []geom.Direction, count int, l leg) int {
	eight, end := uint64(l.direction)*0x0101010101010101, count+l.moves
	for {
		next := moves[count : count+movesAtOnce]
		binary.LittleEndian.PutUint64(next, eight)
		binary.LittleEndian.PutUint64(next[8:], eight)
		count += movesAtOnce
		if count >= end {
			return end
		}
	}
}

// writeSteps fills in a route that has one step more than moves.
func writeSteps(steps []model.Step, at image.Point, moves []geom.Direction) {
	steps[0] = model.Step{At: at, Action: model.Start}
	steps, headings := steps[1:][:len(moves)], &geom.Headings
	for i, d := range moves {
		at = at.Add(headings[d&7])
		steps[i].At, steps[i].Action = at, model.Walk
	}
}

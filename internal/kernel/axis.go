package kernel

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// An Axis tells a tile's moves along a row, or along a column. Forward is east or
// south.
type Axis struct {
	// The cells from which each move leads toward the goal and stays in the tile.
	Forward, Backward uint64
	// Assembly only: 255 for the cells that a move in that direction enters as a detour.
	NotForward, NotBackward ByteTile
	// Near is the side toward the goal or, in the goal's row or column of tiles, the forward one.
	Near, Far Side
}

// A Side is the way into a neighbouring tile.
type Side struct {
	// For a word of cells: shift right, then left, and keep the edge.
	Right, Left, Edge uint64
	// Assembly only, for a ByteTile: along a row, Pick is a byte shuffle that carries the edge over.
	// Along a column it is a mask of the row that is entered, and Right is also
	// the offset of the row that is left.
	Pick   ByteTile
	Step   QueuedTile // added to a tile to give the neighbour's
	Toward bool       // crossing it is a move toward the goal
}

// Carry returns where the cells on this side land in the neighbour.
func (s *Side) Carry(cells uint64) uint64 { return cells >> (s.Right & 63) << (s.Left & 63) & s.Edge }

// A course is the way in which a sweep's free moves lead.
type course int

const (
	inward course = iota
	outward
)

// aim sets up the axes for a goal, or a root.
func (s *Sweep) aim(g *bitgrid.Grid, at image.Point, c course) {
	s.Floor, s.Wall, s.Stride = g.Floor, g.Wall, g.Stride
	s.RowStart = g.Tile(image.Pt(-1, at.Y))
	s.RowEnd = s.RowStart + g.Stride
	s.Columns, s.Rows = axes[0][at.X&7], axes[1][at.Y&7]
	for place := range 3 {
		s.Columns[place].setSteps(place, PerColumn+1, c)
		s.Rows[place].setSteps(place, QueuedTile(s.Stride), c)
	}
}

func (a *Axis) setSteps(place int, forward QueuedTile, c course) {
	if place == bitgrid.PastTarget {
		forward = -forward
	}
	a.Near.Step, a.Far.Step = forward, -forward
	if c == outward {
		a.turnOutward()
	}
	for _, side := range [2]*Side{&a.Near, &a.Far} {
		side.Step += PerDistance - 2*PerDistance*QueuedTile(bit.If(side.Toward))
	}
}

// turnOutward swaps the moves toward the goal with the detours.
func (a *Axis) turnOutward() {
	forward, backward := insideTile[0], insideTile[1]
	if a.Near.Edge&(bitgrid.WestEdge|bitgrid.EastEdge) != a.Near.Edge {
		forward, backward = insideTile[2], insideTile[3]
	}
	a.Forward, a.Backward = forward&^a.Forward, backward&^a.Backward
	for cell := range a.NotForward {
		a.NotForward[cell], a.NotBackward[cell] = ^a.NotForward[cell], ^a.NotBackward[cell]
	}
	a.Near, a.Far = a.Far, a.Near
	a.Near.Toward, a.Far.Toward = true, !a.Far.Toward
}

// axes holds the masks along rows and along columns, by the goal's offset in its
// tile and by place.
var axes = func() (all [2][8][3]Axis) {
	for vertical := range all {
		for offset := range 8 {
			for place := range 3 {
				all[vertical][offset][place] = newAxis(vertical == 1, offset+8*(1-place))
			}
		}
	}
	return all
}()

// newAxis returns the masks of a tile for a goal at this offset from its first
// cell.
func newAxis(vertical bool, goal int) (a Axis) {
	before := bitgrid.ColumnsBefore
	forward, backward := Side{Right: 7, Edge: bitgrid.WestEdge}, Side{Left: 7, Edge: bitgrid.EastEdge}
	if vertical {
		before = bitgrid.RowsBefore
		forward, backward = Side{Right: 56, Edge: bitgrid.NorthEdge}, Side{Left: 56, Edge: bitgrid.SouthEdge}
	}
	a.Forward, a.Backward = before(min(goal, 7)), ^before(max(goal, 0)+1)
	a.NotForward, a.NotBackward = tileOf(^before(goal+1)), tileOf(before(goal))
	forward.Pick, backward.Pick = tileOf(forward.Edge), tileOf(backward.Edge)
	if !vertical { // a shuffle counts within 16 bytes, and 255 picks nothing
		for cell := range forward.Pick {
			forward.Pick[cell] = uint8(cell%16+7) | ^forward.Pick[cell]
			backward.Pick[cell] = uint8(cell%16-7) | ^backward.Pick[cell]
		}
	}
	a.Near, a.Far = forward, backward
	if goal < 0 {
		a.Near, a.Far = backward, forward
	}
	a.Near.Toward = goal < 0 || goal > 7
	return a
}

// tileOf returns 255 for the cells of a set, and 0 for the rest.
func tileOf(cells uint64) (t ByteTile) {
	for i := range t {
		t[i] = -uint8(cells >> i & 1)
	}
	return t
}

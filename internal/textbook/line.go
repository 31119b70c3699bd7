package textbook

import (
	"cmp"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"github.com/sapper/sapper"
)

// Line returns what the straight line between two cells' centres costs, and whether it is clear. It
// moves the line a hair to each side, and clips it to every cell near it.
func (w World) Line(from, to image.Point) (cost float64, isClear bool) {
	return w.lineOver(from, to, w.IsAllFloor)
}

// InSight reports whether the line to a target is clear, whatever the target's own cell is.
func (w World) InSight(from, target image.Point) bool {
	_, isClear := w.lineOver(from, target, func(p image.Point) bool { return p == target || w.IsAllFloor(p) })
	return isClear
}

func (w *World) lineOver(from, to image.Point, isFloor func(image.Point) bool) (cost float64, isClear bool) {
	if from == to {
		return 0, isFloor(from)
	}
	const hair = 1e-9
	end, floors := w.nearestCopy(from, to)
	if floors > 0 || w.Rules.Clearance > 0 && w.roomBeside(from, end, isFloor) < w.Rules.Clearance-hair {
		return 0, false
	}
	span := w.centre(end) - w.centre(from)
	for _, side := range []complex128{1i, -1i} {
		pieces := w.pieces(image.Rectangle{from, end}.Canon().Inset(-2), w.centre(from)+side*span*complex(hair/cmplx.Abs(span), 0), span)
		sum := 0.0
		for i, piece := range pieces {
			piece.cell = w.onFloorOf(from, piece.cell)
			pieces[i] = piece
			if !isFloor(piece.cell) || i > 0 && w.fenced(pieces[i-1].cell, piece.cell) {
				return 0, false
			}
			if i == 0 && !w.Rules.MeanCost {
				piece.cell = to
			}
			if share := piece.leaves - piece.enters; share*cmplx.Abs(span) > 1e3*hair { // not just a corner
				sum += share * w.cost(piece.cell)
			}
		}
		cost = max(cost, sum*w.lineLength(from, end))
	}
	return cost, true
}

// roomBeside returns the least distance between a line and the thin walls, or the sides of the cells that are not floor. It ignores where they cross.
func (w *World) roomBeside(from, end image.Point, isFloor func(image.Point) bool) float64 {
	halfSide := complex(0, 0.5)
	if w.onHexagons() {
		halfSide = complex(0, 0.5/math.Sqrt(3))
	}
	room, a, b := math.Inf(1), w.centre(from), w.centre(end)
	cells := image.Rectangle{from, end}.Canon().Inset(-2)
	for i := range cells.Dx() * cells.Dy() {
		cell := cells.Min.Add(image.Pt(i%cells.Dx(), i/cells.Dx()))
		for _, side := range (World{Rules: w.Rules}).Sides(cell) {
			here, there := w.onFloorOf(from, cell), w.onFloorOf(from, side)
			if isFloor(here) && (!w.fenced(here, there) || !w.fenced(there, here)) {
				continue
			}
			middle, half := (w.centre(cell)+w.centre(side))/2, (w.centre(side)-w.centre(cell))*halfSide
			c, d := middle-half, middle+half
			room = min(room, gapTo(c, a, b), gapTo(d, a, b), gapTo(a, c, d), gapTo(b, c, d))
		}
	}
	return room
}

// gapTo returns the distance from a point to the segment between two others.
func gapTo(p, a, b complex128) float64 {
	share := min(max(real((p-a)/(b-a)), 0), 1)
	return cmplx.Abs(p - a - (b-a)*complex(share, 0))
}

func (w *World) lineLength(from, end image.Point) float64 {
	if w.onHexagons() {
		return math.Sqrt(w.squaredDistance(from, end))
	}
	return w.onTheGround(end.Sub(from))
}

// Walks returns the length of those between some steps, and their length if a diagonal's factor were √2.
func (w World) Walks(steps []sapper.Step) (length, asLines float64) {
	for i := 1; i < len(steps); i++ {
		from, to := steps[i-1].At, steps[i].At
		end, floors := w.nearestCopy(from, to)
		cost, apart := w.costBetween(from, to), w.lineLength(from, end)
		if floors > 0 {
			apart = w.Rules.Vertical
		}
		asLines += cost * apart
		if from.X != end.X && from.Y != end.Y && !w.onHexagons() {
			apart = cmp.Or(w.Rules.Diagonal, apart)
		}
		length += cost * apart
	}
	return length, asLines
}

// A piece is the part of a line in one cell, as shares of the line's length.
type piece struct {
	cell           image.Point
	enters, leaves float64
}

// pieces returns those in some cells, in order. A cell is what lies nearer its centre than any neighbour's.
func (w *World) pieces(cells image.Rectangle, origin, span complex128) (pieces []piece) {
	for i := range cells.Dx() * cells.Dy() {
		p := piece{cell: cells.Min.Add(image.Pt(i%cells.Dx(), i/cells.Dx())), leaves: 1}
		for _, side := range (World{Rules: w.Rules}).Sides(p.cell) { // on a plane with no edges
			across := cmplx.Conj(w.centre(side) - w.centre(p.cell))
			room, speed := 0.5-real((origin-w.centre(p.cell))*across), real(span*across)
			switch {
			case speed > 1e-6:
				p.leaves = min(p.leaves, room/speed)
			case speed < -1e-6:
				p.enters = max(p.enters, room/speed)
			case room < 0:
				p.leaves = 0
			}
		}
		if p.enters < p.leaves {
			pieces = append(pieces, p)
		}
	}
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.enters, b.enters) })
	return pieces
}

// centre returns a cell's, on a plane in which neighbours are 1 apart.
func (w *World) centre(p image.Point) complex128 {
	if !w.onHexagons() {
		return complex(float64(p.X), float64(p.Y))
	}
	c := w.hexCentre(p)
	return complex(float64(c.X)/2, float64(c.Y)*math.Sqrt(3)/2)
}

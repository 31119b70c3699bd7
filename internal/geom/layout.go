// Package geom is the shape of a map's cells, and how they join: directions, squares and hexagons.
//
// Users name a hexagon by its column and row, which are called offset coordinates. In
// those, a straight line of hexagons zigzags. In axial coordinates it does not, and
// every cell has its neighbours in the same six directions:
//
//	    0,-1   1,-1
//	-1,0    0,0    1,0
//	    -1,1   0,1
package geom

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
)

// A Layout says which rows, or columns, are shifted by half a cell.
type Layout uint8

// The layouts.
const (
	Squares Layout = iota // square cells, whose axial coordinates are their offset ones
	OddR                  // odd rows lie further right
	EvenR                 // even rows do
	OddQ                  // odd columns lie further down
	EvenQ                 // even columns do
)

// ShiftsRows reports whether the hexagons lie in rows, with a corner at the top.
func (l Layout) ShiftsRows() bool { return l == OddR || l == EvenR }

// skew returns a cell's offset coordinates less its axial ones. The axis that it
// reads is the same in both.
func (l Layout) skew(p image.Point) image.Point {
	switch l {
	case OddR:
		return image.Pt(p.Y>>1, 0)
	case EvenR:
		return image.Pt((p.Y+1)>>1, 0)
	case OddQ:
		return image.Pt(0, p.X>>1)
	case EvenQ:
		return image.Pt(0, (p.X+1)>>1)
	default:
		return image.Point{}
	}
}

// Axial returns the axial coordinates of a cell.
func (l Layout) Axial(offset image.Point) image.Point { return offset.Sub(l.skew(offset)) }

// Offset is the inverse of Axial.
func (l Layout) Offset(axial image.Point) image.Point { return axial.Add(l.skew(axial)) }

// Moved returns the cell that an axial heading leads to from p.
func (l Layout) Moved(p, heading image.Point) image.Point { return l.Offset(l.Axial(p).Add(heading)) }

// Heading returns the axial heading from one cell to another.
func (l Layout) Heading(from, to image.Point) image.Point { return l.Axial(to).Sub(l.Axial(from)) }

// Nearest returns the axial coordinates of the cell that holds a point, which is given in those too.
func (l Layout) Nearest(x, y float64) image.Point {
	// Hexagons have a third axis. The coordinate that rounding moves most follows from the other two.
	z := -x - y
	wholeX, wholeY, wholeZ := math.Round(x), math.Round(y), math.Round(z)
	switch offX, offY, offZ := math.Abs(x-wholeX), math.Abs(y-wholeY), math.Abs(z-wholeZ); {
	case l == Squares:
	case offX > offY && offX > offZ:
		wholeX = -wholeY - wholeZ
	case offY > offZ:
		wholeY = -wholeX - wholeZ
	}
	return image.Pt(int(wholeX), int(wholeY))
}

// Steps returns the fewest moves between two cells, if each move crosses a side.
func (l Layout) Steps(from, to image.Point) int {
	h := l.Heading(from, to)
	if l == Squares {
		return abs(h.X) + abs(h.Y)
	}
	return max(abs(h.X), abs(h.Y), abs(h.X+h.Y))
}

// Distance returns the length of the straight line between two cells' centres.
func (l Layout) Distance(from, to image.Point) float64 {
	return math.Sqrt(float64(l.SquaredDistance(from, to)))
}

// SquaredDistance returns the square of the distance between two cells' centres, where
// cells that share a side are 1 apart.
func (l Layout) SquaredDistance(from, to image.Point) int64 {
	h := l.Heading(from, to)
	x, y := int64(h.X), int64(h.Y)
	if l == Squares {
		return x*x + y*y
	}
	return x*x + x*y + y*y
}

var (
	squareHeadings  = []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	hexagonHeadings = []image.Point{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
)

// Headings returns, for reading, the axial ones across a cell's sides, clockwise as they are drawn.
func (l Layout) Headings() []image.Point {
	if l == Squares {
		return squareHeadings
	}
	return hexagonHeadings
}

// Sides returns the cells that share a side with p, in the same order.
func (l Layout) Sides(p image.Point) (sides []image.Point) {
	for _, heading := range l.Headings() {
		sides = append(sides, l.Moved(p, heading))
	}
	return sides
}

// LineSpacing is the distance between two rows, or columns, of hexagons.
var LineSpacing = math.Sqrt(3) / 2

// Parity returns 1 if p lies in an odd row or, if it is columns that are shifted, an odd column.
func (l Layout) Parity(p image.Point) int {
	if l.ShiftsRows() {
		return p.Y & 1
	}
	return p.X & 1
}

// IsShifted reports whether p lies in a shifted row or column.
func (l Layout) IsShifted(p image.Point) bool {
	return l != Squares && (l.Parity(p) == 1) == (l == OddR || l == OddQ)
}

// inHalves returns a cell's centre, in halves of a column and of a row.
func (l Layout) inHalves(p image.Point) image.Point {
	shift := image.Pt(0, bit.If(l.IsShifted(p)))
	if l.ShiftsRows() {
		shift = image.Pt(shift.Y, 0)
	}
	return p.Mul(2).Add(shift)
}

func abs(n int) int { return max(n, -n) }

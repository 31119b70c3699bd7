package geom

import (
	"cmp"
	"image"
)

// A Topology says which cells a map has, and which of them are neighbours. Its floors lie one below another in its rows.
type Topology struct {
	Width, Height int
	FloorRows     int // of each floor, or 0 if there is only one
	Layout        Layout
	Wrap          Wrap
}

// IsFlat reports whether the map is one floor that does not wrap.
func (t *Topology) IsFlat() bool { return t.FloorRows|int(t.Wrap) == 0 }

// Bounds returns the rectangle of the map's cells.
func (t *Topology) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(t.Width, t.Height)} }

// Has reports whether a point is a cell of the map.
func (t *Topology) Has(p image.Point) bool {
	return uint(p.X) < uint(t.Width) && uint(p.Y) < uint(t.Height)
}

// Cells returns how many cells the map has.
func (t *Topology) Cells() int { return t.Width * t.Height }

// CellOf returns the number of a point's cell, counted in reading order.
func (t *Topology) CellOf(p image.Point) int { return p.Y*t.Width + p.X }

// PointOf is the inverse of CellOf.
func (t *Topology) PointOf(cell int) image.Point {
	width := uint32(t.Width)
	return image.Pt(int(uint32(cell)%width), int(uint32(cell)/width))
}

// FloorOf returns the number of the floor that a row is in.
func (t *Topology) FloorOf(y int) int {
	if t.FloorRows == 0 {
		return 0
	}
	return int(uint32(y) / uint32(t.FloorRows))
}

// FloorAt returns the cells of the floor that a cell is on.
func (t *Topology) FloorAt(p image.Point) image.Rectangle {
	first := t.FloorOf(p.Y) * t.FloorRows
	return image.Rect(0, first, t.Width, first+t.Rows())
}

// Beside returns the neighbour of a cell in a direction, which on hexagons is an axial one. If there is
// none, it returns a point outside the map.
func (t *Topology) Beside(p image.Point, d Direction) image.Point {
	if t.IsFlat() {
		return t.Onward(p, d)
	}
	return t.besideOnFloors(p, d)
}

// Onward is Beside on a plane with no edges.
func (t *Topology) Onward(p image.Point, d Direction) image.Point {
	if t.Layout == Squares {
		return p.Add(Headings[d&7])
	}
	return t.Layout.Moved(p, Headings[d&7])
}

func (t *Topology) besideOnFloors(p image.Point, d Direction) image.Point {
	if IsVertical(d) {
		return image.Pt(p.X, p.Y+t.Rows()*(1-2*int(d&1)))
	}
	return t.Joined(p, t.Onward(p, d))
}

// Joined returns the cell that a point stands for, as seen from a cell's floor. Past an edge that does not wrap, that is a point just outside the map.
func (t *Topology) Joined(from, p image.Point) image.Point {
	floor := t.FloorAt(from)
	if p.In(floor) {
		return p
	}
	joined := p.Mod(floor)
	if t.Wrap&WrapX == 0 && joined.X != p.X || t.Wrap&WrapY == 0 && joined.Y != p.Y {
		return image.Pt(-1, -1)
	}
	return joined
}

// Unwrapped returns the point nearest a cell that stands for another of its floor. At a tie that is the other itself.
func (t *Topology) Unwrapped(from, to image.Point) image.Point {
	if t.Wrap == NoWrap {
		return to
	}
	halves := t.Layout.inHalves(to).Sub(t.Layout.inHalves(from))
	if t.Wrap&WrapX != 0 && abs(halves.X) > t.Width {
		to.X -= cmp.Compare(halves.X, 0) * t.Width
	}
	if t.Wrap&WrapY != 0 && abs(halves.Y) > t.Rows() {
		to.Y -= cmp.Compare(halves.Y, 0) * t.Rows()
	}
	return to
}

// Span returns the axial heading from a cell to another of its floor, the shorter way round.
func (t *Topology) Span(from, to image.Point) image.Point {
	return t.Layout.Heading(from, t.Unwrapped(from, to))
}

// Touch reports whether two cells are among each other's eight, in columns and rows.
func (t *Topology) Touch(a, b image.Point) bool {
	squares := *t
	squares.Layout = Squares
	dx, dy := Apart(a, squares.Unwrapped(a, b))
	return max(dx, dy) == 1 && t.FloorOf(a.Y) == t.FloorOf(b.Y)
}

// IsNearEdge reports whether so many steps from a cell could cross an edge of its floor.
func (t *Topology) IsNearEdge(p image.Point, steps int) bool {
	floor := t.FloorAt(p)
	return min(p.X, floor.Max.X-1-p.X, p.Y-floor.Min.Y, floor.Max.Y-1-p.Y) < steps
}

// Images yields a cell, and the points that stand for it just past the edges that wrap.
func (t *Topology) Images(p image.Point) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		across, down := int(t.Wrap&WrapX), int(t.Wrap&WrapY/WrapY)
		for y := -down; y <= down; y++ {
			for x := -across; x <= across; x++ {
				if !yield(p.Add(image.Pt(x*t.Width, y*t.Rows()))) {
					return
				}
			}
		}
	}
}

// CrowFlies returns a number that puts pairs of cells in order: by how many floors apart they are, and
// then by the square of their distance, were they on one. For cells of one floor it is that square.
func (t *Topology) CrowFlies(a, b image.Point) int64 {
	if t.IsFlat() {
		return t.Layout.SquaredDistance(a, b)
	}
	floors := t.FloorOf(b.Y) - t.FloorOf(a.Y)
	b.Y -= floors * t.FloorRows
	return t.PerFloor()*int64(abs(floors)) + t.Layout.SquaredDistance(a, t.Unwrapped(a, b))
}

// PerFloor is what each floor adds in [Topology.CrowFlies]. It is more than any squared distance on one.
func (t *Topology) PerFloor() int64 {
	side := int64(t.Width + t.Rows())
	return side * side
}

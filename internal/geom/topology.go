package geom

import "image"

// A Topology says which cells a map has, and which of them are neighbours.
type Topology struct {
	Width, Height int
	Layout        Layout
}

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

// Beside returns the neighbour of p in a direction, which on hexagons is an axial one. It may lie outside the map.
func (t *Topology) Beside(p image.Point, d Direction) image.Point {
	if t.Layout == Squares {
		return p.Add(Headings[d&7])
	}
	return t.Layout.Moved(p, Headings[d&7])
}

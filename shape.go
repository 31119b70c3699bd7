package sapper

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A Wrap says which edges of a map join, for every move, corner rule, radius and line. It prints as "none", "x", "y"
// or "xy", and its MarshalText and UnmarshalText methods use the same names.
type Wrap = geom.Wrap

// The wraps.
const (
	NoWrap Wrap = geom.NoWrap
	WrapX  Wrap = geom.WrapX  // east joins west, as on a cylinder
	WrapY  Wrap = geom.WrapY  // south joins north
	WrapXY Wrap = geom.WrapXY // both, as on a torus
)

// A Shape says how a map's cells join. The zero Shape is one floor with edges.
type Shape struct {
	// Depth divides the rows into so many floors of equal size; 0 means 1. No step or jump crosses from
	// one to the next: links join them, or [Rules.Vertical].
	Depth int
	// Wrap holds on each floor. A side that wraps has at least 3 cells.
	Wrap Wrap
}

// SetShape gives a map floors, or edges that wrap. It must come before the map's first Finder and its first one-way cell.
func (m *Map) SetShape(s Shape) error {
	if m.Bounds().Empty() {
		return errNoMap
	}
	shaped, err := m.inner.Shape.Shaped(cmp.Or(s.Depth, 1), s.Wrap)
	switch {
	case err != nil || shaped == *m.inner.Shape:
		return err
	case m.hasFinder.Load() || len(*m.oneWays) > 0:
		return errors.New("a map's shape must be set before it has a Finder or a one-way cell")
	}
	for from, to := range m.inner.Fences.All() {
		if !shaped.Touch(from, to) {
			return fmt.Errorf("the fence from %d,%d to %d,%d: in that shape the cells are not neighbours", from.X, from.Y, to.X, to.Y)
		}
	}
	*m.inner.Shape = shaped
	return nil
}

// Shape returns the map's, with a depth of 1 or more.
func (m *Map) Shape() Shape {
	if m.Bounds().Empty() {
		return Shape{Depth: 1}
	}
	return Shape{m.inner.Shape.Depth(), m.inner.Shape.Wrap}
}

// PointAt returns the point for column x and row y of floor z. The floors lie one below another in the map's rows, from floor 0 on.
func (m *Map) PointAt(x, y, z int) (image.Point, error) {
	size, depth := m.Bounds().Max, m.Shape().Depth
	rows := size.Y / depth
	if !image.Pt(x, y).In(image.Rect(0, 0, size.X, rows)) || z < 0 || z >= depth {
		return image.Point{}, fmt.Errorf("%d,%d,%d is outside the %d×%d×%d map", x, y, z, size.X, rows, depth)
	}
	return image.Pt(x, z*rows+y), nil
}

// Locate is the inverse of [Map.PointAt]. A point outside the map counts as on floor 0.
func (m *Map) Locate(p image.Point) (x, y, z int) {
	if !p.In(m.Bounds()) {
		return p.X, p.Y, 0
	}
	z = m.inner.Shape.FloorOf(p.Y)
	return p.X, p.Y - z*m.inner.Shape.Rows(), z
}

// topology returns that of the map under some valid moves.
func (m *Map) topology(moves Moves) geom.Topology {
	t := *m.inner.Shape
	t.Layout = model.LayoutOf(moves)
	return t
}

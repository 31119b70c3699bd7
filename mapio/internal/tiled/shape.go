package tiled

import (
	"math"

	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// A shape is an object's outline, from its own point, and the transform that places it.
type shape struct {
	kind     tmx.Shape
	size     tmx.Vector
	corners  []tmx.Vector
	toScreen affine
}

// shapeOf places an object that is saved in some space. Tiled turns it on the screen, about its point.
func shapeOf(o tmx.Object, space affine) shape {
	return shape{o.Shape, o.Size, o.Corners, affine{x: space.x, y: space.y}.then(rotationOf(o)).then(shift(space.apply(o.At)))}
}

func rotationOf(o tmx.Object) affine {
	if o.Rotation == nil {
		return identity
	}
	return turn(*o.Rotation)
}

func (s shape) moved(by affine) shape {
	s.toScreen = s.toScreen.then(by)
	return s
}

func moved(shapes []shape, by affine) (copies []shape) {
	for _, s := range shapes {
		copies = append(copies, s.moved(by))
	}
	return copies
}

func (s shape) hasCorners() bool { return s.kind == tmx.Polygon || s.kind == tmx.Polyline }

// isPoint reports whether the shape has neither area nor length.
func (s shape) isPoint() bool {
	if s.hasCorners() {
		return len(s.corners) < 2
	}
	return s.kind == tmx.Point || max(s.size.X, s.size.Y) <= 0 || min(s.size.X, s.size.Y) < 0
}

func (s shape) hasArea() bool {
	return !s.isPoint() && (s.kind == tmx.Polygon || s.kind != tmx.Polyline && s.size.X > 0 && s.size.Y > 0)
}

// rounding takes a rectangle, a capsule or an ellipse for a box whose corners are rounded by these radii.
func (s shape) rounding() (half, radii tmx.Vector) {
	half = tmx.Vector{X: s.size.X / 2, Y: s.size.Y / 2}
	switch s.kind {
	case tmx.Ellipse:
		return half, half
	case tmx.Capsule:
		return half, tmx.Vector{X: min(half.X, half.Y), Y: min(half.X, half.Y)}
	default:
		return half, tmx.Vector{}
	}
}

// outline returns the points that the shape's edges join, in order. Short chords stand for a curve.
func (s shape) outline() (points []tmx.Vector) {
	switch s.kind {
	case tmx.Polyline:
		return s.corners
	case tmx.Polygon:
		return append(s.corners[:len(s.corners):len(s.corners)], s.corners[0])
	case tmx.Rectangle:
		return []tmx.Vector{{}, {X: s.size.X}, s.size, {Y: s.size.Y}, {}}
	default:
	}
	const chords = 8 // for each quarter
	half, radii := s.rounding()
	for quarter, sign := range []tmx.Vector{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for i := range chords + 1 {
			sin, cos := math.Sincos(float64(quarter*chords+i) * math.Pi / (2 * chords))
			points = append(points, tmx.Vector{X: half.X + sign.X*(half.X-radii.X) + cos*radii.X, Y: half.Y + sign.Y*(half.Y-radii.Y) + sin*radii.Y})
		}
	}
	return append(points, points[0])
}

// slack, in pixels, puts a point on the edge inside, whatever the rounding. The edge of a
// half tile, or of a slope, runs exactly through the cell's centre.
const slack = 1e-6

// contains takes a point in the shape's own space.
func (s shape) contains(p tmx.Vector) (inside bool) {
	if !s.hasCorners() {
		half, radii := s.rounding()
		x, y := max(math.Abs(p.X-half.X)-half.X+radii.X, 0), max(math.Abs(p.Y-half.Y)-half.Y+radii.Y, 0)
		return math.Hypot(x/(radii.X+slack), y/(radii.Y+slack)) <= 1
	}
	// A ray from inside a polygon to the right crosses an odd number of edges.
	from := s.corners[len(s.corners)-1]
	for i, to := range s.corners {
		edge := segment{from, to}
		from = to
		switch {
		case i == 0 && s.kind == tmx.Polyline: // which does not close
		case edge.holds(p):
			return true
		case (edge.from.Y > p.Y) != (to.Y > p.Y) && edge.leftness(p)*(to.Y-edge.from.Y) < 0:
			inside = !inside
		}
	}
	return inside && s.kind == tmx.Polygon
}

type segment struct{ from, to tmx.Vector }

// leftness is positive on one side of the segment's line, and negative on the other.
func (s segment) leftness(p tmx.Vector) float64 {
	return (s.to.Y-s.from.Y)*(p.X-s.from.X) - (s.to.X-s.from.X)*(p.Y-s.from.Y)
}

func (s segment) holds(p tmx.Vector) bool {
	whole, toP := tmx.Vector{X: s.to.X - s.from.X, Y: s.to.Y - s.from.Y}, tmx.Vector{X: p.X - s.from.X, Y: p.Y - s.from.Y}
	along := min(max((toP.X*whole.X+toP.Y*whole.Y)/(whole.X*whole.X+whole.Y*whole.Y), 0), 1)
	return math.Hypot(toP.X-along*whole.X, toP.Y-along*whole.Y) <= slack
}

// meets reports whether t crosses s, or ends on it.
func (s segment) meets(t segment) bool {
	return s.leftness(t.from)*s.leftness(t.to) < 0 && t.leftness(s.from)*t.leftness(s.to) < 0 || s.holds(t.from) || s.holds(t.to)
}

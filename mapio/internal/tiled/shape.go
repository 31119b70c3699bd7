package tiled

import (
	"math"

	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// An affine transform takes 0,0 to origin, and the steps 1,0 and 0,1 to x and y.
type affine struct{ x, y, origin tmx.Vector }

var identity = scale(1, 1)

func scale(x, y float64) affine { return affine{x: tmx.Vector{X: x}, y: tmx.Vector{Y: y}} }

func shift(by tmx.Vector) affine { return affine{identity.x, identity.y, by} }

// turn is clockwise, since y points down.
func turn(degrees float64) affine {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return affine{x: tmx.Vector{X: cos, Y: sin}, y: tmx.Vector{X: -sin, Y: cos}}
}

func (a affine) apply(v tmx.Vector) tmx.Vector {
	return tmx.Vector{X: a.origin.X + v.X*a.x.X + v.Y*a.y.X, Y: a.origin.Y + v.X*a.x.Y + v.Y*a.y.Y}
}

// then returns the transform that does a, and then b.
func (a affine) then(b affine) affine {
	linear := affine{x: b.x, y: b.y}
	return affine{linear.apply(a.x), linear.apply(a.y), b.apply(a.origin)}
}

// inverse fails for a transform that flattens the plane, or is not finite.
func (a affine) inverse() (affine, bool) {
	d := a.x.X*a.y.Y - a.x.Y*a.y.X
	linear := affine{x: tmx.Vector{X: a.y.Y / d, Y: -a.x.Y / d}, y: tmx.Vector{X: -a.y.X / d, Y: a.x.X / d}}
	inverse := shift(tmx.Vector{X: -a.origin.X, Y: -a.origin.Y}).then(linear)
	return inverse, math.Abs(inverse.origin.X+inverse.origin.Y) <= math.MaxFloat64
}

// A shape is an object's outline, from its own point, and the transform that places it.
type shape struct {
	tmx.Object
	toScreen affine
}

const shapeBytes = 160

// shapeOf places an object that is saved in some space. Tiled turns it on the screen, about its point.
func shapeOf(o tmx.Object, space affine) shape {
	return shape{o, affine{x: space.x, y: space.y}.then(rotationOf(o)).then(shift(space.apply(o.At)))}
}

func rotationOf(o tmx.Object) affine {
	if o.Rotation == nil {
		return identity
	}
	return turn(*o.Rotation)
}

// moved changes the shapes in place.
func moved(shapes []shape, by affine) []shape {
	for i := range shapes {
		shapes[i].toScreen = shapes[i].toScreen.then(by)
	}
	return shapes
}

func (s shape) hasArea() bool {
	if s.Shape == tmx.Polygon {
		return len(s.Corners) >= 3
	}
	return s.Shape != tmx.NoArea && s.Size.X > 0 && s.Size.Y > 0
}

// boundsUnder returns the corners of a box that holds the transformed shape.
func (s shape) boundsUnder(a affine) (least, most tmx.Vector) {
	corners := s.Corners
	if s.Shape != tmx.Polygon {
		corners = []tmx.Vector{{}, {X: s.Size.X}, {Y: s.Size.Y}, s.Size}
	}
	least, most = a.apply(corners[0]), a.apply(corners[0])
	for _, corner := range corners {
		v := a.apply(corner)
		least, most = tmx.Vector{X: min(least.X, v.X), Y: min(least.Y, v.Y)}, tmx.Vector{X: max(most.X, v.X), Y: max(most.Y, v.Y)}
	}
	return least, most
}

// slack, in pixels, puts a point on the edge inside, whatever the rounding. The edge of a
// half tile, or of a slope, runs exactly through the cell's centre.
const slack = 1e-6

func (s shape) contains(p tmx.Vector) bool {
	// From the middle, folded into one quarter.
	half := tmx.Vector{X: s.Size.X / 2, Y: s.Size.Y / 2}
	x, y := math.Abs(p.X-half.X), math.Abs(p.Y-half.Y)
	switch s.Shape {
	case tmx.Polygon:
		return polygonContains(s.Corners, p)
	case tmx.Ellipse:
		return math.Hypot(x/(half.X+slack), y/(half.Y+slack)) <= 1
	case tmx.Capsule:
		radius := min(half.X, half.Y)
		return math.Hypot(max(x-half.X+radius, 0), max(y-half.Y+radius, 0)) <= radius+slack
	}
	return x <= half.X+slack && y <= half.Y+slack
}

// polygonContains counts the edges that a ray from p to the right crosses.
func polygonContains(corners []tmx.Vector, p tmx.Vector) (inside bool) {
	from := corners[len(corners)-1]
	for _, to := range corners {
		edge, toP := tmx.Vector{X: to.X - from.X, Y: to.Y - from.Y}, tmx.Vector{X: p.X - from.X, Y: p.Y - from.Y}
		along := min(max((toP.X*edge.X+toP.Y*edge.Y)/(edge.X*edge.X+edge.Y*edge.Y), 0), 1)
		if math.Hypot(toP.X-along*edge.X, toP.Y-along*edge.Y) <= slack {
			return true
		}
		if (from.Y > p.Y) != (to.Y > p.Y) && toP.X < edge.X*toP.Y/edge.Y {
			inside = !inside
		}
		from = to
	}
	return inside
}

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

package model

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/geom"
)

// A Frame turns a search's numbers into the points and lengths that callers see. A field
// keeps a copy, and so does not depend on a World that later searches change.
type Frame struct {
	geom.Topology

	scale   float64 // units in a length of 1, before any factor of StraightUnits
	decimal bool    // lengths are exact
	rootTwo bool    // they are sums of StraightUnits and DiagonalUnits
	// Below this a length, unless it is 0, may owe too much to the rounding of its moves.
	leastSure float64
}

// Octile reads lengths that are sums of StraightUnits and DiagonalUnits, each for one move.
var Octile = Frame{scale: 1, decimal: true, rootTwo: true}

// Float returns the length that callers see.
func (f *Frame) Float(l Length) float64 {
	switch {
	case !f.decimal:
		return nearestDecimal(l.float()/f.scale, 1.0/(2<<resolutionBits))
	case !f.rootTwo:
		return l.float() / f.scale
	}
	// l is straights × p + diagonals × q. Modulo p, q² is -1, so -q is the inverse of q.
	const p, q, wordModP = StraightUnits, DiagonalUnits, 1 << 64 % StraightUnits
	diagonals := (p - (l.high%p*wordModP+l.low%p)%p) * q % p
	rest := l.Minus(LengthOf(diagonals * q))
	straights := LengthOf(rest.low / p)
	if rest.high != 0 {
		straights.high = rest.high / p
		straights.low, _ = bits.Div64(rest.high%p, rest.low, p)
	}
	// The conversion keeps a compiler from fusing the product with the sum, which
	// would round differently on some processors.
	return (straights.float() + float64(float64(diagonals)*math.Sqrt2)) / f.scale
}

// nearestDecimal returns a number of six decimal places in place of a length that differs
// from it only by the rounding of costs, so that a layer's 0.1 and 0.2 make 0.3.
func nearestDecimal(length, rounding float64) float64 {
	if short := math.Round(length*1e6) / 1e6; length < 1e9 && math.Abs(short-length) <= length*rounding {
		return short
	}
	return length
}

// Difference returns a - b, where b is at most a, without the rounding that makes 0.3 - 0.1 no short decimal.
func Difference(a, b float64) float64 {
	_, placesA, shortA := asDecimal(math.Abs(a))
	_, placesB, shortB := asDecimal(math.Abs(b))
	if scale := math.Pow10(max(placesA, placesB)); shortA && shortB && max(math.Abs(a), math.Abs(b))*scale < 1e15 {
		return (math.Round(a*scale) - math.Round(b*scale)) / scale
	}
	return a - b
}

// Lessened returns a length less a sum of float64s, without the rounding that would make 5 into 5.000000000000001.
func Lessened(length, saved float64) float64 {
	if math.Abs(saved) <= 1e-12*length {
		return length
	}
	return nearestDecimal(max(length-saved, 0), 1e-12)
}

// IsSure reports whether a length that Float gave is within one part in 10⁹ of the true one.
func (f *Frame) IsSure(length float64) bool { return length == 0 || length >= f.leastSure }

// LeastSure returns the least length above 0 that is sure.
func (f *Frame) LeastSure() float64 { return f.leastSure }

// UpTo returns the greatest Length that counts as at most this long.
func (f *Frame) UpTo(length float64) Length {
	units := Forgive(length) * f.scale
	if f.rootTwo {
		units *= StraightUnits
	}
	return floorOf(units)
}

// ZeroLimit stands for a limit of 0 in a request's MaxLength, where 0 itself means no limit.
const ZeroLimit = math.SmallestNonzeroFloat64

// AsMaxLength turns a limit that means what it says, from 0 to infinity, into a request's MaxLength.
func AsMaxLength(limit float64) float64 {
	switch {
	case limit == 0:
		return ZeroLimit
	case math.IsInf(limit, 1):
		return 0
	}
	return limit
}

// resolutionBits says how near two inexact lengths are when they count as equal:
// one part in 2⁵⁰, or about 10¹⁵. That covers the rounding of the costs themselves.
const resolutionBits = 50

// Forgive raises a limit on length by what rounding may have taken from it: the
// resolution, or up to four times that where the difference is still tiny.
func Forgive(limit float64) float64 {
	resolution := limit / (1 << resolutionBits)
	return limit + max(resolution, min(4*resolution, 1e-6))
}

// LastTie returns the greatest length that counts as equal to l.
func (f *Frame) LastTie(l Length) Length {
	if f.decimal {
		return l
	}
	return l.Plus(l.Halved(resolutionBits))
}

// Shorter reports whether a is less than b by more than rounding.
func (f *Frame) Shorter(a, b Length) bool { return f.LastTie(a).Less(b) }

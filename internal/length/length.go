// Package length holds the two kinds of length, and [Choose], the one place that picks between them.
//
//   - Exact lengths are for a world whose numbers are all short decimals, such as 0.1. They are whole
//     numbers of a tiny unit, and no sum of them is ever rounded.
//   - Real lengths are for any other. They are sums of float64s, and two that are close count as equal.
//
// A [Length] holds either kind, and a [Scale] says which. A [Gauge] fits them to a vector's lanes.
package length

import (
	"math"
	"math/bits"
)

// A Length is a whole number of 128 bits or, if it is real, the bits of a float64. Those are in the same
// order as the floats, so comparing needs no [Scale]. Arithmetic does.
type Length struct{ high, low uint64 }

// Endless is longer than any route. Nothing may be added to it.
var Endless = Length{high: 1 << 63}

// Whole returns the exact length of so many units.
func Whole(units uint64) Length { return Length{low: units} }

// ofFloat returns a real length. It drops the sign of -0, whose bits would be out of order.
func ofFloat(f float64) Length { return Length{low: math.Float64bits(f) &^ (1 << 63)} }

// asFloat is the inverse of ofFloat.
func (l Length) asFloat() float64 { return math.Float64frombits(l.low) }

// floorOf returns the exact length of the whole part of some units, or Endless.
func floorOf(units float64) Length {
	if units >= 0x1p127 {
		return Endless
	}
	high := math.Floor(units / 0x1p64)
	return Length{uint64(high), uint64(units - high*0x1p64)}
}

// rounded returns the units of an exact length, to the precision of a float64.
func (l Length) rounded() float64 { return float64(l.high)*0x1p64 + float64(l.low) }

// Words returns the two halves, which order lengths as the digits of a number do.
func (l Length) Words() (high, low uint64) { return l.high, l.low }

// FromWords is the inverse of [Length.Words].
func FromWords(high, low uint64) Length { return Length{high, low} }

// AtMost returns the units of an exact length, or the limit if that is less.
func (l Length) AtMost(limit uint64) uint64 {
	if l.high != 0 {
		return limit
	}
	return min(l.low, limit)
}

// Less reports whether l < m.
func (l Length) Less(m Length) bool { return l.Below(m) != 0 }

// Below returns 1 if l < m, and otherwise 0.
func (l Length) Below(m Length) int {
	_, borrow := bits.Sub64(l.low, m.low, 0)
	_, borrow = bits.Sub64(l.high, m.high, borrow)
	return int(borrow)
}

// Min returns the lesser of two lengths.
func (l Length) Min(m Length) Length {
	if m.Less(l) {
		return m
	}
	return l
}

func (l Length) plus(m Length) Length {
	low, carry := bits.Add64(l.low, m.low, 0)
	return Length{l.high + m.high + carry, low}
}

func (l Length) minus(m Length) Length {
	low, borrow := bits.Sub64(l.low, m.low, 0)
	return Length{l.high - m.high - borrow, low}
}

func (l Length) times(n uint64) Length {
	carry, low := bits.Mul64(l.low, n)
	return Length{l.high*n + carry, low}
}

// halved returns l ÷ 2ⁿ, rounded down. n is below 64.
func (l Length) halved(n uint) Length {
	return Length{l.high >> (n & 63), l.low>>(n&63) | l.high<<1<<(63-n&63)}
}

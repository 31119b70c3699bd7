package model

import (
	"math"
	"math/bits"
)

// A Length is a whole number of the units that a [Metric] defines. It has 128
// bits, so that no sum along a route is ever rounded: a move of cost 0.001 still
// counts after a million of cost 10¹².
type Length struct{ high, low uint64 }

// Endless is longer than any route, and leaves room to add to it.
var Endless = Length{high: 1 << 63}

// LengthOf returns a length of so many units.
func LengthOf(units uint64) Length { return Length{low: units} }

// floorOf returns the whole part of a number of units, or Endless.
func floorOf(units float64) Length {
	if units >= 0x1p127 {
		return Endless
	}
	high := math.Floor(units / 0x1p64)
	return Length{uint64(high), uint64(units - high*0x1p64)}
}

func (l Length) float() float64 { return float64(l.high)*0x1p64 + float64(l.low) }

// Words returns the two halves, which order lengths as the digits of a number do.
func (l Length) Words() (high, low uint64) { return l.high, l.low }

// FromWords is the inverse of [Length.Words].
func FromWords(high, low uint64) Length { return Length{high, low} }

// AtMost returns the units, or the limit if that is less.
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

// Max returns the greater of two lengths.
func (l Length) Max(m Length) Length {
	if l.Less(m) {
		return m
	}
	return l
}

// Plus returns l + m.
func (l Length) Plus(m Length) Length {
	low, carry := bits.Add64(l.low, m.low, 0)
	high, _ := bits.Add64(l.high, m.high, carry)
	return Length{high, low}
}

// Minus returns l - m, where m is at most l.
func (l Length) Minus(m Length) Length {
	low, borrow := bits.Sub64(l.low, m.low, 0)
	high, _ := bits.Sub64(l.high, m.high, borrow)
	return Length{high, low}
}

// Times returns l × n.
func (l Length) Times(n uint64) Length {
	carry, low := bits.Mul64(l.low, n)
	return Length{l.high*n + carry, low}
}

// Halved returns l ÷ 2ⁿ, rounded down.
func (l Length) Halved(n uint) Length {
	if n >= 64 {
		return Length{0, l.high >> (n & 63)}
	}
	return Length{l.high >> n, l.low>>n | l.high<<1<<(63-n)}
}

// Bits returns how many binary digits l has.
func (l Length) Bits() int {
	if l.high != 0 {
		return 64 + bits.Len64(l.high)
	}
	return bits.Len64(l.low)
}

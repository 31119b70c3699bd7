package model

import (
	"iter"
	"math"
	"math/bits"
)

// In eight directions a cost of 1 is StraightUnits on a straight move, and
// DiagonalUnits on a diagonal one. The pair solves q² = 2p² - 1, so its ratio is
// √2 to the precision of a float64, and routes of equal length have equal sums.
const (
	StraightUnits = 38613965
	DiagonalUnits = 54608393
)

// resolutionBits says how near two inexact lengths are when they count as equal:
// one part in 2⁵⁰, or about 10¹⁵. That covers the rounding of the costs themselves.
const resolutionBits = 50

// A Metric turns costs into whole units, and sums of those back into lengths.
//
// If every cost in use is a short decimal, such as 0.1, a unit is a power of ten,
// and all lengths are exact. Otherwise, as with a third, it is a tiny power of
// two, and only the costs are rounded, never their sums.
type Metric struct {
	moves       [][2]Length // by terrain number: a straight move and a diagonal one
	least, most [2]Length
	scale       float64 // units in a length of 1, before any factor of StraightUnits
	decimal     bool
	diagonals   bool
	unitCosts   bool
}

// measure sets the metric for the costs that are in use, by terrain number, on a
// map of so many cells.
func (m *Metric) measure(costs iter.Seq2[int, float64], cells int) {
	least, most, places := math.Inf(1), 0.0, 0
	m.decimal = true
	for _, cost := range costs {
		_, own, short := asDecimal(cost)
		least, most, places, m.decimal = min(least, cost), max(most, cost), max(places, own), m.decimal && short
	}
	if most == 0 { // every cell is blocked
		least, most = 1, 1
	}
	if m.unitCosts, m.scale = least == 1 && most == 1, math.Pow10(places); !m.decimal {
		// A route through every cell, plus its estimate, must stay below Endless.
		_, exponent := math.Frexp(max(most, 1))
		m.scale = math.Ldexp(1, 124-exponent-bits.Len(uint(cells)))
	}
	m.least, m.most = m.movesAt(least), m.movesAt(most)
	for number := range m.moves {
		m.moves[number] = m.least
	}
	for number, cost := range costs {
		m.moves[number] = m.movesAt(cost)
	}
}

// asDecimal writes a cost as digits ÷ 10^places, if it has at most six places and
// the 15 digits that a float64 is sure to keep.
func asDecimal(cost float64) (digits uint64, places int, short bool) {
	for ; places <= 6; places++ {
		scale := math.Pow10(places)
		if rounded := math.Round(cost * scale); rounded < 1e15 && rounded/scale == cost {
			return uint64(rounded), places, true
		}
	}
	return 0, 0, false
}

// movesAt returns the lengths of a straight and a diagonal move at a cost that is 1, or
// that measure was given. In four directions the second is two straight moves, which
// estimates rely on.
func (m *Metric) movesAt(cost float64) [2]Length {
	straight := floorOf(cost * m.scale)
	if m.decimal {
		digits, places, _ := asDecimal(cost)
		straight = LengthOf(digits * uint64(m.scale/math.Pow10(places)))
	}
	switch {
	case !m.diagonals:
		return [2]Length{straight, straight.Times(2)}
	case m.decimal:
		return [2]Length{straight.Times(StraightUnits), straight.Times(DiagonalUnits)}
	}
	return [2]Length{straight, floorOf(cost * math.Sqrt2 * m.scale)}
}

// ShortestMove returns the length of a straight move into the cheapest cell.
func (m *Metric) ShortestMove() Length { return m.least[0] }

// LongestStraightMove returns the length of a straight move into the dearest cell.
func (m *Metric) LongestStraightMove() Length { return m.most[0] }

// Float returns the length that callers see.
func (m *Metric) Float(l Length) float64 {
	if !m.decimal || !m.diagonals {
		return l.float() / m.scale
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
	return (straights.float() + float64(float64(diagonals)*math.Sqrt2)) / m.scale
}

// UpTo returns the greatest Length that counts as at most this long.
func (m *Metric) UpTo(length float64) Length {
	units := Forgive(length) * m.scale
	if m.decimal && m.diagonals {
		units *= StraightUnits
	}
	return floorOf(units)
}

// Forgive raises a limit on length by what rounding may have taken from it: the
// resolution, or up to four times that where the difference is still tiny.
func Forgive(limit float64) float64 {
	resolution := limit / (1 << resolutionBits)
	return limit + max(resolution, min(4*resolution, 1e-6))
}

// LastTie returns the greatest length that counts as equal to l.
func (m *Metric) LastTie(l Length) Length {
	if m.decimal {
		return l
	}
	return l.Plus(l.Halved(resolutionBits))
}

// Shorter reports whether a is less than b by more than rounding.
func (m *Metric) Shorter(a, b Length) bool { return m.LastTie(a).Less(b) }

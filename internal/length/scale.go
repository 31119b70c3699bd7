package length

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/kernel"
)

// In an exact scale with diagonals of √2, a cost of 1 is StraightUnits on a straight move, and
// DiagonalUnits on a diagonal one. The pair solves q² = 2p² - 1, so its ratio is
// √2 to the precision of a float64, and routes of equal length have equal sums.
const (
	StraightUnits = 38613965
	DiagonalUnits = 54608393
)

// The tolerances of real lengths, each a share of the length. Each is well above those before it, so that it covers what they lose.
const (
	// StepRounding covers the rounding of a few additions. A search may lose it at every step, so it must be tiny.
	StepRounding = 0x1p-50
	// shownRounding is how far a length may be moved to make it a short decimal, so that 0.1 and 0.2 make 0.3.
	shownRounding = 0x1p-44
	// BoundTie is how near two bounds are when a search takes them for equal. On open ground a great
	// many would tie but for rounding, and a search that told them apart would visit them all.
	BoundTie = 0x1p-42
	// BoundDiscount is taken from a bound to keep it below the truth.
	BoundDiscount = 0x1p-40
	// routeTie is how near two routes are when they count as equal. It covers sums of a hundred thousand moves.
	routeTie = 0x1p-36
	// LeastGain is the least by which a route must promise to be shorter, for a search with a budget to seek it.
	LeastGain = 0x1p-33
	// promised is within the one part in 10⁹ that callers may count on.
	promised = 0x1p-30
)

// LastDigit is the most that a float64's last digit is worth, as a share of it.
const LastDigit = 0x1p-52

// A Scale says what a [Length] means, and does its arithmetic.
type Scale struct {
	real bool

	// If it is exact, a move is its cost's digits, taken to so many places, times one of the factors.
	places    int
	factors   [2]uint64 // for a straight move, and for a diagonal one
	rootTwo   bool      // they are StraightUnits and DiagonalUnits
	grain     uint64    // the greatest number that divides all such digits
	perLength float64   // units in a length of 1, before any factor of StraightUnits

	// If it is real.
	diagonal float64
	slack    Length // see Padded
}

// Octile is the exact scale of a world in which every cell costs 1, and a diagonal is √2.
var Octile = Choose(&InUse{Costs: NumbersOf(1), Diagonal: math.Sqrt2})

// Steps is the same with no diagonals.
var Steps = Choose(&InUse{Costs: NumbersOf(1), Diagonal: 2})

// IsReal reports the kind of the lengths.
func (s *Scale) IsReal() bool { return s.real }

// Of converts a length that the scale was chosen to suit, such as a link's.
func (s *Scale) Of(length float64) Length { return s.Moves(length)[0] }

// Moves returns the lengths of a straight move and of a diagonal one, at a cost that the scale was chosen to suit.
func (s *Scale) Moves(cost float64) [2]Length {
	if s.real {
		return [2]Length{ofFloat(cost), ofFloat(cost * s.diagonal)}
	}
	digits, places, _ := asDecimal(cost)
	units := Whole(digits).times(uint64(math.Pow10(s.places - places)))
	return [2]Length{units.times(s.factors[0]), units.times(s.factors[1])}
}

// Add returns a + b.
func (s *Scale) Add(a, b Length) Length {
	if s.real {
		return Length{low: math.Float64bits(math.Float64frombits(a.low) + math.Float64frombits(b.low))}
	}
	return a.plus(b)
}

// Subtract returns a - b, where b is at most a.
func (s *Scale) Subtract(a, b Length) Length {
	if s.real {
		return ofFloat(a.asFloat() - b.asFloat())
	}
	return a.minus(b)
}

// Repeat returns l × n.
func (s *Scale) Repeat(l Length, n uint64) Length {
	if s.real {
		return Length{low: math.Float64bits(math.Float64frombits(l.low) * float64(n))}
	}
	return l.times(n)
}

// Times returns l times a finite number of the cost layer.
func (s *Scale) Times(l Length, number float64) Length {
	if s.real {
		return ofFloat(l.asFloat() * number)
	}
	return l.times(uint64(number))
}

// Halve returns l ÷ 2ⁿ, where n is below 64. An exact length is rounded down.
func (s *Scale) Halve(l Length, n uint) Length {
	if s.real {
		return ofFloat(l.asFloat() / float64(uint64(1)<<n))
	}
	return l.halved(n)
}

// Padded returns l plus what the same moves in another order could add by rounding.
func (s *Scale) Padded(l Length) Length { return Length{l.high, l.low + s.slack.low} }

// LastTie returns the greatest length that counts as equal to l.
func (s *Scale) LastTie(l Length) Length {
	if s.real && l != Endless {
		return ofFloat(l.asFloat() * (1 + routeTie))
	}
	return l
}

// Negligible returns the greatest length that could be added to a route unnoticed. For exact lengths that is 0.
func (s *Scale) Negligible(route float64) Length {
	if s.real {
		return ofFloat(route * promised)
	}
	return Length{}
}

// Shorter reports whether a is less than b, and does not tie with it.
func (s *Scale) Shorter(a, b Length) bool { return s.LastTie(a).Less(b) }

// Float returns the length that callers see.
func (s *Scale) Float(l Length) float64 {
	switch {
	case s.real:
		return nearestDecimal(l.asFloat(), shownRounding)
	case !s.rootTwo:
		return l.rounded() / s.perLength
	}
	const p, q, wordModP = StraightUnits, DiagonalUnits, 1 << 64 % StraightUnits
	diagonals := diagonalsIn(l.high%p*wordModP+l.low%p, p, q)
	rest := l.minus(Whole(diagonals * q))
	straights := Whole(rest.low / p)
	if rest.high != 0 {
		straights.high = rest.high / p
		straights.low, _ = bits.Div64(rest.high%p, rest.low, p)
	}
	return kernel.Octile(straights.rounded(), float64(diagonals)) / s.perLength
}

// diagonalsIn is given straights × p + diagonals × q, or any number that equals it modulo p. There q² is -1, so -q is the inverse of q.
func diagonalsIn(units, p, q uint64) uint64 { return (p - units%p) * q % p }

// nearestDecimal returns a number of six decimal places in place of a length that differs from it by only a share.
func nearestDecimal(length, share float64) float64 {
	millionths := float64(length * 1e6)
	if whole := math.RoundToEven(millionths); math.Abs(whole-millionths) <= millionths*share && length < 1e9 {
		return whole / 1e6
	}
	return length
}

// Lessened returns a length less a sum of float64s, without the rounding that would make 5 into 5.000000000000001.
func Lessened(length, saved float64) float64 {
	const rounding = 1e-12
	if math.Abs(saved) <= rounding*length {
		return length
	}
	return nearestDecimal(max(length-saved, 0), rounding)
}

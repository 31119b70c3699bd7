package length

import (
	"math"
	"math/bits"
)

// mostPlaces is how many decimal places a short decimal may have.
const mostPlaces = 6

// asDecimal writes a number as digits ÷ 10^places. It is short if it has at most mostPlaces,
// and at most the 15 digits that a float64 is sure to keep.
func asDecimal(number float64) (digits uint64, places int, short bool) {
	for ; places <= mostPlaces; places++ {
		scale := math.Pow10(places)
		if rounded := math.Round(number * scale); rounded < 1e15 && rounded/scale == number {
			return uint64(rounded), places, true
		}
	}
	return 0, 0, false
}

// Numbers describes some costs or lengths, of up to about 10¹². The zero value describes none.
type Numbers struct {
	Most   float64
	Real   bool   // one of them is no short decimal
	places int    // the most that any has
	grain  uint64 // in millionths, the greatest number that divides them all
}

// NumbersOf describes one number.
func NumbersOf(number float64) Numbers {
	digits, places, short := asDecimal(number)
	return Numbers{Most: number, Real: !short, places: places, grain: digits * uint64(math.Pow10(mostPlaces-places))}
}

// With describes the numbers of both.
func (n Numbers) With(m Numbers) Numbers {
	return Numbers{max(n.Most, m.Most), n.Real || m.Real, max(n.places, m.places), GCD(n.grain, m.grain)}
}

// Times describes the products of some numbers with some others. Those that need too many places are real.
func (n Numbers) Times(m Numbers) Numbers {
	const greatest = 1e12 // that millionths can count
	most, places := n.Most*m.Most, n.places+m.places
	if n.Real || m.Real || places > mostPlaces || most > greatest {
		return Numbers{Most: most, Real: true}
	}
	digits := func(n Numbers) uint64 { return n.grain / uint64(math.Pow10(mostPlaces-n.places)) }
	return Numbers{most, most*math.Pow10(places) >= 1e15, places, digits(n) * digits(m) * uint64(math.Pow10(mostPlaces-places))}
}

// Product returns a × b, without the rounding that makes 0.1 × 3 no short decimal.
func Product(a, b float64) float64 {
	if b == 1 {
		return a
	}
	if product := NumbersOf(a).Times(NumbersOf(b)); !product.Real {
		scale := math.Pow10(product.places)
		return math.Round(a*b*scale) / scale
	}
	return a * b
}

// Class describes every number that has as many places as these, and about their size. Many numbers have few classes.
func (n Numbers) Class() Numbers {
	if n.Most == 0 {
		return n
	}
	_, exponent := math.Frexp(n.Most)
	return Numbers{math.Ldexp(1, exponent), n.Real, n.places, uint64(math.Pow10(mostPlaces - n.places))}
}

// GCD returns the greatest common divisor, to which 0 adds nothing.
func GCD[T int64 | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// InUse is all that the kind of length depends on.
type InUse struct {
	Costs  Numbers // of the terrain, times the factors of oblong cells and of a vertical move
	Extras Numbers // the lengths of links, of a break, of a turn, of a climb and of handicaps

	LayerMost float64 // the greatest finite number of any layer that multiplies a length, or 1
	Fractions bool    // one of those numbers, or some other factor, is not whole

	Diagonal    float64 // the factor
	Mean        bool    // a move takes the mean of two costs
	LongestMove float64 // of the straight ones
	Cells       int
}

// Choose returns the scale for some numbers. It is exact if they are all short decimals, those of the
// layers are whole, and 128 bits hold a route through every cell.
func Choose(n *InUse) Scale {
	all := n.Costs.With(n.Extras)
	digits, diagonalPlaces, shortDiagonal := asDecimal(n.Diagonal)
	s := Scale{places: all.places, factors: [2]uint64{uint64(math.Pow10(diagonalPlaces)), digits}}
	if n.Diagonal == math.Sqrt2 {
		s.factors, s.rootTwo = [2]uint64{StraightUnits, DiagonalUnits}, true
	}
	millionthsInUnit := uint64(math.Pow10(mostPlaces - all.places))
	s.grain = all.grain / millionthsInUnit
	if n.Mean { // one more place makes half a cost a whole number too
		s.places++
		s.grain = 5 * (GCD(n.Costs.grain, 2*n.Extras.grain) / millionthsInUnit)
	}
	s.perLength = math.Pow10(s.places + diagonalPlaces)

	const usableBits = 124 // which leaves room for diagonals and for an estimate
	_, moveBits := math.Frexp(n.LongestMove)
	fits := math.Pow10(s.places)*float64(s.factors[0]) <= math.Ldexp(1, usableBits-moveBits-bits.Len(uint(n.Cells)))
	if all.Real || n.Fractions || n.LayerMost >= 1e15 || !shortDiagonal && !s.rootTwo || !fits {
		return Scale{real: true, slack: Length{low: 2 * StepRounding / LastDigit}, diagonal: n.Diagonal}
	}
	return s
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

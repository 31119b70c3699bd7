package length

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/kernel"
)

// A Gauge counts a scale's lengths in a vector's lanes. Real lengths need float64 lanes, and are
// themselves there. Exact ones need whole lanes, and are counted in the coarsest unit that loses nothing.
//
// A move too long for the lanes is clamped to the Ceiling. So a cost that no route meets does no
// harm, and a sum that is within Reach is right.
type Gauge[L kernel.Lane] struct {
	Scale   Scale
	Reach   L // the greatest length that is right
	Ceiling L // above Reach. A lane holds the sum of any two numbers up to it
	Spread  L // every exact length is a multiple of it

	perLength float64   // grains in a length of 1; see Scale.grain
	factors   [2]L      // a grain's units on a straight move, and on a diagonal one
	fraction  [2]uint64 // p and q, if √2 is a coarser fraction q/p than the scale has; otherwise 0
}

// nearRootTwo holds ever better fractions q/p for √2, each with q² = 2p² - 1. No fraction with
// a denominator below p lies between one of them and √2. So two routes, each of under p×q
// units, compare as they would with √2 itself.
var nearRootTwo = [...][2]uint64{{985, 1393}, {5741, 8119}, {33461, 47321}}

// mostGrains is the most that a float64 counts without error, when it is given a cost.
const mostGrains = 1 << 50

// Suits reports whether a kind of lane is for the kind of a scale's lengths.
func Suits[L kernel.Lane](s *Scale) bool { return s.real == kernel.IsReal[L]() }

// NewGauge returns the gauge of a scale that suits the lanes. The spread is from 1 up, and for narrow lanes at most 256. A step's
// weight is the sum of one or two terms, each of which may be clamped.
func NewGauge[L kernel.Lane](s *Scale, spread, terms uint64) Gauge[L] {
	g := Gauge[L]{Scale: *s, Ceiling: kernel.Unreached[L]()}
	if s.real {
		reach := math.MaxFloat64 / 4
		g.Reach, g.perLength, g.factors = L(reach), 1, [2]L{1, L(s.diagonal)}
		return g
	}
	ceiling, factors := uint64(g.Ceiling)/terms, s.factors
	reach := uint64(math.MaxUint64)
	if s.rootTwo && ceiling <= math.MaxUint32 {
		// A better fraction is right for longer routes, but leaves the lanes room for shorter ones.
		grainsReached := func(f [2]uint64) uint64 { return min(f[1], ceiling/spread/f[0]) }
		g.fraction = slices.MaxFunc(nearRootTwo[:], func(a, b [2]uint64) int { return cmp.Compare(grainsReached(a), grainsReached(b)) })
		factors, reach = g.fraction, (g.fraction[0]*g.fraction[1]-2)*spread
	}
	if straight := factors[0] * spread; ceiling/straight > mostGrains {
		ceiling = mostGrains * straight
	}
	g.Reach, g.Ceiling, g.Spread = L(min(reach, ceiling-1)), L(ceiling), L(spread)
	g.perLength = math.Pow10(s.places) / float64(s.grain)
	g.factors = [2]L{L(factors[0] * spread), L(factors[1] * spread)}
	return g
}

// Weightless returns a gauge in which every length is 0, for a search in which only prices count.
func (g Gauge[L]) Weightless() Gauge[L] {
	g.factors, g.Spread = [2]L{}, 0
	return g
}

// SameUnits reports whether two gauges count every move alike.
func (g *Gauge[L]) SameUnits(other *Gauge[L]) bool {
	return g.perLength == other.perLength && g.factors == other.factors && g.Ceiling == other.Ceiling
}

// Move returns the units of a straight move at a cost or, if slant is 1, of a diagonal one. The scale must suit the cost.
func (g *Gauge[L]) Move(cost float64, slant int) L {
	grains := cost * g.perLength
	if !kernel.IsReal[L]() {
		grains = math.RoundToEven(grains)
	}
	return g.Times(g.factors[slant&1], grains)
}

// Times returns a product, or the Ceiling. For whole lanes the number must be whole.
func (g *Gauge[L]) Times(units L, number float64) L { return kernel.Times(units, number, g.Ceiling) }

// PerLength returns the units in a length of 1, on a straight move.
func (g *Gauge[L]) PerLength() float64 { return g.perLength * float64(g.factors[0]) }

// Units converts the length of a move, or of a route.
func (g *Gauge[L]) Units(l Length) L {
	if kernel.IsReal[L]() {
		return L(l.asFloat()) * g.factors[0]
	}
	s := &g.Scale
	if p := g.fraction[0]; p != 0 {
		// Within Reach, the coarser fraction takes less than 0.4 of a spread from a route.
		return g.Times(g.Spread, math.Floor(l.rounded()*float64(p)/StraightUnits/float64(s.grain)+0.25))
	}
	if l.high >= s.grain {
		return g.Times(g.Spread, math.MaxUint64)
	}
	spreads, _ := bits.Div64(l.high, l.low, s.grain)
	if float64(spreads)*float64(g.Spread) >= float64(g.Ceiling) {
		return g.Ceiling
	}
	return L(spreads) * g.Spread
}

// Length is the inverse of Units, within Reach. It first rounds exact units down to a multiple of the spread.
func (g *Gauge[L]) Length(units L) Length {
	if kernel.IsReal[L]() {
		return ofFloat(float64(units))
	}
	spreads := uint64(units) / uint64(g.Spread)
	if p, q := g.fraction[0], g.fraction[1]; p != 0 {
		diagonals := diagonalsIn(spreads, p, q)
		straights := (int64(spreads) - int64(diagonals*q)) / int64(p)
		spreads = uint64(straights*StraightUnits + int64(diagonals)*DiagonalUnits)
	}
	return Whole(spreads).times(g.Scale.grain)
}

// UpTo returns the most units whose length is within a limit, or Reach if that is less.
func (g *Gauge[L]) UpTo(limit Length) L {
	switch {
	case limit == Endless:
		return g.Reach
	case kernel.IsReal[L]():
		return min(L(limit.asFloat()), g.Reach)
	}
	// Units is off by at most a few spreads, for a length that no route has.
	last := g.Reach / g.Spread * g.Spread
	within := min(g.Units(limit), last) / g.Spread * g.Spread
	for within > 0 && limit.Less(g.Length(within)) {
		within -= g.Spread
	}
	for within < last && !limit.Less(g.Length(within+g.Spread)) {
		within += g.Spread
	}
	return min(within+g.Spread-1, g.Reach)
}

// After returns the least number that is greater than some units.
func (g *Gauge[L]) After(units L) L {
	if kernel.IsReal[L]() {
		return L(math.Nextafter(float64(units), math.Inf(1)))
	}
	return units + 1
}

// IsShorter is [Scale.Shorter] for units.
func (g *Gauge[L]) IsShorter(a, b L) bool {
	if kernel.IsReal[L]() {
		return float64(a)*(1+routeTie) < float64(b)
	}
	return a < b
}

// DiagonalRatio returns the units of a diagonal move over those of a straight one.
func (g *Gauge[L]) DiagonalRatio() float64 {
	if g.factors[0] == 0 { // it is weightless
		return 1
	}
	return float64(g.factors[1]) / float64(g.factors[0])
}

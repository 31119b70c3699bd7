package length

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
)

// Floats writes the length that callers see for each of some units, or +Inf for those past a limit. It
// equals [Scale.Float] of [Gauge.Length], but has a loop without a long division for each common case.
func (g *Gauge[L]) Floats(set kernel.InstructionSet, floats []float64, units []L, limit L) {
	s := &g.Scale
	floats = floats[:len(units)]
	grain := float64(s.grain) / float64(g.Spread)
	// Scale.Float must split a length into the same straights and diagonals, and no product may be rounded.
	mostDiagonals := min(g.factors[0], limit/g.factors[1]+1)
	isSimple := s.rootTwo && g.Spread == 1 && float64(mostDiagonals)*grain <= StraightUnits ||
		!s.rootTwo && g.Spread <= 2 && float64(limit)*float64(s.grain) < 1<<53
	if narrow, isNarrow := any(units).([]uint32); isNarrow && isSimple {
		k := kernel.Decode{P: max(float64(g.fraction[0]), 1), Q: float64(g.fraction[1]), Grain: grain, PerLength: s.perLength, Limit: uint32(limit)}
		k.Run(set, floats, narrow)
		return
	}
	for i, u := range units {
		switch {
		case u > limit:
			floats[i] = math.Inf(1)
		case kernel.IsReal[L]():
			floats[i] = nearestDecimal(float64(u), shownRounding)
		case !isSimple:
			floats[i] = s.Float(g.Length(u))
		case s.rootTwo:
			const p, q = StraightUnits, DiagonalUnits
			diagonals := int64(diagonalsIn(uint64(u), p, q))
			floats[i] = kernel.Octile(float64((int64(u)-diagonals*q)/p)*grain, float64(diagonals)*grain) / s.perLength
		default:
			floats[i] = float64(int64(u)) * grain / s.perLength
		}
	}
}

// Units returns a length as a float64 of the scale's own units. That is the length itself if it is real. An exact one is
// rounded unless it is below [Scale.MostUnits]. Endless is infinity.
func (s *Scale) Units(l Length) float64 {
	switch {
	case l == Endless:
		return math.Inf(1)
	case s.real:
		return l.asFloat()
	}
	return l.rounded()
}

// OfUnits is the inverse of Units, for those that are not rounded.
func (s *Scale) OfUnits(units float64) Length {
	if s.real {
		return ofFloat(units)
	}
	return Whole(uint64(units))
}

// MostUnits returns the least that may have been rounded. It leaves room to add an estimate.
func (s *Scale) MostUnits() float64 {
	if s.real {
		return math.Inf(1)
	}
	return 1 << 52
}

// UnitsInOne returns the units in a length of 1.
func (s *Scale) UnitsInOne() float64 {
	switch {
	case s.real:
		return 1
	case s.rootTwo:
		return s.perLength * StraightUnits
	}
	return s.perLength
}

// Tolerances returns the factors by which a length may exceed another through the rounding of a few sums, and while it ties with it.
func (s *Scale) Tolerances() (rounding, tie float64) {
	if s.real {
		return 1 + StepRounding, 1 + routeTie
	}
	return 1, 1
}

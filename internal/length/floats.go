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

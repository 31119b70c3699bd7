package length

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/kernel"
)

// Floats writes the length that callers see for each of some units, or +Inf for those past a limit. It
// equals [Scale.Float] of [Gauge.Length], but has a loop without a division for each common case.
func (g *Gauge[L]) Floats(floats []float64, units []L, limit L) {
	s, infinity := &g.Scale, math.Inf(1)
	floats = floats[:len(units)]
	mostDiagonals := min(g.factors[0], limit/g.factors[1]+1)
	switch {
	case kernel.IsReal[L]():
		for i, u := range units {
			floats[i] = nearestDecimal(float64(u), shownRounding)
		}
	case !s.rootTwo && float64(limit)*float64(s.grain) < 1<<53 && g.Spread <= 2:
		perUnit := float64(s.grain) / float64(g.Spread)
		for i, u := range units {
			floats[i] = float64(int64(u)) * perUnit
		}
		divide(floats, s.perLength)
	case s.rootTwo && g.Spread == 1 && float64(mostDiagonals)*float64(s.grain) <= StraightUnits:
		g.octiles(floats, units)
		divide(floats, s.perLength)
	default:
		for i, u := range units {
			floats[i] = s.Float(g.Length(min(u, limit)))
		}
	}
	for i, u := range units {
		if u > limit {
			floats[i] = infinity
		}
	}
}

func divide(floats []float64, by float64) {
	for i := 0; by != 1 && i < len(floats); i++ {
		floats[i] /= by
	}
}

// octiles splits each of some units into straights × p + diagonals × q.
func (g *Gauge[L]) octiles(floats []float64, units []L) {
	p, q, grain := uint64(g.factors[0]), uint64(g.factors[1]), int64(g.Scale.grain)
	// Multiplying by the inverse of p, modulo 2⁶⁴, divides a multiple of p. Each round of Newton's method doubles its digits.
	inverse := p
	for range 5 {
		inverse *= 2 - p*inverse
	}
	// The diagonals are units × -q modulo p, as in Scale.Float. This is -q/p modulo 1, to 64 bits (Lemire and others, 2019).
	fraction := (math.MaxUint64/p + 1) * (2*p - q)
	for i, u := range units {
		spreads := uint64(u)
		diagonals, _ := bits.Mul64(spreads*fraction, p)
		if p == StraightUnits { // wide units are too great for that
			diagonals = (StraightUnits - spreads%StraightUnits) * DiagonalUnits % StraightUnits
		}
		straights := (spreads - diagonals*q) * inverse
		floats[i] = octile(float64(int64(straights)*grain), float64(int64(diagonals)*grain))
	}
}

package penalty

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine/relax"
	"github.com/sapper/sapper/internal/run"
)

// solveInCorridor is for a problem with no prices. The true shortest route is, in a rough gauge,
// longer than the best by no more than rounding took from that. So a narrow corridor holds it.
func (s *search) solveInCorridor(r *run.Run) bool {
	if !relax.Suit[uint32](&s.weights, s.problem) {
		return false
	}
	if s.corridor == nil {
		s.corridor = run.New[relax.Corridor](r)
	}
	s.guides.corridor, s.guides.count, s.guides.penalties[0] = s.corridor, 1, 0
	for limit, widening := uint64(s.best.mostUnits), uint64(1); ; widening *= 16 {
		slack := func(best uint64) uint64 { return widening * s.lostInRounding(best) }
		units, found, cutOff := s.corridor.Search(r, s.problem, &s.weights, limit, slack)
		if cutOff {
			s.best.ruleOut()
		}
		if !found {
			return true
		}
		// The last unit of a rough corridor is a margin, for the rounding of a label's own units.
		s.best.mostUnits = int64(units) - int64(bit.If(units < limit && !s.weights.Gauge.Exact))
		if s.labels.run(r, s); s.best.found || units == limit || s.weights.Gauge.Exact {
			return true
		}
	}
}

// lostInRounding guesses how many units the gauge has taken from a route: about one for each move.
// If that is too few, the corridor holds no route, and is made again.
func (s *search) lostInRounding(units uint64) uint64 {
	w, gauge := s.problem.World, &s.weights.Gauge
	if gauge.Exact {
		return 0
	}
	return 4 + min(units/max(gauge.Units(w.LeastCost(), 0), 1), 8*uint64(w.Width+w.Height))
}

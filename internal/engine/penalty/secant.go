package penalty

import (
	"slices"

	"github.com/sapper/sapper/internal/engine/relax"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A point is a route's units, without its penalties, and the charges that it spends.
type point struct{ units, charges int64 }

func (p point) weight(penalty int64) int64 { return p.units + penalty*p.charges }

type outcome uint8

const (
	proved     outcome = iota // the incumbent is the answer, or there is no route
	gapLeft                   // a better route may exist
	outOfReach                // of the gauge
)

// makeGuides seeks the best penalty. It keeps one route over the budget and one within it, and
// tries next the penalty at which they weigh the same: the secant method.
func (s *search) makeGuides(r *run.Run) outcome {
	var over, within point // with no units until there is one
	g, allowed, penalty := &s.guides, s.allowed(), int64(0)
	if s.weights.Gauge.Exact {
		penalty = 1 // less than the spread, so it only breaks ties
	}
	for g.count, g.corridor = 0, nil; g.count < mostGuides; {
		weight, result := s.addGuide(r, penalty)
		if result != gapLeft {
			if result == outOfReach && within.units > 0 {
				break
			}
			return result
		}
		converged := over.units > 0 && within.units > 0 && weight >= min(over.weight(penalty), within.weight(penalty))
		route, traced := s.takeRoute(weight, penalty)
		var atStart fields
		switch g.at(s.problem.From, &atStart); {
		case !traced:
			return outOfReach
		case !s.mayImprove(0, 0, &atStart):
			return proved
		case s.dropsDeepWalls(r) && (g.count > 1 || slices.ContainsFunc(g.steps, s.isDeep)):
			return s.makeGuides(r) // since the routes so far may no longer exist
		case route.charges > allowed:
			over = route
		default:
			within = route
		}
		switch {
		case over.units == 0: // the budget may not bind at all
			penalty = 0
		case within.units > 0:
			penalty = max(within.units-over.units, 0) / (over.charges - within.charges)
			// No penalty can raise the bound past this, and a small gain would not repay a guide.
			bound := g.bound(&atStart, allowed)
			converged = converged || (over.weight(penalty)-penalty*allowed-bound)*8 < within.units-bound
		case g.count == 3 && s.isTooDear(r):
			s.best.ruleOut()
			return proved
		default: // at first, half the length that the route has for each charge
			penalty = max(4*penalty, over.units/2/over.charges, 2)
		}
		if converged || slices.Contains(g.penalties[:g.count], penalty) {
			break
		}
	}
	if within.units == 0 || !s.best.found && uint64(within.units) > s.weights.Gauge.Reach {
		return outOfReach
	}
	s.widenBest(r)
	return gapLeft
}

// heaviest returns the greatest weight of a route that could matter.
func (s *search) heaviest(penalty int64) uint64 {
	return uint64(s.best.mostUnits) + s.weights.Gauge.Spread() + uint64(penalty*min(s.allowed(), mostCharges))
}

// addGuide returns the least weight of a route, if the outcome is gapLeft.
func (s *search) addGuide(r *run.Run, penalty int64) (int64, outcome) {
	g, guide := &s.guides, s.guides.spare(r)
	if guide.Weights, guide.Penalty = s.weights, uint64(penalty); !relax.Suit[uint32](&guide.Weights, s.problem) {
		return 0, outOfReach
	}
	limit := s.heaviest(penalty)
	weight, found := guide.Search(r, s.problem, s.breakable, min(limit, room))
	s.visits += guide.Visits
	switch {
	case found:
		g.penalties[g.count] = penalty
		g.count++
		return int64(weight), gapLeft
	case guide.IsCutOff():
		s.best.ruleOut()
	case limit > room:
		return 0, outOfReach
	}
	return 0, proved
}

// takeRoute traces the latest guide's route, and offers it to the incumbent.
func (s *search) takeRoute(weight, penalty int64) (_ point, traced bool) {
	g, gauge := &s.guides, &s.weights.Gauge
	var spent int64
	g.steps, spent = g.all[g.count-1].AppendRoute(g.steps[:0])
	route := point{weight - penalty*(spent/s.weights.Charge), spent / s.weights.Charge}
	switch {
	case len(g.steps) == 0:
		return route, false
	case spent > s.problem.Budget:
	case !gauge.Exact: // its own length is known only to within a few units for each move
		s.best.mostUnits = min(s.best.mostUnits, route.units+4*int64(len(g.steps)))
	case uint64(route.units) <= gauge.Reach && s.best.offer(model.Totals{Length: gauge.Length(uint64(route.units)), Spent: spent}):
		s.best.steps = append(s.best.steps[:0], g.steps...)
	}
	return route, true
}

// isTooDear reports whether every route is over the budget, by a guide in which only prices count.
func (s *search) isTooDear(r *run.Run) bool {
	guide, allowed := s.guides.spare(r), uint64(s.allowed())
	guide.Weights, guide.Penalty = s.weights, 1
	if !s.problem.World.RoughGauge(&guide.Gauge, room, 0) || allowed > room {
		return false
	}
	_, found := guide.Search(r, s.problem, s.breakable, allowed)
	return !found
}

// widenBest makes the guide with the greatest bound at the start exact wherever a label could go.
func (s *search) widenBest(r *run.Run) {
	g, best, most := &s.guides, 0, int64(-1)
	for i, guide := range g.all[:g.count] {
		if bound := int64(guide.AtLeast(s.problem.From)) - g.penalties[i]*min(s.allowed(), mostCharges); bound > most {
			best, most = i, bound
		}
	}
	g.all[best].Widen(r, s.heaviest(g.penalties[best]))
}

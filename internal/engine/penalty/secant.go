package penalty

import (
	"cmp"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// This file seeks the best penalty. It keeps one route over the budget and one within it, and tries next the
// penalty at which they weigh the same: the secant method. Its sums are rough, since any penalty gives true bounds.

// A point is a route's units, without its penalties, and the charges that it spends.
type point struct {
	units, charges float64
	exists         bool
}

func (p point) weight(penalty float64) float64 { return p.units + float64(penalty*p.charges) }

// An outcome says what a query needs next.
type outcome uint8

const (
	finished   outcome = iota // nothing: no route that the lanes hold beats the incumbent, if there is one
	gapLeft                   // more search: a better route may exist
	outOfReach                // wider lanes
)

const (
	// Another guide is made only if it could close this share of the gap between the bound and the best route.
	leastShareOfGap = 1.0 / 8
	// So many labels may be tried, for each visit of a guide, in the hope of sparing the next.
	labelsPerVisit = 2
	// About so many real tie-breakers add up to a gain that counts.
	mostRealTieBreaks = 16
	// After a first penalty that was too great, the next ones are a little less, if the route spends enough for the budget to bind soon.
	descent, mostDescents, leastShareSpent = 2.0 / 3, 2, 1.0 / 8
)

// A bracket is the latest guide's route that was over the budget, and the latest that was within it.
type bracket struct{ over, within point }

// isLightest reports whether both exist, and a guide has found no route that is lighter under its penalty.
func (b *bracket) isLightest(penalty, found float64) bool {
	return b.over.exists && b.within.exists && found >= min(b.over.weight(penalty), b.within.weight(penalty))*(1-length.BoundDiscount)
}

func (s *search[L]) makeGuides(r *run.Run) outcome {
	var b bracket
	g := &s.guides
	g.count = 0
	for penalty, helps := s.firstPenalty(), true; helps && g.count < mostGuides && !g.have(penalty); {
		visitsBefore := s.visits
		weight, result := s.addGuide(r, penalty)
		if result == outOfReach && b.within.exists { // the guides so far will have to do
			break
		}
		if result != gapLeft {
			return result
		}
		converged := b.isLightest(float64(penalty), float64(weight))
		route := s.takeRoute(r)
		var atStart weightsToGo[L]
		g.at(s.problem.From, &atStart)
		if s.best.isEnough() || !s.mayImprove(0, 0, &atStart) {
			return finished
		}
		dropped := s.walls.DropDeep(r, s.problem.World, s.visits)
		if dropped && (g.count > 1 || slices.ContainsFunc(s.steps, s.isDeep)) {
			return s.makeGuides(r) // since the routes so far may no longer exist
		}
		if route.charges > float64(s.allowed) {
			b.over = route
		} else {
			b.within = route
		}
		s.weighDoubt(r, route)
		// If the budget has yet to bind, the route is nearly always the best, and a few labels can show that.
		isSlack := !b.over.exists && (g.count > 1 || penalty <= s.tieBreaker(s.leastLength()))
		if isSlack && s.labels.run(r, s, labelsPerVisit*(s.visits-visitsBefore)+len(s.steps)) {
			return finished
		}
		penalty, helps = s.nextPenalty(&b, penalty, g.bound(&atStart, s.allowed))
		helps = helps && !converged
	}
	if b.within.exists && !s.best.found && !s.best.conclusive { // the incumbent refused that route as too long for the lanes
		return outOfReach
	}
	s.widenBest(r)
	return gapLeft
}

// firstPenalty returns a tie-breaker, which shows whether the budget binds at all. But if a few jumps must serve a long way, it nearly always
// does, and a small penalty leaves the guide a poor estimate. Then it returns the penalty that cancels what the longest jump gains.
// Under a large budget the tie-breakers that a route does not spend would leave a gap in the bound, so it returns 0.
func (s *search[L]) firstPenalty() L {
	p, w := s.problem, s.problem.World
	span := float64(w.Rules.JumpSpan)
	if p.Features.Has(model.Jumps) && float64(p.Budget/w.Rules.JumpPrice)*(span+1) < w.Layout.Distance(p.From, p.Goals[0]) {
		gain := span * w.LeastTerrainCost * w.Outliers.Rest * s.weights.PerLength()
		return s.asPenalty(math.Ceil(gain / float64(w.Rules.JumpPrice/s.weights.Charge)))
	}
	if s.allowed > max(int64(s.weights.Spread), mostRealTieBreaks) {
		return 0
	}
	return s.tieBreaker(s.leastLength())
}

// nextPenalty is given the last one, and the greatest bound so far. It also reports whether the next is worth a guide.
func (s *search[L]) nextPenalty(b *bracket, last, bound L) (next L, helps bool) {
	over, within := b.over, b.within
	switch small := s.tieBreaker(s.leastLength()); {
	case !over.exists && last > small && !s.guides.have(small) && s.guides.count <= mostDescents && within.charges >= leastShareSpent*float64(s.allowed):
		return s.asPenalty(descent * float64(last)), true
	case !over.exists && !s.guides.have(small):
		return small, true
	case !over.exists && !s.guides.have(0): // the budget may not bind at all
		return 0, true
	case !over.exists:
		return s.tieBreaker(within.units), true
	case !within.exists: // at first, half the length that the route has for each charge
		return s.asPenalty(max(4*float64(last), cmp.Or(over.units/2/over.charges, s.weights.PerLength()))), true
	}
	secant := max(within.units-over.units, 0) / (over.charges - within.charges)
	greatestBound := over.weight(secant) - float64(secant*float64(s.allowed))
	return s.asPenalty(secant), greatestBound-float64(bound) >= leastShareOfGap*(within.units-float64(bound))
}

// leastLength returns about the least that a route could have, in real lengths.
func (s *search[L]) leastLength() float64 {
	p := s.problem
	return p.World.Layout.Distance(p.From, p.Goals[0]) * p.World.LeastTerrainCost * p.World.Outliers.Rest
}

// tieBreaker returns a penalty so small that, among routes of about this many units, it seldom does more than break ties.
func (s *search[L]) tieBreaker(units float64) L {
	if kernel.IsReal[L]() {
		const share = 32 * length.BoundTie // so that a search does not take the penalty for rounding
		return L(units * share)
	}
	return 1 // which is less than the spread
}

// asPenalty rounds a number down to one that the lanes hold.
func (s *search[L]) asPenalty(units float64) L {
	if !kernel.IsReal[L]() {
		units = math.Floor(units)
	}
	return s.weights.Times(1, units)
}

// heaviest returns a weight that every route which could matter is below, or the ceiling.
func (s *search[L]) heaviest(penalty L) L {
	return min(s.best.most()+s.weights.Times(penalty, float64(s.allowed)), s.weights.Ceiling)
}

// addGuide makes a guide. If that finds a route that could matter, it returns the route's weight and gapLeft.
func (s *search[L]) addGuide(r *run.Run, penalty L) (L, outcome) {
	guide, weights, limit := s.guides.spare(r), s.weights, s.heaviest(penalty)
	weights.Penalty = penalty
	switch weight := guide.seek(r, s, &weights, limit); {
	case weight < limit:
		s.guides.count++
		return weight, gapLeft
	case guide.search.FoundNoRoute():
		s.best.conclusive = true
	case limit == weights.Ceiling:
		return 0, outOfReach
	}
	return 0, finished
}

// takeRoute traces the latest guide's route, and offers it to the incumbent.
func (s *search[L]) takeRoute(r *run.Run) point {
	guide, start := s.guides.all[s.guides.count-1], s.problem.From
	s.steps = guide.lengths.AppendTrace(append(s.steps[:0], model.Step{At: start, Action: model.Start}), start)
	r.Worked(len(s.steps) / 8)
	var totals model.Totals
	for i := 1; i < len(s.steps); i++ {
		move := s.moveOnto(s.steps[i-1], s.steps[i], guide.lengths.Weights())
		totals.Length, totals.Spent = s.weights.Scale.Add(totals.Length, move.Length), totals.Spent+int64(move.Price)
	}
	if totals.Spent <= s.problem.Budget && s.best.offer(totals) {
		s.best.steps = append(s.best.steps[:0], s.steps...)
	}
	return point{float64(s.weights.Units(totals.Length)), float64(totals.Spent / s.weights.Charge), true}
}

// moveOnto returns the move between two steps of a guide's route. Of several, that is the lightest.
func (s *search[L]) moveOnto(from, to model.Step, weights *patch.Weights[L]) (lightest model.Move) {
	w := s.problem.World
	if to.Action != model.TakeLink && w.IsFlat() {
		lightest, _ = w.MoveBetween(from.At, to.At)
		return lightest
	}
	consider := func(m model.Move) {
		if int(m.Cell) == w.CellOf(to.At) && m.Action == to.Action && (lightest.Action != to.Action || weights.Of(&m) < weights.Of(&lightest)) {
			lightest = m
		}
	}
	for _, m := range w.Successors(s.moves[:0], from.At, geom.AllDirections, uint64(s.problem.Budget)) {
		consider(m)
	}
	for _, number := range w.PortalsAt(from.At, false) {
		for m := range w.ThroughPortal(number, from.At, false) {
			consider(m)
		}
	}
	return lightest
}

// widenBest makes the guide with the greatest bound at the start exact wherever a label could go.
func (s *search[L]) widenBest(r *run.Run) {
	boundOf := func(g *guide[L]) L { return g.boundFrom(g.atLeast(s.problem.From), s.allowed) }
	best := slices.MaxFunc(s.guides.all[:s.guides.count], func(a, b *guide[L]) int { return cmp.Compare(boundOf(a), boundOf(b)) })
	best.widen(r, s.heaviest(best.penalty))
}

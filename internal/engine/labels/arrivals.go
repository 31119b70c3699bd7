package labels

import (
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/run"
)

// arrivals holds a query's goals, and the routes that have come to them.
type arrivals struct {
	goals  engine.GoalSet
	routes []arrival // that no other dominates, cheapest first
	// rounding is 1 for exact lengths. On open ground a great many real bounds would tie with a route, but for that.
	rounding float64
}

type arrival struct {
	units float64
	spent uint32
	id    int32
}

func (a *arrivals) reset(r *run.Run, p *engine.Problem) {
	a.goals.Reset(r, p)
	a.routes, a.rounding = a.routes[:0], 1
	if p.World.Scale.IsReal() {
		a.rounding += length.BoundTie
	}
}

func (a *arrivals) any() bool { return len(a.routes) > 0 }

// beat reports whether one of the routes is as good as any that a label with some bound could lead to.
func (a *arrivals) beat(bound float64, spent uint32) bool {
	for i := 0; i < len(a.routes) && a.routes[i].spent <= spent; i++ {
		if a.routes[i].units <= bound*a.rounding {
			return true
		}
	}
	return false
}

// arrive adds a route that none of the others beats, and narrows the search to what could better it.
func (s *search) arrive(r *run.Run, id int32, l *label) {
	a := &s.arrivals
	a.routes = slices.DeleteFunc(a.routes, func(other arrival) bool { return l.spent <= other.spent && l.units <= other.units })
	place := 0
	for place < len(a.routes) && a.routes[place].spent < l.spent {
		place++
	}
	a.routes = slices.Insert(run.Grow(r, a.routes, 1), place, arrival{l.units, l.spent, id})
	if s.problem.Question != engine.Tradeoffs || l.spent == 0 {
		s.limit = min(s.limit, l.units*s.rivalry.tie)
	}
}

// isFinishedAt reports whether no label that leaves the queue from one on can better the routes so far.
func (s *search) isFinishedAt(l *label) bool {
	o := &s.order
	return s.problem.Question == engine.Reachable || o.inRounds && l.spent > s.arrivals.routes[0].spent ||
		o.calendar.Current() > o.bucketOf(s.limit)+bucketsPerMove
}

// addRoutes adds those that the question asks for.
func (s *search) addRoutes(r *run.Run, answer *engine.Answer) {
	p, routes, tie := s.problem, s.arrivals.routes, s.rivalry.tie
	if p.Question == engine.Shortest {
		for len(routes) > 1 && routes[len(routes)-1].units*tie < routes[0].units {
			routes = routes[1:]
		}
	}
	last := 0
	for i, route := range routes {
		// A route that only rounding makes shorter than a cheaper one is no point of the curve.
		if i > 0 && (p.Question != engine.Tradeoffs || route.units*tie >= routes[last].units) {
			continue
		}
		last = i
		count := 0
		if p.Steps {
			count = s.stepCount(route.id)
		}
		engine.ReserveSteps(r, count)
		s.trace(route.id, s.totalsOf(route.id), count, answer)
		answer.Straighten(p)
	}
}

// hasBeatenLonger reports whether no route that is longer than all those so far could be part of the answer.
func (s *search) hasBeatenLonger() bool {
	q := s.problem.Question
	return s.arrivals.any() && (q == engine.Shortest || q == engine.Reachable || s.arrivals.routes[0].spent == 0)
}

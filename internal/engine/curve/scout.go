package curve

import (
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// A scout seeks the length of the cheapest point, by planes from the start. No other point is longer.
type scout[L kernel.Lane] struct {
	plan   patch.Plan[L]
	search patch.PlaneSearch[L]
	planes patch.Planes[L]
	state  scoutState
	credit int // earned by the visits of the main planes
	limit  L   // the greatest length that counts
	units  L   // of the shortest route to a goal so far, or Unreached
}

type scoutState uint8

const (
	waiting scoutState = iota
	searching
	answered
	givenUp
)

const (
	// What a visit to a main plane earns, and what one of the scout's costs. The first plane nearly always has a
	// point, so it earns less. Each turn must also pay for a look at every goal.
	firstPlaneEarns, laterPlaneEarns, visitCosts = 1, 3, 12
	// visitsInTurn is how many the scout makes in a row. So a short search never pays for one.
	visitsInTurn = 4
	// scoutMargin covers the rounding of real lengths that are summed from the other end.
	scoutMargin = 1 + 1e-6
)

func (s *scout[L]) reset(plan patch.Plan[L]) {
	s.plan, s.state, s.credit, s.units = plan, waiting, 0, kernel.Unreached[L]()
}

// hasAnswer reports whether it has found the length, or that there is no route.
func (s *scout[L]) hasAnswer() bool { return s.state == answered }

// follow is called after each visit to a main plane, with that plane's amount. It is given a length that
// every point is below, and returns one that may be less. That is 0 if there is no route.
func (s *scout[L]) follow(r *run.Run, bound L, amount int64) L {
	if amount == 0 {
		s.credit += firstPlaneEarns
	} else {
		s.credit += laterPlaneEarns
	}
	if s.state >= answered || s.credit < visitsInTurn*visitCosts+len(s.plan.Problem.Goals)/cellsPerVisit {
		return bound
	}
	s.credit = 0
	s.takeTurn(r)
	switch w := &s.plan.Weights; {
	case s.state != answered:
		return bound
	case s.units > s.limit:
		return 0
	default:
		return min(bound, w.After(max(s.units, w.Times(s.units, scoutMargin))))
	}
}

func (s *scout[L]) takeTurn(r *run.Run) {
	p, search := s.plan.Problem, &s.search
	if s.state == waiting {
		s.state, s.limit = searching, s.plan.Weights.Horizon(p)
		search.Begin(r, &s.plan, &s.planes, p.MaxLength == 0)
	}
	for visits := 0; visits < visitsInTurn && s.state == searching; visits++ {
		if !search.VisitUpTo(r, min(s.units, s.limit)) {
			s.units = leastAt(r, search.At, p.Goals)
			s.endPlane(r)
		}
	}
	s.units = leastAt(r, search.At, p.Goals)
}

func (s *scout[L]) endPlane(r *run.Run) {
	s.search.Keep(r)
	switch {
	case s.units <= s.limit:
		s.state = answered
	case s.search.IsSparse() || !hasLostNone(&s.search, &s.planes, s.limit):
		s.state = givenUp
	case !s.search.NextPlane(r):
		s.state = answered
	}
}

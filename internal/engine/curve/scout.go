package curve

import (
	"image"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// A scout seeks the length of the cheapest point, by planes from the start. No other point is longer.
type scout[L kernel.Lane] struct {
	search patch.PlaneSearch[L]
	planes patch.Planes[L]
	state  scoutState
	credit int // earned by the visits of the main planes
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

// reset leaves it in debt, since to begin takes about as long as a turn.
func (s *scout[L]) reset() {
	s.state, s.credit, s.units = waiting, -visitsInTurn*visitCosts, kernel.Unreached[L]()
}

// hasAnswer reports whether it has found the length, or that there is no route.
func (s *scout[L]) hasAnswer() bool { return s.state == answered }

// advanceScout is called after each visit to a main plane. It may lower the bound, to 0 if there is no route.
func (s *solver[L]) advanceScout(r *run.Run) {
	scout, p, w := &s.scout, s.problem, &s.weights
	if s.search.Amount() == 0 {
		scout.credit += firstPlaneEarns
	} else {
		scout.credit += laterPlaneEarns
	}
	if scout.state >= answered || scout.credit < visitsInTurn*visitCosts+len(p.Goals)/cellsPerVisit {
		return
	}
	scout.credit = 0
	if scout.state == waiting {
		plan := s.forwardPlan()
		scout.search.Begin(r, &plan, &scout.planes, p.MaxLength == 0)
		scout.state = searching
	}
	scout.takeTurn(r, p.Goals, s.limit)
	switch {
	case scout.state != answered:
	case scout.units > s.limit:
		s.bound = 0
	default:
		s.bound = min(s.bound, w.After(max(scout.units, w.Times(scout.units, scoutMargin))))
	}
}

func (s *scout[L]) takeTurn(r *run.Run, goals []image.Point, limit L) {
	for visits := 0; visits < visitsInTurn && s.state == searching; visits++ {
		if !s.search.VisitUpTo(r, min(s.units, limit)) {
			s.units = leastAt(r, s.search.At, goals)
			s.endPlane(r, limit)
		}
	}
	s.units = leastAt(r, s.search.At, goals)
}

func (s *scout[L]) endPlane(r *run.Run, limit L) {
	s.search.Keep(r)
	switch {
	case s.units <= limit:
		s.state = answered
	case s.search.IsSparse() || !hasLostNone(&s.search, &s.planes, limit):
		s.state = givenUp
	case !s.search.NextPlane(r):
		s.state = answered
	}
}

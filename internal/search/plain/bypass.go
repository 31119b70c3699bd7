package plain

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A route that takes bypasses has a first leg, from its start to the first of them, and a last leg, from
// the last to its goal. Both are plain routes, so plain searches tell how short they can be.

// A leg is one that such a route could have.
type leg struct {
	from, to image.Point
	saved    float64 // how much of it may be the bypass itself
}

// With more pairs of a link and a goal than this, bounds would take long and tell little.
const mostPairs = 24

// mostLegSearches trades the time that a query may waste against the chance of a plain answer.
const mostLegSearches = 4

// listLegs reports false if there are too many.
func (s *solver) listLegs(p *engine.Problem) bool {
	w, links := p.World, p.World.Links
	s.firstLegs, s.lastLegs = s.firstLegs[:0], s.lastLegs[:0]
	leaveAt := func(exit image.Point, saved float64) {
		for _, goal := range p.Goals {
			s.lastLegs = append(s.lastLegs, leg{exit, goal, saved})
		}
	}
	if p.Features&model.AnyLinks != 0 {
		if (links.Count()+w.Map.Portals.Cells())*len(p.Goals) > mostPairs {
			return false
		}
		for entry := range w.LinkEntries {
			s.firstLegs = append(s.firstLegs, leg{from: p.From, to: entry})
		}
		for exit := range links.Entering.All {
			leaveAt(exit, 0)
		}
		for _, portal := range w.Map.Portals.All() {
			for _, exit := range portal.Cells {
				leaveAt(exit, 0)
			}
		}
		// The links came in no fixed order, and only the first few legs are searched.
		inOrder := func(a, b leg) int { return cmp.Or(geom.ReadingOrder(a.from, b.from), geom.ReadingOrder(a.to, b.to)) }
		slices.SortFunc(s.firstLegs, inOrder)
		slices.SortFunc(s.lastLegs, inOrder)
	}
	for _, cell := range w.Outliers.Cells[:w.Outliers.Count] {
		const longestMove = 2 // into the outlier, or out of it
		s.firstLegs = append(s.firstLegs, leg{p.From, w.PointOf(int(cell)), longestMove})
		leaveAt(w.PointOf(int(cell)), longestMove)
	}
	return true
}

// bypassMayServe returns false only if every route with a bypass is longer than some plain length. It first
// bounds the last leg over open ground, with no search, since that limits the searches for the first. It overwrites the plain problem.
func (s *solver) bypassMayServe(r *run.Run, length float64) bool {
	length *= 1 + margin
	s.searchesLeft = 0
	last := s.shortestLeg(r, s.lastLegs, length)
	s.searchesLeft = mostLegSearches
	first := s.shortestLeg(r, s.firstLegs, length-last)
	return first+last <= length && first+s.shortestLeg(r, s.lastLegs, length-first) <= length
}

// shortestLeg returns a lower bound for some legs. It need not look past a limit.
func (s *solver) shortestLeg(r *run.Run, legs []leg, limit float64) float64 {
	shortest := math.Inf(1)
	for _, l := range legs {
		bound := s.lowerBound(r, l.from, l.to, min(limit, shortest)+l.saved)
		shortest = min(shortest, max(bound-l.saved, 0))
	}
	return shortest
}

// lowerBound returns the plain length between two cells or, if that is past the limit, any length that is.
// Once the searches are used up, it returns the length over open ground.
func (s *solver) lowerBound(r *run.Run, from, to image.Point, limit float64) float64 {
	p := &s.problem
	open := p.OpenLength(from, to)
	switch {
	case from == to || open > limit || s.searchesLeft == 0:
		return open
	case !shortcut.MayEnter(p.World, p.Features, to):
		return math.Inf(1)
	}
	s.searchesLeft--
	s.legGoal[0] = to
	p.Question, p.From, p.Goals, p.MaxLength, p.Steps = engine.Shortest, from, s.legGoal[:], limit, false
	p.Features = p.Features&^model.SeveralGoals | model.LengthLimit
	s.legAnswer.Reset()
	solved := true
	r.Catch(engine.ErrNoRoute, func() { solved = s.engines.Solve(r, p, &s.legAnswer) })
	switch {
	case !solved:
		return open
	case len(s.legAnswer.Routes) == 0:
		return math.Inf(1)
	}
	return s.legAnswer.Routes[0].Length
}

// Package curve finds the trade-off curve under any rules, and the point of it that Cheapest asks for
// where package bidirectional cannot. It runs a [patch.PlaneSearch] from the goals. The curve is
// the planes in which the start has a label.
//
// Each point must be shorter than the one before. So a plane drops every patch whose key is not below the
// shortest length so far, and the later the plane, the closer it keeps to the route.
//
// Two searches from the start help. Either may cost far more than the planes, or far less, so they take turns.
//
//   - Until the first point nothing bounds the planes, and they would flood the map round a start that is shut in. A scout seeks that point too.
//   - A guide gives better keys. In it nothing has a price, so no route beats its lengths. It need go only as far as the latest
//     point. Once it is finished, the planes begin again with its keys, and seek only shorter routes.
package curve

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shallow"
)

// Specs describes the engine for each kind of lane. It gives up if a route may be too long for its
// lanes, or if the planes are so many, and so empty, that the general engine is faster.
var Specs = engine.ByLane{spec[uint32](), spec[uint64](), spec[float64]()}

func spec[L kernel.Lane]() *engine.Spec {
	return &engine.Spec{
		Name:    "curve",
		Handles: patch.KnowsIn[L]() &^ patch.FieldsOnly,
		Fits: func(_ *run.Run, p *engine.Problem) bool {
			return (p.Question == engine.Tradeoffs || p.Question == engine.Cheapest) && patch.SuitsWithPrices[L](p)
		},
		MissesSealedStart: true,
		New:               func() engine.Engine { return new(solver[L]) },
	}
}

type solver[L kernel.Lane] struct {
	problem *engine.Problem
	weights patch.Weights[L]
	ruler   patch.Ruler[L]
	limit   L // the greatest length that counts
	walls   shallow.Walls

	search patch.PlaneSearch[L]
	planes patch.Planes[L]
	answer *engine.Answer // has the points so far, cheapest first
	latest L              // the length of the last of them
	bound  L              // that the next must be below

	scout scout[L]
	guide guide[L]
}

func (s *solver[L]) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.problem, s.weights, s.answer, s.guide.visits = p, patch.Unpenalised[L](p), answer, 0
	s.ruler = patch.NewRuler(p, &s.weights)
	s.walls.Reset(p)
	s.walls.DropDeep(r, p.World, shallow.LikelyVisits(p))
	if !s.findFirst(r) || p.Question == engine.Tradeoffs && s.hasPoint() && !s.findShorter(r) {
		answer.Reset()
		return false
	}
	return true
}

func (s *solver[L]) HasQuit() bool { return s.search.IsSparse() }

// begin begins the first plane. If the planes freeze, a cell gets only its cheapest label.
func (s *solver[L]) begin(r *run.Run, freezes bool, estimate patch.Term[L]) {
	plan := s.newPlan(patch.Backward, estimate)
	s.search.Begin(r, &plan, &s.planes, freezes)
}

func (s *solver[L]) hasPoint() bool { return len(s.answer.Routes) > 0 }

// findFirst finds the cheapest point, if there is one. It reports false if it gives up.
func (s *solver[L]) findFirst(r *run.Run) bool {
	p := s.problem
	s.limit = s.weights.Horizon(p)
	s.bound = s.weights.After(s.limit)
	s.scout.reset()
	s.begin(r, p.Question == engine.Cheapest && p.MaxLength == 0, s.ruler.From(p.From))
	for more := true; more; more = s.search.NextPlane(r) {
		s.seekPoint(r)
		switch {
		case s.hasPoint() || s.bound == 0:
			return true
		case s.search.IsSparse() || !s.scout.hasAnswer() && !hasLostNone(&s.search, &s.planes, s.limit):
			return false
		}
	}
	return true
}

// hasLostNone is for a plane with no route. One that the lanes have lost would have been cheaper than any still to come.
func hasLostNone[L kernel.Lane](search *patch.PlaneSearch[L], planes *patch.Planes[L], limit L) bool {
	return planes.Weights().Covers(limit) || search.IsExhausted() && planes.IsRightUpTo(limit)
}

// findShorter finds the other points. It reports false if it gives up.
func (s *solver[L]) findShorter(r *run.Run) bool {
	for isGuided := false; !s.search.IsSparse() && s.search.NextPlane(r); {
		if !isGuided && s.hasPlanesLeft() && s.advanceGuide(r) {
			isGuided = true
			s.begin(r, false, patch.Term[L]{})
			s.search.GuideBy(&s.guide.lengths)
		}
		s.seekPoint(r)
	}
	return !s.search.IsSparse()
}

func (s *solver[L]) hasPlanesLeft() bool {
	return s.problem.Budget-s.search.Amount() >= s.weights.Charge
}

// seekPoint searches the plane under way for a route below the bound.
func (s *solver[L]) seekPoint(r *run.Run) {
	found := false
	for s.bound > 0 && s.search.VisitUpTo(r, patch.JustBelow(s.bound)) {
		if units := s.search.At(s.problem.From); units < s.bound {
			s.bound, found = units, true
		}
		if !found && !s.hasPoint() {
			s.advanceScout(r)
		}
	}
	s.search.Keep(r)
	if found && (!s.hasPoint() || s.weights.IsShorter(s.bound, s.latest)) {
		s.addPoint(r, s.bound)
	}
}

func (s *solver[L]) newPlan(sense patch.Sense, estimate patch.Term[L]) patch.Plan[L] {
	plan := patch.NewPlan(s.problem, &s.weights, sense)
	plan.Breakable, plan.Added = s.walls.Bitmap, estimate
	return plan
}

// forwardPlan returns that of a search from the start.
func (s *solver[L]) forwardPlan() patch.Plan[L] {
	return s.newPlan(patch.Forward, s.ruler.To(s.problem.World.BoxOf(s.problem.Goals...)))
}

// leastAt returns the least length that a search has given to any of some cells.
func leastAt[L kernel.Lane](r *run.Run, lengthAt func(image.Point) L, cells []image.Point) L {
	r.Worked(len(cells) / cellsPerVisit)
	least := kernel.Unreached[L]()
	for _, cell := range cells {
		least = min(least, lengthAt(cell))
	}
	return least
}

// cellsPerVisit is so many that looking at them takes a small share of a visit's time.
const cellsPerVisit = 8

// addPoint adds the start's label in the plane that was last kept.
func (s *solver[L]) addPoint(r *run.Run, units L) {
	s.latest = units
	p, answer, spent, length := s.problem, s.answer, s.search.Amount(), s.weights.Scale.Float(s.weights.Length(units))
	if !p.Steps {
		answer.Add(length, spent, 0)
		return
	}
	steps := s.planes.AppendTrace(answer.BeginTrace(p.From), p.From, spent)
	engine.ReserveSteps(r, len(steps))
	answer.AddTrace(length, spent, steps)
	answer.Straighten(p)
}

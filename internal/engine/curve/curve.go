// Package curve finds the trade-off curve under any rules, and the point of it that Cheapest asks for
// where package bidirectional cannot. It runs a [patch.PlaneSearch] from the goals. The curve is
// the planes in which the start has a label.
//
// Each point must be shorter than the one before. So a plane drops every patch whose key is not below the
// shortest length so far, and the later the plane, the closer it keeps to the route.
//
// A guide gives better keys: a search from the start in which nothing has a price, whose lengths no route beats. It need go only as far
// as the latest point. It may cost far more than the planes, or far less, so the two take turns. Once the guide is finished,
// the planes begin again with its keys, and seek only shorter routes. If a long search has no point yet, the cheapest
// is found first, by planes that keep only each cell's cheapest label.
package curve

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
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
		Handles: patch.Knows &^ patch.FieldsOnly,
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
	walls   shallow.Walls

	search patch.PlaneSearch[L]
	planes patch.Planes[L]
	answer *engine.Answer // has the points so far, cheapest first
	latest L              // the length of the last of them

	guiding     patch.Search[L]
	guide       patch.Lengths[L]
	guideVisits int
}

func (s *solver[L]) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.problem, s.weights, s.answer, s.guideVisits = p, patch.Unpenalised[L](p), answer, 0
	s.ruler = patch.NewRuler(p, &s.weights)
	s.walls.Reset(p)
	s.walls.DropDeep(r, p.World, shallow.LikelyVisits(p))
	limit := s.weights.Horizon(p)
	if p.Question == engine.Cheapest && !s.findCheapest(r, limit) || p.Question == engine.Tradeoffs && !s.findCurve(r, limit) {
		answer.Reset()
		return false
	}
	return true
}

func (s *solver[L]) HasQuit() bool { return s.search.IsSparse() }

// begin begins the first plane. If the planes freeze, a cell gets only its cheapest label.
func (s *solver[L]) begin(r *run.Run, freezes bool, estimate patch.Term[L]) {
	plan := s.newPlan(patch.Backward)
	plan.Added = estimate
	s.search.Begin(r, &plan, &s.planes, freezes)
}

func (s *solver[L]) hasPoint() bool { return len(s.answer.Routes) > 0 }

// findCheapest finds the first point that is within a limit, if there is one. It reports false if it gives up.
func (s *solver[L]) findCheapest(r *run.Run, limit L) bool {
	s.begin(r, s.problem.MaxLength == 0, s.ruler.From(s.problem.From))
	for more := true; more; more = s.search.NextPlane(r) {
		if units := s.searchPlane(r, s.weights.After(limit)); units <= limit {
			s.addPoint(r, units)
			return true
		}
		if !s.hasLostNone(limit) || s.search.IsSparse() {
			return false
		}
	}
	return true
}

// hasLostNone is for a plane with no route. One that the lanes have lost would have been cheaper than any still to come.
func (s *solver[L]) hasLostNone(limit L) bool {
	return s.weights.Covers(limit) || s.search.IsExhausted() && s.planes.IsRightUpTo(limit)
}

// findCurve finds all the points that are within a limit. It reports false if it gives up.
func (s *solver[L]) findCurve(r *run.Run, limit L) bool {
	const mostVisitsWithNoPoint = 128
	s.begin(r, false, s.ruler.From(s.problem.From))
	for s.search.Visits() <= mostVisitsWithNoPoint || !s.hasPlanesLeft() {
		best := s.seekPoint(r, s.weights.After(limit))
		switch {
		case !s.hasPoint() && !s.hasLostNone(limit) || s.search.IsSparse():
			return false
		case !s.search.NextPlane(r):
			return true
		case s.hasPoint():
			return s.findShorter(r, best, 0)
		}
	}
	if finished := s.findCheapest(r, limit); !finished || !s.hasPoint() {
		return finished
	}
	visits := s.search.Visits()
	s.begin(r, false, s.ruler.From(s.problem.From))
	return s.findShorter(r, s.latest, visits)
}

// findShorter finds the points below some length, from the plane under way on. It is given the visits of any earlier planes.
func (s *solver[L]) findShorter(r *run.Run, best L, earlierVisits int) bool {
	for isGuided, more := false, true; more && !s.search.IsSparse(); more = s.search.NextPlane(r) {
		if !isGuided && s.hasPlanesLeft() && s.advanceGuide(r, best, earlierVisits+s.search.Visits()) {
			isGuided = true
			s.begin(r, false, patch.Term[L]{})
			s.search.GuideBy(&s.guide)
		}
		best = s.seekPoint(r, best)
	}
	return !s.search.IsSparse()
}

func (s *solver[L]) hasPlanesLeft() bool {
	return s.problem.Budget-s.search.Amount() >= s.weights.Charge
}

// seekPoint searches the plane under way for a route below some length, and returns the length that the next must be below.
func (s *solver[L]) seekPoint(r *run.Run, best L) L {
	units := s.searchPlane(r, best)
	if units < best && (!s.hasPoint() || s.weights.IsShorter(units, s.latest)) {
		s.addPoint(r, units)
	}
	return units
}

// searchPlane returns the start's length in the plane under way if that is below some, and otherwise that.
func (s *solver[L]) searchPlane(r *run.Run, best L) L {
	for best > 0 && s.search.VisitUpTo(r, patch.JustBelow(best)) {
		best = min(best, s.search.At(s.problem.From))
	}
	s.search.Keep(r)
	return best
}

const (
	// guideShare is how many visits the guide may make for each of the planes'. Jumps make its own several times as dear.
	guideShare, guideShareWithJumps = 2, 2.0 / 3
	// leastGuideVisits spares a short search from beginning again.
	leastGuideVisits = 64
)

// advanceGuide lets it catch up with the planes, which have taken so many visits. It reports whether each cell
// that is on a route shorter than some then has its least length.
func (s *solver[L]) advanceGuide(r *run.Run, units L, planeVisits int) bool {
	p, allowed := s.problem, guideShare*planeVisits
	if p.Features.Has(model.Jumps) {
		allowed = int(guideShareWithJumps * float64(planeVisits))
	}
	if s.guideVisits == 0 {
		if allowed < leastGuideVisits {
			return false
		}
		s.walls.DropDeep(r, p.World, planeVisits)
		plan := s.newPlan(patch.Forward)
		plan.Added = s.ruler.To(geom.BoxOf(p.World.Layout, p.Goals...))
		s.guiding.Begin(r, &plan, &s.guide)
	}
	for ; patch.MayBeat(s.guiding.LeastKey(), units); s.guideVisits++ {
		if s.guideVisits >= allowed {
			return false
		}
		s.guiding.Visit(r)
	}
	return true
}

func (s *solver[L]) newPlan(sense patch.Sense) patch.Plan[L] {
	plan := patch.NewPlan(s.problem, &s.weights, sense)
	plan.Breakable = s.walls.Bitmap
	return plan
}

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

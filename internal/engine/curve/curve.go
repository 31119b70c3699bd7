// Package curve finds the trade-off curve under any rules, and the point of it that Cheapest asks for
// where package bidirectional cannot. It runs a [patch.PlaneSearch] from the goals. The curve is
// the planes in which the start has a label.
//
// Each point must be shorter than the one before. So a plane drops every patch whose key is not below the
// shortest length so far, and the later the plane, the closer it keeps to the route.
//
// A search that goes on for long gets better keys from a guide: a search from the start in which nothing has a price, whose
// lengths no route beats. The search then begins again. The guide need go only as far as the curve's longest route, which is the
// cheapest. If that is not known yet, it is found first, by planes that keep only each cell's cheapest label.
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
	points []patch.Label[L] // of the curve, cheapest first

	guiding patch.Search[L]
	guide   patch.Lengths[L]
}

func (s *solver[L]) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.problem, s.weights = p, patch.Unpenalised[L](p)
	s.ruler = patch.NewRuler(p, &s.weights)
	s.walls.Reset(p)
	s.walls.DropDeep(r, p.World, shallow.LikelyVisits(p))
	limit := s.weights.Horizon(p)
	if p.Question == engine.Cheapest && !s.findCheapest(r, limit) || p.Question == engine.Tradeoffs && !s.findCurve(r, limit) {
		return false
	}
	for _, point := range s.points {
		s.addRoute(r, point, answer)
	}
	return true
}

func (s *solver[L]) HasQuit() bool { return s.search.IsSparse() }

// begin begins the first plane. If the planes freeze, a cell gets only its cheapest label.
func (s *solver[L]) begin(r *run.Run, freezes bool, estimate patch.Term[L]) {
	plan := s.newPlan(patch.Backward)
	plan.Added = estimate
	s.search.Begin(r, &plan, &s.planes, freezes)
	s.points = s.points[:0]
}

// findCheapest finds the first point that is within a limit, if there is one. It reports false if it gives up.
func (s *solver[L]) findCheapest(r *run.Run, limit L) bool {
	s.begin(r, s.problem.MaxLength == 0, s.ruler.From(s.problem.From))
	for more := true; more; more = s.search.NextPlane(r) {
		if units := s.searchPlane(r, s.weights.After(limit)); units <= limit {
			s.points = run.Push(r, s.points, patch.Label[L]{Units: units, Spent: s.search.Amount()})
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
	s.begin(r, false, s.ruler.From(s.problem.From))
	best := s.weights.After(limit)
	for more := true; more; more = s.search.NextPlane(r) {
		if s.needsGuide() {
			return s.findCurveGuided(r, limit)
		}
		best = s.addPoint(r, best)
		if len(s.points) == 0 && !s.hasLostNone(limit) || s.search.IsSparse() {
			return false
		}
	}
	return true
}

// needsGuide is asked before each plane. A guide does not pay for a short search, or for its last plane. Its jumps make each visit several times as dear.
func (s *solver[L]) needsGuide() bool {
	const visitsForGuide, visitsWithJumps = 128, 512
	p, most := s.problem, visitsForGuide
	if p.Features.Has(model.Jumps) {
		most = visitsWithJumps
	}
	return s.search.Visits() > most && p.Budget-s.search.Amount() >= s.weights.Charge
}

// findCurveGuided is findCurve with a guide. The points so far may hold the cheapest.
func (s *solver[L]) findCurveGuided(r *run.Run, limit L) bool {
	if len(s.points) == 0 {
		if found := s.findCheapest(r, limit); !found || len(s.points) == 0 {
			return found
		}
	}
	best := s.weights.Past(s.points[0].Units)
	s.makeGuide(r, best)
	s.begin(r, false, patch.Term[L]{})
	s.search.GuideBy(&s.guide)
	for more := true; more && !s.search.IsSparse(); more = s.search.NextPlane(r) {
		best = s.addPoint(r, best)
	}
	return !s.search.IsSparse()
}

// addPoint searches the plane under way for a route below some length, and returns the length that the next must be below.
func (s *solver[L]) addPoint(r *run.Run, best L) L {
	units := s.searchPlane(r, best)
	if units < best && (len(s.points) == 0 || s.weights.IsShorter(units, s.points[len(s.points)-1].Units)) {
		s.points = run.Push(r, s.points, patch.Label[L]{Units: units, Spent: s.search.Amount()})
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

// makeGuide gives its least length to each cell that is on any route shorter than some.
func (s *solver[L]) makeGuide(r *run.Run, units L) {
	p := s.problem
	s.walls.DropDeep(r, p.World, s.search.Visits())
	plan := s.newPlan(patch.Forward)
	plan.Added = s.ruler.To(geom.BoxOf(p.World.Layout, p.Goals...))
	s.guiding.Begin(r, &plan, &s.guide)
	for patch.MayBeat(s.guiding.LeastKey(), units) {
		s.guiding.Visit(r)
	}
}

func (s *solver[L]) newPlan(sense patch.Sense) patch.Plan[L] {
	plan := patch.NewPlan(s.problem, &s.weights, sense)
	plan.Breakable = s.walls.Bitmap
	return plan
}

func (s *solver[L]) addRoute(r *run.Run, point patch.Label[L], answer *engine.Answer) {
	p, length := s.problem, s.weights.Scale.Float(s.weights.Length(point.Units))
	if !p.Steps {
		answer.Add(length, point.Spent, 0)
		return
	}
	steps := s.planes.AppendTrace(answer.BeginTrace(p.From), p.From, point.Spent)
	engine.ReserveSteps(r, len(steps))
	answer.AddTrace(length, point.Spent, steps)
	answer.Straighten(p)
}

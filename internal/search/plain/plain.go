// Package plain solves a plainer problem first. It serves maps that are plain but for a few dear
// cells, strong walls, fences and bypasses, so that those take no time until a route meets one.
//
// The plain problem has no fences, and in it every cell has the cost of open ground and a strength of 1. Every
// true route that takes no bypass is a route there too, no longer and no dearer. So if its best routes are legal,
// and have the same totals under the true rules, they are the best of those.
//
// A bypass is a link, or a move at an outlier of the cost layer; see [shortcut.OpenGround]. If the map has
// any, the routes must also be shorter than one with a bypass could be. Otherwise the engine gives up.
package plain

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/roster"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// dropped is the features that the plain problem lacks.
const dropped = model.AnyLinks | model.Costs | model.CostLayer | model.LayerBedrock | model.MeanCosts | model.ZeroLengths |
	model.Strengths | model.Fenced

// Over describes the engine that gives its plain problems to others. Those must take every move
// for one of cost 1, whatever the world says.
func Over(engines []*engine.Spec) *engine.Spec {
	return &engine.Spec{
		Name:              "plain",
		Handles:           dropped | model.Diagonals | model.Breaks | model.Jumps | model.SeveralGoals | model.LengthLimit,
		Fits:              func(_ *run.Run, p *engine.Problem) bool { return p.Features&dropped != 0 && openCost(p.World) > 0 },
		NoticesSealedEnds: true,
		New:               func() engine.Engine { return &solver{engines: roster.Of(engines)} },
	}
}

// openCost returns the least cost of any cell but the outliers.
func openCost(w *model.World) float64 { return w.LeastTerrainCost * w.Outliers.Rest }

// IsPlain reports whether a cell has the cost of open ground and, if it is a wall that can be broken, a strength of 1.
func IsPlain(w *model.World, p image.Point) bool {
	cell := w.CellOf(p)
	t := w.TerrainAt(cell)
	return t.Cost == w.LeastTerrainCost && w.Rules.Costs.Factor(cell) == w.Outliers.Rest &&
		(t.Strength == 1 || !w.Rules.Breaks() || !w.Grid.IsWall(p))
}

type solver struct {
	engines roster.Roster
	problem engine.Problem

	longest length.Length // that the true route may be

	hasLegs             bool // the bypasses are few enough to list those
	firstLegs, lastLegs []leg
	searchesLeft        int // for legs
	legGoal             [1]image.Point
	legAnswer           engine.Answer
}

// margin covers the rounding of a length that passes between the two problems.
const margin = 1e-9

func (s *solver) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	plain := &s.problem
	*plain = *p
	plain.Features, plain.Steps = p.Features&^dropped, true
	s.longest, s.hasLegs = p.Limit(), s.listLegs(p)
	if !s.hasLegs && !s.limitToOpenGround(p) {
		return false
	}
	longest := min(p.World.Scale.Units(s.longest)/p.World.Scale.UnitsInOne()/openCost(p.World), longestLikely(p))
	if longest < math.MaxFloat64/2 { // the true limit is checked below
		plain.MaxLength, plain.Features = max(longest*(1+margin), 0.5), plain.Features|model.LengthLimit
	}
	if p.Question == engine.Reachable {
		plain.Question = engine.Shortest
	}
	if s.solvePlain(r, p, answer) && convert(r, p, s.longest, answer) {
		return true
	}
	answer.Reset()
	return false
}

// limitToOpenGround is for a map with too many links to look at. It limits the plain route to the estimate, which no route beats, and reports whether that may serve.
func (s *solver) limitToOpenGround(p *engine.Problem) bool {
	ground := p.OpenGround()
	if ground.Factor == 0 || p.Features&model.AnyPrices != 0 {
		return false
	}
	estimate := shortcut.NewEstimate(p.World, ground, p.World.BoxOf(p.Goals...))
	s.longest = s.longest.Min(p.World.Scale.Padded(estimate.From(p.From)))
	return true
}

// longestLikely returns the most moves with which a route has a fair chance to meet no dear cell and no fence, were
// they spread evenly. They may not be, so it allows for a route that is nearly straight. Where a longer route could be cheaper, there is no limit.
func longestLikely(p *engine.Problem) float64 {
	const mostMeetings, mostDetour, leastMoves = 2, 1.5, 16
	w := p.World
	if p.Features&model.AnyPrices != 0 && (p.Question == engine.Cheapest || p.Question == engine.Tradeoffs) {
		return math.Inf(1)
	}
	likely := mostMeetings * float64(w.Cells()) / float64(w.CellsDearerThanLeast()+w.Map.Fences.Count()/4)
	if likely > float64(w.Cells())/8 { // and then the plain search may as well say that there is no route
		return math.Inf(1)
	}
	return max(likely, leastMoves+mostDetour*float64(geom.Manhattan(p.From, p.Goals[0])))
}

// solvePlain reports whether it has an answer that no bypass could change.
func (s *solver) solvePlain(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	if s.hasLegs && len(s.firstLegs) == 0 && math.IsInf(longestLikely(p), 1) {
		return s.engines.Solve(r, &s.problem, answer)
	}
	r.Catch(engine.ErrNoRoute, func() { s.engines.Solve(r, &s.problem, answer) })
	if len(answer.Routes) == 0 || !s.hasLegs || len(s.firstLegs) == 0 {
		return len(answer.Routes) > 0
	}
	// The longest route comes first. A longer one by a bypass matters only if it could spend less.
	longest := answer.Routes[0]
	mayBeCheaper := s.problem.Question != engine.Shortest && longest.Spent > 0 && p.Features&(model.AnyLinks|model.LengthLimit) != 0
	if s.problem.Question == engine.Cheapest { // a dearer route does not count, however short
		s.problem.Budget = longest.Spent
	}
	if s.problem.Budget == 0 {
		s.problem.Features &^= model.AnyPrices
	}
	return !mayBeCheaper && !s.bypassMayServe(r, longest.Length)
}

// convert gives the plain routes their true totals, and reports whether they are legal and keep to plain cells.
func convert(r *run.Run, p *engine.Problem, limit length.Length, answer *engine.Answer) bool {
	for i := range answer.Routes {
		route := &answer.Routes[i]
		r.Worked(len(route.Steps) / 4)
		// Straightening keeps the true totals, so it may have traded a strong wall for two weak ones.
		totals, plain := totalsOf(p, route.Steps)
		if !plain || totals.Spent != route.Spent || limit.Less(totals.Length) {
			return false
		}
		route.Length = p.World.Scale.Float(totals.Length)
		if !p.Steps {
			route.Steps = nil
		}
	}
	return true
}

// totalsOf is given a route that is legal but for fences.
func totalsOf(p *engine.Problem, steps []model.Step) (totals model.Totals, plain bool) {
	w := p.World
	if p.Features.Has(model.MeanCosts) && !IsPlain(w, steps[0].At) {
		return totals, false
	}
	var moves [2]uint64 // straight, and diagonal
	var breaks, jumps int
	mayBeIllegal := p.Features.Has(model.Fenced)
	for i := 1; i < len(steps); i++ {
		from, to := steps[i-1].At, steps[i].At
		if !IsPlain(w, to) {
			return totals, false
		}
		if mayBeIllegal {
			if _, legal := w.MoveBetween(from, to); !legal {
				return totals, false
			}
		}
		moves[bit.If(from.X != to.X)&bit.If(from.Y != to.Y)]++
		breaks += bit.If(steps[i].Action == model.Break)
		jumps += bit.If(steps[i].Action == model.Jump)
	}
	scale := &w.Scale
	for slant, each := range scale.Moves(w.LeastTerrainCost) {
		totals.Length = scale.Add(totals.Length, scale.Repeat(scale.Times(each, w.Outliers.Rest), moves[slant]))
	}
	totals.Spent = int64(breaks)*w.Rules.BreakPrice + int64(jumps)*w.Rules.JumpPrice
	return totals, true
}

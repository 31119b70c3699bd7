// Package easier solves an easier problem first. It serves maps that are plain but for a few dear
// cells, strong walls or fences, so that those cost nothing until a route meets one.
//
// The easier problem has no fences, and in it every cell has the least cost and a strength of 1. Every
// true route is a route there too, no longer and no dearer. So if it has no route, there is none.
// And if its best routes are legal, and have the same totals under the true rules, they are the
// true best. Otherwise the engine gives up.
//
// It leaves out links too. One of those can make a route better, so it then takes only a shortest
// route, and only one that is shorter than any with a link could be.
package easier

import (
	"cmp"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/roster"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

const links = model.FreeLinks | model.PricedLinks

// dropped is the features that the easier problem lacks.
const dropped = links | model.Costs | model.CostLayer | model.LayerBedrock | model.MeanCosts | model.Strengths | model.Fenced

// Over describes the engine that gives its easier problems to others. Those must take every move
// for one of cost 1, whatever the world says.
func Over(plain []*engine.Spec) *engine.Spec {
	return &engine.Spec{
		Name:              "easier",
		Handles:           dropped | model.Diagonals | model.Breaks | model.Jumps | model.SeveralGoals | model.LengthLimit,
		Fits:              fits,
		NoticesSealedEnds: true,
		New:               func() engine.Engine { return &solver{plain: roster.Of(plain)} },
	}
}

func fits(_ *run.Run, p *engine.Problem) bool {
	needsCheaper := p.Question == engine.Cheapest || p.Question == engine.Tradeoffs
	return p.Features&dropped != 0 && (!needsCheaper || p.Features&links == 0) && looksPlain(p)
}

// looksPlain samples the line to a goal, since among many dear cells the easier search would be wasted.
func looksPlain(p *engine.Problem) bool {
	const samples = 16
	dear := 0
	for at := range p.Along(samples) {
		if dear += bit.If(!p.World.IsPlain(at)); dear > samples/4 {
			return false
		}
	}
	return true
}

type solver struct {
	plain   roster.Roster
	problem engine.Problem
}

func (s *solver) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	w, easy := p.World, &s.problem
	*easy = *p
	easy.Features, easy.Steps = p.Features&^dropped, true
	easy.MaxLength = min(p.MaxLength/w.LeastCost()*(1+1e-9), math.MaxFloat64) // the true limit is checked below
	if p.Question == engine.Reachable {
		easy.Question = engine.Shortest
	}
	if !s.solveEasy(r, p, answer) {
		return false
	}
	for i := range answer.Routes {
		route := &answer.Routes[i]
		r.Worked(len(route.Steps) / 4)
		// Straightening keeps the true totals, so it may have traded a strong wall for two weak ones.
		totals, plain := w.PlainTotals(route.Steps)
		if !plain || totals.Spent != route.Spent || p.Limit().Less(totals.Length) {
			answer.Reset()
			return false
		}
		if route.Length = w.Float(totals.Length); !p.Steps {
			route.Steps = nil
		}
	}
	return true
}

// solveEasy reports whether it has an answer that no link could change.
func (s *solver) solveEasy(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	easy := &s.problem
	if p.Features&links == 0 {
		return s.plain.Solve(r, easy, answer)
	}
	shorter := p.World.LeastByLinks(p.From, p.Goals, p.OpenLength) * (1 - 1e-9)
	if shorter == 0 {
		return false
	}
	easy.MaxLength, easy.Features = min(cmp.Or(easy.MaxLength, shorter), shorter), easy.Features|model.LengthLimit
	r.Catch(engine.ErrNoRoute, func() { s.plain.Solve(r, easy, answer) })
	return len(answer.Routes) > 0
}

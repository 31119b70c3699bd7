// Package eachgoal answers a query with a few goals by one search for each, so that the engines
// for one goal serve it. Those are so much faster that this pays.
//
// The nearest goal goes first. What it finds then limits the length, or the budget, of the
// next search, and often rules that one out before it begins. The routes that no other dominates
// are the curve.
package eachgoal

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/roster"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// Over describes the engine that gives its searches to others. It compares their routes by
// their float64 lengths, which is exact where every cell costs the same.
func Over(oneGoal []*engine.Spec) *engine.Spec {
	return &engine.Spec{
		Name:              "eachgoal",
		Needs:             model.SeveralGoals,
		Handles:           model.Diagonals | model.Breaks | model.Jumps | model.LengthLimit,
		NoticesSealedEnds: true,
		New:               func() engine.Engine { return &solver{oneGoal: roster.Of(oneGoal)} },
	}
}

type solver struct {
	oneGoal roster.Roster
	problem engine.Problem
	goals   []image.Point
	answers []engine.Answer // by goal
	routes  []model.Route   // of all those, least spent first
}

func (s *solver) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.goals, s.routes = append(s.goals[:0], p.Goals...), s.routes[:0]
	slices.SortStableFunc(s.goals, func(a, b image.Point) int { return cmp.Compare(p.OpenLength(p.From, a), p.OpenLength(p.From, b)) })
	s.answers = run.Resize(r, s.answers, len(s.goals))
	one := &s.problem
	*one = *p
	one.Features &^= model.SeveralGoals
	for i, goal := range s.goals {
		if one.MaxLength != 0 && p.OpenLength(p.From, goal) > one.MaxLength*(1+1e-9) || !shortcut.MayEnter(p.World, one.Features, goal) {
			continue
		}
		one.Goals = s.goals[i : i+1]
		s.answers[i].Reset()
		solved := true
		r.Catch(engine.ErrNoRoute, func() { solved = s.oneGoal.Solve(r, one, &s.answers[i]) })
		if !solved {
			return false
		}
		s.keep(p.Question, s.answers[i].Routes)
		if len(s.routes) > 0 && p.Question == engine.Reachable {
			break
		}
	}
	for _, route := range s.routes {
		copy(answer.Add(route.Length, route.Spent, len(route.Steps)), route.Steps)
	}
	return true
}

// keep merges one goal's routes into those so far, and narrows the next search.
func (s *solver) keep(q engine.Question, found []model.Route) {
	s.routes = append(s.routes, found...)
	slices.SortStableFunc(s.routes, func(a, b model.Route) int {
		return cmp.Or(cmp.Compare(a.Spent, b.Spent), cmp.Compare(a.Length, b.Length))
	})
	shortest := math.Inf(1)
	s.routes = slices.DeleteFunc(s.routes, func(route model.Route) bool {
		dominated := route.Length >= shortest
		shortest = min(shortest, route.Length)
		return dominated
	})
	if len(s.routes) == 0 {
		return
	}
	one, cheapest := &s.problem, s.routes[0]
	switch q {
	case engine.Shortest:
		s.routes = append(s.routes[:0], s.routes[len(s.routes)-1])
		one.MaxLength, one.Features = shortest, one.Features|model.LengthLimit
		return
	case engine.Cheapest:
		s.routes, one.Budget = s.routes[:1], cheapest.Spent
		one.Features &= one.World.Features(one.Budget) | model.LengthLimit
	case engine.Tradeoffs, engine.Reachable:
	}
	if cheapest.Spent == 0 {
		one.MaxLength, one.Features = cheapest.Length, one.Features|model.LengthLimit
	}
}

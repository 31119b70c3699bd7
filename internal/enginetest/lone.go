package enginetest

import (
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search"
)

// A lone solver has just one engine, so no other can cover for it. What that engine
// does not take ends with search.ErrNoEngine, which the checks pass over.
type lone struct {
	searcher     *search.Searcher
	instructions kernel.InstructionSet
	field        loneField
	request      *engine.Request // of that field
}

func newLoneRig(spec *engine.Spec, p Problem) *Rig {
	m, rules := p.Inner()
	r := &Rig{
		catchUp: func(g *Grid) {
			g.copyToInner(m)
			copyLayers(&rules, &p.Rules)
		},
		at: func(at image.Point) sapper.Cell {
			return sapper.Cell{Kind: m.Grid.Kind(at), Terrain: m.Grid.Terrain(at)}
		},
		renew: func(p Problem) *Rig { return newLoneRig(spec, p) },
	}
	for _, set := range kernel.Available() {
		r.solvers = append(r.solvers, With(set, func() *lone {
			return &lone{searcher: search.New(m, rules, []*engine.Spec{spec}, sapper.DefaultMemoryLimit), instructions: set, field: loneField{moves: rules.Moves}}
		}))
	}
	return r
}

func (l *lone) String() string { return l.instructions.String() }

func (l *lone) requestFor(question engine.Question, q sapper.Query, budget int64) *engine.Request {
	request := Request(question, q, budget)
	request.Facing = facingOf(q.Facing, l.searcher.Rules().Moves)
	return request
}

func (l *lone) answer(ctx context.Context, q Question, query sapper.Query, budget int64) (routes []sapper.Route, err error) {
	var answer engine.Answer
	solve := l.searcher.Solve
	if q.Name == Closest.Name {
		solve = l.searcher.Closest
	}
	if err := solve(ctx, l.requestFor(q.posedAs, query, budget), &answer); err != nil {
		return nil, err
	}
	for _, route := range answer.Routes {
		routes = append(routes, publicRoute(route))
	}
	return routes, nil
}

func (l *lone) Reachable(ctx context.Context, query sapper.Query, budget int64, trial ...sapper.Edit) (bool, error) {
	query.TotalsOnly = true
	request := l.requestFor(engine.Reachable, query, budget)
	for _, e := range trial {
		request.Trial = append(request.Trial, model.Edit{At: e.At, Kind: e.Cell.Kind, Terrain: e.Cell.Terrain})
	}
	err := l.searcher.Solve(ctx, request, new(engine.Answer))
	if errors.Is(err, sapper.ErrNoRoute) {
		return false, nil
	}
	return err == nil, err
}

func (l *lone) makeField(p Problem, toGoals bool, opts sapper.FieldOptions) (Field, error) {
	request := l.requestFor(engine.Shortest, p.Query, p.Budget)
	request.Extent, request.EveryBudget = engine.FieldToGoals, !opts.FullBudgetOnly
	if !toGoals {
		request.Extent, request.OrFrom, request.Goals, request.GoalRadius, request.InSight = engine.FieldFromStart, p.OrFrom, nil, 0, false
	}
	if opts.Cheapest {
		request.Question = engine.Cheapest
	}
	request.Handicaps, l.request = p.handicaps(toGoals), request
	return &l.field, l.searcher.Fill(context.Background(), request, &l.field.Field)
}

// lengthByField answers a query from a field to its goals.
func (l *lone) lengthByField(ctx context.Context, p Problem) (float64, error) {
	request := l.requestFor(engine.Shortest, p.Query, p.Budget)
	request.Extent = engine.FieldToGoals
	if err := l.searcher.Fill(ctx, request, &l.field.Field); err != nil {
		return 0, err
	}
	route, err := l.field.Totals(p.Query.From, p.Budget)
	return route.Length, err
}

func (l *lone) dropScratch() {
	defer l.searcher.SetMemoryLimit(l.searcher.MemoryLimit())
	l.searcher.SetMemoryLimit(1)
	l.searcher.FitMemoryLimit()
}

func (l *lone) changeEnds(p Problem, toGoals bool, removed int) {
	r := l.request
	ends, _ := p.Ends(toGoals)
	kept := r.RootCount()
	if removed >= 0 {
		r.ChangedEnds, kept = append(r.ChangedEnds, r.Root(removed)), kept-1
	}
	r.ChangedEnds, r.Handicaps = append(r.ChangedEnds, ends[kept:]...), p.handicaps(toGoals)
	if toGoals {
		r.Goals = ends
	} else {
		r.From, r.OrFrom = ends[0], ends[1:]
	}
}

func (l *lone) repairField() error {
	defer func() { l.request.ChangedEnds = nil }()
	return l.searcher.Repair(context.Background(), l.request, &l.field.Field)
}

func publicRoute(r model.Route) sapper.Route {
	return sapper.Route{Length: r.Length, Spent: r.Spent, Steps: r.Steps, Hex: r.Hex, Goal: r.Goal}
}

type loneField struct {
	search.Field
	moves sapper.Moves
}

func (f *loneField) Totals(p image.Point, budget int64) (sapper.Route, error) {
	route, err := f.Field.Totals(p, budget)
	return publicRoute(route), err
}

func (f *loneField) Route(p image.Point, budget int64, _ *sapper.Buffer) (sapper.Route, error) {
	var answer engine.Answer
	if err := f.Field.Route(p, budget, &answer); err != nil {
		return sapper.Route{}, err
	}
	return publicRoute(answer.Routes[0]), nil
}

func (f *loneField) RouteFacing(p image.Point, facing sapper.Side, budget int64, _ *sapper.Buffer) (sapper.Route, error) {
	var answer engine.Answer
	if err := f.Field.RouteFacing(p, facingOf(facing, f.moves), budget, &answer); err != nil {
		return sapper.Route{}, err
	}
	return publicRoute(answer.Routes[0]), nil
}

func (f *loneField) NextFacing(p image.Point, facing sapper.Side, budget int64) (sapper.Step, sapper.Side, int64, error) {
	step, after, price, err := f.Field.NextFacing(p, facingOf(facing, f.moves), budget)
	return step, model.LayoutOf(f.moves).SideOf(after), price, err
}

func (f *loneField) Within(limit float64) ([]image.Point, error) { return f.Field.Within(limit), nil }

// numberOf stands in for the number of an end, which package sapper gives.
func numberOf(root image.Point) int32 { return int32(root.Y<<16 | root.X) }

func (f *loneField) Nearest(budget int64, numbers []int32) error {
	return f.Roots(budget, numberOf, numbers)
}

func (f *loneField) EndOf(p image.Point, budget int64) (number int, at image.Point, err error) {
	route, err := f.Route(p, budget, nil)
	if err != nil {
		return sapper.NoGoal, at, err
	}
	at = route.Steps[0].At
	if at == p {
		at = route.Steps[len(route.Steps)-1].At
	}
	return int(numberOf(at)), at, nil
}

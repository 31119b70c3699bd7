package enginetest

import (
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search"
	"github.com/sapper/sapper/internal/textbook"
)

// A lone solver has just one engine, so no other can cover for it. What that engine
// does not take ends with search.ErrNoEngine, which the checks pass over.
type lone struct {
	searcher     *search.Searcher
	instructions kernel.InstructionSet
	field        loneField
}

func newLoneRig(spec *engine.Spec, p Problem) *Rig {
	g := p.Grid.Packed()
	r := &Rig{
		set:   func(at image.Point, c sapper.Cell) { g.Set(at, c.Kind, c.Terrain) },
		at:    func(at image.Point) sapper.Cell { return sapper.Cell{Kind: g.Kind(at), Terrain: g.Terrain(at)} },
		renew: func(p Problem) *Rig { return newLoneRig(spec, p) },
	}
	for _, set := range kernel.Available() {
		r.solvers = append(r.solvers, With(set, func() *lone {
			return &lone{searcher: search.New(g, model.Rules(p.Rules), []*engine.Spec{spec}, sapper.DefaultMemoryLimit), instructions: set}
		}))
	}
	return r
}

// Packed returns a copy of the grid as the engines read it.
func (g *Grid) Packed() *bitgrid.Grid {
	packed := bitgrid.New(g.Size.X, g.Size.Y)
	for i, c := range g.Cells {
		packed.Set(g.Point(i), c.Kind, c.Terrain)
	}
	return packed
}

// Request returns a query as the engines are given it.
func Request(question engine.Question, q sapper.Query, budget int64) *engine.Request {
	return &engine.Request{Question: question, From: q.From, Goals: textbook.Goals(q), Budget: budget, MaxLength: q.MaxLength, Steps: !q.TotalsOnly}
}

// Posed returns the problem as an engine is given it.
func (p Problem) Posed(question engine.Question) *engine.Problem {
	w, posed := model.NewWorld(p.Grid.Packed(), model.Rules(p.Rules)), new(engine.Problem)
	w.Refresh()
	posed.Pose(w, Request(question, p.Query, p.Budget))
	return posed
}

func (l *lone) String() string { return l.instructions.String() }

func (l *lone) answer(ctx context.Context, q Question, query sapper.Query, budget int64) (routes []sapper.Route, err error) {
	var answer engine.Answer
	solve := l.searcher.Solve
	if q.Name == Closest.Name {
		solve = l.searcher.Closest
	}
	if err := solve(ctx, Request(q.posedAs, query, budget), &answer); err != nil {
		return nil, err
	}
	for _, route := range answer.Routes {
		routes = append(routes, sapper.Route(route))
	}
	return routes, nil
}

func (l *lone) Reachable(ctx context.Context, query sapper.Query, budget int64, trial ...sapper.Edit) (bool, error) {
	var edits []model.Edit
	for _, e := range trial {
		edits = append(edits, model.Edit{At: e.At, Kind: e.Cell.Kind, Terrain: e.Cell.Terrain})
	}
	query.TotalsOnly = true
	err := l.searcher.Try(ctx, Request(engine.Reachable, query, budget), edits, new(engine.Answer))
	if errors.Is(err, sapper.ErrNoRoute) {
		return false, nil
	}
	return err == nil, err
}

func (l *lone) makeField(p Problem, toGoals bool, opts sapper.FieldOptions) (Field, error) {
	request := Request(engine.Shortest, p.Query, p.Budget)
	request.Extent, request.EveryBudget = engine.FieldToGoals, !opts.FullBudgetOnly
	if !toGoals {
		request.Extent, request.Goals = engine.FieldFromStart, nil
	}
	if opts.Cheapest {
		request.Question = engine.Cheapest
	}
	return &l.field, l.searcher.Fill(context.Background(), request, &l.field.Field)
}

type loneField struct{ search.Field }

func (f *loneField) Totals(p image.Point, budget int64) (sapper.Route, error) {
	route, err := f.Field.Totals(p, budget)
	return sapper.Route(route), err
}

func (f *loneField) Route(p image.Point, budget int64, _ *sapper.Buffer) (sapper.Route, error) {
	var answer engine.Answer
	if err := f.Field.Route(p, budget, &answer); err != nil {
		return sapper.Route{}, err
	}
	return sapper.Route(answer.Routes[0]), nil
}

func (f *loneField) Within(length float64) ([]image.Point, error) { return f.Field.Within(length), nil }

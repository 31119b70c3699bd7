package sapper

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search"
)

// Unlimited is the budget that never runs out.
const Unlimited int64 = math.MaxInt64

// DefaultMemoryLimit is the most scratch memory, in bytes, that a [Finder]
// takes unless [Finder.SetMemoryLimit] says otherwise.
const DefaultMemoryLimit int64 = 2 << 30

// Errors to test for with [errors.Is]. A search that its context stops returns
// the context's error.
var (
	// ErrNoRoute means that no route exists within the budget and the length.
	ErrNoRoute = engine.ErrNoRoute
	// ErrMemoryLimit means that a search would have outgrown the Finder's
	// memory limit. The Finder stays usable.
	ErrMemoryLimit = run.ErrMemoryLimit
	// ErrStaleField means that the map was edited after the [Field] was made.
	ErrStaleField = errors.New("the map has changed since the field was made")
)

// A Query says where a route runs, and how the answer is wanted.
type Query struct {
	// From is the start. It is never paid for, and may be of any kind.
	From image.Point
	// To is the goal. It is entered like any other cell.
	To image.Point
	// OrTo lists further goals. Reaching any goal counts, and there is one
	// trade-off curve over them all.
	OrTo []image.Point
	// MaxLength, unless it is 0, rules out longer routes.
	MaxLength float64
	// TotalsOnly leaves out [Route.Steps], which saves time and memory.
	TotalsOnly bool
	// Buffer, unless it is nil, holds the answer in place of new memory.
	Buffer *Buffer
}

// A Finder searches one map under one set of rules. It keeps its scratch memory
// between searches, and serves one goroutine at a time.
type Finder struct {
	m        *Map
	searcher *search.Searcher
	goals    []image.Point
	trial    []model.Edit
	totals   Buffer // holds a route that has no steps, so that it needs no Buffer
}

// NewFinder returns a Finder for m under a copy of the rules. It reports rules
// that are invalid, or that do not go together.
func NewFinder(m *Map, rules Rules) (*Finder, error) {
	if m.Bounds().Empty() {
		return nil, errors.New("the map was not made by NewMap")
	}
	if err := rules.check(); err != nil {
		return nil, err
	}
	return &Finder{m: m, searcher: search.New(m.grid, model.Rules(rules), search.Engines, DefaultMemoryLimit)}, nil
}

// SetMemoryLimit sets the most scratch memory, in bytes, that the Finder takes.
// A search that needs more ends with [ErrMemoryLimit], and what earlier searches
// left is never the cause. A field counts while it is being made. A limit of 0 or
// less means [DefaultMemoryLimit].
func (f *Finder) SetMemoryLimit(bytes int64) {
	if bytes <= 0 {
		bytes = DefaultMemoryLimit
	}
	if f.searcher != nil {
		f.searcher.SetMemoryLimit(bytes)
	}
}

// Shortest returns the route of least length within the budget and, among
// those, of least spent.
func (f *Finder) Shortest(ctx context.Context, q Query, budget int64) (Route, error) {
	return f.one(ctx, engine.Shortest, q, budget, false)
}

// Cheapest returns the route of least spent within the budget and, among those,
// of least length.
func (f *Finder) Cheapest(ctx context.Context, q Query, budget int64) (Route, error) {
	return f.one(ctx, engine.Cheapest, q, budget, false)
}

// Closest returns the Shortest route to the reachable cell that is nearest a
// goal as the crow flies. Among equally near cells it takes the one reached
// soonest. There always is one, if only the start.
func (f *Finder) Closest(ctx context.Context, q Query, budget int64) (Route, error) {
	return f.one(ctx, engine.Shortest, q, budget, true)
}

// Tradeoffs returns a route for each point of the trade-off curve within the
// budget, least spent first. Each spends more than the one before, and is
// shorter. Without a [Query.Buffer] it allocates the slice, even for totals.
func (f *Finder) Tradeoffs(ctx context.Context, q Query, budget int64) ([]Route, error) {
	request, err := f.request(ctx, engine.Tradeoffs, q, budget)
	if err != nil {
		return nil, err
	}
	b := q.Buffer.orNew()
	if err := f.searcher.Solve(ctx, &request, &b.answer); err != nil {
		return nil, err
	}
	b.curve = slices.Grow(b.curve[:0], len(b.answer.Routes))
	for _, route := range b.answer.Routes {
		b.curve = append(b.curve, Route(route))
	}
	return b.curve, nil
}

// Reachable reports whether there is a route within the budget, on the map as
// it would be after the trial edits. The map itself is left alone. Without
// prices it is several times cheaper than finding the route.
func (f *Finder) Reachable(ctx context.Context, q Query, budget int64, trial ...Edit) (bool, error) {
	request, err := f.request(ctx, engine.Reachable, q, budget)
	if err != nil {
		return false, err
	}
	f.trial = f.trial[:0]
	for _, e := range trial {
		if err := f.m.checkEdit(e); err != nil {
			return false, err
		}
		f.trial = append(f.trial, model.Edit{At: e.At, Kind: e.Cell.Kind, Terrain: e.Cell.Terrain})
	}
	request.Steps = false
	err = f.searcher.Try(ctx, &request, f.trial, &f.totals.answer)
	if errors.Is(err, ErrNoRoute) {
		return false, nil
	}
	return err == nil, err
}

// one asks a question whose answer is one route.
func (f *Finder) one(ctx context.Context, question engine.Question, q Query, budget int64, orClosest bool) (Route, error) {
	request, err := f.request(ctx, question, q, budget)
	if err != nil {
		return Route{}, err
	}
	b := &f.totals
	if !q.TotalsOnly {
		b = q.Buffer.orNew()
	}
	if orClosest {
		err = f.searcher.Closest(ctx, &request, &b.answer)
	} else {
		err = f.searcher.Solve(ctx, &request, &b.answer)
	}
	if err != nil {
		return Route{}, err
	}
	return Route(b.answer.Routes[0]), nil
}

func (f *Finder) request(ctx context.Context, question engine.Question, q Query, budget int64) (engine.Request, error) {
	f.goals = append(append(f.goals[:0], q.To), q.OrTo...)
	err := f.m.checkPoint("start", q.From)
	if err == nil {
		err = f.checkSearch(ctx, "goal", f.goals, budget, q.MaxLength)
	}
	return engine.Request{
		Question:  question,
		From:      q.From,
		Goals:     f.goals,
		Budget:    budget,
		MaxLength: q.MaxLength,
		Steps:     !q.TotalsOnly,
	}, err
}

func (f *Finder) checkSearch(ctx context.Context, role string, points []image.Point, budget int64, maxLength float64) error {
	switch {
	case ctx == nil:
		return errors.New("the context is nil")
	case maxLength < 0 || math.IsNaN(maxLength):
		return fmt.Errorf("maximum length %g is not 0 or more", maxLength)
	}
	for _, p := range points {
		if err := f.m.checkPoint(role, p); err != nil {
			return err
		}
	}
	return checkBudget(budget)
}

func checkBudget(budget int64) error {
	if budget < 0 {
		return fmt.Errorf("budget %d is negative", budget)
	}
	return nil
}

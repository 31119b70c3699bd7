package sapper

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync/atomic"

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
	// ErrStaleField means that the map, the cost layer or the ends of a [Field] were edited after it was made.
	// [Finder.Repair] makes it current again.
	ErrStaleField = errors.New("the map, the cost layer or the list of ends has changed since the field was made")
)

var errNilContext = errors.New("the context is nil")

// A Query says where a route runs, and how the answer is wanted.
type Query struct {
	// From is the start. It is never paid for, and may be of any kind.
	From image.Point
	// To is the goal. It is entered like any other cell.
	To image.Point
	// OrTo lists further goals. Reaching any goal counts, and there is one
	// trade-off curve over them all.
	OrTo []image.Point
	// GoalRadius makes a goal of every cell whose centre is at most so far from a
	// goal's. On hexagons it counts steps. Walls between them do not matter, unless InSight is set.
	GoalRadius float64
	// InSight keeps, of the cells within GoalRadius, those whose line to the goal is clear, as
	// [Finder.LineOfSight] says. The goal's own cell may be of any kind.
	InSight bool
	// Avoid lists cells that are bedrock for this query alone, such as those that
	// other units stand on. The map is not edited, so fields stay current.
	Avoid []image.Point
	// MaxLength, unless it is 0, rules out longer routes.
	MaxLength float64
	// Facing is the way that the unit faces before its first move, for [Rules.TurnLength].
	Facing Side
	// TotalsOnly leaves out [Route.Steps], which saves time and memory.
	TotalsOnly bool
	// Buffer, unless it is nil, holds the answer in place of new memory.
	Buffer *Buffer
}

// A Finder searches one map under one set of rules. It keeps its scratch memory
// between searches, and serves one goroutine at a time.
type Finder struct {
	m        *Map
	rules    Rules // with a table of terrain of its own
	searcher *search.Searcher
	asked    engine.Request
	// Copies of a request's lists, so that the caller's need not be on the heap.
	goals, avoided []image.Point
	trial          []model.Edit
	totals         Buffer // holds a route that has no steps, so that it needs no Buffer
	// task is that which has begun and not ended. One that is forgotten ends at any moment.
	task atomic.Pointer[taskState]
}

// NewFinder returns a Finder for m under a copy of the rules. It reports rules
// that are invalid, or that do not go with each other or with the map's fences.
func NewFinder(m *Map, rules Rules) (*Finder, error) {
	if m.Bounds().Empty() {
		return nil, errNoMap
	}
	if err := rules.check(m); err != nil {
		return nil, err
	}
	m.hasFinder.Store(true)
	searcher := search.New(m.inner, rules.on(m), search.Engines, DefaultMemoryLimit)
	if err := searcher.Conflict(); err != nil {
		return nil, err
	}
	rules.Terrain = searcher.Rules().AsGiven().Terrain
	return &Finder{m: m, rules: rules, searcher: searcher}, nil
}

// SetMemoryLimit sets the most scratch memory, in bytes, that the Finder takes.
// A search that needs more ends with [ErrMemoryLimit], and what earlier searches
// left is never the cause. A field counts while it is being made. A limit of 0 or
// less means [DefaultMemoryLimit].
func (f *Finder) SetMemoryLimit(bytes int64) {
	if bytes <= 0 {
		bytes = DefaultMemoryLimit
	}
	if f.searcher == nil {
		return
	}
	f.searcher.SetMemoryLimit(bytes)
	if f.task.Load() == nil {
		f.searcher.FitMemoryLimit()
	}
}

// Shortest returns the route of least length within the budget and, among
// those, of least spent.
func (f *Finder) Shortest(ctx context.Context, q Query, budget int64) (Route, error) {
	return f.one(ctx, engine.Shortest, &q, budget, false)
}

// Cheapest returns the route of least spent within the budget and, among those,
// of least length.
func (f *Finder) Cheapest(ctx context.Context, q Query, budget int64) (Route, error) {
	return f.one(ctx, engine.Cheapest, &q, budget, false)
}

// Closest returns the Shortest route to the reachable cell that is nearest a
// goal as the crow flies. Among equally near cells it takes the one reached
// soonest. There always is one, if only the start.
func (f *Finder) Closest(ctx context.Context, q Query, budget int64) (Route, error) {
	return f.one(ctx, engine.Shortest, &q, budget, true)
}

// Tradeoffs returns a route for each point of the trade-off curve within the
// budget, least spent first. Each spends more than the one before, and is
// shorter. Without a [Query.Buffer] it allocates the slice, even for totals.
func (f *Finder) Tradeoffs(ctx context.Context, q Query, budget int64) ([]Route, error) {
	request, err := f.request(ctx, engine.Tradeoffs, &q, budget)
	if err != nil {
		return nil, err
	}
	b := q.Buffer.orNew()
	if err := f.searcher.Solve(ctx, request, &b.answer); err != nil {
		return nil, err
	}
	b.keepAvoided(&q)
	b.curve = slices.Grow(b.curve[:0], len(b.answer.Routes))
	for _, route := range b.answer.Routes {
		b.curve = append(b.curve, routeOf(route, b.avoided))
	}
	return b.curve, nil
}

// Reachable reports whether there is a route within the budget, on the map as
// it would be after the trial edits. The map itself is left alone. It is
// cheaper than finding the route, and a Finder that is asked often keeps the
// map's regions, from which it answers most questions with no search.
func (f *Finder) Reachable(ctx context.Context, q Query, budget int64, trial ...Edit) (bool, error) {
	request, err := f.request(ctx, engine.Reachable, &q, budget)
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
	request.Steps, request.Trial = false, f.trial
	err = f.searcher.Solve(ctx, request, &f.totals.answer)
	if errors.Is(err, ErrNoRoute) {
		return false, nil
	}
	return err == nil, err
}

// one asks a question whose answer is one route.
func (f *Finder) one(ctx context.Context, question engine.Question, q *Query, budget int64, orClosest bool) (Route, error) {
	request, err := f.request(ctx, question, q, budget)
	if err != nil {
		return Route{}, err
	}
	b := &f.totals
	if !q.TotalsOnly {
		b = q.Buffer.orNew()
	}
	if orClosest {
		err = f.searcher.Closest(ctx, request, &b.answer)
	} else {
		err = f.searcher.Solve(ctx, request, &b.answer)
	}
	if err != nil {
		return Route{}, err
	}
	b.keepAvoided(q)
	return routeOf(b.answer.Routes[0], b.avoided), nil
}

// request fills in the Finder's own, which saves a short query from copying it.
func (f *Finder) request(ctx context.Context, question engine.Question, q *Query, budget int64) (*engine.Request, error) {
	if err := f.checkFree(); err != nil {
		return nil, err
	}
	f.avoided = append(f.avoided[:0], q.Avoid...)
	f.goals = append(append(f.goals[:0], q.To), q.OrTo...)
	r := &f.asked
	r.Question, r.From, r.Goals, r.GoalRadius, r.Avoid = question, q.From, f.goals, q.GoalRadius, f.avoided
	r.Budget, r.MaxLength, r.Steps, r.Trial, r.InSight = budget, q.MaxLength, !q.TotalsOnly, nil, q.InSight
	return r, f.check(ctx, r, q.Facing)
}

// check also gives the request its facing.
func (f *Finder) check(ctx context.Context, r *engine.Request, facing Side) (err error) {
	r.Facing, err = facingOf(facing, f.rules.Moves)
	switch {
	case err != nil:
		return err
	case ctx == nil:
		return errNilContext
	case !(r.MaxLength >= 0):
		return fmt.Errorf("maximum length %g is not 0 or more", r.MaxLength)
	case !(r.GoalRadius >= 0):
		return fmt.Errorf("goal radius %g is not 0 or more", r.GoalRadius)
	case r.InSight && r.GoalRadius == 0:
		return errors.New("to end in sight of a goal needs a goal radius, which may be infinite")
	}
	if err := f.m.checkPoint("start", r.From); err != nil {
		return err
	}
	if err := f.m.checkPoints("start", r.OrFrom); err != nil {
		return err
	}
	if err := f.m.checkPoints("goal", r.Goals); err != nil {
		return err
	}
	if err := f.m.checkPoints("avoided cell", r.Avoid); err != nil {
		return err
	}
	return checkBudget(r.Budget)
}

func checkBudget(budget int64) error {
	if budget < 0 {
		return fmt.Errorf("budget %d is negative", budget)
	}
	return nil
}

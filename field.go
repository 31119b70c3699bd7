package sapper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search"
)

var errNoSearch = errors.New("the field holds no finished search")

// FieldOptions vary a field. The zero value asks for Shortest routes of any
// length.
type FieldOptions struct {
	// Cheapest makes the field answer as [Finder.Cheapest] does.
	Cheapest bool
	// MaxLength, unless it is 0, rules out longer routes. The search then
	// touches only the cells in range.
	MaxLength float64
	// FullBudgetOnly says that every unit has the field's whole budget. Under
	// [Unlimited] the field then keeps one route for each cell in place of a whole
	// curve, which on a large map is far less. A unit that has less, and cannot
	// pay for that route, gets an error.
	FullBudgetOnly bool
	// GoalRadius and InSight are as in a [Query], for a field to goals.
	GoalRadius float64
	InSight    bool
	// Facing is the way that a unit faces before its first move, for [Rules.TurnLength]. A field to goals
	// answers for any other too; see [Field.NextFacing].
	Facing Side
	// Avoid lists cells that are bedrock in this field alone.
	Avoid []image.Point
	// HeadStarts, unless it is empty, has a length for each goal, or each start, which then counts as so
	// much nearer. Lengths in the field are measured from the greatest head start: with 10 and 0, a
	// route of 4 steps to the second goal has the length 14.
	HeadStarts []float64
	// Reuse, unless it is nil, is a field to overwrite in place of new memory. If the search fails,
	// or is cancelled, that field holds nothing: its methods return an error, and it cannot be
	// repaired, but it can be reused again. Bad arguments leave it as it was.
	Reuse *Field
}

// A Field holds the answer for every cell, from one search. Any number of
// goroutines may read it. After an edit of the map, or of the Finder's cost layer,
// every method returns [ErrStaleField] until [Finder.Repair] has brought it up to date.
//
// The methods take the budget that a unit has left, and use at most the budget
// that the field was made with.
type Field struct {
	_       [0]func() // keeps == out of the API
	m       *Map      // nil unless it holds a search
	rules   model.Rules
	version uint64 // of the map and of the cost layer, summed
	field   search.Field
	request engine.Request // with lists of its own, for Repair
	writing atomic.Bool    // a paused task is making it, or repairing it
	lent    atomic.Bool    // a route shares the request's avoided cells
}

// FieldTo finds the routes from every cell to the nearest of the goals.
func (f *Finder) FieldTo(ctx context.Context, goals []image.Point, budget int64, opts FieldOptions) (*Field, error) {
	if len(goals) == 0 {
		return nil, errors.New("a field needs a goal")
	}
	return f.field(ctx, engine.FieldToGoals, goals, budget, &opts)
}

// FieldFrom finds the routes from the start to every cell.
func (f *Finder) FieldFrom(ctx context.Context, start image.Point, budget int64, opts FieldOptions) (*Field, error) {
	return f.FieldFromAny(ctx, []image.Point{start}, budget, opts)
}

// FieldFromAny finds the routes to every cell from the nearest of the starts.
func (f *Finder) FieldFromAny(ctx context.Context, starts []image.Point, budget int64, opts FieldOptions) (*Field, error) {
	switch {
	case len(starts) == 0:
		return nil, errors.New("a field needs a start")
	case opts.GoalRadius != 0 || opts.InSight:
		return nil, errors.New("a field from a start has no goal to give a radius")
	}
	return f.field(ctx, engine.FieldFromStart, starts, budget, &opts)
}

// field is given the goals or the starts.
func (f *Finder) field(ctx context.Context, extent engine.Extent, ends []image.Point, budget int64, opts *FieldOptions) (*Field, error) {
	field := opts.Reuse
	if field == nil {
		field = new(Field)
	}
	if err := f.checkMayWrite(field); err != nil {
		return nil, err
	}
	r := &engine.Request{
		Extent: extent, Budget: budget, MaxLength: opts.MaxLength, EveryBudget: !opts.FullBudgetOnly,
		GoalRadius: opts.GoalRadius, InSight: opts.InSight, Avoid: opts.Avoid,
	}
	if extent == engine.FieldToGoals {
		r.Goals = ends
	} else {
		r.From, r.OrFrom = ends[0], ends[1:]
	}
	if opts.Cheapest {
		r.Question = engine.Cheapest
	}
	if err := cmp.Or(f.check(ctx, r, opts.Facing), checkHeadStarts(opts.HeadStarts, len(ends))); err != nil {
		return nil, err
	}
	field.m = nil
	field.keep(r, opts.HeadStarts)
	if err := f.write(ctx, field, (*search.Searcher).Fill); err != nil {
		return nil, err
	}
	return field, nil
}

func checkHeadStarts(headStarts []float64, ends int) error {
	if len(headStarts) > 0 && len(headStarts) != ends {
		return fmt.Errorf("there are %d head starts for %d goals or starts", len(headStarts), ends)
	}
	for _, length := range headStarts {
		if !(math.Abs(length) <= MaxCost) {
			return fmt.Errorf("a head start of %g is outside %g to %g", length, -MaxCost, MaxCost)
		}
	}
	return nil
}

// keep copies a request into the field's own memory, with its head starts made handicaps.
func (f *Field) keep(r *engine.Request, headStarts []float64) {
	own := &f.request
	if f.lent.Load() && !slices.Equal(own.Avoid, r.Avoid) {
		own.Avoid = nil
		f.lent.Store(false)
	}
	own.Question, own.Extent, own.From, own.Budget = r.Question, r.Extent, r.From, r.Budget
	own.MaxLength, own.EveryBudget, own.GoalRadius, own.InSight, own.Facing = r.MaxLength, r.EveryBudget, r.GoalRadius, r.InSight, r.Facing
	own.Goals, own.OrFrom = append(own.Goals[:0], r.Goals...), append(own.OrFrom[:0], r.OrFrom...)
	if !f.lent.Load() {
		own.Avoid = append(own.Avoid[:0], r.Avoid...)
	}
	own.Handicaps = own.Handicaps[:0]
	if len(headStarts) > 0 {
		most := slices.Max(headStarts)
		for _, headStart := range headStarts {
			own.Handicaps = append(own.Handicaps, length.Difference(most, headStart))
		}
	}
}

// Repair brings a field up to date with the edits of the map and of the cost layer. Every cell
// then has the totals that a new field would give it. The Finder must have the map, the cost
// layer and the rules of the one that made the field. Nothing may read the field meanwhile.
//
// The time follows the number of cells whose totals change. Where that is much of a field
// with a budget, or after edits of more than about one cell in 32, Repair searches afresh. It does so
// too for a few kinds of field and of edit, which docs/changing.md lists.
//
// After an error, such as a cancellation, the field is still stale. It can be repaired later, but
// perhaps only by a new search.
func (f *Finder) Repair(ctx context.Context, field *Field) error {
	if field == nil || field.m == nil {
		return errNoSearch
	}
	if err := f.checkMayWrite(field); err != nil {
		return err
	}
	switch {
	case ctx == nil:
		return errNilContext
	case f.m != field.m:
		return errors.New("the field was made on another map")
	case !field.rules.SameAs(f.searcher.Rules()) || field.rules.Costs != f.searcher.Rules().Costs:
		return errors.New("the field was made under other rules, or with another cost layer")
	case field.rules.Steps != f.searcher.Rules().Steps:
		return errors.New("the field was made with another step layer")
	case field.version == field.currentVersion():
		return nil
	}
	return f.write(ctx, field, (*search.Searcher).Repair)
}

func (f *Finder) checkMayWrite(field *Field) error {
	if err := f.checkFree(); err != nil || !field.writing.Load() {
		return err
	}
	return errors.New("the field is in the middle of a task; finish that, or drop it")
}

// write fills a field, or repairs it.
func (f *Finder) write(ctx context.Context, field *Field, how func(*search.Searcher, context.Context, *engine.Request, *search.Field) error) error {
	field.writing.Store(true)
	defer field.writing.Store(false)
	if err := how(f.searcher, ctx, &field.request, &field.field); err != nil {
		return err
	}
	field.m, field.rules = f.m, *f.searcher.Rules()
	field.version = field.currentVersion()
	return nil
}

// Totals returns the length and the amount spent of the route that
// [Field.Route] would give, without its steps.
func (f *Field) Totals(p image.Point, budget int64) (Route, error) {
	if err := f.check(p, budget); err != nil {
		return Route{}, err
	}
	route, err := f.field.Totals(p, budget)
	return routeOf(route, nil), err
}

// Row writes the [Field.Totals] of each cell in row y, far faster than a call for each. With no route
// the length is +Inf, and 0 is spent. Each slice is nil, or as long as the map is wide.
func (f *Field) Row(y int, budget int64, lengths []float64, spent []int64) error {
	if err := f.check(image.Pt(0, y), budget); err != nil {
		return err
	}
	if width := f.m.Bounds().Dx(); lengths != nil && len(lengths) != width || spent != nil && len(spent) != width {
		return fmt.Errorf("a row of %d cells does not fit %d lengths and %d amounts spent", width, len(lengths), len(spent))
	}
	return f.field.Rows(y, budget, lengths, spent)
}

// Rows is [Field.Row] for as many rows, from y on, as the slices hold, and may be several times as fast.
// Rows(0, budget, lengths, nil) fills an array of the whole map, in which cell x,y is at y×width + x.
func (f *Field) Rows(y int, budget int64, lengths []float64, spent []int64) error {
	if err := f.check(image.Pt(0, y), budget); err != nil {
		return err
	}
	size, cells := f.m.Bounds().Size(), max(len(lengths), len(spent))
	switch {
	case lengths != nil && spent != nil && len(lengths) != len(spent):
		return fmt.Errorf("there is room for %d lengths, but %d amounts spent", len(lengths), len(spent))
	case cells%size.X != 0 || cells/size.X > size.Y-y:
		return fmt.Errorf("%d cells are not whole rows of a map of %d×%d, from row %d on", cells, size.X, size.Y, y)
	}
	return f.field.Rows(y, budget, lengths, spent)
}

// Route returns the route from p to a goal or, in a field made by
// [Finder.FieldFrom] or [Finder.FieldFromAny], from a start to p. The buffer may be nil.
func (f *Field) Route(p image.Point, budget int64, buffer *Buffer) (Route, error) {
	if err := f.check(p, budget); err != nil {
		return Route{}, err
	}
	answer := &buffer.orNew().answer
	return f.routeIn(answer, f.field.Route(p, budget, answer))
}

// RouteFacing is [Field.Route] for a unit that faces some way, in a field made by [Finder.FieldTo].
func (f *Field) RouteFacing(p image.Point, facing Side, budget int64, buffer *Buffer) (Route, error) {
	own, err := f.checkFacing(p, facing, budget)
	if err != nil {
		return Route{}, err
	}
	answer := &buffer.orNew().answer
	return f.routeIn(answer, f.field.RouteFacing(p, own, budget, answer))
}

func (f *Field) routeIn(answer *engine.Answer, err error) (Route, error) {
	if err != nil {
		return Route{}, err
	}
	if len(f.request.Avoid) > 0 {
		f.lent.Store(true)
	}
	return routeOf(answer.Routes[0], f.request.Avoid), nil
}

// Next returns the step that a unit at p should take, and what that step
// spends. At a goal the step is p itself, with the action [Start]. The field
// must have been made by [Finder.FieldTo].
//
// Each step is the first of the route from p. In a Cheapest field with a MaxLength and
// something to spend, such steps together could pass that length. There Next returns
// an error, and a unit follows [Field.Route].
func (f *Field) Next(p image.Point, budget int64) (step Step, price int64, err error) {
	if err := f.check(p, budget); err != nil {
		return Step{}, 0, err
	}
	return f.field.Next(p, budget)
}

// NextFacing is [Field.Next] for a unit that faces some way. It also returns the way that the unit
// faces after the step, to give at the next call. Where turning costs, only such steps together make the shortest route.
func (f *Field) NextFacing(p image.Point, facing Side, budget int64) (step Step, after Side, price int64, err error) {
	own, err := f.checkFacing(p, facing, budget)
	if err != nil {
		return Step{}, facing, 0, err
	}
	next, err := f.field.NextFacing(p, own, budget)
	return next.Step, model.LayoutOf(f.rules.Moves).SideOf(next.Facing), next.Price, err
}

func (f *Field) checkFacing(p image.Point, side Side, budget int64) (geom.Facing, error) {
	if err := f.check(p, budget); err != nil {
		return geom.AnyFacing, err
	}
	return facingOf(side, f.rules.Moves)
}

// NextCells writes where [Field.Next] leads from every cell, far faster than a call for each. The slice has
// an element for each cell, and cells are numbered as y×width + x. A goal, and a cell with no route, is its own next cell.
func (f *Field) NextCells(budget int64, next []int32) error {
	if err := f.check(image.Point{}, budget); err != nil {
		return err
	}
	if size := f.m.Bounds().Size(); len(next) != size.X*size.Y {
		return fmt.Errorf("a map of %d×%d does not fit %d next cells", size.X, size.Y, len(next))
	}
	return f.field.NextCells(budget, next)
}

// Within returns the cells that a route of at most this length serves, in
// reading order: the movement range, in a field made by [Finder.FieldFrom].
func (f *Field) Within(length float64) ([]image.Point, error) {
	if err := f.check(image.Point{}, 0); err != nil {
		return nil, err
	}
	return f.field.Within(length), nil
}

func (f *Field) currentVersion() uint64 { return f.m.inner.Version() + f.rules.Version() }

func (f *Field) check(p image.Point, budget int64) error {
	switch {
	case f == nil || f.m == nil:
		return errNoSearch
	case f.version != f.currentVersion():
		return ErrStaleField
	case p.In(f.m.Bounds()) && budget >= 0: // with no further call, since a unit asks at every step
		return nil
	}
	return cmp.Or(f.m.checkPoint("cell", p), checkBudget(budget))
}

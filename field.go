package sapper

import (
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/search"
)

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
	// GoalRadius is as in a [Query], for a field to goals.
	GoalRadius float64
	// Avoid, unless it is nil, lists cells that are bedrock in this field alone. It
	// is a pointer so that FieldOptions can be compared.
	Avoid *[]image.Point
	// Reuse, unless it is nil, is a field to overwrite in place of new memory.
	Reuse *Field
}

// A Field holds the answer for every cell, from one search. Any number of
// goroutines may read it. After an edit of the map, or of the Finder's cost layer,
// every method returns [ErrStaleField].
//
// The methods take the budget that a unit has left, and use at most the budget
// that the field was made with.
type Field struct {
	_       [0]func() // keeps == out of the API
	m       *Map
	costs   *CostLayer
	version uint64 // of both, summed
	field   search.Field
}

// FieldTo finds the routes from every cell to the nearest of the goals.
func (f *Finder) FieldTo(ctx context.Context, goals []image.Point, budget int64, opts FieldOptions) (*Field, error) {
	if len(goals) == 0 {
		return nil, errors.New("a field needs a goal")
	}
	f.goals = append(f.goals[:0], goals...)
	return f.field(ctx, engine.Request{Extent: engine.FieldToGoals, Goals: f.goals, Budget: budget}, opts)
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
	case opts.GoalRadius != 0:
		return nil, errors.New("a field from a start has no goal to give a radius")
	}
	f.starts = append(f.starts[:0], starts...)
	return f.field(ctx, engine.Request{Extent: engine.FieldFromStart, From: f.starts[0], OrFrom: f.starts[1:], Budget: budget}, opts)
}

func (f *Finder) field(ctx context.Context, request engine.Request, opts FieldOptions) (*Field, error) {
	request.MaxLength, request.EveryBudget, request.GoalRadius = opts.MaxLength, !opts.FullBudgetOnly, opts.GoalRadius
	if opts.Avoid != nil {
		request.Avoid = f.copyOfAvoided(*opts.Avoid)
	}
	if err := f.check(ctx, &request); err != nil {
		return nil, err
	}
	if opts.Cheapest {
		request.Question = engine.Cheapest
	}
	field := opts.Reuse
	if field == nil {
		field = new(Field)
	}
	field.m = nil
	if err := f.searcher.Fill(ctx, &request, &field.field); err != nil {
		return nil, err
	}
	field.m, field.costs = f.m, f.costs
	field.version = field.currentVersion()
	return field, nil
}

// Totals returns the length and the amount spent of the route that
// [Field.Route] would give, without its steps.
func (f *Field) Totals(p image.Point, budget int64) (Route, error) {
	if err := f.check(p, budget); err != nil {
		return Route{}, err
	}
	route, err := f.field.Totals(p, budget)
	return Route(route), err
}

// Route returns the route from p to a goal or, in a field made by
// [Finder.FieldFrom] or [Finder.FieldFromAny], from a start to p. The buffer may be nil.
func (f *Field) Route(p image.Point, budget int64, buffer *Buffer) (Route, error) {
	if err := f.check(p, budget); err != nil {
		return Route{}, err
	}
	answer := &buffer.orNew().answer
	if err := f.field.Route(p, budget, answer); err != nil {
		return Route{}, err
	}
	return Route(answer.Routes[0]), nil
}

// Next returns the step that a unit at p should take, and what that step
// spends. At a goal the step is p itself, with the action [Start]. The field
// must have been made by [Finder.FieldTo].
//
// Each step is the first of the route from p. In a Cheapest field with a
// MaxLength, later cells have that whole length to use again, so a unit that must
// keep within it should follow [Field.Route].
func (f *Field) Next(p image.Point, budget int64) (step Step, price int64, err error) {
	if err := f.check(p, budget); err != nil {
		return Step{}, 0, err
	}
	return f.field.Next(p, budget)
}

// Within returns the cells that a route of at most this length serves, in
// reading order: the movement range, in a field made by [Finder.FieldFrom].
func (f *Field) Within(length float64) ([]image.Point, error) {
	if err := f.check(image.Point{}, 0); err != nil {
		return nil, err
	}
	return f.field.Within(length), nil
}

func (f *Field) currentVersion() uint64 { return f.m.inner.Version() + f.costs.version() }

func (f *Field) check(p image.Point, budget int64) error {
	switch {
	case f == nil || f.m == nil:
		return errors.New("the field holds no finished search")
	case f.version != f.currentVersion():
		return ErrStaleField
	}
	if err := f.m.checkPoint("cell", p); err != nil {
		return err
	}
	return checkBudget(budget)
}

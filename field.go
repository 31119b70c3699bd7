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
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/parallel"
	"github.com/sapper/sapper/internal/search"
)

var errNoSearch = errors.New("the field holds no finished search")

// AllCores is the number of workers that asks for one on each core.
const AllCores = -1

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
	// SkipNoData makes the methods that read many cells at once give no route to one whose cost or height is not finite, as a
	// raster's users expect. Otherwise a field to goals has routes that walk off such cells, and the methods for one cell still do.
	SkipNoData bool
	// Workers is how many goroutines may share the search of a large field, and the reading of its steps, or [AllCores];
	// 0 means one. The field is the same for any number. Some rules keep a search to one, as docs/library.md lists, and so does a [Task].
	Workers int
	// Reuse, unless it is nil, is a field to overwrite in place of new memory. If the search fails,
	// or is cancelled, that field holds nothing: its methods return an error, and it cannot be
	// repaired, but it can be reused again. Bad arguments leave it as it was.
	Reuse *Field
}

// A Field holds the answer for every cell, from one search. Any number of
// goroutines may read it. After an edit of the map, of the Finder's cost layer or of the field's ends,
// every read returns [ErrStaleField] until [Finder.Repair] has brought it up to date.
//
// The methods take the budget that a unit has left, and use at most the budget
// that the field was made with.
type Field struct {
	_       [0]func() // keeps == out of the API
	m       *Map      // nil unless it holds a search
	rules   model.Rules
	writes  uint64 // how often it has been made or repaired
	version uint64 // of the map, the layers and the ends, summed
	field   search.Field
	ends    ends
	request engine.Request // with lists of its own, for Repair
	writing atomic.Bool    // a paused task is making it, or repairing it
	lent    atomic.Bool    // a route shares the request's avoided cells

	skipsNoData bool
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
		GoalRadius: opts.GoalRadius, InSight: opts.InSight, Avoid: opts.Avoid, Workers: parallel.Workers(cmp.Or(opts.Workers, 1)),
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
	field.m, field.skipsNoData = nil, opts.SkipNoData && extent == engine.FieldToGoals
	field.keep(r)
	field.ends.reset(ends, opts.HeadStarts)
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

// keep copies a request into the field's own memory, but for its ends.
func (f *Field) keep(r *engine.Request) {
	avoid := f.request.Avoid
	if f.lent.Load() && !slices.Equal(avoid, r.Avoid) {
		avoid = nil
		f.lent.Store(false)
	}
	if !f.lent.Load() {
		avoid = append(avoid[:0], r.Avoid...)
	}
	f.request = engine.Request{
		Question: r.Question, Extent: r.Extent, Budget: r.Budget, MaxLength: r.MaxLength, EveryBudget: r.EveryBudget,
		Facing: r.Facing, GoalRadius: r.GoalRadius, InSight: r.InSight, Avoid: avoid, Workers: r.Workers,
	}
}

// Repair brings a field up to date with the edits of the map, of the cost layer and of its ends. Every cell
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
	case field.ends.isRebased:
		return f.write(ctx, field, (*search.Searcher).Fill)
	}
	return f.write(ctx, field, (*search.Searcher).Repair)
}

func (f *Finder) checkMayWrite(field *Field) error {
	return cmp.Or(f.checkFree(), field.checkFree())
}

func (f *Field) checkFree() error {
	if f.writing.Load() {
		return errors.New("the field is in the middle of a task; finish that, or drop it")
	}
	return nil
}

// write fills a field, or repairs it.
func (f *Finder) write(ctx context.Context, field *Field, how func(*search.Searcher, context.Context, *engine.Request, *search.Field) error) error {
	field.writing.Store(true)
	defer field.writing.Store(false)
	field.ends.writeTo(&field.request)
	if err := how(f.searcher, ctx, &field.request, &field.field); err != nil {
		return err
	}
	field.m, field.rules = f.m, *f.searcher.Rules()
	field.ends.settle()
	field.writes++
	field.version = field.currentVersion()
	return nil
}

// Revision returns a number that rises whenever the field is repaired or overwritten. While it stays the same, what was
// read from the field still holds. It gives the error that a read would, such as [ErrStaleField].
func (f *Field) Revision() (uint64, error) {
	if err := f.check(image.Point{}, 0); err != nil {
		return 0, err
	}
	return f.writes, nil
}

// Map returns the one that the field was made on, or nil if it holds no search.
func (f *Field) Map() *Map {
	if f == nil {
		return nil
	}
	return f.m
}

// UnitSize returns the [Rules.Size] that it was made under, which is 1 or more, or 0 if it holds no search.
func (f *Field) UnitSize() int {
	if f.Map() == nil {
		return 0
	}
	return f.rules.Size
}

func (f *Field) currentVersion() uint64 {
	return f.m.inner.Version() + f.rules.Version() + f.ends.edits
}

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

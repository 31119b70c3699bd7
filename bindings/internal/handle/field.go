package handle

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/length"
)

// A field is a [sapper.Field], with what its routes and its picture need.
type field struct {
	guard
	sapper.Field
	origin
}

func (*field) noun() string { return "field" }

// An origin is the search that made a field.
type origin struct {
	scene      scene
	ends       []image.Point
	fromStarts bool
	budget     int64
	opts       sapper.FieldOptions
	avoided    []image.Point // as its routes give them
}

func (q *FieldQuery) toGo() (origin, error) {
	ends, errEnds := pointsOf(&q.Ends)
	avoided, errAvoid := pointsOf(&q.Terms.Avoid)
	headStarts, errHeadStarts := q.HeadStarts.slice()
	facing, errFacing := sideOf(q.Terms.Facing)
	opts := sapper.FieldOptions{
		Cheapest: q.Cheapest != 0, FullBudgetOnly: q.FullBudgetOnly != 0, Facing: facing, InSight: q.Terms.InSight != 0,
		MaxLength: length.AsMaxLength(q.Terms.MaxLength), GoalRadius: q.Terms.Within, Avoid: avoided, HeadStarts: slices.Clone(headStarts),
		SkipNoData: q.SkipNoData != 0, Workers: int(q.Workers),
	}
	o := origin{ends: ends, fromStarts: q.FromStarts != 0, budget: q.Terms.Budget, opts: opts}
	if q.BareRoutes == 0 {
		o.avoided = avoided
	}
	return o, cmp.Or(errEnds, errAvoid, errHeadStarts, errFacing)
}

func (f *finder) fill(ctx context.Context, target *field, o origin) error {
	o.scene, o.opts.Reuse = f.scene, &target.Field
	search := f.FieldTo
	if o.fromStarts {
		search = f.FieldFromAny
	}
	_, err := search(ctx, o.ends, o.budget, o.opts)
	if err == nil {
		target.origin = o
	}
	return err
}

// prepareField returns a new field or, unless reuse is 0, claims that one.
func (f *finder) prepareField(in *invocation, q *FieldQuery, reuse Handle) (target *field, o origin, err error) {
	if q == nil {
		return nil, o, errNull
	}
	if o, err = q.toGo(); err != nil || reuse == 0 {
		return new(field), o, err
	}
	target, err = open[*field](in, reuse, writing)
	if err != nil {
		return nil, o, err
	}
	// Another thread may have sized its arrays by that map.
	if old := target.scene.board; old.Bounds() != f.board.Bounds() || old.Shape().Depth != f.board.Shape().Depth {
		err = errors.New("the field to reuse is of a map of another size")
	}
	return target, o, err
}

// named returns the handle of a field that has been filled.
func (f *field) named(reuse Handle) Handle {
	if reuse != 0 {
		return reuse
	}
	return newHandle(f)
}

// FieldSearch makes a field, or overwrites one.
func FieldSearch(call *Call, h Handle, q *FieldQuery, fieldHandle *Handle) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		if fieldHandle == nil {
			return errNull
		}
		target, o, err := f.prepareField(in, q, *fieldHandle)
		if err == nil {
			err = f.fill(in, target, o)
		}
		if err == nil {
			*fieldHandle = target.named(*fieldHandle)
		}
		return err
	})
}

// FieldRepair brings a field up to date.
func FieldRepair(call *Call, h, fieldHandle Handle) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		target, err := open[*field](in, fieldHandle, writing)
		if err != nil {
			return err
		}
		return f.Repair(in, &target.Field)
	})
}

// FieldAddEnd gives a field a goal, or a start.
func FieldAddEnd(call *Call, h Handle, cell *Point, headStart float64, number *int64) Status {
	return serve(call, func(in *invocation) error {
		f, err := open[*field](in, h, writing)
		if err := cmp.Or(err, need(cell), need(number)); err != nil {
			return err
		}
		added, err := f.AddEnd(cell.toGo(), headStart)
		if err == nil {
			*number = int64(added)
		}
		return err
	})
}

// FieldRemoveEnd takes one away.
func FieldRemoveEnd(call *Call, h Handle, number int64) Status {
	return serve(call, func(in *invocation) error {
		f, err := open[*field](in, h, writing)
		if err != nil {
			return err
		}
		return f.RemoveEnd(int(number))
	})
}

// openField claims a field, and its map, for reading.
func openField(in *invocation, h Handle) (*field, error) {
	f, err := open[*field](in, h, reading)
	if err == nil {
		err = f.scene.claim(in)
	}
	return f, err
}

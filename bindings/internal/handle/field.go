package handle

import (
	"cmp"
	"errors"
	"image"
	"reflect"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/length"
)

// A FieldQuery asks for the routes of every cell.
type FieldQuery struct {
	Ends                     List[Point]
	FromStarts               int64
	Terms                    Terms
	Cheapest, FullBudgetOnly int64
	HeadStarts               List[float64]
}

// A field is a [sapper.Field], with all that it takes to search it again if its map gains a cost layer.
type field struct {
	guard
	sapper.Field
	origin
}

func (*field) noun() string { return "field" }

// An origin is the search that made a field.
type origin struct {
	scene      scene
	rules      sapper.Rules
	ends       []image.Point
	fromStarts bool
	budget     int64
	opts       sapper.FieldOptions
}

func (q *FieldQuery) toGo() (origin, error) {
	ends, errEnds := pointsOf(&q.Ends)
	avoided, errAvoid := pointsOf(&q.Terms.Avoid)
	headStarts, errHeadStarts := q.HeadStarts.slice()
	opts := sapper.FieldOptions{
		Cheapest: q.Cheapest != 0, FullBudgetOnly: q.FullBudgetOnly != 0,
		MaxLength: length.AsMaxLength(q.Terms.MaxLength), GoalRadius: q.Terms.Within, Avoid: &avoided,
	}
	if headStarts != nil {
		opts.HeadStarts = new(slices.Clone(headStarts))
	}
	return origin{ends: ends, fromStarts: q.FromStarts != 0, budget: q.Terms.Budget, opts: opts}, cmp.Or(errEnds, errAvoid, errHeadStarts)
}

func (f *finder) fill(in *invocation, target *field, o origin) error {
	o.scene, o.rules, o.opts.Reuse = f.scene, f.rules, &target.Field
	search := f.FieldTo
	if o.fromStarts {
		search = f.FieldFromAny
	}
	_, err := search(in, o.ends, o.budget, o.opts)
	if err == nil {
		target.origin = o
	}
	return err
}

// FieldSearch makes a field, or overwrites one.
func FieldSearch(call *Call, h Handle, q *FieldQuery, fieldHandle *Handle) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		if q == nil || fieldHandle == nil {
			return errNull
		}
		o, err := q.toGo()
		if err != nil {
			return err
		}
		if *fieldHandle == 0 {
			target := new(field)
			err = f.fill(in, target, o)
			if err == nil {
				*fieldHandle = newHandle(target)
			}
			return err
		}
		target, err := open[*field](in, *fieldHandle, writing)
		switch {
		case err != nil:
			return err
		case target.scene.board.Bounds() != f.board.Bounds(): // another thread may have sized its arrays by it
			return errors.New("the field to reuse is of a map of another size")
		}
		return f.fill(in, target, o)
	})
}

// FieldRepair brings a field up to date.
func FieldRepair(call *Call, h, fieldHandle Handle) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		target, err := open[*field](in, fieldHandle, writing)
		if err != nil {
			return err
		}
		if f.lacksOnlyCosts(target) {
			return f.fill(in, target, target.origin)
		}
		return f.Repair(in, &target.Field)
	})
}

// lacksOnlyCosts reports whether a field is of this finder's map and rules, from before the map had a cost layer.
func (f *finder) lacksOnlyCosts(target *field) bool {
	if target.scene != f.scene || target.rules.Costs == f.rules.Costs {
		return false
	}
	own := f.rules
	own.Costs = nil
	return reflect.DeepEqual(own, target.rules)
}

// openField claims a field, and its map, for reading.
func openField(in *invocation, h Handle) (*field, error) {
	f, err := open[*field](in, h, reading)
	if err == nil {
		err = f.scene.claim(in)
	}
	if err == nil && f.rules.Costs != f.scene.costsFrom.costs {
		err = sapper.ErrStaleField
	}
	return f, err
}

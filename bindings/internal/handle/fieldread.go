package handle

import (
	"errors"
	"image"
	"unsafe"

	"github.com/sapper/sapper"
)

// A Move is a unit's next step, and its price.
type Move struct {
	To            Point
	Action, Price int64
}

func onField(call *Call, h Handle, body func(*invocation, *field) error) Status {
	return serve(call, func(in *invocation) error {
		f, err := openField(in, h)
		if err != nil {
			return err
		}
		return body(in, f)
	})
}

// FieldRoute gives one cell's route.
func FieldRoute(call *Call, h Handle, cell *Point, budget, totalsOnly int64, routes *List[Route]) Status {
	return onField(call, h, func(_ *invocation, f *field) (err error) {
		var route sapper.Route
		switch {
		case cell == nil:
			err = errNull
		case totalsOnly != 0:
			route, err = f.Totals(cell.toGo(), budget)
		default:
			route, err = f.Route(cell.toGo(), budget, nil)
		}
		if err != nil {
			return err
		}
		return giveRoutes(routes, route)
	})
}

// FieldNext gives one cell's next move.
func FieldNext(call *Call, h Handle, cell *Point, budget int64, move *Move) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		if cell == nil || move == nil {
			return errNull
		}
		step, price, err := f.Next(cell.toGo(), budget)
		if err == nil {
			*move = Move{pointOf(step.At), int64(step.Action), price}
		}
		return err
	})
}

// FieldWithin lists the cells in range.
func FieldWithin(call *Call, h Handle, length float64, cells *List[Point]) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		within, err := f.Within(length)
		if err != nil {
			return err
		}
		return give(cells, within, pointOf)
	})
}

// FieldGet fills the caller's arrays. Any may be nil.
func FieldGet(call *Call, h Handle, budget int64, lengths *float64, spent *int64, next *Point) Status {
	return onField(call, h, func(in *invocation, f *field) (err error) {
		size := f.scene.board.Bounds().Max
		for y := 0; y < size.Y && err == nil; y++ {
			if err = in.Err(); err == nil && (lengths != nil || spent != nil) {
				err = f.Row(y, budget, rowOf(lengths, y, size), rowOf(spent, y, size))
			}
			if err == nil {
				err = f.getNext(y, budget, rowOf(next, y, size))
			}
		}
		return err
	})
}

func rowOf[T any](array *T, y int, size image.Point) []T {
	if array == nil {
		return nil
	}
	return unsafe.Slice(array, size.X*size.Y)[y*size.X:][:size.X]
}

func (f *field) getNext(y int, budget int64, next []Point) error {
	for x := range next {
		step, _, err := f.Next(image.Pt(x, y), budget)
		if err != nil {
			if step.At = image.Pt(x, y); !errors.Is(err, sapper.ErrNoRoute) {
				return err
			}
		}
		next[x] = pointOf(step.At)
	}
	return nil
}

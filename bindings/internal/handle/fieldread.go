package handle

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/sapper/sapper"
)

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
		return giveRoutes(routes, f.avoided, route)
	})
}

// FieldRouteFacing is FieldRoute for a unit that faces some way.
func FieldRouteFacing(call *Call, h Handle, cell *Point, facing, budget, totalsOnly int64, routes *List[Route]) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		side, err := sideOf(facing)
		if err := cmp.Or(err, need(cell)); err != nil {
			return err
		}
		route, err := f.RouteFacing(cell.toGo(), side, budget, nil)
		if err != nil {
			return err
		}
		if totalsOnly != 0 {
			route.Steps = nil
		}
		return giveRoutes(routes, f.avoided, route)
	})
}

// FieldEndOf gives the end of one cell's route.
func FieldEndOf(call *Call, h Handle, cell *Point, budget int64, end *End) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		if cell == nil || end == nil {
			return errNull
		}
		number, at, err := f.EndOf(cell.toGo(), budget)
		if err == nil {
			*end = End{pointOf(at), int64(number)}
		}
		return err
	})
}

// FieldLegalMoves lists one cell's moves.
func FieldLegalMoves(call *Call, h Handle, cell *Point, facing, budget int64, moves *List[LegalMove]) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		side, err := sideOf(facing)
		if err := cmp.Or(err, need(cell)); err != nil {
			return err
		}
		legal, err := f.LegalMoves(cell.toGo(), side, budget, nil)
		if err != nil {
			return err
		}
		return give(moves, legal, func(m sapper.Move) LegalMove {
			return LegalMove{moveOf(m.Step, m.Price), int64(m.Facing), m.Length, m.RestLength, m.RestSpent}
		})
	})
}

func moveOf(step sapper.Step, price int64) Move {
	return Move{pointOf(step.At), int64(step.Action), price}
}

// FieldNext gives one cell's next move.
func FieldNext(call *Call, h Handle, cell *Point, budget int64, move *Move) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		if cell == nil || move == nil {
			return errNull
		}
		step, price, err := f.Next(cell.toGo(), budget)
		if err == nil {
			*move = moveOf(step, price)
		}
		return err
	})
}

// FieldNextFacing is FieldNext for a unit that faces some way, which it turns.
func FieldNextFacing(call *Call, h Handle, cell *Point, facing *int64, budget int64, move *Move) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		if cell == nil || facing == nil || move == nil {
			return errNull
		}
		side, err := sideOf(*facing)
		if err != nil {
			return err
		}
		step, after, price, err := f.NextFacing(cell.toGo(), side, budget)
		if err == nil {
			*move, *facing = moveOf(step, price), int64(after)
		}
		return err
	})
}

// FieldNextMoves gives the next move of each of some units. One with no route stays where it is.
func FieldNextMoves(call *Call, h Handle, cells *List[Point], budgets *List[int64], moves *Move) Status {
	return FieldNextMovesFacing(call, h, cells, nil, budgets, moves)
}

// FieldNextMovesFacing also turns the units, if they have facings.
func FieldNextMovesFacing(call *Call, h Handle, cells *List[Point], facings *uint8, budgets *List[int64], moves *Move) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		points, errCells := cells.slice()
		purses, errBudgets := budgets.slice()
		switch err := cmp.Or(errCells, errBudgets); {
		case err != nil || len(points) == 0:
			return err
		case moves == nil:
			return errNull
		case len(purses) != 1 && len(purses) != len(points):
			return fmt.Errorf("there are %d budgets for %d units", len(purses), len(points))
		}
		found := unsafe.Slice(moves, len(points))
		for i, at := range points {
			var step sapper.Step
			var price int64
			var err error
			if budget := ith(purses, i); facings == nil {
				step, price, err = f.Next(at.toGo(), budget)
			} else {
				step, price, err = f.turn(at, &unsafe.Slice(facings, len(points))[i], budget)
			}
			switch {
			case err == nil:
				found[i] = moveOf(step, price)
			case errors.Is(err, sapper.ErrNoRoute):
				found[i] = Move{To: at, Action: noAction}
			default:
				return err
			}
		}
		return nil
	})
}

// turn gives a unit's next step and, if there is one, overwrites its facing.
func (f *field) turn(cell Point, facing *uint8, budget int64) (sapper.Step, int64, error) {
	step, after, price, err := f.NextFacing(cell.toGo(), sapper.Side(*facing), budget)
	if err == nil {
		*facing = uint8(after)
	}
	return step, price, err
}

const noAction = -1

// FieldNextCells fills the caller's array with the number of each cell's next.
func FieldNextCells(call *Call, h Handle, budget int64, next *int32) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		if next == nil {
			return errNull
		}
		return f.NextCells(budget, unsafe.Slice(next, f.scene.board.cells()))
	})
}

// FieldNearest fills the caller's array with the number of each cell's end.
func FieldNearest(call *Call, h Handle, budget int64, numbers *int32) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		if numbers == nil {
			return errNull
		}
		return f.Nearest(budget, unsafe.Slice(numbers, f.scene.board.cells()))
	})
}

// FieldDirections fills it with each cell's direction.
func FieldDirections(call *Call, h Handle, budget int64, directions *uint8) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		if directions == nil {
			return errNull
		}
		return f.Directions(budget, unsafe.Slice((*sapper.Direction)(directions), f.scene.board.cells()))
	})
}

// FieldRows fills the caller's arrays with some rows. Either may be nil.
func FieldRows(call *Call, h Handle, budget, first, count int64, lengths *float64, spent *int64) Status {
	return onField(call, h, func(_ *invocation, f *field) error {
		size := f.scene.board.Bounds().Max
		if first < 0 || count < 0 || count > int64(size.Y)-first {
			return fmt.Errorf("a map of %d rows does not have %d from row %d on", size.Y, count, first)
		}
		cells := int(count) * size.X
		return f.Rows(int(first), budget, arrayOf(lengths, cells), arrayOf(spent, cells))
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
		for y := 0; y < size.Y && err == nil; y += rowsBetweenAsks {
			err = in.Err()
			if err == nil {
				err = f.Rows(y, budget, rowsOf(lengths, y, size), rowsOf(spent, y, size))
			}
		}
		if err == nil && next != nil {
			err = f.getNext(budget, unsafe.Slice(next, f.scene.board.cells()), int32(size.X))
		}
		return err
	})
}

// rowsBetweenAsks are read before the caller's hook is asked whether to stop.
const rowsBetweenAsks = 64

func rowsOf[T any](array *T, y int, size image.Point) []T {
	if array == nil {
		return nil
	}
	return unsafe.Slice(array, size.X*size.Y)[y*size.X : min(y+rowsBetweenAsks, size.Y)*size.X]
}

// getNext first has the numbers written in the first half of the points' memory. From the end, it then overwrites none that it needs.
func (f *field) getNext(budget int64, next []Point, width int32) error {
	numbers := unsafe.Slice(&next[0].X, len(next))
	if err := f.NextCells(budget, numbers); err != nil {
		return err
	}
	for cell, number := range slices.Backward(numbers) {
		next[cell] = Point{number % width, number / width}
	}
	return nil
}

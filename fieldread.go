package sapper

import (
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// Totals returns the length and the amount spent of the route that
// [Field.Route] would give, without its steps.
func (f *Field) Totals(p image.Point, budget int64) (Route, error) {
	if err := f.check(p, budget); err != nil {
		return Route{}, err
	}
	route, err := f.field.Totals(p, budget)
	if err == nil && f.request.Extent == engine.FieldToGoals {
		route.Goal = f.ends.onlyNumber()
	}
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
	return f.rows(y, budget, lengths, spent)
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
	return f.rows(y, budget, lengths, spent)
}

func (f *Field) rows(y int, budget int64, lengths []float64, spent []int64) error {
	if err := f.field.Rows(y, budget, lengths, spent); err != nil {
		return err
	}
	f.eachSkipped(y, max(len(lengths), len(spent)), func(cell int) {
		if lengths != nil {
			lengths[cell] = math.Inf(1)
		}
		if spent != nil {
			spent[cell] = 0
		}
	})
	return nil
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
	route := routeOf(answer.Routes[0], f.request.Avoid)
	if f.request.Extent == engine.FieldToGoals {
		route.Goal = f.ends.numberOf(f.indexOfEnd(route.Steps))
	}
	return route, nil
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
	step, own, price, err = f.field.NextFacing(p, own, budget)
	return step, model.LayoutOf(f.rules.Moves).SideOf(own), price, err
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
	if err := f.checkArray(budget, len(next), "next cells"); err != nil {
		return err
	}
	if err := f.field.NextCells(budget, next); err != nil {
		return err
	}
	f.eachSkipped(0, len(next), func(cell int) { next[cell] = int32(cell) })
	return nil
}

// Within returns the cells that a route of at most this length serves, in
// reading order: the movement range, in a field made by [Finder.FieldFrom].
func (f *Field) Within(length float64) ([]image.Point, error) {
	if err := f.check(image.Point{}, 0); err != nil {
		return nil, err
	}
	return f.withoutSkipped(f.field.Within(length)), nil
}

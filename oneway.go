package sapper

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A OneWay is a cell that is fenced on every side but one, with the arguments of [Map.AddOneWay].
type OneWay struct {
	Cell, Toward image.Point
	Moves        Moves
}

// fenced returns the sides that need a fence.
func (o OneWay) fenced() (sides geom.Directions) {
	for _, side := range model.LayoutOf(o.Moves).Sides(o.Cell) {
		if model.FenceDirection(o.Cell, side) != model.FenceDirection(o.Cell, o.Toward) {
			sides |= Fence{o.Cell, side}.direction()
		}
	}
	return sides
}

// oneWays remembers whose each fence is, which the fences cannot tell: a dead end among
// thin walls looks just like a conveyor. Searches never read it.
type oneWays map[image.Point]oneWayFences

type oneWayFences struct {
	OneWay
	own geom.Directions // the fences that nothing else has put up, and that a turn may take down
}

func (f Fence) direction() geom.Directions { return 1 << model.FenceDirection(f.From, f.To) }

func (all oneWays) own(f Fence) bool { return all[f.From].own&f.direction() != 0 }

func (all oneWays) noteAdded(f Fence) {
	if o, isOneWay := all[f.From]; isOneWay {
		o.own &^= f.direction()
		all[f.From] = o
	}
}

func (all oneWays) noteRemoved(f Fence) {
	if o, isOneWay := all[f.From]; isOneWay && o.fenced()&f.direction() != 0 {
		delete(all, f.From)
	}
}

// AddOneWay fences a cell so that it can be left only toward one neighbour, like a
// conveyor. That one may lie outside the map, or across a wrapped edge. The moves give the shape of the cells.
// A cell that is one-way already is turned. Fences and thin walls that other calls put up stay.
func (m *Map) AddOneWay(cell, toward image.Point, moves Moves) error {
	if err := cmp.Or(m.checkPoint("the one-way cell", cell), checkMoves(moves)); err != nil {
		return err
	}
	isToward := func(side image.Point) bool {
		return side == toward || toward.In(m.Bounds()) && m.inner.Shape.Joined(cell, side) == toward
	}
	if !slices.ContainsFunc(model.LayoutOf(moves).Sides(cell), isToward) {
		return fmt.Errorf("the one-way cell %d,%d shares no side with %d,%d", cell.X, cell.Y, toward.X, toward.Y)
	}
	added := oneWayFences{OneWay: OneWay{cell, toward, moves}}
	fenced := added.fenced()
	for _, heading := range geom.Headings {
		f := Fence{cell, m.inner.Shape.Joined(cell, cell.Add(heading))}
		if !f.To.In(m.Bounds()) || m.HasFence(f) && !m.oneWays.own(f) {
			continue
		}
		isNeeded := fenced&f.direction() != 0
		if isNeeded {
			added.own |= f.direction()
		}
		if isNeeded != m.HasFence(f) {
			m.inner.Fences.Set(f.From, f.To, isNeeded)
		}
	}
	(*m.oneWays)[cell] = added
	return nil
}

// OneWays returns the one-way cells, in reading order. With [Map.SingleFences] they make up all the
// fences. Save a map as those two, and its conveyors can still be turned once it is loaded.
func (m *Map) OneWays() (cells []OneWay) {
	if m.Bounds().Empty() {
		return nil
	}
	for _, o := range *m.oneWays {
		cells = append(cells, o.OneWay)
	}
	slices.SortFunc(cells, func(a, b OneWay) int { return geom.ReadingOrder(a.Cell, b.Cell) })
	return cells
}

// SingleFences returns those of [Map.Fences] that are not there for a one-way cell alone.
func (m *Map) SingleFences() []Fence {
	return slices.DeleteFunc(m.Fences(), func(f Fence) bool { return m.oneWays.own(f) })
}

package sapper

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/geom"
)

// A Fence stops every walk, break and jump that would cross from one cell to its
// neighbour. It leaves the way back open, as at the foot of a cliff. A diagonal move
// needs both of the ways round its corner to be free of fences.
//
// The two cells must share a side. A map does not know whether they are squares or
// hexagons, so it takes any two that touch, and a Finder reports those that do not
// share a side under its [Rules.Moves].
type Fence struct {
	From, To image.Point
}

// AddFence puts a fence up, unless it is there already.
func (m *Map) AddFence(f Fence) error {
	if err := m.checkFence(f); err != nil {
		return err
	}
	m.inner.Fences.Set(f.From, f.To, true)
	m.oneWays.noteAdded(f)
	return nil
}

// AddThinWall puts up a fence each way between two neighbours.
func (m *Map) AddThinWall(a, b image.Point) error {
	if err := m.AddFence(Fence{a, b}); err != nil {
		return err
	}
	return m.AddFence(Fence{b, a})
}

// RemoveFence takes a fence down, and reports whether it was there. If it is one of a
// [OneWay] cell's, the others become single fences.
func (m *Map) RemoveFence(f Fence) bool {
	if !m.HasFence(f) {
		return false
	}
	m.inner.Fences.Set(f.From, f.To, false)
	m.oneWays.noteRemoved(f)
	return true
}

// HasFence reports whether the map has a fence.
func (m *Map) HasFence(f Fence) bool {
	return f.From.In(m.Bounds()) && f.To.In(m.Bounds()) && m.inner.Shape.Touch(f.From, f.To) && m.inner.Fences.Has(f.From, f.To)
}

// Fences returns the map's fences, in the reading order of the cells that they stop a unit leaving.
func (m *Map) Fences() (fences []Fence) {
	if m.Bounds().Empty() {
		return nil
	}
	for from, to := range m.inner.Fences.All() {
		fences = append(fences, Fence{from, to})
	}
	slices.SortFunc(fences, func(a, b Fence) int {
		return cmp.Or(geom.ReadingOrder(a.From, b.From), geom.ReadingOrder(a.To, b.To))
	})
	return fences
}

func (m *Map) checkFence(f Fence) error {
	err := cmp.Or(m.checkPoint("cell", f.From), m.checkPoint("cell", f.To))
	if err == nil && !m.inner.Shape.Touch(f.From, f.To) {
		err = errors.New("the cells are not neighbours")
	}
	if err != nil {
		return fmt.Errorf("the fence from %d,%d to %d,%d: %w", f.From.X, f.From.Y, f.To.X, f.To.Y, err)
	}
	return nil
}

package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
)

// A plateauMap finds the ways off all of a field's plateaus at once, by one breadth-first search inward from their exits.
// Each cell takes the first of its steps that leads nearer an exit, which is the one that the search of plateau.go
// would find from there. To run that search from every cell would take the square of a plateau's size.
type plateauMap struct {
	*geom.Topology
	// By cell, a bit for the heading of each tight step from an equal one, and isListed. It is 0 once the cell's way is known.
	steps    []uint16
	cells    []int32
	hasLeaps bool // some cell has a tight leap from an equal one, which this search could not follow
}

const isListed = 1 << 8

// addSteps is given cells of a patch that lie on a plateau.
func (m *plateauMap) addSteps(origin image.Point, cells uint64, heading geom.Direction) {
	if m.steps == nil {
		m.steps = make([]uint16, m.Cells())
	}
	for ; cells != 0; cells &= cells - 1 {
		m.steps[m.CellOf(origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(cells))))] |= 1 << heading
	}
}

// addCells lists them, once they have their steps.
func (m *plateauMap) addCells(origin image.Point, cells uint64) {
	for ; cells != 0; cells &= cells - 1 {
		m.cells = append(m.cells, int32(m.CellOf(origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(cells))))))
	}
}

// write gives each cell its next. It is given the slow way to find one.
func (m *plateauMap) write(next engine.FirstSteps, traceNext func(image.Point) image.Point) {
	if m.hasLeaps {
		for _, cell := range m.cells {
			at := m.PointOf(int(cell))
			next.Set(at, traceNext(at))
		}
		return
	}
	for level, spare := m.cells, []int32(nil); len(level) > 0; {
		level = m.leadOff(next, level)
		for _, cell := range level {
			m.steps[cell] = 0
		}
		level, spare = m.appendWaiting(spare[:0], level), level
	}
}

// leadOff writes the cells that have a step from one whose way is known, and keeps only those in the list.
func (m *plateauMap) leadOff(next engine.FirstSteps, cells []int32) []int32 {
	led := cells[:0]
	for _, cell := range cells {
		at := m.PointOf(int(cell))
		for steps := geom.Directions(m.steps[cell]); steps != 0; steps &= steps - 1 {
			if before := m.Onward(at, geom.Opposite(geom.FirstOf(steps))); m.steps[m.CellOf(before)] == 0 {
				next.Set(at, before)
				led = append(led, cell)
				break
			}
		}
	}
	return led
}

// appendWaiting lists, once each, the cells that have a step from some others and no way yet.
func (m *plateauMap) appendWaiting(waiting, cells []int32) []int32 {
	for _, cell := range cells {
		from := m.PointOf(int(cell))
		for heading := range geom.Direction(len(geom.Headings)) {
			at := m.Onward(from, heading)
			if m.Has(at) && m.steps[m.CellOf(at)]&(isListed|1<<heading) == 1<<heading {
				m.steps[m.CellOf(at)] |= isListed
				waiting = append(waiting, int32(m.CellOf(at)))
			}
		}
	}
	return waiting
}

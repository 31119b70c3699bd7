package patch

import (
	"image"
	"math/bits"
	"slices"
	"sync"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
)

// A plateauMap finds the ways off all of a field's plateaus at once, by one breadth-first search inward from their exits.
// Each cell takes the first of its steps that leads nearer an exit, which is the one that the search of plateau.go
// would find from there. To run that search from every cell would take the square of a plateau's size.
type plateauMap struct {
	*geom.Topology
	steps    func() []plateauSteps // by cell, and empty once its way is known. They take memory only if there is a plateau
	cells    []int32
	hasLeaps bool // some cell has a tight leap from an equal one, which this search could not follow
}

// newPlateauMaps returns one for each of some goroutines, which add different cells.
func newPlateauMaps(shape *geom.Topology, count int) []plateauMap {
	steps := sync.OnceValue(func() []plateauSteps { return make([]plateauSteps, shape.Cells()) })
	return slices.Repeat([]plateauMap{{Topology: shape, steps: steps}}, count)
}

func joinedMap(parts []plateauMap) *plateauMap {
	m := &parts[0]
	for _, part := range parts[1:] {
		m.cells, m.hasLeaps = append(m.cells, part.cells...), m.hasLeaps || part.hasLeaps
	}
	return m
}

// plateauSteps are the tight ones onto a cell from equal cells.
type plateauSteps struct {
	headings   geom.Directions
	directions geom.Directions // the same, in columns and rows, until the cell is listed for a level
}

// addSteps is given cells of a patch that lie on a plateau.
func (m *plateauMap) addSteps(origin image.Point, cells uint64, heading, direction geom.Direction) {
	all := m.steps()
	for ; cells != 0; cells &= cells - 1 {
		steps := &all[m.CellOf(origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(cells))))]
		*steps = plateauSteps{steps.headings | 1<<heading, steps.directions | 1<<direction}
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
		steps := m.steps()
		for _, cell := range level {
			steps[cell] = plateauSteps{}
		}
		level, spare = m.appendWaiting(spare[:0], level), level
	}
}

// leadOff writes the cells that have a step from one whose way is known, and keeps only those in the list.
func (m *plateauMap) leadOff(next engine.FirstSteps, cells []int32) []int32 {
	all, led := m.steps(), cells[:0]
	for _, cell := range cells {
		at := m.PointOf(int(cell))
		for steps := all[cell].headings; steps != 0; steps &= steps - 1 {
			if before := m.Onward(at, geom.Opposite(geom.FirstOf(steps))); all[m.CellOf(before)].headings == 0 {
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
	steps := m.steps()
	var offsets [len(geom.Headings)]int // one may lead round to another row, but no cell there has such a step
	for d, heading := range geom.Headings {
		offsets[d] = m.CellOf(heading)
	}
	for _, from := range cells {
		for d, offset := range &offsets {
			if cell := int(from) + offset; uint(cell) < uint(len(steps)) && steps[cell].directions>>(d&7)&1 != 0 {
				steps[cell].directions = 0
				waiting = append(waiting, int32(cell))
			}
		}
	}
	return waiting
}

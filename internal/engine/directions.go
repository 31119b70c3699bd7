package engine

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
)

// A Direction says where a cell's next one lies. Package sapper documents them.
type Direction uint8

// The directions. The first nine have the numbers of ArcGIS's back-links.
const (
	GoNowhere Direction = iota
	GoEast
	GoSouthEast
	GoSouth
	GoSouthWest
	GoWest
	GoNorthWest
	GoNorth
	GoNorthEast
	GoNextFloor
	GoPreviousFloor
	GoFurther
	NoDirection Direction = 255
)

// directionAlong returns that of a step of at most one column and one row.
func directionAlong(step image.Point) Direction {
	return [9]Direction{GoNorthWest, GoNorth, GoNorthEast, GoWest, GoNowhere, GoEast, GoSouthWest, GoSouth, GoSouthEast}[3*step.Y+step.X+4]
}

// Directions holds one for each cell.
type Directions struct {
	shape geom.Topology
	cells []Direction // in reading order
	rows  []int32
}

// DirectionsIn returns some that are kept in a slice.
func DirectionsIn(cells []Direction, shape geom.Topology) *Directions {
	shape.Layout = geom.Squares // since they count columns and rows
	return &Directions{shape: shape, cells: cells}
}

// Clear implements [FirstSteps].
func (d *Directions) Clear() { Fill(d.cells, NoDirection) }

// Set implements [FirstSteps].
func (d *Directions) Set(at, next image.Point) { d.cells[d.shape.CellOf(at)] = d.between(at, next) }

func (d *Directions) between(at, next image.Point) Direction {
	shape := &d.shape
	if shape.FloorOf(at.Y) == shape.FloorOf(next.Y) {
		step := shape.Unwrapped(at, next).Sub(at)
		if step.In(image.Rect(-1, -1, 2, 2)) {
			return directionAlong(step)
		}
	}
	switch next.Sub(at) {
	case image.Pt(0, shape.FloorRows):
		return GoNextFloor
	case image.Pt(0, -shape.FloorRows):
		return GoPreviousFloor
	}
	return GoFurther
}

// Move implements [FirstSteps].
func (d *Directions) Move(origin image.Point, cells uint64, step image.Point) {
	all, width, direction := d.cells[d.shape.CellOf(origin):], d.shape.Width, directionAlong(step)
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells)
		all[i>>3*width+i&7] = direction
	}
}

// SetRows implements [FirstSteps], for straight steps.
func (d *Directions) SetRows(first, count int, fill func(next []int32)) {
	width := d.shape.Width
	d.rows = slices.Grow(d.rows[:0], count*width)[:count*width]
	fill(d.rows)
	// By the sign of the change in a cell's number, and by whether that is a whole row.
	byOffset := [8]Direction{NoDirection, GoEast, GoWest, NoDirection, NoDirection, GoSouth, GoNorth}
	cells := d.cells[first*width:][:len(d.rows)]
	for i, next := range d.rows {
		offset := int(next) - first*width - i
		cells[i] = byOffset[(bit.If(offset > 0)|bit.If(offset < 0)<<1|bit.If(offset*offset >= width*width)<<2)&7]
	}
}

// Fill gives every element one value, at the speed of a copy.
func Fill[T any](elements []T, value T) {
	for done := copy(elements, []T{value}); done < len(elements); done *= 2 {
		copy(elements[done:], elements[:done])
	}
}

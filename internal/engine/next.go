package engine

import (
	"errors"
	"image"
	"math/bits"
)

// FirstSteps takes, for each cell of a field, the one that [Field.Next] leads to. It is a [NextCells] or a [Directions].
type FirstSteps interface {
	// Clear leaves every cell with no route.
	Clear()
	// Set writes one cell. A root is its own next.
	Set(at, next image.Point)
	// Move writes some of the 8×8 cells from an origin on, which all take the same step.
	Move(origin image.Point, cells uint64, step image.Point)
	// SetRows writes some rows, from the numbers that a function puts in a slice. A cell that is its own next has no route.
	SetRows(first, count int, fill func(next []int32))
}

// A NextWriter is a [Field] that has a faster way to give its first steps than a cell at a time.
type NextWriter interface {
	WriteNext(next FirstSteps, budget int64) error
}

// WriteNext reads the first steps of a field on a map of some size.
func WriteNext(f Field, size image.Point, next FirstSteps, budget int64) error {
	if writer, ok := f.(NextWriter); ok {
		return writer.WriteNext(next, budget)
	}
	return NextByCells(f, size, next, budget)
}

// NextByCells is WriteNext by a call of [Field.Next] for each cell.
func NextByCells(f Field, size image.Point, next FirstSteps, budget int64) error {
	next.Clear()
	return eachTouched(f, size, func(at image.Point) error {
		step, _, err := f.Next(at, budget)
		if err == nil {
			next.Set(at, step.At)
		}
		return err
	})
}

// eachTouched visits the cells that may have a route, until a visit gives an error other than that there is none.
func eachTouched(f Field, size image.Point, visit func(image.Point) error) error {
	for i := 0; ; i++ {
		cells, more := f.Touched(i)
		if !more {
			return nil
		}
		cells = cells.Intersect(image.Rectangle{Max: size})
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				if err := visit(image.Pt(x, y)); err != nil && !errors.Is(err, ErrNoRoute) {
					return err
				}
			}
		}
	}
}

// NextCells holds the number of each cell's next. A root, and a cell with no route, is its own.
type NextCells struct {
	Width int
	Cells []int32 // in reading order
}

// Clear implements [FirstSteps].
func (n *NextCells) Clear() {
	cells := n.Cells
	for cell := range cells {
		cells[cell] = int32(cell)
	}
}

// Set implements [FirstSteps].
func (n *NextCells) Set(at, next image.Point) {
	n.Cells[at.Y*n.Width+at.X] = int32(next.Y*n.Width + next.X)
}

// Move implements [FirstSteps].
func (n *NextCells) Move(origin image.Point, cells uint64, step image.Point) {
	all, width := n.Cells, n.Width
	first, offset := origin.Y*width+origin.X, step.Y*width+step.X
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells)
		cell := first + i>>3*width + i&7
		all[cell] = int32(cell + offset)
	}
}

// SetRows implements [FirstSteps].
func (n *NextCells) SetRows(first, count int, fill func(next []int32)) {
	fill(n.Cells[first*n.Width:][:count*n.Width])
}

package engine

import (
	"errors"
	"image"
	"math/bits"
)

// NextCells holds, for each cell of a map, the number of the one that [Field.Next] leads to.
type NextCells struct {
	Size  image.Point
	Cells []int32 // in reading order
}

// A BulkReader is a [Field] that has a faster way to fill NextCells than a cell at a time.
type BulkReader interface {
	// WriteNext writes the cells that move. It may leave the others as they are.
	WriteNext(next *NextCells, budget int64) error
}

// Fill reads a field. A goal, and a cell with no route, is its own next cell.
func (n *NextCells) Fill(f Field, budget int64) error {
	for cell := range n.Cells {
		n.Cells[cell] = int32(cell)
	}
	if bulk, ok := f.(BulkReader); ok {
		return bulk.WriteNext(n, budget)
	}
	for i := 0; ; i++ {
		cells, more := f.Touched(i)
		if !more {
			return nil
		}
		if err := n.fillByCells(f, cells.Intersect(image.Rectangle{Max: n.Size}), budget); err != nil {
			return err
		}
	}
}

func (n *NextCells) fillByCells(f Field, cells image.Rectangle, budget int64) error {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			switch step, _, err := f.Next(image.Pt(x, y), budget); {
			case err == nil:
				n.Set(image.Pt(x, y), step.At)
			case !errors.Is(err, ErrNoRoute):
				return err
			}
		}
	}
	return nil
}

// Set writes one cell.
func (n *NextCells) Set(at, next image.Point) {
	n.Cells[at.Y*n.Size.X+at.X] = int32(next.Y*n.Size.X + next.X)
}

// Move writes some of the 8×8 cells from an origin on, which all take the same step.
func (n *NextCells) Move(origin image.Point, cells uint64, step image.Point) {
	all, width := n.Cells, n.Size.X
	first, offset := origin.Y*width+origin.X, step.Y*width+step.X
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells)
		cell := first + i>>3*width + i&7
		all[cell] = int32(cell + offset)
	}
}

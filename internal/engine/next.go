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

// A NextWriter is a [Field] that has a faster way to fill NextCells than a cell at a time.
type NextWriter interface {
	WriteNext(next *NextCells, budget int64) error
}

// Fill reads a field. A goal, and a cell with no route, is its own next cell.
func (n *NextCells) Fill(f Field, budget int64) error {
	if writer, ok := f.(NextWriter); ok {
		return writer.WriteNext(n, budget)
	}
	return n.FillByCells(f, budget)
}

// FillByCells is Fill by a call of [Field.Next] for each cell.
func (n *NextCells) FillByCells(f Field, budget int64) error {
	n.Stay()
	for i := 0; ; i++ {
		cells, more := f.Touched(i)
		if !more {
			return nil
		}
		if err := n.fillIn(f, cells.Intersect(image.Rectangle{Max: n.Size}), budget); err != nil {
			return err
		}
	}
}

func (n *NextCells) fillIn(f Field, cells image.Rectangle, budget int64) error {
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

// Stay makes each cell its own next.
func (n *NextCells) Stay() {
	cells := n.Cells
	for cell := range cells {
		cells[cell] = int32(cell)
	}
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

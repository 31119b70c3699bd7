package model

import (
	"image"
	"maps"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
)

// A byCell holds a list for each of a few cells of a map. It takes no memory until it has one.
type byCell[T any] struct {
	grid  *bitgrid.Grid // for its tiles, and its journal
	cells []uint64      // those that have a list, as a bitmap of tiles
	lists map[int32][]T // by the number of the cell
}

func (b *byCell[T]) numberOf(cell image.Point) int32 { return int32(cell.Y*b.grid.Width + cell.X) }

func (b *byCell[T]) has(cell image.Point) bool {
	return b.cells != nil && b.cells[b.grid.Tile(cell)]&bitgrid.Bit(cell) != 0
}

// At returns a cell's list, for reading.
func (b *byCell[T]) At(cell image.Point) []T {
	if !b.has(cell) {
		return nil
	}
	return b.lists[b.numberOf(cell)]
}

// window returns those that have a list, among the 8×8 cells from a point on.
func (b *byCell[T]) window(origin image.Point) uint64 {
	if len(b.lists) == 0 {
		return 0
	}
	return b.grid.Window(b.cells, origin)
}

// All yields each cell with its list, in no fixed order.
func (b *byCell[T]) All(yield func(image.Point, []T) bool) {
	for number, list := range b.lists {
		if !yield(image.Pt(int(number)%b.grid.Width, int(number)/b.grid.Width), list) {
			return
		}
	}
}

// set gives a cell a list, which may be empty, and notes that in the journal.
func (b *byCell[T]) set(cell image.Point, list []T) {
	if b.cells == nil {
		b.cells, b.lists = make([]uint64, b.grid.Tiles()), map[int32][]T{}
	}
	b.cells[b.grid.Tile(cell)] |= bitgrid.Bit(cell)
	b.lists[b.numberOf(cell)] = list
	if len(list) == 0 {
		b.cells[b.grid.Tile(cell)] &^= bitgrid.Bit(cell)
		delete(b.lists, b.numberOf(cell))
	}
	b.grid.Touch(cell)
}

func (b *byCell[T]) cloneOn(grid *bitgrid.Grid) byCell[T] {
	c := byCell[T]{grid, slices.Clone(b.cells), maps.Clone(b.lists)}
	for number, list := range c.lists {
		c.lists[number] = slices.Clone(list)
	}
	return c
}

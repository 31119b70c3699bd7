package bitgrid

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
)

// A tile's place along one axis, as seen from a target's tile.
const (
	BeforeTarget = iota // west of it, or north
	AtTarget
	PastTarget
)

// A Compass tells where tiles lie, as seen from a target cell.
type Compass struct {
	stride, column   uint32 // the target's column of tiles
	rowStart, rowEnd int    // the tiles of the target's row

	Columns, Rows [3]Toward // by place
}

// Toward holds the cells of a tile from which a move along one axis leads toward
// the target: a move east or south from Forward, and west or north from Backward.
type Toward struct{ Forward, Backward uint64 }

// NewCompass returns the compass for a target.
func NewCompass(g *Grid, target image.Point) Compass {
	const all = ^uint64(0)
	column := target.X>>3 + 1
	x, y, rowStart := target.X&7, target.Y&7, g.Tile(target)-column
	return Compass{
		stride: uint32(g.Stride), column: uint32(column), rowStart: rowStart, rowEnd: rowStart + g.Stride,
		Columns: [3]Toward{{all, 0}, {ColumnsBefore(x), ^ColumnsBefore(x + 1)}, {0, all}},
		Rows:    [3]Toward{{all, 0}, {RowsBefore(y), ^RowsBefore(y + 1)}, {0, all}},
	}
}

// Place returns a tile's place along each axis.
func (c *Compass) Place(tile int) (column, row int) {
	x := uint32(tile) % c.stride
	return bit.If(x >= c.column) + bit.If(x > c.column), bit.If(tile >= c.rowStart) + bit.If(tile >= c.rowEnd)
}

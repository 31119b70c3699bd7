package bitgrid

import (
	"image"
	"math/bits"
)

// A tile is 8×8 cells in one word. Bit 8y+x is cell x,y:
//
//	          north
//	        0  1 …  7
//	west    8  9 … 15    east
//	        ⋮       ⋮
//	       56 57 … 63
//	          south
//
// East, West, South and North move every cell of a set one step within its
// tile. The Over functions give the cells that the same step carries over the
// edge, as bits of the next tile.

// The edges of a tile.
const (
	WestEdge  uint64 = 0x0101010101010101
	EastEdge  uint64 = WestEdge << 7
	NorthEdge uint64 = 0xff
	SouthEdge uint64 = NorthEdge << 56
)

// East moves the cells one step east.
func East(cells uint64) uint64 { return cells << 1 &^ WestEdge }

// West moves the cells one step west.
func West(cells uint64) uint64 { return cells >> 1 &^ EastEdge }

// South moves the cells one step south.
func South(cells uint64) uint64 { return cells << 8 }

// North moves the cells one step north.
func North(cells uint64) uint64 { return cells >> 8 }

// OverEast returns where the east edge lands in the tile to the east.
func OverEast(cells uint64) uint64 { return cells >> 7 & WestEdge }

// OverWest returns where the west edge lands in the tile to the west.
func OverWest(cells uint64) uint64 { return cells << 7 & EastEdge }

// OverSouth returns where the south edge lands in the tile to the south.
func OverSouth(cells uint64) uint64 { return cells >> 56 }

// OverNorth returns where the north edge lands in the tile to the north.
func OverNorth(cells uint64) uint64 { return cells << 56 }

// Spread returns the cells of the tile that are one step from the given ones.
func Spread(cells uint64) uint64 {
	return East(cells) | West(cells) | South(cells) | North(cells)
}

// Beside returns the cells of a tile whose neighbour to the east, west, south and
// north is in a set, given the set's cells in that tile and in the four beside it.
func Beside(own, east, west, south, north uint64) [4]uint64 {
	return [4]uint64{West(own) | OverWest(east), East(own) | OverEast(west), North(own) | OverNorth(south), South(own) | OverSouth(north)}
}

// Mirror swaps a tile's east and west.
func Mirror(cells uint64) uint64 {
	cells = cells>>1&(0x55*WestEdge) | cells&(0x55*WestEdge)<<1
	cells = cells>>2&(0x33*WestEdge) | cells&(0x33*WestEdge)<<2
	return cells>>4&(0x0f*WestEdge) | cells&(0x0f*WestEdge)<<4
}

// ColumnsBefore returns the first n columns of a tile, for any n.
func ColumnsBefore(n int) uint64 { return (1<<min(max(n, 0), 8) - 1) * WestEdge }

// RowsBefore returns the first n rows of a tile, for any n.
func RowsBefore(n int) uint64 { return 1<<(8*min(max(n, 0), 8)) - 1 }

// CellsIn returns those of a tile that lie in a rectangle, which is measured from the first.
func CellsIn(r image.Rectangle) uint64 {
	return (ColumnsBefore(r.Max.X) &^ ColumnsBefore(r.Min.X)) & (RowsBefore(r.Max.Y) &^ RowsBefore(r.Min.Y))
}

// Index returns the number of p's bit in its tile.
func Index(p image.Point) uint { return uint(p.Y&7<<3 | p.X&7) }

// OffsetOf returns where the cell of a bit lies in its tile.
func OffsetOf(index int) image.Point { return image.Pt(index&7, index>>3) }

// Bit returns p alone, as a set of its tile's cells.
func Bit(p image.Point) uint64 { return 1 << Index(p) }

// Points yields the cells of a set, for a tile that begins at the origin.
func Points(origin image.Point, cells uint64) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for rest := cells; rest != 0 && yield(origin.Add(OffsetOf(bits.TrailingZeros64(rest)))); {
			rest &= rest - 1
		}
	}
}

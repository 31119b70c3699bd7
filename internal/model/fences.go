package model

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
)

// Fences holds a map's fences. A map does not know whether its cells are squares or
// hexagons, so a fence may lead to any of the eight cells round its first.
type Fences struct {
	grid  *bitgrid.Grid // for its tiles, and its journal
	shape *geom.Topology
	// By direction, the cells that may not be left that way. Each is a bitmap of tiles,
	// and is nil until it has a fence.
	bitmaps [len(geom.Headings)][]uint64
	any     []uint64 // the cells that are in any of those
	// How many there are, by direction and by the parities of the first cell's x and y.
	// Those decide whether the two cells share a side.
	counts  [len(geom.Headings)][2][2]int
	total   int
	oneWay  int // how many have none the other way
	version uint64
}

// FenceDirection returns that from a cell to one of the eight round it, which may lie across a wrapped edge.
func FenceDirection(from, to image.Point) geom.Direction {
	unwrapped := func(change int) int {
		if uint(change+1) > 2 {
			return -cmp.Compare(change, 0)
		}
		return change
	}
	return geom.DirectionOf(image.Pt(unwrapped(to.X-from.X), unwrapped(to.Y-from.Y)))
}

// Has reports whether there is a fence from a cell of the map to one of the eight round it.
func (f *Fences) Has(from, to image.Point) bool {
	bitmap := f.bitmaps[FenceDirection(from, to)]
	return bitmap != nil && bitmap[f.grid.Tile(from)]&bitgrid.Bit(from) != 0
}

// Count returns how many there are.
func (f *Fences) Count() int { return f.total }

// AreTwoWay reports whether each fence has another the other way.
func (f *Fences) AreTwoWay() bool { return f.oneWay == 0 }

// Window returns those of the 8×8 cells from a point on that may not be left in one direction.
func (f *Fences) Window(origin image.Point, d geom.Direction) uint64 {
	if f.bitmaps[d&7] == nil {
		return 0
	}
	return f.grid.Window(f.bitmaps[d&7], origin)
}

// AnyAround reports whether a fence leads from any of the 3×3 cells round one. The map must have had a fence.
func (f *Fences) AnyAround(p image.Point) bool { return f.grid.Around(f.any, p) != 0 }

// Windows sets, for each direction that has a fence, those of the 8×8 cells from a point on that may not be left that way.
// It reports whether there are any.
func (f *Fences) Windows(fenced *[8]uint64, origin image.Point) bool {
	var all uint64
	for d, bitmap := range &f.bitmaps {
		if bitmap != nil {
			fenced[d] = f.grid.Window(bitmap, origin)
			all |= fenced[d]
		}
	}
	return all != 0
}

// Set puts such a fence up, or takes it down.
func (f *Fences) Set(from, to image.Point, up bool) {
	if f.Has(from, to) == up {
		return
	}
	d, change := FenceDirection(from, to), 1
	if f.bitmaps[d] == nil {
		f.bitmaps[d] = make([]uint64, len(f.grid.Floor))
	}
	if !up {
		change = -1
	}
	f.bitmaps[d][f.grid.Tile(from)] ^= bitgrid.Bit(from)
	if f.any == nil {
		f.any = make([]uint64, len(f.grid.Floor))
	}
	tile := f.grid.Tile(from)
	f.any[tile] = 0
	for d := range f.bitmaps {
		f.any[tile] |= f.inTile(d, tile)
	}
	f.counts[d][from.X&1][from.Y&1] += change
	f.total += change
	f.oneWay += change * (1 - 2*bit.If(f.Has(to, from)))
	f.version++
	f.grid.Touch(from)
}

// All yields the two cells of each fence.
func (f *Fences) All() iter.Seq2[image.Point, image.Point] {
	return func(yield func(from, to image.Point) bool) {
		for d := range f.bitmaps {
			for tile, cells := range f.bitmaps[d] {
				for from := range bitgrid.Points(f.grid.Origin(tile), cells) {
					if !yield(from, f.shape.Beside(from, geom.Direction(d))) {
						return
					}
				}
			}
		}
	}
}

// suit reports whether every fence lies between two cells that share a side.
func (f *Fences) suit(layout geom.Layout) bool {
	for d := geom.SouthEast; d <= geom.NorthEast; d++ {
		for parities := range 4 {
			from := image.Pt(parities&1, parities>>1)
			if f.counts[d][from.X][from.Y] > 0 && layout.Steps(from, from.Add(geom.Headings[d])) > 1 {
				return false
			}
		}
	}
	return true
}

// differences visits the first cell of each fence that only one of two maps has.
func (f *Fences) differences(other *Fences, visit func(image.Point)) {
	for d := range geom.Headings {
		for tile := range max(len(f.bitmaps[d]), len(other.bitmaps[d])) {
			f.grid.VisitEach(tile, f.inTile(d, tile)^other.inTile(d, tile), visit)
		}
	}
}

// inTile returns the cells of a tile that may not be left in direction d.
func (f *Fences) inTile(d, tile int) uint64 {
	if f.bitmaps[d] == nil {
		return 0
	}
	return f.bitmaps[d][tile]
}

func (f *Fences) cloneOn(grid *bitgrid.Grid, shape *geom.Topology) Fences {
	c := Fences{grid: grid, shape: shape, any: slices.Clone(f.any), counts: f.counts, total: f.total, oneWay: f.oneWay}
	for d := range f.bitmaps {
		c.bitmaps[d] = slices.Clone(f.bitmaps[d])
	}
	return c
}

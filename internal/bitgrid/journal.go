package bitgrid

import (
	"image"
	"math/bits"
	"sync"
)

// A journal lists the latest edited cells, for the views that follow a grid.
//
// It has room for two to four edits a tile. A view that falls further behind is made
// afresh, which then costs little more than the edits would. So catching up always takes
// time in proportion to the edits, and never to the map.
type journal struct {
	version uint64   // how many edits there have been
	cells   []uint32 // by version, as a ring; nil until a view follows the grid
	opening sync.Once
}

// Version returns a number that every edit raises.
func (g *Grid) Version() uint64 { return g.journal.version }

// openJournal may be called by several searches at once.
func (g *Grid) openJournal() {
	tiles := g.Stride * (g.Height/8 + 2) // a view has no bitmaps yet
	g.journal.opening.Do(func() { g.journal.cells = make([]uint32, 2<<bits.Len(uint(tiles))) })
}

// record notes that some cells of a tile have changed.
func (g *Grid) record(tile int, cells uint64) {
	j := &g.journal
	if j.cells == nil {
		j.version += uint64(bits.OnesCount64(cells))
		return
	}
	for ; cells != 0; cells &= cells - 1 {
		j.cells[j.version&uint64(len(j.cells)-1)] = uint32(tile<<6 | bits.TrailingZeros64(cells))
		j.version++
	}
}

// recordEverything notes more edits than the journal can list.
func (g *Grid) recordEverything() { g.journal.version += uint64(len(g.journal.cells)) + 1 }

// edited returns the cell of an edit that the journal still lists.
func (g *Grid) edited(version uint64) image.Point {
	entry := g.journal.cells[version&uint64(len(g.journal.cells)-1)]
	return g.Origin(int(entry >> 6)).Add(image.Pt(int(entry&7), int(entry>>3&7)))
}

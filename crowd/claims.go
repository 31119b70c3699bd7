package crowd

import (
	"image"
	"math/bits"
	"slices"
)

// claims say who stands on a cell and who is coming to it, in the step under way. Each is 1 more than the index of a unit, or 0.
type claims struct {
	cell             uint32 // 1 more than its number, or 0 in an empty slot
	standing, coming int32
}

// A claimTable holds those of the cells that units leave or enter, by open addressing. An array of all the
// map's cells would be slow to fetch from, and a Go map takes several times as long to look in.
type claimTable struct {
	slots []claims // a power of two
	shift int
	width int // of the map
}

// slotsPerUnit leaves at least three in four empty, since a unit has two cells.
const slotsPerUnit = 8

func (t *claimTable) reset(units int) {
	size := bits.Len(uint(slotsPerUnit * units))
	t.slots, t.shift = slices.Grow(t.slots[:0], 1<<size)[:1<<size], 32-size
	clear(t.slots)
}

// at returns a cell's claims, for reading. It may be an empty slot.
func (t *claimTable) at(p image.Point) *claims {
	const golden = 0x9e3779b9 // 2³² over the golden ratio, which spreads cells that lie in rows
	cell := uint32(p.Y*t.width+p.X) + 1
	for i := int(uint64(cell*golden) >> t.shift); ; i = (i + 1) & (len(t.slots) - 1) {
		if slot := &t.slots[i]; slot.cell == cell || slot.cell == 0 {
			return slot
		}
	}
}

// toWrite is at for changing them.
func (t *claimTable) toWrite(p image.Point) *claims {
	slot := t.at(p)
	slot.cell = uint32(p.Y*t.width+p.X) + 1
	return slot
}

package kernel

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bitgrid"
)

// A LengthTile holds, for each of 8×8 cells, a length with its bits inverted. So 0 is none, and the greater number is the better.
type LengthTile [64]uint16

// Tiles holds the lengths of a field on plain cells. It has memory only for the tiles that the search came to.
type Tiles struct {
	bitgrid.Tiling
	Numbers []int32 // by tile, of its entry
	Entries []Entry // entry 0 stands for all the other tiles, and its lengths are none
}

// An Entry is what a field knows of one tile.
type Entry struct {
	Floor, Walls uint64
	Lengths      []LengthTile // by the number of breaks left
	X, Y         int32        // of its first cell
}

// Origin returns the tile's first cell.
func (e *Entry) Origin() image.Point { return image.Pt(int(e.X), int(e.Y)) }

// Line is the kernel that reads one row of some tiles into narrow lanes, with [Unreached] for no length.
type Line struct {
	Tiles       *Tiles
	First, Last int // tiles, in one row of the map. It writes lanes for an even number of them
	Y           int // within them
	Left        int // the number of breaks
	// StepsOff says that a route from a cell that is not floor is one move longer than the best beside it.
	StepsOff bool
}

func (k *Line) runPureGo(lanes []uint32) {
	t, y := k.Tiles, k.Y&7
	rowOf := func(tile, y int) *[8]uint16 { return (*[8]uint16)(t.Entries[t.Numbers[tile]].Lengths[k.Left][y&7*8:]) }
	for tile := k.First; tile <= k.Last; tile++ {
		row := *rowOf(tile, y)
		if floor := uint8(t.Entries[t.Numbers[tile]].Floor >> (8 * y)); k.StepsOff && floor != math.MaxUint8 {
			north, south := rowOf(tile+(y-1)>>3*t.Stride, y-1), rowOf(tile+(y+1)>>3*t.Stride, y+1)
			along := [10]uint16{0: rowOf(tile-1, y)[7], 9: rowOf(tile+1, y)[0]}
			*(*[8]uint16)(along[1:]) = row
			for x := range row {
				row[x] = max(row[x], (max(along[x], along[x+2], north[x], south[x], 1)-1)&(uint16(floor>>x&1)-1))
			}
		}
		to := (*[8]uint32)(lanes[8*(tile-k.First):])
		for x, length := range row {
			to[x] = uint32(^length) | (uint32(length)-1)>>31*math.MaxInt32
		}
	}
}

package kernel

import (
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
)

// Load prepares a block for its first visit, given the cells of its window that
// may be entered.
func (w *Walk) Load(index int32, window *Window, passable *[8]uint64) {
	b := &w.Blocks[index]
	b.Across, b.Down, b.Loaded, b.Ungated, b.Reached = window.across.ExitEdge, window.down.ExitEdge, true, true, [2]Block{}
	window.pack(&b.Closed, passable, ^uint64(0))
	w.Touched = append(w.Touched, index)
}

// LoadFloor is Load for a block in which just the floor may be entered.
func (w *Walk) LoadFloor(index int32, window *Window) {
	var floor [8]uint64
	for i, tile := range window.Tiles {
		floor[i] = w.Floor[tile]
	}
	w.Load(index, window, &floor)
}

// A Loader lets the kernel do LoadFloor itself for the blocks that lie wholly in
// the map, which saves a return to the caller for each. The vector forms do it
// with the byte shuffles that are tabled here.
type Loader struct {
	Floor          []uint64 // the map's tiles, with their border
	Stride         int      // of Floor
	BlockStride    uint32
	PerBlockStride uint32 // 2³² over that, rounded down
	Columns, Rows  LoaderAxis
}

// A LoaderAxis tells how the blocks are folded along one axis.
type LoaderAxis struct {
	Cut   uint32    // the column, or row, of the first half at the goal
	Whole uint32    // how many of the map's own columns or rows of blocks may be loaded
	Kinds [4]Recipe // before the cut, its two halves, and past it
}

// A Recipe tells the assembly how to load the blocks of one kind. The twin calls
// LoadFloor, which gives the same result without it.
type Recipe struct {
	ExitEdge
	Skipped  uint32 // a block's number in the fold less that in the map: 1 for the border, and 1 more if mirrored
	Kept     *Block // the cells on this side of the cut
	Shuffles *Shuffles
}

// Shuffles do for the assembly what Window.pack does. A byte of a tile is 8 cells of a row,
// and a row of a Block is that byte from each of four tiles, so packing only reorders bytes.
// To mirror columns, the bits of each byte are also reversed, by looking up its two halves.
type Shuffles struct {
	// For rows: which row of tiles comes first, and a shuffle that pairs up the
	// rows of two tiles.
	First int
	Rows  ByteTile
	// For columns: a shuffle that joins those pairs, and tables that map the low and
	// the high half of a byte.
	Columns, Low, High ByteTile
}

func (l *Loader) aim(f *Fold, enabled bool) {
	l.Floor, l.Stride, l.BlockStride = f.Grid.Floor, f.Grid.Stride, uint32(f.stride)
	l.PerBlockStride = uint32(1 << 32 / uint64(f.stride))
	axis := func(a *LoaderAxis, cut, size, step, cells int) {
		a.Cut, a.Whole = uint32(cut/size+1), uint32((cells+7)&^7/size*bit.If(enabled))
		for i := range a.Kinds {
			edge := newBlockAxis(cut/size+i, cut, size, step).ExitEdge
			a.Kinds[i] = Recipe{edge, uint32(1 + i/2), &keptBlocks[bit.If(size == BlockRows)][edge.Exit], &shuffles[i/2]}
		}
	}
	axis(&l.Columns, f.Goal.X, BlockColumns, 1, f.Grid.Width)
	axis(&l.Rows, f.Goal.Y, BlockRows, f.stride, f.Grid.Height)
}

// canLoad reports whether the kernel loads a block itself.
func (l *Loader) canLoad(index int32) bool {
	return l.Columns.isWhole(uint32(index)%l.BlockStride) && l.Rows.isWhole(uint32(index)/l.BlockStride)
}

func (a *LoaderAxis) isWhole(number uint32) bool {
	return number-1-uint32(bit.If(number > a.Cut)) < a.Whole
}

// keptBlocks gives the cells up to each column, and up to each row.
var keptBlocks = func() (kept [2][BlockColumns]Block) {
	for last := range BlockColumns {
		for y := range BlockRows {
			kept[0][last][y/2] |= (2<<last - 1) << (y % 2 * BlockColumns)
			kept[1][last][y/2] |= uint64(bit.If(y <= last)) * (1<<BlockColumns - 1) << (y % 2 * BlockColumns)
		}
	}
	return kept
}()

// shuffles holds those that leave a block as it is, and those that mirror it.
var shuffles = func() (both [2]Shuffles) {
	for mirrored := range both {
		s := &both[mirrored]
		s.First = mirrored
		for i := range s.Rows {
			at, tile := uint8(i%16), uint8(i%4^(3*mirrored))
			s.Rows[i] = at%2*8 + (at/2 ^ uint8(7*mirrored))
			s.Columns[i] = tile/2*8 + at/4*2 + tile%2
			s.Low[i], s.High[i] = at, at<<4
			if mirrored == 1 {
				s.Low[i], s.High[i] = bits.Reverse8(at), bits.Reverse8(at<<4)
			}
		}
	}
	return both
}()

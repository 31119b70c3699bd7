package kernel

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// A Fold cuts the map into blocks of 32×16 cells, and mirrors each so that the
// goal lies to its south-east. Moves toward the goal are then the same two
// shifts everywhere.
//
// A block in the goal's column or row has cells on both sides of the goal, so it
// is cut in two there. The cells on the cut belong to both halves, and passing
// between those counts as a move toward the goal. A border of empty blocks goes
// round the whole.
//
//	map:  │a b c d e G f g│      folded:  │a b c d e G    │g f G          │
//	                                       west half       east half, mirrored
type Fold struct {
	Grid   *bitgrid.Grid
	Goal   image.Point
	stride int // blocks in a row
}

// NewFold returns the fold of a map round a goal.
func NewFold(g *bitgrid.Grid, goal image.Point) Fold {
	// One more for the cut, and one of border, which also begins the next row.
	return Fold{g, goal, (g.Width-1)/BlockColumns + 3}
}

// BlockCount returns how many blocks the fold has.
func (f *Fold) BlockCount() int { return f.stride * ((f.Grid.Height-1)/BlockRows + 4) }

// Folded returns where a cell lies in the fold. On a cut, the flags choose the
// mirrored half.
func (f *Fold) Folded(p image.Point, mirroredAcross, mirroredDown bool) (x, y int) {
	return foldAxis(p.X, f.Goal.X-bit.If(mirroredAcross), BlockColumns), foldAxis(p.Y, f.Goal.Y-bit.If(mirroredDown), BlockRows)
}

// foldAxis moves a coordinate past the border. One beyond lastPlain is also
// mirrored within its block, and moved past the half that the cut added.
func foldAxis(coordinate, lastPlain, size int) int {
	beyond := -bit.If(coordinate > lastPlain)
	return coordinate ^ (size-1)&beyond + size + size&beyond
}

// Locate returns the block of a folded point, and its word and bit there.
func (f *Fold) Locate(x, y int) (block int32, word int, cell uint64) {
	return int32(y>>4*f.stride + x>>5), y >> 1 & 7, 1 << (y&1<<5 | x&31)
}

// A blockAxis tells how a column, or a row, of blocks shows the map.
type blockAxis struct {
	ExitEdge
	first    int // the least coordinate that it shows
	mirrored bool
	isCut    bool
}

// newBlockAxis describes the column or row with this number. The next one is step
// blocks further on.
func newBlockAxis(number, cut, size, step int) (a blockAxis) {
	mirrored := -bit.If((number-1)*size > cut)
	a.first, a.mirrored, a.Step = (number-1)*size-size&mirrored, mirrored != 0, int32((step^mirrored)-mirrored)
	a.Exit = int32(size - 1)
	a.isCut = uint(cut-a.first) < uint(size)
	if a.isCut {
		a.Exit = int32((cut ^ mirrored) & (size - 1))
		a.Entry = int32(size-1) - a.Exit
	}
	return a
}

// A Window is the part of the map that one block shows.
type Window struct {
	Tiles        [8]int // two rows of four; border tiles stand in for those past the map
	across, down blockAxis
}

// Window returns the window of a block.
func (f *Fold) Window(block int32) (w Window) {
	g, row, column := f.Grid, uint32(block)/uint32(f.stride), uint32(block)%uint32(f.stride)
	w.across, w.down = newBlockAxis(int(column), f.Goal.X, BlockColumns, 1), newBlockAxis(int(row), f.Goal.Y, BlockRows, f.stride)
	lastColumn, lastRow := g.Stride-1, (g.Height+7)>>3+1
	for y := range 2 {
		first := min(max(w.down.first>>3+1+y, 0), lastRow) * g.Stride
		for x := range 4 {
			w.Tiles[4*y+x] = first + min(max(w.across.first>>3+1+x, 0), lastColumn)
		}
	}
	if uint(w.across.first) >= uint(g.Width) || uint(w.down.first) >= uint(g.Height) {
		w.across.Step, w.down.Step = 0, 0 // a block of the border has no neighbours
	}
	return w
}

// pack writes a set of cells, given for each of the window's tiles, as a block:
// mirrored and cut. With invert all ones, it writes the other cells.
func (w *Window) pack(block *Block, cells *[8]uint64, invert uint64) {
	const bytes, pairs, halves = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0xffffffff
	kept := (2<<(w.across.Exit&31) - 1) * uint64(firstColumn)
	for i := range 2 {
		row := cells[4*(i^bit.If(w.down.mirrored)):][:4]
		a, b, c, d := row[0], row[1], row[2], row[3]
		if w.across.mirrored {
			a, b, c, d = bitgrid.Mirror(d), bitgrid.Mirror(c), bitgrid.Mirror(b), bitgrid.Mirror(a)
		}
		if w.down.mirrored {
			a, b, c, d = bits.ReverseBytes64(a), bits.ReverseBytes64(b), bits.ReverseBytes64(c), bits.ReverseBytes64(d)
		}
		// Interleave the four tiles' bytes, then their pairs of bytes, then their rows.
		evenAB, oddAB := a&bytes|b&bytes<<8, a>>8&bytes|b&^bytes
		evenCD, oddCD := c&bytes|d&bytes<<8, c>>8&bytes|d&^bytes
		rows04, rows15 := evenAB&pairs|evenCD&pairs<<16, oddAB&pairs|oddCD&pairs<<16
		rows26, rows37 := evenAB>>16&pairs|evenCD&^pairs, oddAB>>16&pairs|oddCD&^pairs
		block[4*i], block[4*i+2] = (rows04&halves|rows15<<32)&kept^invert, (rows04>>32|rows15&^halves)&kept^invert
		block[4*i+1], block[4*i+3] = (rows26&halves|rows37<<32)&kept^invert, (rows26>>32|rows37&^halves)&kept^invert
	}
	for y := w.down.Exit + 1; y < BlockRows; y++ {
		block[y/2] = block[y/2]&^rowMask(y) | invert&rowMask(y)
	}
}

// rowMask returns a row's half of its word.
func rowMask(y int32) uint64 { return 0xffffffff << (y & 1 * 32) }

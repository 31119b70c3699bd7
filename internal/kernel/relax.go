package kernel

import (
	"unsafe"

	"github.com/sapper/sapper/internal/bit"
)

// A Lane holds one length. A vector has twice as many of the narrow kind.
type Lane interface{ uint32 | uint64 }

func isNarrow[L Lane]() bool { return unsafe.Sizeof(L(0)) == 4 }

// Unreached is the length of a cell that has none. Twice as much still fits a lane.
func Unreached[L Lane]() L {
	if isNarrow[L]() {
		return 1<<31 - 1
	}
	return ^L(0) >> 3
}

// Origin stands for a length of 0. AVX2 has no minimum of 64-bit integers, so wide lanes are
// compared as float64s, and from here up their bits are those of ordinary numbers.
func Origin[L Lane]() L { return ^L(0)>>12 + 1 }

// A Sheet holds a number for each cell of a patch, in the order of a tile's bits.
type Sheet[L Lane] [64]L

// A Pair names two of Relax.Sheets, one for each kind of step.
type Pair struct{ Straight, Diagonal int32 }

// For returns the one for a step in direction d.
func (p Pair) For(d uint8) int32 {
	if d >= 4 {
		return p.Diagonal
	}
	return p.Straight
}

// Pitch is how far apart the patches begin, since each shares its last row and column.
const Pitch = 7

// A Patch is 8×8 cells whose edges are also those of the four patches beside it, so that
// every step between neighbouring cells lies within some patch:
//
//	x:  0 1 2 3 4 5 6 7
//	                  7 8 9 10 11 12 13 14
//
// Directions and sides are numbered as in package model: east, west, south, north, and then
// south-east, north-west, south-west and north-east.
type Patch[L Lane] struct {
	Lengths Sheet[L]
	// By side, the lengths that this patch and that neighbour both know of their edge.
	// Either may have lowered them.
	Edges [4][8]L
	// By direction, the cells that a step that way may enter.
	Open   [8]uint64
	Wanted uint64 // the cells that are to get a length
	Seeds  uint64 // the cells that the caller has lowered since the last visit

	// A step's length is a number for the cell that it leaves plus one for the cell that it
	// enters.
	Leaving, Entering Pair

	X, Y   int32 // the first cell, in axial coordinates
	Parity int32 // indexes Relax.EdgeCells
}

// A Distance is a length over open ground, from a cell in axial coordinates. At an offset of x,y
// it is PerLonger × max(|x|, |y|, |x+y| on hexagons) + PerShorter × min(|x|, |y|).
type Distance[L Lane] struct {
	X, Y                  int32
	PerLonger, PerShorter L // sums wrap round, so these may stand for negative numbers
}

// Relax is the kernel that lowers the lengths of one patch until no step within it lowers
// any. The result does not depend on the order of the steps. The twin follows the cells
// that have changed, and the vector form sweeps whole rows and columns back and forth.
type Relax[L Lane] struct {
	Sheets    []*Sheet[L] // the first is all 0
	Diagonals bool

	// The estimate at a cell is the sum of the first so many of these.
	Distances     [2]Distance[L]
	DistanceCount int32
	OnHexagons    L // all ones, or 0
	// The x and the y of each side's cells, less those of the patch's first cell. Each
	// is an int32, in the low bits of its lane.
	EdgeCells [2][4][2][8]L

	// A visit sets these. For each side whose edge it lowered, Lowered has a bit, and Bounds
	// has the least sum of such a cell's length and its estimate.
	Bounds  [4]L
	Lowered uint32
	// Seen gains the bits of 1 plus each length that a visit leaves, in any of its lanes.
	Seen [8]L

	work workspace[L]
}

// Most returns a number of units that no length has passed since Seen was cleared. It may be
// up to twice too high.
func (k *Relax[L]) Most() uint64 {
	var seen L
	for _, bits := range k.Seen {
		seen |= bits & Unreached[L]() // 1 plus that has only a higher bit
	}
	return uint64(max(seen, Origin[L]()) - Origin[L]())
}

// Estimate returns the estimate at a cell.
func (k *Relax[L]) Estimate(x, y int32) (sum L) {
	for i := range k.DistanceCount {
		d := &k.Distances[i&1]
		across, down := x-d.X, y-d.Y
		dx, dy, both := max(across, -across), max(down, -down), max(across+down, -across-down)
		sum += d.PerLonger*L(max(dx, dy, both&int32(k.OnHexagons))) + d.PerShorter*L(min(dx, dy))
	}
	return sum
}

// EdgeCell returns the number of a side's ith cell.
func EdgeCell(side, i int) int { return [4]int{7, 0, 56, 0}[side&3] + i<<(3*bit.If(side < 2)) }

// CellSteps holds what a step in each direction adds to the number of a cell.
var CellSteps = [8]int{1, -1, 8, -8, 9, -9, 7, -7}

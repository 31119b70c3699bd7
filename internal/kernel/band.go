package kernel

import (
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
)

// Band is the kernel that reads some tiles, which lie side by side, into eight rows of an array. One form
// writes each cell's length in moves, or +Inf, and the other the number of its next cell.
type Band struct {
	Tiles        *Tiles
	First, Count int  // of the tiles. There is at least one
	Left, Breaks int  // the fewest breaks that a route must leave, and the most that it can
	StepsOff     bool // as in a [Line]. Next cells always do
	Stride       int  // from a cell of the array to the one below it

	Width     int32 // of the map; at most math.MaxInt16
	FirstCell int32 // its number in the map
}

// FirstHeading begins the order in which a cell tries its neighbours. It is that of package patch, so
// that a field which patches take over has the same routes.
const FirstHeading = geom.West

// A bordered tile has the lengths of one, and of the cells round it. Cell 0,0 is at [1][1].
type bordered [10][10]uint16

func (t *Tiles) copyBordered(to *bordered, tile, left int) {
	lengthsOf := func(step int) *LengthTile { return &t.Entries[t.Numbers[tile+step]].Lengths[left] }
	own, east, west := lengthsOf(0), lengthsOf(1), lengthsOf(-1)
	for y := range 8 {
		to[y+1][0], to[y+1][9] = west[8*y+7], east[8*y]
		copy(to[y+1][1:9], own[8*y:][:8])
	}
	copy(to[0][1:9], lengthsOf(-t.Stride)[56:])
	copy(to[9][1:9], lengthsOf(t.Stride)[:8])
}

// fromCell returns the length of a cell's route. If the cell steps off, that is one move longer than the best beside it.
func (b *bordered) fromCell(x, y int, stepsOff uint64) uint16 {
	best := max(b[y+1][x], b[y+1][x+2], b[y][x+1], b[y+2][x+1], 1)
	return max(b[y+1][x+1], (best-1)&-uint16(stepsOff>>((8*y+x)&63)&1))
}

func (k *Band) lengthsPureGo(lengths []float64) {
	var b bordered
	for i := range k.Count {
		k.Tiles.copyBordered(&b, k.First+i, k.Left)
		stepsOff := ^k.Tiles.Entries[k.Tiles.Numbers[k.First+i]].Floor & -uint64(bit.If(k.StepsOff))
		for y := range 8 {
			row := (*[8]float64)(lengths[y*k.Stride+8*i:])
			for x := range row {
				length := b[y+1][x+1]
				if stepsOff != 0 {
					length = b.fromCell(x, y, stepsOff)
				}
				row[x] = [2]float64{float64(^length), math.Inf(1)}[bit.If(length == 0)]
			}
		}
	}
}

// nextCellsPureGo takes, of the moves that begin a shortest route, those that leave the most breaks, and of those the first to try.
func (k *Band) nextCellsPureGo(next []int32) {
	var b bordered
	offsets := [4]int32{1, -1, k.Width, -k.Width}
	for i := range k.Count {
		var lengths LengthTile
		var steps [64]int32
		stepsOff := ^k.Tiles.Entries[k.Tiles.Numbers[k.First+i]].Floor
		for left := k.Left; left <= k.Breaks; left++ {
			k.Tiles.copyBordered(&b, k.First+i, left)
			for cell := range lengths {
				x, y := cell&7, cell>>3
				if left == k.Left {
					lengths[cell] = b.fromCell(x, y, stepsOff)
				}
				beside := [4]uint16{b[y+1][x+2], b[y+1][x], b[y+2][x+1], b[y][x+1]}
				for tried := range beside {
					if d := geom.NextToTry(FirstHeading, tried) & 3; beside[d] == min(lengths[cell], math.MaxUint16-1)+1 {
						steps[cell] = offsets[d]
						break
					}
				}
			}
		}
		for cell, step := range &steps {
			x, y := 8*i+cell&7, cell>>3
			next[y*k.Stride+x] = k.FirstCell + int32(y)*k.Width + int32(x) + step
		}
	}
}

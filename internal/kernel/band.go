package kernel

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
)

// Band is the kernel that reads some tiles, which lie side by side, into eight rows of an array. Its three forms
// write each cell's length in moves, or +Inf; what its route spends; and the number of its next cell.
type Band struct {
	Tiles        *Tiles
	First, Count int  // of the tiles. There is at least one
	Left, Breaks int  // the fewest breaks that a route must leave, and the most that it can
	StepsOff     bool // as in a [Line]. Next cells need it
	Stride       int  // from a cell of the array to the one below it

	Price     int64 // of a break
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

// ofRoutes returns the length of each cell's route. For one that steps off, that is one move longer than the best beside it.
func (b *bordered) ofRoutes(stepOff uint64) (lengths LengthTile) {
	for y := range 8 {
		copy(lengths[8*y:][:8], b[y+1][1:9])
	}
	for ; stepOff != 0; stepOff &= stepOff - 1 {
		cell := bits.TrailingZeros64(stepOff) & 63
		x, y := cell&7, cell>>3
		lengths[cell] = max(lengths[cell], max(b[y+1][x], b[y+1][x+2], b[y][x+1], b[y+2][x+1], 1)-1)
	}
	return lengths
}

// routesIn returns their lengths in a tile, with so many breaks left.
func (k *Band) routesIn(tile, left int) LengthTile {
	e := &k.Tiles.Entries[k.Tiles.Numbers[tile]]
	if !k.StepsOff {
		return e.Lengths[left]
	}
	var b bordered
	k.Tiles.copyBordered(&b, tile, left)
	return b.ofRoutes(^e.Floor)
}

func (k *Band) lengthsPureGo(lengths []float64) {
	for i := range k.Count {
		routes := k.routesIn(k.First+i, k.Left)
		for y := range 8 {
			row := (*[8]float64)(lengths[y*k.Stride+8*i:])
			for x, length := range (*[8]uint16)(routes[8*y:]) {
				row[x] = [2]float64{float64(^length), math.Inf(1)}[bit.If(length == 0)]
			}
		}
	}
}

// spentPureGo counts a break for each greater number left with which a route would be longer.
func (k *Band) spentPureGo(spent []int64) {
	for i := range k.Count {
		var breaks [64]int64
		shortest := k.routesIn(k.First+i, k.Left)
		for left := k.Left + 1; left <= k.Breaks; left++ {
			for cell, length := range k.routesIn(k.First+i, left) {
				breaks[cell] += int64(bit.If(length != shortest[cell]))
			}
		}
		for cell, count := range &breaks {
			spent[cell>>3*k.Stride+8*i+cell&7] = count * k.Price
		}
	}
}

// nextCellsPureGo takes, of the moves that begin a shortest route, those that leave the most breaks, and of those the first to try.
func (k *Band) nextCellsPureGo(next []int32) {
	var b bordered
	offsets := [4]int32{1, -1, k.Width, -k.Width}
	for i := range k.Count {
		var steps [64]int32
		lengths := k.routesIn(k.First+i, k.Left)
		for left := k.Left; left <= k.Breaks; left++ {
			k.Tiles.copyBordered(&b, k.First+i, left)
			for cell := range lengths {
				x, y := cell&7, cell>>3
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

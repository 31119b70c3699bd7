package kernel

import (
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
)

// MostBreaks is the greatest budget that the Breaks kernel takes.
const MostBreaks = 254

// A ByteTile is a byte for each of 8×8 cells, in reading order.
type ByteTile [64]uint8

// Breaks is the state of the kernel that runs one level with a budget of breaks.
// It keeps a byte for each cell: 1 plus the most breaks that any route has remaining
// there, or 0 if none has come. Paying is then a subtraction that stops at 0, and
// the better of two routes is a maximum.
type Breaks struct {
	Sweep
	BreaksLeft []ByteTile // on arriving at each cell, before it is paid for
	Records    []ByteTile // the same at each visit, after paying
	Cutoff     uint8      // a byte of this or less can no longer lead to an answer
}

// The twin goes a byte at a time, and so is too slow for any engine to choose.
func (b *Breaks) runPureGo() {
	for q := b.Take(); q != 0; q = b.Take() {
		b.visit(q)
	}
}

func (b *Breaks) visit(q QueuedTile) {
	tile := q.Index()
	across, down := b.Axes(q)
	arrived := &b.BreaksLeft[tile]
	var left ByteTile
	for cell := range left {
		left[cell] = b.aboveCutoff(b.pay(tile, cell, arrived[cell]))
	}

	// Flood with the moves toward the goal.
	toward := [4]uint64{across.Forward, across.Backward, down.Forward, down.Backward}
	for changed := true; changed; {
		changed = false
		eachMove(toward, func(from, to int) {
			if paid := b.pay(tile, to, left[from]); paid > left[to] {
				left[to], changed = paid, true
			}
		})
	}
	if b.Recording != 0 {
		b.Records = append(b.Records, left)
		b.AddHeader(tile, b.Level)
	}

	// Any move within the tile that still gains is a move away.
	eachMove(insideTile, func(from, to int) {
		arrived[to] = max(arrived[to], left[from])
		if b.aboveCutoff(b.pay(tile, to, left[from])) > left[to] {
			b.QueueAgain(q)
		}
	})
	for _, side := range [...]*Side{&across.Far, &across.Near, &down.Far, &down.Near} {
		there := &b.BreaksLeft[(q + side.Step).Index()]
		for from, amount := range left {
			if to := bits.TrailingZeros64(side.Carry(1 << from)); to < len(there) && amount > there[to] {
				there[to] = amount
				b.QueueNeighbour(q+side.Step, side.Toward)
			}
		}
	}
}

// pay returns what is left after entering a cell.
func (b *Breaks) pay(tile, cell int, left uint8) uint8 {
	switch {
	case b.Floor[tile]>>cell&1 != 0:
		return left
	case b.Wall[tile]>>cell&1 != 0:
		return max(left, 1) - 1
	}
	return 0
}

func (b *Breaks) aboveCutoff(left uint8) uint8 {
	if left <= b.Cutoff {
		return 0
	}
	return left
}

// eachMove calls move for each of the cells from which to go east, west, south and north.
func eachMove(from [4]uint64, move func(from, to int)) {
	for d, offset := range [4]int{1, -1, 8, -8} {
		for cells := from[d]; cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells)
			move(cell, cell+offset)
		}
	}
}

// insideTile holds the cells from which each of those moves stays in the tile.
var insideTile = [4]uint64{^bitgrid.EastEdge, ^bitgrid.WestEdge, ^bitgrid.SouthEdge, ^bitgrid.NorthEdge}

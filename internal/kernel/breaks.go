package kernel

import (
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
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

// The twin follows the cells that have breaks left, one by one. Only a task in lockstep chooses it.
func (b *Breaks) runPureGo() {
	for q := b.Take(); q != 0; q = b.Take() {
		b.visit(q)
	}
}

func (b *Breaks) visit(q QueuedTile) {
	tile := q.Index()
	across, down := b.Axes(q)
	arrived, floor, wall := &b.BreaksLeft[tile], b.Floor[tile], b.Wall[tile]
	var price, left ByteTile
	var held uint64 // the cells of left that are not 0
	for cell := range left {
		price[cell] = uint8(wall>>cell&1) | -uint8(^(floor|wall)>>cell&1)
		if amount := pay(arrived[cell], price[cell]); amount > b.Cutoff {
			left[cell], held = amount, held|1<<cell
		}
	}

	// Flood with the moves toward the goal.
	toward := [4]uint64{across.Forward, across.Backward, down.Forward, down.Backward}
	for raised := held; raised != 0; held |= raised {
		from := raised
		raised = 0
		for d, cells := range &toward {
			for cells &= from; cells != 0; cells &= cells - 1 {
				cell := bits.TrailingZeros64(cells) & 63
				to := (cell + CellSteps[d]) & 63
				paid := pay(left[cell], price[to])
				raised |= uint64(bit.If(paid > left[to])) << to
				left[to] = max(left[to], paid)
			}
		}
	}
	if b.Recording != 0 {
		b.Records = append(b.Records, left)
		b.AddHeader(tile, b.Level)
	}

	// Any move within the tile that still gains is a move away.
	gains := 0
	for d, cells := range &insideTile {
		for cells &= held; cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells) & 63
			to := (cell + CellSteps[d]) & 63
			arrived[to] = max(arrived[to], left[cell])
			gains |= bit.If(pay(left[cell], price[to]) > max(left[to], b.Cutoff))
		}
	}
	if gains != 0 {
		b.QueueAgain(q)
	}
	for _, side := range [...]*Side{&across.Far, &across.Near, &down.Far, &down.Near} {
		there := &b.BreaksLeft[(q + side.Step).Index()]
		for cells := side.Carry(held); cells != 0; cells &= cells - 1 {
			to := bits.TrailingZeros64(cells) & 63
			if amount := left[(uint64(to)+side.Right-side.Left)&63]; amount > there[to] {
				there[to] = amount
				b.QueueNeighbour(q+side.Step, side.Toward)
			}
		}
	}
}

// pay subtracts, and stops at 0.
func pay(left, price uint8) uint8 { return uint8(max(int(left)-int(price), 0)) }

// insideTile holds the cells from which a move east, west, south and north stays in the tile.
var insideTile = [4]uint64{^bitgrid.EastEdge, ^bitgrid.WestEdge, ^bitgrid.SouthEdge, ^bitgrid.NorthEdge}

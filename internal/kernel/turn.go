package kernel

import (
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
)

// Turn is the form of [Relax] in which each cell has a length for each facing, and a step keeps its facing. It lowers
// them until neither a step nor a turn on the spot lowers any. It is given lengths that no turn lowers.
//
// Of the Relax it sets the same fields. Lengths then has each cell's least, and Highest counts real lengths too.
type Turn[L Lane] struct {
	Notch L // the weight of a turn by one
	// Facings is [Parts], but with a part for each direction of a step.
	Facings [4][]Part[L]
}

// Rings holds the directions clockwise, for four and for eight.
var Rings = [2][]int{{0, 2, 1, 3}, {0, 4, 2, 6, 1, 5, 3, 7}}

func (t *Turn[L]) partsOf(d int) Parts[L] {
	return Parts[L]{&t.Facings[0][d], &t.Facings[1][d], &t.Facings[2][d], &t.Facings[3][d]}
}

func (t *Turn[L]) runPureGo(k *Relax[L]) {
	ring := Rings[bit.If(k.Diagonals)]
	var lengths [8]Sheet[L]
	var from, lowered [8]uint64 // by direction
	for _, d := range ring {
		parts := t.partsOf(d)
		parts.Gather(&lengths[d&7])
		from[d&7] = k.Seeds | Corners
	}
	for anyLeft := true; anyLeft; {
		anyLeft = false
		for i, d := range ring {
			stepped := k.goStraight(&lengths[d&7], d, from[d&7])
			from[d&7], lowered[d&7], anyLeft = 0, lowered[d&7]|stepped, anyLeft || stepped != 0
			for _, way := range [2]int{1, len(ring) - 1} {
				for at, cells := i, stepped; cells != 0; {
					before := ring[at]
					at = (at + way) & (len(ring) - 1)
					cells = t.turn(&lengths[ring[at]&7], &lengths[before&7], cells)
					from[ring[at]&7] |= cells
					lowered[ring[at]&7] |= cells
				}
			}
		}
	}
	t.finish(k, lengths[:len(ring)], &lowered)
}

// goStraight takes the steps in one direction from some cells, and goes on from those that they lower. It returns those.
func (k *Relax[L]) goStraight(lengths *Sheet[L], d int, from uint64) (lowered uint64) {
	step := CellSteps[d&7]
	leaving, entering := k.SheetsOf(d)
	for from != 0 {
		cells := bits.RotateLeft64(from, step) & k.Open[d&7]
		for from = 0; cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells) & 63
			before := (cell - step) & 63
			from |= offer(&lengths[cell], lengths[before]+(leaving[before]+entering[cell]), 0) << cell
		}
		lowered |= from
	}
	return lowered
}

// turn offers some cells the way by a notch from another facing, and returns those that it lowers.
func (t *Turn[L]) turn(to, from *Sheet[L], cells uint64) (lowered uint64) {
	for ; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		lowered |= offer(&to[cell], from[cell]+t.Notch, 0) << cell
	}
	return lowered
}

func (t *Turn[L]) finish(k *Relax[L], lengths []Sheet[L], lowered *[8]uint64) {
	k.Lengths, k.Lowered = lengths[0], 0
	for d := range lengths {
		for cell, length := range &lengths[d] {
			k.Lengths[cell] = min(k.Lengths[cell], length)
		}
		for cells := lowered[d&7]; cells != 0; cells &= cells - 1 {
			k.Highest[0] = max(k.Highest[0], lengths[d][bits.TrailingZeros64(cells)&63])
		}
		parts := t.partsOf(d)
		parts.scatter(&lengths[d])
		k.Lowered |= lowered[d&7]
	}
	k.writeBounds(k.WithSeededCorners(k.Lowered))
}

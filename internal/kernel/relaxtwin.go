package kernel

import (
	"encoding/binary"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// This file is the twin of [Relax].

func (k *Relax[L]) visitPureGo(parts *Parts[L]) {
	w := &k.work
	parts.Gather((*Sheet[L])(w.lengths[padding:]))
	k.Lowered = k.settle(k.takeOffers())
	k.Lengths = Sheet[L](w.lengths[padding:])
	changed := k.WithSeededCorners(k.Lowered)
	if changed == 0 {
		return
	}
	parts.scatter(&k.Lengths)
	if !IsReal[L]() && w.farthest > k.Highest[0] {
		for cells := k.Lowered; cells != 0; cells &= cells - 1 {
			k.Highest[0] = max(k.Highest[0], k.Lengths[bits.TrailingZeros64(cells)&63])
		}
	}
	k.writeBounds(changed)
}

func (k *Relax[L]) writeBounds(changed uint64) {
	for side, edge := range &Edges {
		k.Bounds[side] = NoBound[L]()
		if changed&edge != 0 {
			k.Bounds[side] = k.leastBound(side, changed&edge)
		}
	}
}

// takeOffers returns the cells that they lower.
func (k *Relax[L]) takeOffers() (lowered uint64) {
	for cell := 0; k.HasOffers && cell < 64; cell++ {
		lowered |= offer(&k.work.lengths[padding+cell], k.Offers[cell], 0) << cell
	}
	k.HasOffers = false
	return lowered
}

// CopyRow copies the lengths of a part's row, lane by lane, since copying the array would be a call.
func CopyRow[L Lane](to, from *[Pitch]L) {
	to[0], to[1], to[2], to[3], to[4], to[5], to[6] = from[0], from[1], from[2], from[3], from[4], from[5], from[6]
}

// Gather copies the lengths into a sheet.
func (p *Parts[L]) Gather(sheet *Sheet[L]) {
	own, east := p[0], p[1]
	for y := range Pitch {
		CopyRow((*[Pitch]L)(sheet[8*y:]), (*[Pitch]L)(own[Pitch*y:]))
		sheet[8*y+Pitch] = east[Pitch*y]
	}
	CopyRow((*[Pitch]L)(sheet[8*Pitch:]), (*[Pitch]L)(p[2][:]))
	sheet[63] = p[3][0]
}

// scatter is the reverse of Gather.
func (p *Parts[L]) scatter(sheet *Sheet[L]) {
	own, east := p[0], p[1]
	for y := range Pitch {
		CopyRow((*[Pitch]L)(own[Pitch*y:]), (*[Pitch]L)(sheet[8*y:]))
		east[Pitch*y] = sheet[8*y+Pitch]
	}
	CopyRow((*[Pitch]L)(p[2][:]), (*[Pitch]L)(sheet[8*Pitch:]))
	p[3][0] = sheet[63]
}

// leastBound returns the least length plus estimate of some cells of a side.
func (k *Relax[L]) leastBound(side int, cells uint64) L {
	bound, offsets := NoBound[L](), &k.EdgeCells[k.Parity&1][side&3]
	for ; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		i := cell >> (3 * bit.If(side < 2)) & 7
		estimate := k.Known[side&3][i]
		if k.Estimate.Added.Count|k.Estimate.Subtracted.Count != 0 {
			across, down := int32(cell&7), int32(cell>>3)
			if k.Estimate.OnHexagons {
				across, down = offsets[0][i], offsets[1][i]
			}
			estimate = k.Estimate.addedTo(estimate, k.X+across, k.Y+down)
		}
		bound = min(bound, k.Lengths[cell]+estimate)
	}
	return bound
}

// A padded sheet has room round it, so that every cell has eight neighbours to read.
type padded[L Lane] [padding + 64 + padding]L

const padding = 9

// A neighbourhood is the part of a padded sheet round one cell. These are its numbers:
//
//	 0  1  2
//	 8  9 10
//	16 17 18
type neighbourhood[L Lane] = [2*padding + 1]L

// A workspace is the twin's copy of a patch.
type workspace[L Lane] struct {
	lengths            padded[L]
	straight, diagonal padded[L] // for entering a cell
	exits              [64]uint8 // by column and row, a bit for each direction in which a step may leave
	// For each set of four exits, the least that a step that way offers: 0, or Unreached if it is not open.
	bars     [16][4]L
	farthest L // the greatest length that the visit has stepped from
}

// settle takes every step from the seeds, and from the cells that are lowered, until no more are. It returns those.
func (k *Relax[L]) settle(lowered uint64) uint64 {
	w := &k.work
	if k.ByDirection != 0 || k.Entering.Down != k.Entering.Across || k.Leaving.Down != k.Leaving.Across {
		return k.settleByDirection(lowered)
	}
	if w.bars[0][0] == 0 {
		for i := range 16 * 4 {
			w.bars[i/4][i%4] = [2]L{Unreached[L](), 0}[i/4>>(i%4)&1]
		}
	}
	w.findExits(&k.Open)
	*(*Sheet[L])(w.straight[padding:]) = k.Sheets[k.Entering.Across]
	var diagonal *Sheet[L]
	if k.Diagonals {
		diagonal = &k.Sheets[k.Leaving.Diagonal]
		*(*Sheet[L])(w.diagonal[padding:]) = k.Sheets[k.Entering.Diagonal]
	}
	reached := func(cell int) uint64 { return uint64(bit.If(w.lengths[padding+cell] < Unreached[L]())) << cell }
	w.farthest = 0
	for cells := lowered | k.Seeds&^Corners | reached(0) | reached(7) | reached(56) | reached(63); cells != 0; {
		var round uint64
		cells, round = w.step(cells, &k.Sheets[k.Leaving.Across], diagonal)
		lowered |= round
	}
	return lowered
}

// settleByDirection is settle for steps whose straight directions have different sheets.
func (k *Relax[L]) settleByDirection(lowered uint64) uint64 {
	lengths := (*Sheet[L])(k.work.lengths[padding:])
	k.work.farthest = Unreached[L]()
	for from := lowered | k.Seeds | Corners; from != 0; {
		var next uint64
		for d, step := range CellSteps[:4+4*bit.If(k.Diagonals)] {
			leaving, entering := k.SheetsOf(d)
			for cells := bits.RotateLeft64(from, step) & k.Open[d]; cells != 0; cells &= cells - 1 {
				cell := bits.TrailingZeros64(cells) & 63
				before := (cell - step) & 63
				next |= offer(&lengths[cell], lengths[before]+(leaving[before]+entering[cell]), 0) << cell
			}
		}
		from, lowered = next, lowered|next
	}
	return lowered
}

// findExits turns a word for each direction into a byte for each cell. That is a transpose
// of 8×8 bits, for all the rows at once.
func (w *workspace[L]) findExits(open *[8]uint64) {
	exits := func(d int) uint64 { return bits.RotateLeft64(open[d], -CellSteps[d]) }
	const fours, twos, ones = 0x0f * bitgrid.WestEdge, 0x33 * bitgrid.WestEdge, 0x55 * bitgrid.WestEdge
	a0, a4 := swapBits(exits(0), exits(4), 4, fours)
	a1, a5 := swapBits(exits(1), exits(5), 4, fours)
	a2, a6 := swapBits(exits(2), exits(6), 4, fours)
	a3, a7 := swapBits(exits(3), exits(7), 4, fours)
	a0, a2 = swapBits(a0, a2, 2, twos)
	a1, a3 = swapBits(a1, a3, 2, twos)
	a4, a6 = swapBits(a4, a6, 2, twos)
	a5, a7 = swapBits(a5, a7, 2, twos)
	put := func(x int, even, odd uint64) {
		even, odd = swapBits(even, odd, 1, ones)
		binary.LittleEndian.PutUint64(w.exits[8*x:], even)
		binary.LittleEndian.PutUint64(w.exits[8*x+8:], odd)
	}
	put(0, a0, a1)
	put(2, a2, a3)
	put(4, a4, a5)
	put(6, a6, a7)
}

// swapBits swaps some bits of b with those of a that are a distance higher.
func swapBits(a, b uint64, distance uint, mask uint64) (uint64, uint64) {
	differ := (a>>distance ^ b) & mask
	return a ^ differ<<distance, b ^ differ
}

// offer lowers a length, though not below a bar, and returns 1 if it did. It has no branch.
func offer[L Lane](to *L, length, bar L) uint64 {
	old := *to
	length = max(length, bar)
	*to = min(old, length)
	return uint64(bit.If(length < old))
}

// step takes the steps from some cells. It returns those that must then be stepped from, and all that it lowered.
// It is given the sheets for leaving a cell, of which the second is nil if there are no diagonals.
func (w *workspace[L]) step(cells uint64, straight, diagonal *Sheet[L]) (next, lowered uint64) {
	for _ = straight[0]; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		near, exits := (*neighbourhood[L])(w.lengths[cell:]), w.exits[cell&7<<3|cell>>3]
		from, leave, enter, bars := near[9], straight[cell], (*neighbourhood[L])(w.straight[cell:]), &w.bars[exits&15]
		if !IsReal[L]() {
			w.farthest = max(w.farthest, from)
		}
		round := offer(&near[10], from+(leave+enter[10]), bars[0])<<10 | offer(&near[8], from+(leave+enter[8]), bars[1])<<8 |
			offer(&near[17], from+(leave+enter[17]), bars[2])<<17 | offer(&near[1], from+(leave+enter[1]), bars[3])<<1
		if diagonal != nil {
			leave, enter, bars = diagonal[cell], (*neighbourhood[L])(w.diagonal[cell:]), &w.bars[exits>>4]
			round |= offer(&near[18], from+(leave+enter[18]), bars[0])<<18 | offer(&near[0], from+(leave+enter[0]), bars[1]) |
				offer(&near[16], from+(leave+enter[16]), bars[2])<<16 | offer(&near[2], from+(leave+enter[2]), bars[3])<<2
		}
		round = bits.RotateLeft64(round, cell-padding)
		next, lowered = next&^(1<<cell)|round, lowered|round
	}
	return next, lowered
}

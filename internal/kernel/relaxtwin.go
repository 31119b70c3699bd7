package kernel

import (
	"encoding/binary"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// This file is the twin of [Relax].

func (k *Relax[L]) visitPureGo(p *Patch[L]) {
	changed := k.spread(p, p.Seeds|p.takeInEdges())
	k.Lowered = 0
	for side, edge := range edgeCells {
		if changed&edge != 0 {
			k.report(p, side)
		}
	}
}

// edgeCells holds those of each side.
var edgeCells = [4]uint64{bitgrid.EastEdge, bitgrid.WestEdge, bitgrid.SouthEdge, bitgrid.NorthEdge}

// takeInEdges returns the cells that they have lowered.
func (p *Patch[L]) takeInEdges() (lowered uint64) {
	for i := range 8 {
		lowered |= p.lower(8*i+7, p.Edges[0][i]) | p.lower(8*i, p.Edges[1][i]) | p.lower(56+i, p.Edges[2][i]) | p.lower(i, p.Edges[3][i])
	}
	return lowered
}

// lower returns the cell's bit if the length is less than it had.
func (p *Patch[L]) lower(cell int, length L) uint64 {
	old := p.Lengths[cell&63]
	p.Lengths[cell&63] = min(old, length)
	return uint64(bit.If(length < old)) << (cell & 63)
}

// report writes an edge and, if it is lower, its bound.
func (k *Relax[L]) report(p *Patch[L], side int) {
	first, step, edge := EdgeCell(side, 0), EdgeCell(side, 1)-EdgeCell(side, 0), &p.Edges[side&3]
	var lowered uint
	for i := range 8 {
		length := p.Lengths[(first+i*step)&63]
		lowered, edge[i] = lowered|uint(bit.If(length < edge[i]))<<i, length
	}
	bound, cells := ^L(0), &k.EdgeCells[p.Parity&1][side&3]
	for k.Lowered |= uint32(bit.If(lowered != 0)) << side; lowered != 0; lowered &= lowered - 1 {
		i := bits.TrailingZeros(lowered) & 7
		bound = min(bound, edge[i]+k.Estimate(p.X+int32(cells[0][i]), p.Y+int32(cells[1][i])))
	}
	k.Bounds[side&3] = bound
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
}

// spread takes every step from the cells that have changed, until none has. It returns them all.
func (k *Relax[L]) spread(p *Patch[L], changed uint64) (all uint64) {
	w := &k.work
	*(*Sheet[L])(w.lengths[padding:]), *(*Sheet[L])(w.straight[padding:]) = p.Lengths, *k.Sheets[p.Entering.Straight]
	var diagonal *Sheet[L]
	if w.findExits(p); k.Diagonals {
		diagonal, *(*Sheet[L])(w.diagonal[padding:]) = k.Sheets[p.Leaving.Diagonal], *k.Sheets[p.Entering.Diagonal]
	}
	for ; changed != 0; changed = w.step(changed, k.Sheets[p.Leaving.Straight], diagonal) {
		all |= changed
	}
	p.Lengths = Sheet[L](w.lengths[padding:])
	var seen L
	for l, i := &p.Lengths, 0; i < 64-3; i += 4 {
		seen |= (l[i] + 1) | (l[i+1] + 1) | (l[i+2] + 1) | (l[i+3] + 1)
	}
	k.Seen[0] |= seen
	return all
}

// findExits turns a word for each direction into a byte for each cell. That is a transpose
// of 8×8 bits, for all the rows at once.
func (w *workspace[L]) findExits(p *Patch[L]) {
	exits := func(d int) uint64 { return bits.RotateLeft64(p.Open[d]&p.Wanted, -CellSteps[d]) }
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

// closed holds, for each set of exits, all ones for the other directions.
var closed = func() (gates [256][8]int8) {
	for exits := range gates {
		for d := range 8 {
			gates[exits][d] = int8(exits>>d&1) - 1
		}
	}
	return gates
}()

// offer lowers a length, unless the gate is closed, and returns 1 if it did. It has no branch.
func offer[L Lane](to *L, length L, gate int8) uint64 {
	old := *to
	length |= L(gate)
	*to = min(old, length)
	return uint64(bit.If(length < old))
}

// step takes the steps from some cells, and returns those that must then be stepped from. It is
// given the sheets for leaving a cell, of which the second is nil if there are no diagonals.
func (w *workspace[L]) step(cells uint64, straight, diagonal *Sheet[L]) (lowered uint64) {
	for _ = straight[0]; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		near, gates := (*neighbourhood[L])(w.lengths[cell:]), &closed[w.exits[cell&7<<3|cell>>3]]
		from, cost := near[9]+straight[cell], (*neighbourhood[L])(w.straight[cell:])
		round := offer(&near[10], from+cost[10], gates[0])<<10 | offer(&near[8], from+cost[8], gates[1])<<8 |
			offer(&near[17], from+cost[17], gates[2])<<17 | offer(&near[1], from+cost[1], gates[3])<<1
		if diagonal != nil {
			from, cost = near[9]+diagonal[cell], (*neighbourhood[L])(w.diagonal[cell:])
			round |= offer(&near[18], from+cost[18], gates[4])<<18 | offer(&near[0], from+cost[0], gates[5]) |
				offer(&near[16], from+cost[16], gates[6])<<16 | offer(&near[2], from+cost[2], gates[7])<<2
		}
		lowered = lowered&^(1<<cell) | bits.RotateLeft64(round, cell-padding)
	}
	return lowered
}

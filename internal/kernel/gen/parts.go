package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/sapper/sapper/internal/kernel"
)

// partsInMemory moves lengths between a square and the four of [kernel.Parts].
type partsInMemory struct {
	lanes
	own, east, south, southEast Mem
}

func (l lanes) loadParts() partsInMemory {
	pointers := Mem{Base: Load(Param("parts"), GP64())}
	part := func(i int) Mem { return Mem{Base: copyOf(pointers.Offset(8 * i))} }
	return partsInMemory{l, part(0), part(1), part(2), part(3)}
}

// placeOf returns where the first seven lengths of a row lie, and where its last does.
func (p partsInMemory) placeOf(y int) (first, last Mem) {
	if y == kernel.Pitch {
		return p.south, p.southEast
	}
	return p.own.Offset(kernel.Pitch * p.size * y), p.east.Offset(kernel.Pitch * p.size * y)
}

// withLastLane returns a row of registers with its last lane taken from a vector.
func (l lanes) withLastLane(r row, vector Op) row {
	last, mixed := len(r)-1, YMM()
	VPBLENDD(U8(bySize(l, 0x80, 0xc0)), vector, r[last], mixed)
	return append(r[:last:last], mixed)
}

// gather returns one row of the patch.
func (p partsInMemory) gather(y int) row {
	first, last := p.placeOf(y)
	return p.withLastLane(p.load(p.rowAt(first)), p.broadcast(last))
}

// scatter is the reverse of gather, for a whole square, of which it is also given a copy in memory.
func (p partsInMemory) scatter(s, stored square) {
	for y := range s {
		first, last := p.placeOf(y)
		to, r := p.rowAt(first), p.load(s[y])
		if y == kernel.Pitch { // in the other rows, the next one overwrites the last lane
			r = p.withLastLane(r, to[len(to)-1])
		}
		p.assign(to, r)
		lane := GP64()
		move, register := bySize(p.lanes, MOVL, MOVQ), bySize[Op](p.lanes, lane.As32(), lane)
		move(stored[y][0].(Mem).Offset(kernel.Pitch*p.size), register)
		move(register, last)
	}
}

// gatherWithMargins copies a patch to the stack, for stepBefore. The room on each side serves the steps that are not open.
func (l lanes) gatherWithMargins() Mem {
	gathered, parts := alignedLocal(3*l.size).Offset(64*l.size), l.loadParts()
	for y, r := range l.squareAt(gathered) {
		l.assign(r, parts.gather(y))
	}
	return gathered
}

// stepBefore returns a sheet shifted, so that each cell has the number of the one from which a step in some direction comes.
func (l lanes) stepBefore(sheet Mem, d int) square {
	return l.squareAt(sheet.Offset(-l.size * kernel.CellSteps[d]))
}

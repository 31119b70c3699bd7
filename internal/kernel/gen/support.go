package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// writeSupport writes one form of [kernel.Support].
func writeSupport[L kernel.Lane](name string, size int) {
	TEXT("support"+name+"AVX2", 0, "func(args, patch *byte)")
	x := relaxer{lanes: lanes{size}}
	x.args = recordAt[kernel.Support[L]](Mem{Base: Load(Param("args"), GP64())})
	x.patch = recordAt[kernel.Patch[L]](Mem{Base: Load(Param("patch"), GP64())})
	lengths, horizon := x.squareAt(x.patch.value("Lengths")), x.repeated(x.broadcast(x.args.value("Horizon")))
	MOVQ(x.cellsWhere(func(y int) (row, row) { return lengths[y], horizon }), x.args.value("Within"))

	// What each cell offers, before the cell entered is added. A step reads it shifted, and
	// the room on each side serves those that are not open.
	offers := alignedLocal(3 * size).Offset(64 * size)
	for slant := range 2 {
		leaving := x.sheet("Leaving", slant)
		for y, r := range x.squareAt(offers) {
			x.assign(r, x.add(lengths[y], leaving[y]))
		}
		entering := x.sheet("Entering", slant)
		for d := 4 * slant; d < 4*slant+4; d++ {
			before := x.squareAt(offers.Offset(-size * kernel.CellSteps[d]))
			cells := x.cellsWhere(func(y int) (row, row) { return x.add(before[y], entering[y]), lengths[y] })
			ANDQ(x.patch.value("Open").Offset(8*d), cells)
			ANDQ(x.patch.value("Wanted"), cells)
			MOVQ(cells, x.args.value("Steps").Offset(8*d))
		}
	}
	VZEROUPPER()
	RET()
}

// cellsWhere returns the cells in which the first of two rows is at most the second.
func (l lanes) cellsWhere(rows func(y int) (row, row)) reg.GPVirtual {
	cells := GP64()
	XORQ(cells, cells)
	for y := range 8 {
		first, second := rows(y)
		first = l.load(first)
		for part, same := range l.equal(first, l.least(first, second)) {
			mask := GP64()
			pick(l, VMOVMSKPS, VMOVMSKPD)(same, mask.As32())
			SHLQ(U8(8*y+4*part), mask)
			ORQ(mask, cells)
		}
	}
	return cells
}

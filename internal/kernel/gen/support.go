package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/sapper/sapper/internal/kernel"
)

// writeSupport writes one form of [kernel.Support].
func writeSupport[L kernel.Lane](l lanes) {
	declare("support"+l.name, 0, "args, steps, parts *byte")
	args := recordAt[kernel.Support[L]](Mem{Base: Load(Param("args"), GP64())})
	steps := recordAt[kernel.Steps[L]](Mem{Base: Load(Param("steps"), GP64())})

	gathered := l.gatherWithMargins()
	lengths := l.squareAt(gathered)
	horizon := l.repeated(l.broadcast(args.value("Horizon")))
	MOVQ(l.bitsOf(func(y int) row { return l.atMost(lengths[y], horizon) }), args.value("Within"))
	for slant := range 2 {
		leaving := l.sheet(steps, sheetNumber(steps, "Leaving", slant))
		for d := 4 * slant; d < 4*slant+4; d++ {
			entering := l.squareAt(l.entering(steps, direction(d)))
			cells := l.bitsOf(func(y int) row {
				return l.atMost(l.add(l.stepBefore(gathered, d)[y], l.add(l.stepBefore(leaving, d)[y], entering[y])), lengths[y])
			})
			ANDQ(steps.field("Open").element(d).Mem, cells)
			MOVQ(cells, args.field("Tight").element(d).Mem)
		}
	}
	for i := range 4 {
		MOVQ(l.bitsOf(func(y int) row { return l.equal(l.stepBefore(gathered, 2*i)[y], lengths[y]) }), args.field("Equal").element(i).Mem)
	}
	VZEROUPPER()
	RET()
}

func (l lanes) atMost(a, b row) row {
	a = l.load(a)
	return l.equal(a, l.least(a, b))
}

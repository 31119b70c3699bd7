package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/sapper/sapper/internal/kernel"
)

// writeScale writes the vector form of [kernel.Scale], which is for narrow lanes.
func writeScale() {
	TEXT("scaleAVX2", NOSPLIT, "func(args *byte)")
	args := recordAt[kernel.Scale[uint32]](Mem{Base: Load(Param("args"), GP64())})
	numbers, rowBytes := copyOf(args.value("Numbers")), copyOf(args.value("Width"))
	SHLQ(U8(3), rowBytes)
	var factors [2]Op
	var sheets [2]Mem
	for slant := range 2 {
		factors[slant], sheets[slant] = lanes{8}.broadcast(args.value("Factors").Offset(8*slant)), Mem{Base: copyOf(args.value("Sheets").Offset(8 * slant))}
	}
	for cell := 0; cell < 64; cell += 4 {
		for _, slant := range []int{1, 0} {
			product, units := YMM(), XMM()
			VMULPD(Mem{Base: numbers, Disp: cell % 8 * 8}, factors[slant], product)
			VCVTTPD2DQY(product, units)
			VMOVDQU(units, sheets[slant].Offset(4*cell))
		}
		if cell%8 == 4 {
			ADDQ(rowBytes, numbers)
		}
	}
	VZEROUPPER()
	RET()
}

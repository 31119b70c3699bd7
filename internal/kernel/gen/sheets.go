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

// writeLookUp writes the vector form of [kernel.LookUp], which is for narrow lanes too.
func writeLookUp() {
	TEXT("lookUpAVX2", NOSPLIT, "func(args, sheet, codes *byte)")
	args := recordAt[kernel.LookUp[uint32]](Mem{Base: Load(Param("args"), GP64())})
	sheet, codes := Mem{Base: Load(Param("sheet"), GP64())}, Mem{Base: Load(Param("codes"), GP64())}
	// Interleaving keeps to each half of a vector, so the left of four rows goes in one, and the right in the other.
	halvesOfRows := inRegister(table("halvesOfRows", 4, func(i int) uint64 { return uint64(i%2*4+i/2) + uint64(i%2*4+i/2+2)<<32 }))
	for half := range 2 {
		shuffled, bytes := YMM(), make([]Op, 4)
		VPERMD(codes.Offset(32*half), halvesOfRows, shuffled)
		for i := range bytes {
			bytes[i] = YMM()
			VBROADCASTI128(args.value("Bytes").Offset(kernel.FewCodes*i), bytes[i])
			VPSHUFB(shuffled, bytes[i], bytes[i])
		}
		rows := interleave(interleave(bytes, 1, VPUNPCKLBW, VPUNPCKHBW), 2, VPUNPCKLWD, VPUNPCKHWD)
		for i, y := range []int{0, 2, 1, 3} {
			VMOVDQU(rows[i], sheet.Offset(32*(4*half+y)))
		}
	}
	VZEROUPPER()
	RET()
}

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// writeGreatestExcess writes the vector form of [kernel.GreatestExcess], which takes two strips at a time.
func writeGreatestExcess() {
	declare("greatestExcess", NOSPLIT, "most, strips, less *byte, pairs int")
	strips, less, pairs := Load(Param("strips"), GP64()), Load(Param("less"), GP64()), Load(Param("pairs"), GP64())
	most, excess, upper := YMM(), YMM(), XMM()
	VPXOR(most, most, most)
	Label("pair")
	VMOVDQU(Mem{Base: strips}, excess)
	VPSUBUSW(Mem{Base: less}, excess, excess)
	VPMAXUW(excess, most, most)
	ADDQ(U8(32), strips)
	ADDQ(U8(32), less)
	DECQ(pairs)
	JNZ(LabelRef("pair"))
	VEXTRACTI128(U8(1), most, upper)
	VPMAXUW(most.AsX(), upper, upper)
	VMOVDQU(upper, Mem{Base: Load(Param("most"), GP64())})
	VZEROUPPER()
	RET()
}

package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// writeSummarise writes what [kernel.Summary] describes.
func writeSummarise() {
	const notEqual, below, towardZero = 4, 17, 11 // as VCMPPD and VROUNDPD number them
	declare("summarise", NOSPLIT, "args *byte")
	args := recordAt[kernel.SummaryLanes](Mem{Base: Load(Param("args"), GP64())})
	next, left := copyOf(args.value("Numbers")), copyOf(args.length("Numbers"))

	infinityBits, infinity := GP64(), YMM()
	MOVQ(U64(math.Float64bits(math.Inf(1))), infinityBits)
	VMOVQ(infinityBits, infinity.AsX())
	VBROADCASTSD(infinity.AsX(), infinity)
	fractions, allFinite := YMM(), YMM()
	VPXOR(fractions, fractions, fractions)
	VPCMPEQQ(infinity, infinity, allFinite)
	var least, most [2]reg.VecVirtual // two of each, so that one need not wait for the other
	for i := range least {
		least[i], most[i] = YMM(), YMM()
		VMOVUPD(infinity, least[i])
		VMOVUPD(fractions, most[i])
	}

	Label("eight")
	for i := range least {
		numbers, finite, whole := YMM(), YMM(), YMM()
		VMOVUPD(Mem{Base: next, Disp: 32 * i}, numbers)
		VMINPD(least[i], numbers, least[i]) // which passes over NaN
		VCMPPD(U8(below), infinity, numbers, finite)
		VANDPD(finite, allFinite, allFinite)
		VANDPD(finite, numbers, numbers)
		VMAXPD(most[i], numbers, most[i])
		VROUNDPD(U8(towardZero), numbers, whole)
		VCMPPD(U8(notEqual), whole, numbers, whole)
		VORPD(whole, fractions, fractions)
	}
	ADDQ(U8(64), next)
	SUBQ(U8(8), left)
	JNZ(LabelRef("eight"))

	VMINPD(least[1], least[0], least[0])
	VMAXPD(most[1], most[0], most[0])
	VMOVUPD(least[0], args.value("Least"))
	VMOVUPD(most[0], args.value("Most"))
	VMOVUPD(fractions, args.value("Fractions"))
	VMOVUPD(allFinite, args.value("Finite"))
	VZEROUPPER()
	RET()
}

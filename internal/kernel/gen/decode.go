package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/sapper/sapper/internal/kernel"
)

// writeDecode writes [kernel.Decode], for four lanes at a time. Every whole number in it fits a float64.
func writeDecode() {
	const above, toNearest = 30, 8 // as VCMPPD and VROUNDPD number them
	declare("decode", NOSPLIT, "args, lengths, lanes *byte, fours int")
	args := recordAt[kernel.Decode](Mem{Base: Load(Param("args"), GP64())})
	lengths, lanes, fours := Load(Param("lengths"), GP64()), Load(Param("lanes"), GP64()), Load(Param("fours"), GP64())
	of := func(instruction func(...Op), operands ...Op) Op {
		result := YMM()
		instruction(append(operands, result)...)
		return result
	}
	round := func(numbers Op) Op {
		whole := YMM()
		VROUNDPD(U8(toNearest), numbers, whole)
		return whole
	}
	field := func(name string) Op { return realLanes.broadcast(args.value(name)) }
	constant := func(name string, number float64) Op {
		return realLanes.broadcast(ConstData(name, U64(math.Float64bits(number))))
	}
	p, q, grain, perLength := field("P"), field("Q"), field("Grain"), field("PerLength")
	rootTwo, infinity, perP := constant("rootTwo", math.Sqrt2), constant("infinity", math.Inf(1)), of(VDIVPD, p, constant("one", 1))
	limit := XMM()
	VPBROADCASTD(args.value("Limit"), limit)
	limits := of(VCVTDQ2PD, limit)

	Label("four")
	units, diagonals, isPast := of(VCVTDQ2PD, Mem{Base: lanes}), YMM(), YMM()
	product := of(VMULPD, q, units)
	remainder := of(VSUBPD, product, of(VMULPD, p, round(of(VMULPD, perP, product)))) // of -product, from -P/2 to P/2
	VBLENDVPD(remainder, of(VADDPD, p, remainder), remainder, diagonals)
	straights := round(of(VMULPD, perP, of(VSUBPD, of(VMULPD, q, diagonals), units)))
	sum := of(VADDPD, of(VMULPD, grain, straights), of(VMULPD, rootTwo, of(VMULPD, grain, diagonals)))
	VCMPPD(U8(above), limits, units, isPast)
	VBLENDVPD(isPast, infinity, of(VDIVPD, perLength, sum), sum)
	VMOVUPD(sum, Mem{Base: lengths})
	ADDQ(U8(16), lanes)
	ADDQ(U8(32), lengths)
	DECQ(fours)
	JNZ(LabelRef("four"))
	VZEROUPPER()
	RET()
}

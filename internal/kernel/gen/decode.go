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
	blend := func(ops ...Op) { VBLENDVPD(ops[0], ops[1], ops[2], ops[3]) }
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

	// eachFour writes a loop, given how it finds the lengths of some units.
	eachFour := func(name string, lengthsOf func(units Op) Op) {
		Label(name)
		units, isPast := of(VCVTDQ2PD, Mem{Base: lanes}), YMM()
		VCMPPD(U8(above), limits, units, isPast)
		VMOVUPD(of(blend, isPast, infinity, lengthsOf(units)), Mem{Base: lengths})
		ADDQ(U8(16), lanes)
		ADDQ(U8(32), lengths)
		DECQ(fours)
		JNZ(LabelRef(name))
		VZEROUPPER()
		RET()
	}
	CMPQ(args.value("Q"), U8(0))
	JNE(LabelRef("withDiagonals"))
	eachFour("straight", func(units Op) Op { return of(VDIVPD, perLength, of(VMULPD, grain, units)) })
	eachFour("withDiagonals", func(units Op) Op {
		product := of(VMULPD, q, units)
		remainder := of(VSUBPD, product, of(VMULPD, p, round(of(VMULPD, perP, product)))) // of -product, from -P/2 to P/2
		diagonals := of(blend, remainder, of(VADDPD, p, remainder), remainder)
		straights := round(of(VMULPD, perP, of(VSUBPD, of(VMULPD, q, diagonals), units)))
		return of(VDIVPD, perLength, of(VADDPD, of(VMULPD, grain, straights), of(VMULPD, rootTwo, of(VMULPD, grain, diagonals))))
	})
}

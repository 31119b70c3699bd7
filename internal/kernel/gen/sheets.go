package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// writeScale writes one form of [kernel.Scale]. It takes four cells at a time.
func writeScale[L kernel.Lane](l lanes) {
	TEXT("scale"+l.name+"AVX2", NOSPLIT, "func(args, to, from, numbers *byte)")
	args := recordAt[kernel.Scale[L]](Mem{Base: Load(Param("args"), GP64())})
	to, from := Mem{Base: Load(Param("to"), GP64())}, Mem{Base: Load(Param("from"), GP64())}
	numbers, rowBytes := Load(Param("numbers"), GP64()), copyOf(args.value("Width"))
	SHLQ(U8(3), rowBytes)
	ceiling := l.broadcast(args.value("Ceiling")).(reg.VecVirtual)
	var wholeInLowBits Op // adding it to a whole number leaves that in the low bits of the float64
	switch l {
	case narrowLanes:
		VCVTDQ2PD(ceiling.AsX(), ceiling)
	case wideLanes:
		wholeInLowBits = l.broadcast(ConstData("wholeInLowBits", F64(0x1p52)))
	}
	for cell := 0; cell < 64; cell += 4 {
		four, units, products := Mem{Base: numbers, Disp: cell % 8 * 8}, from.Offset(l.size*cell), YMM()
		var result Op = products
		switch l {
		case narrowLanes:
			VCVTDQ2PD(units, products)
			VMULPD(four, products, products)
			VMINPD(ceiling, products, products) // which gives the ceiling for NaN
			result = XMM()
			VCVTTPD2DQY(products, result)
		case wideLanes:
			notFinite := YMM()
			VADDPD(four, wholeInLowBits, products)
			VCMPPD(U8(notAbove), four, wholeInLowBits, notFinite)
			VPMULUDQ(units, products, products)
			VBLENDVPD(notFinite, ceiling, products, products)
		case realLanes:
			VMULPD(four, inRegister(units), products)
			VMINPD(ceiling, products, products)
		}
		VMOVDQU(result, to.Offset(l.size*cell))
		if cell%8 == 4 {
			ADDQ(rowBytes, numbers)
		}
	}
	VZEROUPPER()
	RET()
}

// notAbove is a comparison of VCMPPD. It holds for NaN.
const notAbove = 26

// writeLookUp writes the vector form of [kernel.LookUp], which is for narrow lanes.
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

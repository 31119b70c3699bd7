package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// writeScale writes one form of [kernel.Scale]. It takes four cells at a time.
func writeScale[L kernel.Lane](l lanes) {
	declare("scale"+l.name, NOSPLIT, "args, to, from, numbers *byte")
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

// writeLookUp writes one form of [kernel.LookUp]. It loads each cell's pair of lanes by itself, which
// is faster than the processor's own gather, and then sorts the pairs into the two sheets.
func writeLookUp[L kernel.Lane](l lanes, wallCodes Mem) {
	declare("lookUp"+l.name, NOSPLIT, "args, sheets, bytes *byte, walls uint64")
	args := recordAt[kernel.LookUp[L]](Mem{Base: Load(Param("args"), GP64())})
	sheets, bytes, walls := Mem{Base: Load(Param("sheets"), GP64())}, Load(Param("bytes"), GP64()), Load(Param("walls"), GP64())
	width, byRow, codes := copyOf(args.value("Width")), GP64(), AllocLocal(64)
	LEAQ(wallCodes, byRow)
	for y := range 8 {
		word := GP64()
		MOVBLZX(walls.(reg.GPVirtual).As8(), word.As32())
		MOVQ(element(byRow, word, 8), word)
		ORQ(Mem{Base: bytes}, word)
		MOVQ(word, codes.Offset(8*y))
		SHRQ(U8(8), walls)
		ADDQ(width, bytes)
	}
	pairOf := func(cell int) Mem {
		code := GP64()
		MOVBLZX(codes.Offset(cell), code.As32())
		if l.size == 8 {
			ADDL(code.As32(), code.As32())
		}
		return args.value("Table").Idx(code, 8)
	}
	// pairsFrom returns a vector of the pairs from two cells on.
	pairsFrom := func(low, high int) Op {
		vector, upper := YMM(), XMM()
		if l.size == 8 {
			VBROADCASTI128(pairOf(low), vector)
			VINSERTI128(U8(1), pairOf(high), vector, vector)
			return vector
		}
		VPBROADCASTQ(pairOf(low), vector)
		VMOVHPS(pairOf(low+1), vector.AsX(), vector.AsX())
		VMOVQ(pairOf(high), upper)
		VMOVHPS(pairOf(high+1), upper, upper)
		VINSERTI128(U8(1), upper, vector, vector)
		return vector
	}
	const evenLanes, oddLanes = 0b10_00_10_00, 0b11_01_11_01
	lanesInVector := 32 / l.size
	for cell := 0; cell < 64; cell += lanesInVector {
		quarter := lanesInVector / 4
		vectors := []Op{pairsFrom(cell, cell+2*quarter), pairsFrom(cell+quarter, cell+3*quarter)}
		sorted := interleave(vectors, 1, bySize(l, shuffle(evenLanes), VPUNPCKLQDQ), bySize(l, shuffle(oddLanes), VPUNPCKHQDQ))
		for slant, vector := range sorted {
			VMOVDQU(vector, sheets.Offset(l.size*(64*slant+cell)))
		}
	}
	VZEROUPPER()
	RET()
}

func shuffle(order uint8) func(...Op) {
	return func(ops ...Op) { VSHUFPS(U8(order), ops[0], ops[1], ops[2]) }
}

// writeLookUpFew writes the form of [kernel.LookUp] for few codes. It takes four rows at a time.
func writeLookUpFew() {
	declare("lookUpFew", NOSPLIT, "args, sheets, bytes *byte")
	args := recordAt[kernel.LookUp[uint32]](Mem{Base: Load(Param("args"), GP64())})
	sheets, bytes, width := Mem{Base: Load(Param("sheets"), GP64())}, Mem{Base: Load(Param("bytes"), GP64())}, copyOf(args.value("Width"))
	// Interleaving keeps to each half of a vector, so the left of the rows goes in one, and the right in the other.
	halvesFromRows := inRegister(narrowLanes.table("halvesFromRows", 8, func(i int) uint64 { return uint64(i%4*2 + i/4) }))
	for half := range 2 {
		codes := YMM()
		for y := range 4 {
			if y == 0 {
				VPBROADCASTQ(bytes, codes)
			} else {
				VPBLENDD(U8(3<<(2*y)), wideLanes.broadcast(bytes), codes, codes)
			}
			ADDQ(width, bytes.Base)
		}
		VPERMD(codes, halvesFromRows, codes)
		for slant := range 2 {
			digits := make([]Op, 4)
			for i := range digits {
				digits[i] = YMM()
				VBROADCASTI128(args.field("Bytes").element(slant).element(i).Mem, digits[i])
				VPSHUFB(codes, digits[i], digits[i])
			}
			rows := interleave(interleave(digits, 1, VPUNPCKLBW, VPUNPCKHBW), 2, VPUNPCKLWD, VPUNPCKHWD)
			for i, y := range []int{0, 2, 1, 3} {
				VMOVDQU(rows[i], sheets.Offset(32*(8*slant+4*half+y)))
			}
		}
	}
	VZEROUPPER()
	RET()
}

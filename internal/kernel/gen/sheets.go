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

// writeLookUp writes one form of [kernel.LookUp]. It loads each cell's pair of lanes by itself, which
// is faster than the processor's own gather, and then sorts the pairs into the two sheets.
func writeLookUp[L kernel.Lane](l lanes, wallCodes Mem) {
	TEXT("lookUp"+l.name+"AVX2", NOSPLIT, "func(args, sheets, bytes *byte, walls uint64)")
	args := recordAt[kernel.LookUp[L]](Mem{Base: Load(Param("args"), GP64())})
	sheets, bytes, walls := Mem{Base: Load(Param("sheets"), GP64())}, Load(Param("bytes"), GP64()), Load(Param("walls"), GP64())
	width, byRow := copyOf(args.value("Width")), GP64()
	LEAQ(wallCodes, byRow)
	for y := range 8 {
		codes := GP64()
		MOVBLZX(walls.(reg.GPVirtual).As8(), codes.As32())
		MOVQ(element(byRow, codes, 8), codes)
		ORQ(Mem{Base: bytes}, codes)
		SHRQ(U8(8), walls)
		ADDQ(width, bytes)
		var pairs [8]Mem
		nextPair := func(x int) {
			code := GP64()
			MOVBLZX(codes.As8(), code.As32())
			SHRQ(U8(8), codes)
			if l.size == 8 {
				ADDL(code.As32(), code.As32())
			}
			pairs[x] = args.value("Table").Idx(code, 8)
		}
		for slant, r := range bySize(l, sortNarrowPairs, sortWidePairs)(&pairs, nextPair) {
			l.assign(l.squareAt(sheets.Offset(64 * l.size * slant))[y], r)
		}
	}
	VZEROUPPER()
	RET()
}

// sortNarrowPairs returns the first and the second lanes of eight pairs. It calls locate before it reads each.
func sortNarrowPairs(pairs *[8]Mem, locate func(x int)) [2]row {
	vectors := [2]Op{YMM(), YMM()} // of the cells 0 1 4 5, and 2 3 6 7
	for x := range pairs {
		locate(x)
		vector, place := vectors[x/2%2], x/4*2+x%2
		if place == 0 {
			VPBROADCASTQ(pairs[x], vector)
		} else {
			VPBLENDD(U8(3<<(2*place)), wideLanes.broadcast(pairs[x]), vector, vector)
		}
	}
	const evenLanes, oddLanes = 0b10_00_10_00, 0b11_01_11_01
	firsts, seconds := YMM(), YMM()
	VSHUFPS(U8(evenLanes), vectors[1], vectors[0], firsts)
	VSHUFPS(U8(oddLanes), vectors[1], vectors[0], seconds)
	return [2]row{{firsts}, {seconds}}
}

func sortWidePairs(pairs *[8]Mem, locate func(x int)) (rows [2]row) {
	for first := 0; first < len(pairs); first += 4 {
		vectors := []Op{YMM(), YMM()} // of the cells 0 2, and 1 3
		for i := range 4 {
			locate(first + i)
			if vector := vectors[i%2]; i < 2 {
				VBROADCASTI128(pairs[first+i], vector)
			} else {
				VINSERTI128(U8(1), pairs[first+i], vector, vector)
			}
		}
		for slant, vector := range interleave(vectors, 1, VPUNPCKLQDQ, VPUNPCKHQDQ) {
			rows[slant] = append(rows[slant], vector)
		}
	}
	return rows
}

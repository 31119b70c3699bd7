package main

import (
	"reflect"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// writeStamp writes [kernel.Stamp]. It makes two passes, so that the lengths are fetched during the first.
func writeStamp(v tiles) {
	args := begin[kernel.Stamp]("stamp")
	ones := v.constant(255)
	eachRecord := func(do func(t record, bytes Mem)) {
		t, bytes, count := copyOf(args.value("Tiles")), copyOf(args.value("Records")), copyOf(args.length("Tiles"))
		next := newLabel("record")
		Label(next)
		do(recordAt[kernel.StampedTile](Mem{Base: t}), Mem{Base: bytes})
		ADDQ(U8(reflect.TypeFor[kernel.StampedTile]().Size()), t)
		ADDQ(U8(64), bytes)
		DECQ(count)
		JNZ(LabelRef(next))
	}
	eachRecord(func(t record, bytes Mem) {
		Comment("Find the numbers of breaks left that any cell has gained.")
		last := tileIn(args.value("Last"), unsigned(t.value("Last")))
		now, before := v.load(bytes), v.load(last)
		same := v.apply(VPCMPEQB, now, before)
		v.assign(v.at(last), now)
		first, count := leastByte(v.or(before, same)), leastByte(v.or(v.xor(now, ones), same))
		XORQ(U32(255), count)
		SUBQ(first, count)
		MOVL(first.As32(), t.value("First"))
		MOVL(count.As32(), t.value("Count"))
		lengths := firstLengths(t)
		PREFETCHT0(lengths)
		PREFETCHT0(lengths.Offset(64))
	})
	base := YMM()
	VPXOR(v.repeat(VPBROADCASTW, args.value("Detours"))[0], ones[0], base)
	eachRecord(func(t record, bytes Mem) { v.stamp(t, bytes, base, ones[0]) })
	VZEROUPPER()
	RET()
}

func firstLengths(t record) Mem {
	address := unsigned(t.value("First"))
	SHLQ(U8(7), address)
	ADDQ(t.value("Lengths"), address)
	return Mem{Base: address}
}

// stamp writes one tile's lengths, given the one that the root would have. A vector of them is two rows.
func (v tiles) stamp(t record, bytes Mem, base, minusOne Op) {
	count := unsigned(t.value("Count"))
	TESTL(count.As32(), count.As32())
	JLE(LabelRef("stamped"))

	const perWord = 0x0001000100010001
	columns := table("stampColumns", 4, func(i int) uint64 { return 0x0003000200010000 + uint64(i%2)*4*perWord })
	rows := table("stampRows", 16, func(i int) uint64 { return uint64(i/2) * perWord })
	words := func(field string) Op { return v.repeat(VPBROADCASTW, t.value(field))[0] }
	farther := func(length, coordinate Op, offsets Mem) Op {
		longer := YMM()
		VPADDW(offsets, coordinate, longer)
		VPABSW(longer, longer)
		VPSUBW(longer, length, longer)
		return longer
	}
	inRow, y := farther(base, words("X"), columns), words("Y")
	var lengths, lefts [4]Op
	for i := range lengths {
		lengths[i], lefts[i] = farther(inRow, y, rows.Offset(32*i)), YMM()
		VPMOVZXBW(bytes.Offset(16*i), lefts[i])
	}

	number, to := words("First"), firstLengths(t)
	Label("number")
	for i := range lengths {
		gained := YMM()
		VPCMPGTW(number, lefts[i], gained)
		VPAND(lengths[i], gained, gained)
		VPMAXUW(to.Offset(32*i), gained, gained)
		VMOVDQU(gained, to.Offset(32*i))
	}
	VPSUBW(minusOne, number, number)
	ADDQ(U32(128), to.Base)
	DECL(count.As32())
	JNZ(LabelRef("number"))
	Label("stamped")
}

func leastByte(t tile) reg.GPVirtual {
	half, other, least := YMM(), XMM(), GP64()
	VPMINUB(t[0], t[1], half)
	VEXTRACTI128(U8(1), half, other)
	VPMINUB(other, half.AsX(), half.AsX())
	VPSRLW(U8(8), half.AsX(), other)
	VPMINUB(other, half.AsX(), other)
	VPHMINPOSUW(other, other)
	VPEXTRW(U8(0), other, least.As32())
	return least
}

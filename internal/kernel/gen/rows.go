package main

import (
	"sync"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A row is eight lengths: one AVX2 vector of narrow lanes, or two of the others. Its parts
// are registers or memory.
type row []Op

// A square is the rows of a patch or, once it is transposed, the columns.
type square [8]row

// lanes supplies the operations on rows for one kind of [kernel.Lane].
type lanes struct {
	name string
	size int // in bytes
	real bool
}

var narrowLanes, wideLanes, realLanes = lanes{"Narrow", 4, false}, lanes{"Wide", 8, false}, lanes{"Real", 8, true}

func (l lanes) parts() int { return l.size / 4 }

// bySize returns the one of two choices that suits the size of the lanes.
func bySize[F any](l lanes, narrow, other F) F { return byKind(l, narrow, other, other) }

// byKind returns the one of three choices that suits the lanes.
func byKind[F any](l lanes, narrow, wide, floating F) F {
	switch l {
	case narrowLanes:
		return narrow
	case wideLanes:
		return wide
	}
	return floating
}

// table returns constant memory of so many lanes.
func (l lanes) table(name string, count int, lane func(int) uint64) Mem {
	return table(name+l.name, count*l.size/8, func(i int) uint64 { return bySize(l, lane(2*i)|lane(2*i+1)<<32, lane(i)) })
}

func (l lanes) rowAt(m Mem) (r row) {
	for part := range l.parts() {
		r = append(r, m.Offset(32*part))
	}
	return r
}

func (l lanes) squareAt(m Mem) (s square) {
	for y := range s {
		s[y] = l.rowAt(m.Offset(8 * l.size * y))
	}
	return s
}

// build returns a row of new registers, each of which fill sets.
func (l lanes) build(fill func(part int, into reg.VecVirtual)) (r row) {
	for part := range l.parts() {
		into := YMM()
		fill(part, into)
		r = append(r, into)
	}
	return r
}

// repeated returns a row whose parts are all the same vector.
func (l lanes) repeated(vector Op) row { return row{vector, vector}[:l.parts()] }

func inRegister(vector Op) Op {
	if !IsMem(vector) {
		return vector
	}
	loaded := YMM()
	VMOVDQU(vector, loaded)
	return loaded
}

func (l lanes) load(r row) (loaded row) {
	for _, part := range r {
		loaded = append(loaded, inRegister(part))
	}
	return loaded
}

func (l lanes) assign(to, from row) {
	for part := range to {
		if IsMem(to[part]) {
			VMOVDQU(inRegister(from[part]), to[part])
		} else {
			VMOVDQU(from[part], to[part])
		}
	}
}

// apply is for an instruction whose operands may be swapped.
func (l lanes) apply(instruction func(...Op), a, b row) row {
	return l.build(func(part int, into reg.VecVirtual) {
		if IsMem(a[part]) {
			instruction(a[part], inRegister(b[part]), into)
		} else {
			instruction(b[part], a[part], into)
		}
	})
}

func (l lanes) add(a, b row) row { return l.apply(byKind(l, VPADDD, VPADDQ, VADDPD), a, b) }

// equal compares bits. That suits real lengths too, which are never NaN.
func (l lanes) equal(a, b row) row { return l.apply(bySize(l, VPCMPEQD, VPCMPEQQ), a, b) }

func (l lanes) subtract(a, b row) row {
	return l.build(func(part int, into reg.VecVirtual) {
		byKind(l, VPSUBD, VPSUBQ, VSUBPD)(b[part], inRegister(a[part]), into)
	})
}

func (l lanes) least(a, b row) row { return l.apply(byKind(l, VPMINUD, leastOfWide, VMINPD), a, b) }
func (l lanes) most(a, b row) row  { return l.apply(byKind(l, VPMAXUD, mostOfWide, VMAXPD), a, b) }

// AVX2 has no minimum or maximum of 64-bit integers. These take the operands that one would.
func leastOfWide(ops ...Op) {
	first, firstIsGreater := inRegister(ops[0]), YMM()
	VPCMPGTQ(ops[1], first, firstIsGreater)
	VBLENDVPD(firstIsGreater, ops[1], first, ops[2])
}

func mostOfWide(ops ...Op) {
	firstIsLess := YMM()
	VPCMPGTQ(ops[0], ops[1], firstIsLess)
	VBLENDVPD(firstIsLess, ops[1], inRegister(ops[0]), ops[2])
}

func (l lanes) broadcast(lane Mem) Op {
	all := YMM()
	bySize(l, VPBROADCASTD, VPBROADCASTQ)(lane, all)
	return all
}

// times multiplies eight int32s, none of them negative, by a vector of equal lanes.
func (l lanes) times(counts reg.VecVirtual, factor Op) row {
	factors := l.repeated(factor)
	if l == narrowLanes {
		return l.apply(VPMULLD, row{counts}, factors)
	}
	upperCounts := XMM()
	VEXTRACTI128(U8(1), counts, upperCounts)
	widened := l.build(func(part int, into reg.VecVirtual) {
		byKind(l, nil, VPMOVZXDQ, VCVTDQ2PD)([]Op{counts.AsX(), upperCounts}[part], into)
	})
	if l.real {
		return l.apply(VMULPD, widened, factors)
	}
	high := YMM()
	VPSRLQ(U8(32), factor, high)
	upper := l.apply(VPMULUDQ, widened, l.repeated(high))
	for _, part := range upper {
		VPSLLQ(U8(32), part, part)
	}
	return l.add(upper, l.apply(VPMULUDQ, widened, factors))
}

// bitsOf returns the cells of a square whose lanes are all ones. The others must be 0.
func (l lanes) bitsOf(rowAt func(y int) row) reg.GPVirtual {
	// Packing keeps to each half of a vector, so it leaves the left of four rows in one, and the right in the other.
	inOrder := inRegister(rowsFromHalves())
	packed := func(pack func(...Op), a, b Op) reg.VecVirtual {
		both := YMM()
		pack(b, a, both)
		return both
	}
	narrowed := func(r row) Op {
		if l.size == 4 {
			return r[0]
		}
		both := packed(VPACKSSDW, r[0], r[1])
		VPERMQ(U8(middleQuartersSwapped), both, both)
		return both
	}
	twoRows := func(y int) Op { return packed(VPACKSSDW, narrowed(rowAt(y)), narrowed(rowAt(y+1))) }
	halves := [2]reg.GPVirtual{GP64(), GP64()}
	for i, half := range halves {
		bytes := packed(VPACKSSWB, twoRows(4*i), twoRows(4*i+2))
		VPERMD(bytes, inOrder, bytes)
		VPMOVMSKB(bytes, half.As32())
	}
	SHLQ(U8(32), halves[1])
	ORQ(halves[1], halves[0])
	return halves[0]
}

var rowsFromHalves = sync.OnceValue(func() Mem {
	return narrowLanes.table("rowsFromHalves", 8, func(i int) uint64 { return uint64(i/2 + i%2*4) })
})

// middleQuartersSwapped is an order for VPERMQ.
const middleQuartersSwapped = 0b11_01_10_00

// choose takes a lane from ifSet where the top bit of the mask's is set.
func (l lanes) choose(mask, ifSet, otherwise row) row {
	return l.build(func(part int, into reg.VecVirtual) {
		bySize(l, VBLENDVPS, VBLENDVPD)(mask[part], ifSet[part], inRegister(otherwise[part]), into)
	})
}

// rotated returns a row of registers moved one lane east, and one lane west. What leaves one
// end comes in at the other.
func (l lanes) rotated(r row) (east, west row) {
	const highThenLow = 0x21
	n := len(r)
	between := l.build(func(part int, into reg.VecVirtual) { VPERM2I128(U8(highThenLow), r[(part+1)%n], r[part], into) })
	east = l.build(func(part int, into reg.VecVirtual) { VPALIGNR(U8(16-l.size), between[(part+n-1)%n], r[part], into) })
	west = l.build(func(part int, into reg.VecVirtual) { VPALIGNR(U8(l.size), r[part], between[part], into) })
	return east, west
}

// transposed swaps the rows and the columns of as many vectors as one has lanes.
func (l lanes) transposed(vectors []Op) []Op {
	if l.size == 4 {
		vectors = interleave(vectors, 1, VPUNPCKLDQ, VPUNPCKHDQ)
		vectors = interleave(vectors, 2, VPUNPCKLQDQ, VPUNPCKHQDQ)
		vectors[1], vectors[2], vectors[5], vectors[6] = vectors[2], vectors[1], vectors[6], vectors[5]
	} else {
		vectors = interleave(vectors, 1, VPUNPCKLQDQ, VPUNPCKHQDQ)
	}
	return interleave(vectors, len(vectors)/2, halves(0x20), halves(0x31))
}

// columnsOf returns one part of each column of a square: all of it for narrow lanes, and otherwise four rows.
func (l lanes) columnsOf(s square, part int) (columns []Op) {
	rows := 8 / l.parts()
	for x := range l.parts() {
		var block []Op
		for _, r := range s[rows*part:][:rows] {
			block = append(block, r[x])
		}
		columns = append(columns, l.transposed(block)...)
	}
	return columns
}

// interleave pairs each vector with the one so far on, and puts two mixtures in their places.
func interleave(vectors []Op, distance int, low, high func(...Op)) []Op {
	mixed := make([]Op, len(vectors))
	for i := range vectors {
		if j := i + distance; i&distance == 0 {
			first, second := inRegister(vectors[i]), vectors[j]
			mixed[i], mixed[j] = YMM(), YMM()
			low(second, first, mixed[i])
			high(second, first, mixed[j])
		}
	}
	return mixed
}

// halves returns VPERM2I128 with a selector.
func halves(selector uint8) func(...Op) {
	return func(ops ...Op) { VPERM2I128(U8(selector), ops[0], ops[1], ops[2]) }
}

// leastOfEach returns a vector whose first four lanes are the least of four rows.
func (l lanes) leastOfEach(rows [4]row) Op {
	var vectors []Op
	for _, r := range rows {
		if l.size == 8 {
			r = row{l.leastOf(r[0], r[1])}
		}
		vectors = append(vectors, r[0])
	}
	fold := func(low, high func(...Op)) {
		mixed := interleave(vectors, 1, low, high)
		vectors = nil
		for i := 0; i < len(mixed); i += 2 {
			vectors = append(vectors, l.leastOf(mixed[i], mixed[i+1]))
		}
	}
	if l.size == 4 {
		fold(VPUNPCKLDQ, VPUNPCKHDQ)
	}
	fold(VPUNPCKLQDQ, VPUNPCKHQDQ)
	if l.size == 4 {
		vectors = append(vectors, vectors[0])
	}
	fold(halves(0x20), halves(0x31))
	return vectors[0]
}

func (l lanes) leastOf(a, b Op) Op {
	least := YMM()
	byKind(l, VPMINUD, leastOfWide, VMINPD)(a, b, least)
	return least
}

package machine

import (
	"fmt"
	"slices"
	"strings"
)

// In these names, ? stands for the letter of the lanes' size, and * for U or S, as they have a sign or not.
var avx2Whole = map[operation]string{
	and: "VPAND", or: "VPOR", xor: "VPXOR", andNot: "VPANDN",
	add: "VPADD?", subtract: "VPSUB?", multiply: "VPMULL?", multiplyLow: "VPMULUDQ",
	addSaturating: "VPADDUS?", subtractSaturating: "VPSUBUS?", least: "VPMIN*?", most: "VPMAX*?",
	equal: "VPCMPEQ?", greater: "VPCMPGT?", shiftLeft: "VPSLL?", shiftRight: "VPSRL?", absolute: "VPABS?",
	shuffle: "VPSHUFB", evens: "VSHUFPS $0x88,", odds: "VSHUFPS $0xdd,", swapMiddleQuarters: "VPERMQ $0xd8,",
}

var avx2Real = map[operation]string{
	add: "VADDPD", subtract: "VSUBPD", multiply: "VMULPD", divide: "VDIVPD", least: "VMINPD", most: "VMAXPD",
	greater: "VCMPPD $30,", round: "VROUNDPD $8,",
}

// avx2BySize has the names that follow no pattern, for lanes of 1 byte to 16.
var avx2BySize = map[operation][5]string{
	zipLow:  {"VPUNPCKLBW", "VPUNPCKLWD", "VPUNPCKLDQ", "VPUNPCKLQDQ", "VPERM2I128 $0x20,"},
	zipHigh: {"VPUNPCKHBW", "VPUNPCKHWD", "VPUNPCKHDQ", "VPUNPCKHQDQ", "VPERM2I128 $0x31,"},
	pack:    {1: "VPACKSSWB", 2: "VPACKSSDW"},
}

func (amd64) name(op operation, l Lane) string {
	if names, irregular := avx2BySize[op]; irregular {
		return names[logOf(l.Size)]
	}
	if l.isReal && !op.isBitwise() {
		return lookUp(avx2Real, op)
	}
	return strings.NewReplacer("?", string("BWDQ"[logOf(l.Size)]), "*", l.signLetter()).Replace(lookUp(avx2Whole, op))
}

func (l Lane) signLetter() string {
	if l.signed {
		return "S"
	}
	return "U"
}

func (amd64) zero() *register        { return result(vectors, "VPXOR %[1]v, %[1]v, %[1]v") }
func (amd64) load(p Place) *register { return result(vectors, "VMOVDQU %v, %v", p) }

func (amd64) store(p Place, size int, v part) {
	effect(map[int]string{4: "VMOVD X%d, %v", 8: "VMOVQ X%d, %v", 16: "VMOVDQU X%d, %v", 32: "VMOVDQU %v, %v"}[size], inRegister(v), p)
}

func (amd64) broadcast(p Place, size int) *register {
	return result(vectors, "%s %v, %v", [...]string{"VPBROADCASTB", "VPBROADCASTW", "VPBROADCASTD", "VPBROADCASTQ", "VBROADCASTI128"}[logOf(size)], p)
}

func (t amd64) insert(v part, p Place, size, lane int) *register {
	doubleWords := size / 4
	return result(vectors, "VPBLENDD $%#x, %v, %v, %v", (1<<doubleWords-1)<<(doubleWords*lane), t.broadcast(p, size), inRegister(v))
}

func (t amd64) unary(op operation, l Lane, a part) *register {
	return result(vectors, "%s %v, %v", t.name(op, l), folded(a))
}

func (t amd64) binary(op operation, l Lane, a, b part) *register {
	if op == andNot {
		a, b = b, a
	}
	return result(vectors, "%s %v, %v, %v", t.name(op, l), folded(b), inRegister(a))
}

func (t amd64) shift(op operation, l Lane, a part, bits int) *register {
	return result(vectors, "%s $%d, %v, %v", t.name(op, l), bits, inRegister(a))
}

func (t amd64) shifter(op operation, l Lane, count Place) func(part) *register {
	counts := t.broadcast(count, l.Size)
	return func(a part) *register { return t.shiftEach(op, l, a, counts) }
}

func (t amd64) shiftEach(op operation, l Lane, a, counts part) *register {
	name := t.name(op, l)
	return result(vectors, "%sV%s %v, %v, %v", name[:len(name)-1], name[len(name)-1:], folded(counts), inRegister(a))
}

// hasBit takes each lane's bit to the top, which is all that choose reads.
func (t amd64) hasBit(l Lane, a part, bitOfLane []int) *register {
	if slices.Min(bitOfLane) == slices.Max(bitOfLane) {
		return t.shift(shiftLeft, l, a, 8*l.Size-1-bitOfLane[0])
	}
	return t.shiftEach(shiftLeft, l, a, constantPart(l, func(lane int) uint64 { return uint64(8*l.Size - 1 - bitOfLane[lane]) }))
}

func (amd64) choose(l Lane, mask, ifSet, otherwise part) *register {
	return result(vectors, "VBLENDVP%c %v, %v, %v, %v", "SD"[l.Size/8], inRegister(mask), folded(ifSet), inRegister(otherwise))
}

// straddle goes by way of the two groups in the middle, since VPALIGNR keeps to groups.
func (amd64) straddle(a, b part, offset int) *register {
	const highOfFirst, lowOfSecond, zeros = 1, 2, 8 // as VPERM2I128 numbers the groups
	first, second, low, high := a, b, highOfFirst, lowOfSecond
	if a == nil {
		first, low = b, zeros
	}
	if b == nil {
		second, high = a, zeros
	}
	middle := shared(fmt.Sprintf("VPERM2I128 $%#x, %%v, %%v, %%v", low|high<<4), inRegister(second), inRegister(first))
	switch {
	case offset == groupSize:
		return middle
	case offset < groupSize && a == nil:
		return result(vectors, "VPSLLDQ $%d, %v, %v", groupSize-offset, middle)
	case offset < groupSize:
		return result(vectors, "VPALIGNR $%d, %v, %v, %v", offset, folded(a), middle)
	case b == nil:
		return result(vectors, "VPSRLDQ $%d, %v, %v", offset-groupSize, middle)
	}
	return result(vectors, "VPALIGNR $%d, %v, %v, %v", offset-groupSize, middle, inRegister(b))
}

func (amd64) widen(_, to Lane, a part) (low, high *register) {
	name := map[Lane]string{U16: "VPMOVZXBW", U32: "VPMOVZXWD", I64: "VPMOVZXDQ", F64: "VCVTDQ2PD"}[to]
	if p, inMemory := a.(Place); inMemory {
		return result(vectors, "%s %v, %v", name, p), result(vectors, "%s %v, %v", name, p.Offset(groupSize))
	}
	upper := result(vectors, "VEXTRACTI128 $1, %v, X%d", inRegister(a))
	return result(vectors, "%s X%d, %v", name, inRegister(a)), result(vectors, "%s X%d, %v", name, upper)
}

func (amd64) anyOf(a part) Condition { return Condition{relation: different, a: inRegister(a)} }

func (amd64) topBits(bytes []part) Word {
	half := func(i int) Word { return Word{register: result(words, "VPMOVMSKB %v, %v", inRegister(bytes[i]))} }
	return half(1).ShiftLeft(32).Or(half(0))
}

package machine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Go's assembler lacks many of NEON's instructions. So those that take only registers are written as
// macros, under the names that Arm gives them, with the result last.

// An encoding is an instruction's bits for registers 0, and for lanes of a byte unless it has just one size.
type encoding struct {
	name    string
	bits    uint32
	oneSize bool
}

var neonWhole = map[operation]encoding{
	and: {"AND", 0x4e201c00, true}, or: {"ORR", 0x4ea01c00, true}, xor: {"EOR", 0x6e201c00, true}, andNot: {"BIC", 0x4e601c00, true},
	add: {"ADD", 0x4e208400, false}, subtract: {"SUB", 0x6e208400, false}, multiply: {"MUL", 0x4e209c00, false},
	addSaturating: {"UQADD", 0x6e200c00, false}, subtractSaturating: {"UQSUB", 0x6e202c00, false},
	least: {"UMIN", 0x6e206c00, false}, most: {"UMAX", 0x6e206400, false},
	equal: {"CMEQ", 0x6e208c00, false}, greater: {"CMGT", 0x4e203400, false}, absolute: {"ABS", 0x4e20b800, false},
	shuffle: {"TBL", 0x4e000000, true}, zipLow: {"ZIP1", 0x4e003800, false}, zipHigh: {"ZIP2", 0x4e007800, false},
	evens: {"UZP1", 0x4e001800, false}, odds: {"UZP2", 0x4e005800, false},
}

var neonSigned = map[operation]encoding{least: {"SMIN", 0x4e206c00, false}, most: {"SMAX", 0x4e206400, false}}

var neonReal = map[operation]encoding{
	add: {"FADD", 0x4e60d400, true}, subtract: {"FSUB", 0x4ee0d400, true}, multiply: {"FMUL", 0x6e60dc00, true}, divide: {"FDIV", 0x6e60fc00, true},
	least: {"FMINNM", 0x4ee0c400, true}, most: {"FMAXNM", 0x4e60c400, true}, greater: {"FCMGT", 0x6ee0e400, true}, round: {"FRINTN", 0x4e618800, true},
}

var (
	neonTest         = encoding{"CMTST", 0x4e208c00, false}
	neonShift        = encoding{"USHL", 0x6e204400, false}
	neonNegate       = encoding{"NEG", 0x6e20b800, false}
	neonAddPairs     = encoding{"ADDP", 0x4e20bc00, false}
	neonMostOfPairs  = encoding{"UMAXP", 0x6e20a400, false}
	neonLowHalves    = encoding{"XTN", 0x0ea12800, true}
	neonMultiplyLong = encoding{"UMULL", 0x2ea0c000, true}
	neonToReal       = encoding{"SCVTF", 0x4e61d800, true}
)

func (arm64) encodingOf(op operation, l Lane) encoding {
	if e, found := neonSigned[op]; found && l.signed {
		return e
	}
	if l.isReal && !op.isBitwise() {
		return lookUp(neonReal, op)
	}
	return lookUp(neonWhole, op)
}

// run adds an instruction of one operand or two, and defines its macro.
func (t arm64) run(e encoding, l Lane, operands ...part) *register {
	if !e.oneSize {
		e.name += "_" + [...]string{"16B", "8H", "4S", "2D"}[logOf(l.Size)]
		e.bits |= uint32(logOf(l.Size)) << 22
	}
	name := "NEON_" + e.name
	if len(operands) == 1 {
		t.macros[name] = fmt.Sprintf("(n, d) WORD $(%#08x | (n)<<5 | (d))", e.bits)
		return result(vectors, "%s(%d, %d)", name, inRegister(operands[0]))
	}
	t.macros[name] = fmt.Sprintf("(n, m, d) WORD $(%#08x | (m)<<16 | (n)<<5 | (d))", e.bits)
	return result(vectors, "%s(%d, %d, %d)", name, inRegister(operands[0]), inRegister(operands[1]))
}

func (t arm64) heading() string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t.macros)) {
		lines.WriteString("\n#define " + name + t.macros[name])
	}
	return lines.String() + "\n"
}

// arrangement returns what Go's assembler calls a register of lanes of some size.
func arrangement(size int) string { return [...]string{"B16", "H8", "S4", "D2"}[logOf(size)] }

func (arm64) zero() *register        { return result(vectors, "VMOVI $0, %v.B16") }
func (arm64) load(p Place) *register { return result(vectors, "FMOVQ %v, F%d", p) }

func (arm64) store(p Place, size int, v part) {
	effect("FMOV%c F%d, %v", "BHSDQ"[logOf(size)], inRegister(v), p)
}

func (t arm64) broadcast(p Place, size int) *register {
	if size == groupSize {
		return t.load(p)
	}
	return result(vectors, "VLD1R %v, [%v."+arrangement(size)+"]", t.plain(p))
}

func (t arm64) insert(v part, p Place, size, lane int) *register {
	return update(inRegister(v), fmt.Sprintf("VLD1 %%v, %%v.%c[%d]", "BHSD"[logOf(size)], lane), t.plain(p))
}

func (t arm64) unary(op operation, l Lane, a part) *register { return t.run(t.encodingOf(op, l), l, a) }

func (t arm64) binary(op operation, l Lane, a, b part) *register {
	switch op {
	case multiplyLow:
		return t.run(neonMultiplyLong, l, t.run(neonLowHalves, l, a), t.run(neonLowHalves, l, b))
	case pack:
		return t.binary(evens, Lane{Size: l.Size / 2}, a, b)
	default:
		return t.run(t.encodingOf(op, l), l, a, b)
	}
}

func (arm64) shift(op operation, l Lane, a part, bits int) *register {
	name := lookUp(map[operation]string{shiftLeft: "VSHL", shiftRight: "VUSHR"}, op)
	return result(vectors, "%s $%d, %v.%[4]s, %[5]v.%[4]s", name, bits, inRegister(a), arrangement(l.Size))
}

func (t arm64) shifter(op operation, l Lane, count Place) func(part) *register {
	counts := t.broadcast(count, l.Size)
	if op == shiftRight {
		counts = t.run(neonNegate, l, counts)
	}
	return func(a part) *register { return t.run(neonShift, l, a, counts) }
}

func (t arm64) hasBit(l Lane, a part, bitOfLane []int) *register {
	return t.run(neonTest, l, a, constantPart(l, func(lane int) uint64 { return 1 << bitOfLane[lane] }))
}

func (arm64) choose(_ Lane, mask, ifSet, otherwise part) *register {
	return update(inRegister(mask), "VBSL %v.B16, %v.B16, %v.B16", inRegister(otherwise), inRegister(ifSet))
}

func (arm64) straddle(a, b part, offset int) *register {
	return result(vectors, "VEXT $%d, %v.B16, %v.B16, %v.B16", offset, inRegister(b), inRegister(a))
}

func (t arm64) widen(from, to Lane, a part) (low, high *register) {
	narrow, wide := inRegister(a), arrangement(to.Size)
	low = result(vectors, "VUXTL %v.%s, %v."+wide, narrow, [...]string{"B8", "H4", "S2"}[logOf(from.Size)])
	high = result(vectors, "VUXTL2 %v.%s, %v."+wide, narrow, arrangement(from.Size))
	if to.isReal {
		return t.run(neonToReal, to, low), t.run(neonToReal, to, high)
	}
	return low, high
}

func (arm64) firstWord(a *register) Word { return Word{register: result(words, "FMOVD F%d, %v", a)} }

func (t arm64) anyOf(a part) Condition {
	both := inRegister(a)
	return t.firstWord(t.run(neonMostOfPairs, U32, both, both)).NotZero()
}

// topBits keeps a different bit of each byte in a row of eight, and adds up the rows.
func (t arm64) topBits(bytes []part) Word {
	bitOfByte := inRegister(constantPart(U8, func(i int) uint64 { return 1 << (i % 8) }))
	sum := func(a, b part) *register { return t.run(neonAddPairs, U8, a, b) }
	bit := func(i int) part { return t.binary(and, U8, bytes[i], bitOfByte) }
	fours := sum(sum(bit(0), bit(1)), sum(bit(2), bit(3)))
	return t.firstWord(sum(fours, fours))
}

package machine

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// AVX2 returns the back end for x86-64. This file has its words, and avx2.go its vectors.
func AVX2() Target { return amd64{} }

type amd64 struct{}

var amd64Traits = traits{
	architecture: "amd64",
	width:        32,
	banks: [2]bank{
		words:   {strings.Fields("AX CX DX BX SI DI R8 R9 R10 R11 R12 R13 R14 R15"), "MOVQ %v, %v", "MOVQ %v, %d(BP)", "MOVQ %[2]d(BP), %[1]v"},
		vectors: {numbered("Y", 16), "VMOVDQU %v, %v", "VMOVDQU %v, %d(BP)", "VMOVDQU %[2]d(BP), %[1]v"},
	},
	frame:     "BP", // the assembler saves it in any function that has a frame
	constants: "SB",
	symbol:    "constants<>",
	indexes:   true,
	blends:    true,
	endBlock:  "%s:",
	beginLoop: "%s:",
	jump:      "JMP %[1]s",
	findFrame: "LEAQ 63(SP), BP; ANDQ $-64, BP",
	finish:    "VZEROUPPER\n\tRET",
}

func (amd64) traits() *traits          { return &amd64Traits }
func (amd64) heading() string          { return "" }
func (amd64) input(name string) string { return name }

func (amd64) memory(base, index string, scale, offset int) string {
	switch {
	case base == amd64Traits.constants:
		return fmt.Sprintf("%s%+d(SB)", amd64Traits.symbol, offset)
	case index == "":
		return fmt.Sprintf("%d(%s)", offset, base)
	}
	return fmt.Sprintf("%d(%s)(%s*%d)", offset, base, index, scale)
}

func (amd64) argument(name string, offset int) *register {
	return result(words, "MOVQ %s+%d(FP), %v", name, offset)
}

func (amd64) number(n int64) *register { return result(words, "MOVQ $%d, %v", n) }

func (w Word) fits32Bits() bool { return w.register == nil && w.constant == int64(int32(w.constant)) }

// source returns a word as an immediate operand, if it can be one.
func (amd64) source(w Word) any {
	if w.fits32Bits() {
		return fmt.Sprint("$", w.constant)
	}
	return foldable{w.inRegister()}
}

var amd64Arithmetic = map[operation]string{
	and: "ANDQ", or: "ORQ", xor: "XORQ", add: "ADDQ", subtract: "SUBQ", multiply: "IMULQ", shiftLeft: "SHLQ", shiftRight: "SHRQ",
}

func (t amd64) arithmetic(op operation, a *register, b Word) *register {
	switch {
	case op == add && b.fits32Bits():
		return t.addressOf(Place{base: a, offset: int(b.constant)})
	case op == multiply && b.fits32Bits():
		return result(words, "IMUL3Q %v, %v, %v", t.source(b), foldable{a})
	case op == and && b == Bits(math.MaxUint32):
		return result(words, "MOVL %v, %v", foldable{a})
	}
	return update(a, "%s %v, %v", lookUp(amd64Arithmetic, op), t.source(b))
}

func (amd64) addressOf(p Place) *register { return result(words, "LEAQ %v, %v", p) }

// logOf returns 0 for a size of 1, 1 for 2, and so on.
func logOf(size int) int { return bits.TrailingZeros(uint(size)) }

func (amd64) loadWord(p Place, size int, signed bool) *register {
	names := [...]string{"MOVBLZX", "MOVWLZX", "MOVL", "MOVQ"}
	if signed {
		names = [...]string{"MOVBQSX", "MOVWQSX", "MOVLQSX", "MOVQ"}
	}
	return result(words, "%s %v, %v", names[logOf(size)], p)
}

func (t amd64) storeWord(p Place, size int, w Word) {
	if w.fits32Bits() {
		effect("MOV%c %v, %v", "BWLQ"[logOf(size)], t.source(w), p)
	} else {
		effect("MOV%c %v, %v", "BWLQ"[logOf(size)], w.inRegister(), p)
	}
}

func (amd64) prefetch(p Place) { effect("PREFETCHT0 %v", p) }

// compare sets the flags, and returns the name of the condition. The allocator's moves leave the flags alone.
func (t amd64) compare(c Condition) string {
	switch {
	case c.a.class == vectors:
		effect("VPTEST %[1]v, %[1]v", c.a)
	case c.b == Int(0):
		effect("TESTQ %[1]v, %[1]v", c.a)
	default:
		effect("CMPQ %v, %v", c.a, t.source(c.b))
	}
	return [...]string{same: "EQ", different: "NE", below: "CS", notBelow: "CC", less: "LT", notLess: "GE"}[c.relation]
}

func (t amd64) one(c Condition) *register {
	zero := result(words, "XORL %[1]v, %[1]v")
	return update(zero, "SET%s %v", t.compare(c))
}

func (t amd64) pick(c Condition, ifSo, otherwise *register) *register {
	return update(otherwise, "CMOVQ%s %v, %v", t.compare(c), foldable{ifSo})
}

func (t amd64) branch(c Condition, label string, _ int) instruction {
	return instruction{format: "J%s %s", operands: []any{t.compare(c), label}}
}

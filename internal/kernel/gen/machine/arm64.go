package machine

import "fmt"

// NEON returns the back end for arm64. This file has its words, and neon.go its vectors.
func NEON() Target { return arm64{macros: map[string]string{}} }

type arm64 struct {
	macros map[string]string // by name, those that the kernels have used
}

var arm64Traits = traits{
	architecture: "arm64",
	width:        16,
	banks: [2]bank{
		// R18 belongs to the system, and R27 to the assembler.
		words:   {append(numbered("R", 18), "R19", "R20", "R21", "R22", "R23", "R24"), "MOVD %v, %v", "MOVD %v, %d(R25)", "MOVD %[2]d(R25), %[1]v"},
		vectors: {numbered("V", 32), "VMOV %v.B16, %v.B16", "FMOVQ F%d, %d(R25)", "FMOVQ %[2]d(R25), F%[1]d"},
	},
	frame:         "R25",
	constants:     "R26",
	symbol:        "constants<>",
	blends:        true,
	endBlock:      "%s:",
	beginLoop:     "%s:",
	jump:          "JMP %[1]s",
	findFrame:     "ADD $71, RSP, R25; AND $-64, R25", // the first 8 bytes hold the return address
	findConstants: "MOVD $constants<>(SB), R26",
	finish:        "RET",
}

func (arm64) traits() *traits          { return &arm64Traits }
func (arm64) input(name string) string { return name }

func (arm64) memory(base, _ string, _, offset int) string {
	return fmt.Sprintf("%d(%s)", offset, base)
}

func (arm64) argument(name string, offset int) *register {
	return result(words, "MOVD %s+%d(FP), %v", name, offset)
}

func (arm64) number(n int64) *register { return result(words, "MOVD $%d, %v", n) }

// source returns a word as an operand. The assembler finds a way with any constant.
func (arm64) source(w Word) any {
	if w.register == nil {
		return fmt.Sprint("$", w.constant)
	}
	return w.register
}

var arm64Arithmetic = map[operation]string{and: "AND", or: "ORR", xor: "EOR", add: "ADD", subtract: "SUB", shiftLeft: "LSL", shiftRight: "LSR"}

func (t arm64) arithmetic(op operation, a *register, b Word) *register {
	if op == multiply {
		return result(words, "MUL %v, %v, %v", b.inRegister(), a)
	}
	return result(words, "%s %v, %v, %v", lookUp(arm64Arithmetic, op), t.source(b), a)
}

// addressOf is given an index or an offset, but never both.
func (t arm64) addressOf(p Place) *register {
	if p.index != nil {
		return result(words, "ADD %v<<%d, %v, %v", p.index, logOf(p.scale), p.base)
	}
	return t.arithmetic(add, p.base, Int(p.offset))
}

// plain returns a place with no offset, for the instructions that take none.
func (t arm64) plain(p Place) Place {
	if p.offset == 0 {
		return p
	}
	return Place{base: t.addressOf(p)}
}

func (arm64) loadWord(p Place, size int, signed bool) *register {
	names := [...]string{"MOVBU", "MOVHU", "MOVWU", "MOVD"}
	if signed {
		names = [...]string{"MOVB", "MOVH", "MOVW", "MOVD"}
	}
	return result(words, "%s %v, %v", names[logOf(size)], p)
}

func (arm64) storeWord(p Place, size int, w Word) {
	effect("MOV%c %v, %v", "BHWD"[logOf(size)], w.inRegister(), p)
}

func (t arm64) prefetch(p Place) { effect("PRFM %v, PLDL1KEEP", t.plain(p)) }

// compare sets the flags, and returns the name of the condition.
func (t arm64) compare(c Condition) string {
	effect("CMP %v, %v", t.source(c.b), c.a)
	return [...]string{same: "EQ", different: "NE", below: "LO", notBelow: "HS", less: "LT", notLess: "GE"}[c.relation]
}

func (t arm64) one(c Condition) *register { return result(words, "CSET %s, %v", t.compare(c)) }

func (t arm64) pick(c Condition, ifSo, otherwise *register) *register {
	return result(words, "CSEL %s, %v, %v, %v", t.compare(c), ifSo, otherwise)
}

func (t arm64) branch(c Condition, label string, _ int) instruction {
	if c.b == Int(0) && c.relation <= different {
		return instruction{format: [...]string{same: "CBZ %v, %s", different: "CBNZ %v, %s"}[c.relation], operands: []any{c.a, label}}
	}
	return instruction{format: "B%s %s", operands: []any{t.compare(c), label}}
}

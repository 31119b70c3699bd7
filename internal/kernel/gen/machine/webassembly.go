package machine

import "fmt"

// WebAssembly returns the back end for it. This file has its words, and simd128.go its vectors.
//
// The registers are the locals that Go's assembler has. An instruction is a line that pushes its operands and sets
// its result. The host compiles that again, with registers of its own.
func WebAssembly() Target { return wasm{} }

type wasm struct{}

var wasmTraits = traits{
	architecture: "wasm",
	constraint:   "go1.27", // whose assembler is the first to have vectors
	width:        16,
	banks: [2]bank{
		words:   {numbered("R", 14), "Get %v; Set %v", "MOVD %v, %d(R14)", "MOVD %[2]d(R14), %[1]v"},
		vectors: {numbered("V", 16), "Get %v; Set %v", "Get R14; I32WrapI64; Get %v; V128Store $0, $%d", "V128Load %[2]d(R14); Set %[1]v"},
	},
	frame:          "R14",
	constants:      "R15",
	symbol:         "·constants", // the assembler cannot take the address of a private one
	inlinesIndexes: true,
	beginBlock:     "Block",
	endBlock:       "End",
	beginLoop:      "Loop",
	endLoop:        "End",
	jump:           "Br $%[2]d",
	findFrame:      "Get SP; I32Const $63; I32Add; I32Const $-64; I32And; I64ExtendI32U; Set R14",
	findConstants:  "MOVD $·constants(SB), R15",
	finish:         "RET",
}

func (wasm) traits() *traits          { return &wasmTraits }
func (wasm) heading() string          { return "" }
func (wasm) input(name string) string { return "Get " + name }

func (wasm) memory(base, _ string, _, offset int) string {
	if offset < 0 { // which an instruction's own offset cannot be
		return fmt.Sprintf("Get %s; I32WrapI64; I32Const $%d; I32Add; V128Load $0", base, offset)
	}
	return fmt.Sprintf("V128Load %d(%s)", offset, base)
}

// forward returns a place whose offset is not negative.
func (t wasm) forward(p Place) Place {
	if p.offset >= 0 {
		return p
	}
	return Place{base: t.addressOf(p)}
}

func (wasm) argument(name string, offset int) *register {
	return result(words, "MOVD %s+%d(FP), %v", name, offset)
}

func (wasm) number(n int64) *register { return result(words, "I64Const $%d; Set %v", n) }

// source returns an operand that pushes a word.
func (wasm) source(w Word) any {
	if w.register == nil {
		return fmt.Sprint("I64Const $", w.constant)
	}
	return w.register
}

var wasmArithmetic = map[operation]string{
	and: "And", or: "Or", xor: "Xor", add: "Add", subtract: "Sub", multiply: "Mul", shiftLeft: "Shl", shiftRight: "ShrU",
}

func (t wasm) arithmetic(op operation, a *register, b Word) *register {
	return result(words, "%v; %v; I64%s; Set %v", a, t.source(b), lookUp(wasmArithmetic, op))
}

// addressOf is given an index or an offset, but never both.
func (t wasm) addressOf(p Place) *register {
	if p.index != nil {
		return result(words, "%v; %v; I64Const $%d; I64Shl; I64Add; Set %v", p.base, p.index, logOf(p.scale))
	}
	return t.arithmetic(add, p.base, Int(p.offset))
}

func (t wasm) loadWord(p Place, size int, signed bool) *register {
	name := "I64Load"
	if size < 8 {
		name += fmt.Sprint(8*size, Lane{signed: signed}.signLetter())
	}
	p = t.forward(p)
	return result(words, "%v; I32WrapI64; %s $%d; Set %v", p.base, name, p.offset)
}

func (t wasm) storeWord(p Place, size int, w Word) {
	p = t.forward(p)
	effect("%v; I32WrapI64; %v; I64Store%s $%d", p.base, t.source(w), [...]string{"8", "16", "32", ""}[logOf(size)], p.offset)
}

func (wasm) prefetch(Place) {}

// test returns the format and the operands that push whether a condition holds.
func (t wasm) test(c Condition) (string, []any) {
	if c.a.class == vectors {
		return [...]string{same: "%v; V128AnyTrue; I32Eqz", different: "%v; V128AnyTrue"}[c.relation], []any{foldable{c.a}}
	}
	name := [...]string{same: "Eq", different: "Ne", below: "LtU", notBelow: "GeU", less: "LtS", notLess: "GeS"}[c.relation]
	return "%v; %v; I64" + name, []any{c.a, t.source(c.b)}
}

func (t wasm) one(c Condition) *register {
	format, operands := t.test(c)
	return result(words, format+"; I64ExtendI32U; Set %v", operands...)
}

func (t wasm) pick(c Condition, ifSo, otherwise *register) *register {
	format, operands := t.test(c)
	return result(words, "%v; %v; "+format+"; Select; Set %v", append([]any{ifSo, otherwise}, operands...)...)
}

func (t wasm) branch(c Condition, _ string, blocks int) instruction {
	format, operands := t.test(c)
	return instruction{format: format + "; BrIf $%d", operands: append(operands, blocks)}
}

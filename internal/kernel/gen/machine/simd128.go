package machine

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// Go's assembler cannot write the lanes of a shuffle of two vectors. So those are made of swizzles, which take one, and of
// moves of single lanes. Package wasmbuild turns them into shuffles. For builds without it, few different swizzles
// are used, since each keeps one of the host's registers for its indexes.

// In these names, ? stands for the shape of the lanes, and * for U or S, as they have a sign or not.
var wasmWhole = map[operation]string{
	and: "V128And", or: "V128Or", xor: "V128Xor", andNot: "V128Andnot",
	add: "?Add", subtract: "?Sub", multiply: "?Mul", addSaturating: "?AddSatU", subtractSaturating: "?SubSatU",
	least: "?Min*", most: "?Max*", equal: "?Eq", greater: "?GtS", shiftLeft: "?Shl", shiftRight: "?ShrU", absolute: "?Abs",
	shuffle: "I8x16Swizzle",
}

var wasmReal = map[operation]string{
	add: "Add", subtract: "Sub", multiply: "Mul", divide: "Div", least: "Pmin", most: "Pmax", greater: "Gt", round: "Nearest",
}

func shape(size int) string { return fmt.Sprintf("I%dx%d", 8*size, groupSize/size) }

func (wasm) name(op operation, l Lane) string {
	if l.isReal && !op.isBitwise() {
		return "F64x2" + lookUp(wasmReal, op)
	}
	return strings.NewReplacer("?", shape(l.Size), "*", l.signLetter()).Replace(lookUp(wasmWhole, op))
}

// carrier returns the type and the shape that move so many bytes. Floats stay in the host's vector registers.
func carrier(size int) (scalar, vector string) {
	return [...]string{"I32Load8U", "I32Load16U", "F32Load", "F64Load"}[logOf(size)], [...]string{"I8x16", "I16x8", "F32x4", "F64x2"}[logOf(size)]
}

func (wasm) zero() *register        { return result(vectors, "V128Const $0, $0; Set %v") }
func (wasm) load(p Place) *register { return result(vectors, "%v; Set %v", p) }

func (t wasm) store(p Place, size int, v part) {
	p = t.forward(p)
	if size == groupSize { // with one operand, the assembler would drop the offset
		effect("%v; I32WrapI64; %v; V128Store $0, $%d", p.base, folded(v), p.offset)
		return
	}
	_, vector := carrier(size)
	effect("%v; I32WrapI64; %v; %sExtractLane $0, $0; F%dStore $%d", p.base, folded(v), vector, 8*size, p.offset)
}

func (t wasm) broadcast(p Place, size int) *register {
	if size == groupSize {
		return t.load(p)
	}
	p = t.forward(p)
	load, vector := carrier(size)
	return result(vectors, "%v; I32WrapI64; %s $%d; %sSplat; Set %v", p.base, load, p.offset, vector)
}

func (t wasm) insert(v part, p Place, size, lane int) *register {
	p = t.forward(p)
	load, vector := carrier(size)
	return result(vectors, "%v; %v; I32WrapI64; %s $%d; %sReplaceLane $0, $%d; Set %v", folded(v), p.base, load, p.offset, vector, lane)
}

func (t wasm) unary(op operation, l Lane, a part) *register {
	return result(vectors, "%v; %s; Set %v", folded(a), t.name(op, l))
}

func (t wasm) binary(op operation, l Lane, a, b part) *register {
	evensFirst := func(p part, size int) *register {
		lanes := groupSize / size
		return t.swizzle(p, size, func(lane int) int { return 2*lane%lanes + 2*lane/lanes })
	}
	switch op {
	case zipLow, zipHigh:
		return t.zip(op, l, a, b)
	case evens, odds:
		return t.zip(zipLow+op-evens, I64, evensFirst(a, l.Size), evensFirst(b, l.Size))
	case shuffle:
		if p, inMemory := b.(Place); inMemory && p.base == constantsBase { // the host has a faster way for indexes that it can see
			return t.swizzle(a, 1, func(i int) int { return int(constants[p.offset+i]) })
		}
	case pack:
		return result(vectors, "%v; %v; %sNarrow%sS; Set %v", folded(a), folded(b), shape(l.Size/2), shape(l.Size))
	case multiplyLow:
		return result(vectors, "%v; %v; I64x2ExtmulLowI32x4U; Set %v", evensFirst(a, 4), evensFirst(b, 4))
	case least: // Pmin gives its first operand if either is NaN
		a, b = b, a
	default:
	}
	return result(vectors, "%v; %v; %s; Set %v", folded(a), folded(b), t.name(op, l))
}

// moveLane returns a vector with one lane, of 4 bytes or 8, taken from another. Then it runs some more instructions.
func (wasm) moveLane(size int, into part, to int, other part, from int, then string) *register {
	_, vector := carrier(size)
	const format = "%v; %v; %sExtractLane $0, $%d; %sReplaceLane $0, $%d; %sSet %v"
	return result(vectors, format, folded(into), folded(other), vector, from, vector, to, then)
}

// zip brings the two halves together, and then takes their lanes in turn.
func (t wasm) zip(op operation, l Lane, a, b part) *register {
	inTurn := ""
	if l.Size < 8 {
		inTurn = swizzling(l.Size, func(lane int) int { return lane%2*8/l.Size + lane/2 })
	}
	if op == zipLow {
		return t.moveLane(8, a, 1, b, 0, inTurn)
	}
	return t.moveLane(8, b, 0, a, 1, inTurn)
}

func (wasm) swizzle(a part, size int, source func(lane int) int) *register {
	return shared("%v; "+swizzling(size, source)+"Set %v", inRegister(a))
}

// swizzling returns the instructions that pick lanes of some size. One that is outside the vector is 0.
func swizzling(size int, source func(lane int) int) string {
	var indexes [groupSize]byte
	for i := range indexes {
		indexes[i] = Nothing
		if index := source(i/size)*size + i%size; index >= 0 && index < groupSize {
			indexes[i] = byte(index)
		}
	}
	low, high := binary.LittleEndian.Uint64(indexes[:]), binary.LittleEndian.Uint64(indexes[8:])
	return fmt.Sprintf("V128Const $%#x, $%#x; I8x16Swizzle; ", low, high)
}

func (t wasm) shift(op operation, l Lane, a part, bits int) *register {
	return result(vectors, "%v; I32Const $%d; %s; Set %v", folded(a), bits, t.name(op, l))
}

func (t wasm) shifter(op operation, l Lane, count Place) func(part) *register {
	bits := t.loadWord(count, 1, false)
	return func(a part) *register {
		return result(vectors, "%v; %v; I32WrapI64; %s; Set %v", folded(a), bits, t.name(op, l))
	}
}

func (t wasm) hasBit(l Lane, a part, bitOfLane []int) *register {
	bits := inRegister(constantPart(l, func(lane int) uint64 { return 1 << bitOfLane[lane] }))
	return t.binary(equal, l, t.binary(and, l, a, bits), bits)
}

func (wasm) choose(_ Lane, mask, ifSet, otherwise part) *register {
	return result(vectors, "%v; %v; %v; V128Bitselect; Set %v", folded(ifSet), folded(otherwise), folded(mask))
}

// straddle takes an offset of 4, 8 or 12.
func (t wasm) straddle(a, b part, offset int) *register {
	rotated := func(i int) int { return (i + offset) % groupSize }
	switch {
	case a == nil:
		return t.swizzle(b, 1, func(i int) int { return i + offset - groupSize })
	case b == nil:
		return t.swizzle(a, 1, func(i int) int { return i + offset })
	case a == b:
		return t.swizzle(a, 1, rotated)
	case offset == 12:
		return t.moveLane(4, b, 3, a, 3, swizzling(1, rotated))
	}
	return t.moveLane(offset, a, 0, b, 0, swizzling(1, rotated))
}

func (t wasm) widen(from, to Lane, a part) (low, high *register) {
	narrow := inRegister(a)
	if to.isReal {
		const convert = "%v; F64x2ConvertLowI32x4S; Set %v"
		return result(vectors, convert, narrow), result(vectors, convert, t.straddle(narrow, nil, 8))
	}
	const extend = "%v; %sExtend%s%sU; Set %v"
	return result(vectors, extend, narrow, shape(to.Size), "Low", shape(from.Size)), result(vectors, extend, narrow, shape(to.Size), "High", shape(from.Size))
}

func (wasm) anyOf(a part) Condition { return Condition{relation: different, a: inRegister(a)} }

func (wasm) topBits(bytes []part) Word {
	quarter := func(i int) Word {
		return Word{register: result(words, "%v; I8x16Bitmask; I64ExtendI32U; Set %v", folded(bytes[i]))}.ShiftLeft(groupSize * i)
	}
	return quarter(0).Or(quarter(1)).Or(quarter(2).Or(quarter(3)))
}

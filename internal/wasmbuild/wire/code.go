package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// The opcodes that the build tells apart.
const (
	Unreachable   = 0x00
	Block         = 0x02
	Loop          = 0x03
	If            = 0x04
	End           = 0x0b
	Br            = 0x0c
	BrIf          = 0x0d
	BrTable       = 0x0e
	Return        = 0x0f
	Call          = 0x10
	CallIndirect  = 0x11
	LocalGet      = 0x20
	LocalSet      = 0x21
	I32Const      = 0x41
	I32EqualsZero = 0x45
	misc          = 0xfc
	SIMD          = 0xfd

	NoResult = 0x40 // the type of a block
)

// An Instruction is its bytes, the opcode first.
type Instruction []byte

// Numbers returns its operands, if they are all whole numbers that are not negative.
func (in Instruction) Numbers() (operands []int) {
	for r := (Reader{Rest: in[1:]}); len(r.Rest) > 0; {
		operands = append(operands, int(r.Number()))
	}
	return operands
}

// Is reports whether it has just these bytes.
func (in Instruction) Is(bytes ...byte) bool { return slices.Equal(in, bytes) }

// Opens reports whether it begins something that an End closes.
func (in Instruction) Opens() bool { return in[0] == Block || in[0] == Loop || in[0] == If }

// RewriteFunctions returns a module in which each function has other code.
func RewriteFunctions(module []byte, change func(code []Instruction) []byte) ([]byte, error) {
	return Rewrite(module, CodeSection, func(section []byte) ([]byte, error) {
		in := Reader{Rest: section}
		count := in.Number()
		out := binary.AppendUvarint(nil, count)
		for i := range count {
			locals, code, err := ReadBody(in.Sized())
			if err = errors.Join(in.Err, err); err != nil {
				return nil, fmt.Errorf("function %d: %w", i, err)
			}
			out = AppendSized(out, append(locals, change(code)...))
		}
		return out, nil
	})
}

// ReadBody returns a copy of the declarations of a function's locals, and its instructions.
func ReadBody(body []byte) (locals []byte, code []Instruction, err error) {
	r := Reader{Rest: body}
	r.skipNumbers(2 * r.Number()) // a count and a type for each
	locals = slices.Clone(body[:len(body)-len(r.Rest)])
	for len(r.Rest) > 0 {
		from := r.Rest
		r.skipOperands(r.Byte())
		code = append(code, from[:len(from)-len(r.Rest)])
	}
	return locals, code, r.Err
}

// skipOperands knows the instructions of WebAssembly 2 that Go's assembler can write.
func (r *Reader) skipOperands(opcode byte) {
	between := func(first, last byte) bool { return opcode >= first && opcode <= last }
	switch {
	case opcode <= 0x01, opcode == 0x05, opcode == End, opcode == Return, between(0x1a, 0x1b), between(0x45, 0xc4):
	case between(Block, If), between(Br, BrIf), opcode == Call, between(LocalGet, 0x24), between(0x3f, 0x42):
		r.Number()
	case opcode == CallIndirect, between(0x28, 0x3e): // and the loads and stores
		r.skipNumbers(2)
	case opcode == BrTable:
		r.skipNumbers(r.Number() + 1)
	case between(0x43, 0x44): // float constants
		r.Take(4 << (opcode - 0x43))
	case opcode == misc:
		r.skipMisc(r.Number())
	case opcode == SIMD:
		r.skipSIMD(r.Number())
	default:
		r.Fail(fmt.Errorf("unknown opcode %#x", opcode))
	}
}

func (r *Reader) skipNumbers(count uint64) {
	for ; count > 0 && r.Err == nil; count-- {
		r.Number()
	}
}

func (r *Reader) skipMisc(opcode uint64) {
	const lastTruncation, memoryCopy, memoryFill = 7, 10, 11
	switch {
	case opcode == memoryCopy:
		r.skipNumbers(2)
	case opcode == memoryFill:
		r.Number()
	case opcode > lastTruncation:
		r.Fail(fmt.Errorf("unknown opcode %#x %#x", misc, opcode))
	}
}

func (r *Reader) skipSIMD(opcode uint64) {
	switch {
	case opcode <= 0x0b, opcode == 0x5c, opcode == 0x5d: // loads and stores
		r.skipNumbers(2)
	case opcode <= 0x0d: // a constant, or a shuffle
		r.Take(16)
	case opcode >= 0x15 && opcode <= 0x22: // one lane
		r.Byte()
	case opcode >= 0x54 && opcode <= 0x5b: // one lane, in memory
		r.skipNumbers(3)
	}
}

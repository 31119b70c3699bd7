package jumps

import (
	"fmt"
	"slices"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// The opcodes that this package tells apart.
const (
	unreachable   = 0x00
	block         = 0x02
	loop          = 0x03
	ifThen        = 0x04
	end           = 0x0b
	br            = 0x0c
	brIf          = 0x0d
	brTable       = 0x0e
	ret           = 0x0f
	call          = 0x10
	callIndirect  = 0x11
	localGet      = 0x20
	localSet      = 0x21
	i32Const      = 0x41
	i32EqualsZero = 0x45
	misc          = 0xfc
	simd          = 0xfd

	noResult = 0x40 // the type of a block
)

// An instruction is its bytes, the opcode first.
type instruction []byte

// numbers returns its operands, if they are all whole numbers that are not negative.
func (in instruction) numbers() (operands []int) {
	for r := (wire.Reader{Rest: in[1:]}); len(r.Rest) > 0; {
		operands = append(operands, int(r.Number()))
	}
	return operands
}

func (in instruction) is(bytes ...byte) bool { return slices.Equal(in, bytes) }

func (in instruction) opens() bool { return in[0] == block || in[0] == loop || in[0] == ifThen }

type reader struct{ wire.Reader }

// readBody returns a copy of the declarations of a function's locals, and its instructions.
func readBody(body []byte) (locals []byte, code []instruction, err error) {
	r := reader{wire.Reader{Rest: body}}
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
func (r *reader) skipOperands(opcode byte) {
	between := func(first, last byte) bool { return opcode >= first && opcode <= last }
	switch {
	case opcode <= 0x01, opcode == 0x05, opcode == end, opcode == ret, between(0x1a, 0x1b), between(0x45, 0xc4):
	case between(block, ifThen), between(br, brIf), opcode == call, between(localGet, 0x24), between(0x3f, 0x42):
		r.Number()
	case opcode == callIndirect, between(0x28, 0x3e): // and the loads and stores
		r.skipNumbers(2)
	case opcode == brTable:
		r.skipNumbers(r.Number() + 1)
	case between(0x43, 0x44): // float constants
		r.Take(4 << (opcode - 0x43))
	case opcode == misc:
		r.skipMisc(r.Number())
	case opcode == simd:
		r.skipSIMD(r.Number())
	default:
		r.Fail(fmt.Errorf("unknown opcode %#x", opcode))
	}
}

func (r *reader) skipNumbers(count uint64) {
	for ; count > 0 && r.Err == nil; count-- {
		r.Number()
	}
}

func (r *reader) skipMisc(opcode uint64) {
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

func (r *reader) skipSIMD(opcode uint64) {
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

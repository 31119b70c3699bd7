package wasmbuild

import (
	"slices"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// Go's assembler cannot write the instruction that picks bytes from two vectors, a shuffle. So the kernels move a lane
// from one vector to another, and then pick bytes from that one, by a swizzle. Processors do both in one step if they are
// asked by a shuffle, and need no register for its indexes.

// These opcodes follow wire.SIMD. Each that replaces a lane comes after the one that extracts it.
const (
	constant       = 0x0c
	shuffle        = 0x0d
	swizzle        = 0x0e
	extractFloat32 = 0x1f
	extractFloat64 = 0x21
)

const vectorBytes = 16

// withShuffles returns code that does the same.
func withShuffles(code []wire.Instruction) (out []byte) {
	for len(code) > 0 {
		moved, isMove := laneMove(code)
		if isMove {
			code = code[2:]
		}
		picked, isSwizzle := constantSwizzle(code)
		switch {
		case isMove && isSwizzle:
			out, code = append(out, wire.SIMD, shuffle), code[2:]
			for _, index := range picked {
				out = append(out, moved[index])
			}
		case isMove:
			out = append(append(out, wire.SIMD, shuffle), moved...)
		case isSwizzle && movesWholeLanes(picked): // hosts are slow at other shuffles of one vector
			out = append(out, slices.Concat(code[0], []byte{wire.SIMD, shuffle}, picked)...) // the constant serves as its second
			code = code[2:]
		default:
			out, code = append(out, code[0]...), code[1:]
		}
	}
	return out
}

func isSIMD(in wire.Instruction, opcode byte) bool { return in[0] == wire.SIMD && in[1] == opcode }

// laneMove returns the indexes of a shuffle, if the code begins by taking a lane from one vector and putting it in another.
func laneMove(code []wire.Instruction) (indexes []byte, found bool) {
	for size, extract := range [...]byte{4: extractFloat32, 8: extractFloat64} {
		if extract == 0 || len(code) < 2 || !isSIMD(code[0], extract) || !isSIMD(code[1], extract+1) {
			continue
		}
		from, to := int(code[0][2]), int(code[1][2])
		for i := range vectorBytes {
			indexes = append(indexes, byte(i))
			if i/size == to {
				indexes[i] = byte(vectorBytes + from*size + i%size)
			}
		}
		return indexes, true
	}
	return nil, false
}

// constantSwizzle returns the indexes of one that the code begins with, if they all lie in the vector.
func constantSwizzle(code []wire.Instruction) (indexes []byte, found bool) {
	if len(code) < 2 || !isSIMD(code[0], constant) || !isSIMD(code[1], swizzle) {
		return nil, false
	}
	return code[0][2:], slices.Max(code[0][2:]) < vectorBytes
}

// movesWholeLanes reports whether some indexes keep each lane of four bytes together.
func movesWholeLanes(indexes []byte) bool {
	for i, index := range indexes {
		if index != indexes[i&^3]&^3+byte(i&3) {
			return false
		}
	}
	return true
}

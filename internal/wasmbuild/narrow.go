package wasmbuild

import "github.com/sapper/sapper/internal/wasmbuild/wire"

// Go works in 64 bits, but addresses and conditions have 32. So it often widens a number only to narrow it again.

// The opcodes that this file tells apart.
const (
	const64      = 0x42
	equalsZero64 = 0x50
	add32        = 0x6a
	add64        = 0x7c
	narrow       = 0xa7
	widen        = 0xad
)

// withoutWidening returns code that does the same.
func withoutWidening(code []wire.Instruction) (out []byte) {
	const longestSmallConstant = 5 // bytes, with the opcode
	for len(code) > 0 {
		switch {
		case len(code) > 1 && code[0].Is(widen) && code[1].Is(equalsZero64):
			out, code = append(out, wire.I32EqualsZero), code[2:]
		case len(code) > 3 && code[0].Is(widen) && code[1][0] == const64 && len(code[1]) <= longestSmallConstant && code[2].Is(add64) && code[3].Is(narrow):
			out = append(append(out, wire.I32Const), code[1][1:]...)
			out, code = append(out, add32), code[4:]
		default:
			out, code = append(out, code[0]...), code[1:]
		}
	}
	return out
}

package wasmbuild

import (
	"errors"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// SplitMemory returns a module without its data, and the bytes that the host must then put at the start of its memory.
// Go writes the data as tens of thousands of segments, whose offsets compress far worse than the zeros between them.
func SplitMemory(whole []byte) (module, memory []byte, err error) {
	module, err = wire.Rewrite(whole, wire.DataSection, func(section []byte) ([]byte, error) {
		in := wire.Reader{Rest: section}
		for count := in.Number(); count > 0 && in.Err == nil; count-- {
			kind, opcode, offset, last := in.Number(), in.Byte(), int(in.Number()), in.Byte()
			if kind != 0 || opcode != wire.I32Const || last != wire.End {
				return nil, errors.New("a segment of data has no constant offset")
			}
			data := in.Sized()
			memory = append(memory, make([]byte, max(offset+len(data)-len(memory), 0))...)
			copy(memory[offset:], data)
		}
		return nil, in.Err
	})
	return module, memory, err
}

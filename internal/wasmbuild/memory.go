package wasmbuild

import (
	"bytes"
	"encoding/binary"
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

// These are the runtime's pcHeader and the start of its _func, which package debug/gosym also reads.
type (
	tableHeader struct {
		Magic                                     [8]byte
		Functions, Files, _                       uint64
		Names, Units, FileNames, Values, FuncList uint64 // offsets from the header
	}
	function struct {
		Entry, Name, Arguments, DeferReturn uint32
		StackPointers, Files, Lines         uint32 // offsets in the header's Values
		OtherValues, Unit, FirstLine, Flags uint32 // the first is a count of more offsets, which follow
	}
)

// anyName has the form of a method's, since the runtime takes a name apart when a method is called on a nil pointer.
const anyName = "?.(*?).?"

// EraseSymbols zeroes the files and the lines of Go's functions in its memory, and gives all but the runtime's own one name.
// Only a stack trace shows them.
func EraseSymbols(memory []byte) error {
	const magic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	start := bytes.Index(memory, []byte(magic))
	if start < 0 || start != bytes.LastIndex(memory, []byte(magic)) {
		return errors.New("the table of functions is not in the format of Go 1.20 and later")
	}
	var h tableHeader
	table, order := memory[start:], binary.LittleEndian
	if _, err := binary.Decode(table, order, &h); err != nil {
		return err
	}
	values, list := table[h.Values:h.FuncList], table[h.FuncList:]
	needed, names := make([]byte, len(values)), []byte("\x00"+anyName+"\x00") // an offset of 0 is no name
	for i := range h.Functions {
		var f function
		record := list[order.Uint32(list[8*i+4:]):]
		size, err := binary.Decode(record, order, &f)
		if err != nil {
			return err
		}
		copyValues(needed, values, f.StackPointers)
		for other := range int(f.OtherValues) {
			copyValues(needed, values, order.Uint32(record[size+4*other:]))
		}
		name, _, _ := bytes.Cut(table[h.Names:][f.Name:], []byte{0})
		f.Name, f.Files, f.Lines, f.Unit, f.FirstLine = 1, 0, 0, 0, 0
		if bytes.HasPrefix(name, []byte("runtime.")) { // by which it tells its own goroutines
			f.Name = uint32(len(names))
			names = append(append(names, name...), 0)
		}
		if _, err := binary.Encode(record, order, f); err != nil {
			return err
		}
	}
	copy(values, needed)
	clear(table[h.Names:h.Values])
	copy(table[h.Names:], names)
	return nil
}

// copyValues copies one list, unless its offset is 0. It is pairs of a change of value and a count of instructions, up to a change of 0 that is not the first.
func copyValues(to, from []byte, offset uint32) {
	in := wire.Reader{Rest: from[offset:]}
	for isFirst := true; offset != 0 && (in.Number() != 0 || isFirst); isFirst = false {
		in.Number()
	}
	copy(to[offset:], from[offset:len(from)-len(in.Rest)])
}

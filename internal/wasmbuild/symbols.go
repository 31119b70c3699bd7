package wasmbuild

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// Go's memory has a table of its functions. The record of each points at its name, at lists of values that depend on
// the instruction (PCDATA, to the runtime), and at blocks of data (FUNCDATA). Much of that serves only stack traces.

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
		Lists, Unit, FirstLine              uint32 // the first is a count of more such offsets, which follow
		Flags                               [3]uint8
		Blocks                              uint8 // a count of offsets in the data after the last record, which follow those
	}
)

// The lists and the blocks that the garbage collector, a growing stack and a panic need, as package internal/abi numbers them.
const (
	stackMapIndexes, panicBounds                         = 1, 4
	argumentMaps, localMaps, stackObjects, deferredCalls = 0, 1, 2, 4
)

const noBlock = 1<<32 - 1

// anyName has the form of a method's, since the runtime takes a name apart when a method is called on a nil pointer.
const anyName = "?.(*?).?"

// inRuntime begins the names by which the runtime tells its own goroutines.
const inRuntime = "runtime."

var order = binary.LittleEndian

// A record is a function's, and the offsets that follow it.
type record struct {
	function
	lists, blocks []uint32
	place         []byte
}

// EraseSymbols zeroes what only a stack trace reads in Go's memory: the files, lines, arguments and inlined calls of
// its functions. It gives the runtime's own one name, and all the others another.
func EraseSymbols(memory []byte) error {
	const magic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	start := bytes.Index(memory, []byte(magic))
	if start < 0 || start != bytes.LastIndex(memory, []byte(magic)) {
		return errors.New("the table of functions is not in the format of Go 1.20 and later")
	}
	var h tableHeader
	table := memory[start:]
	if _, err := binary.Decode(table, order, &h); err != nil {
		return err
	}
	records, data, err := readRecords(table[h.FuncList:], int(h.Functions))
	if err != nil {
		return err
	}
	eraseNames(records, table[h.Names:h.Values])
	eraseLists(records, table[h.Values:h.FuncList])
	err = eraseBlocks(records, data)
	for _, r := range records {
		size, errFunction := binary.Encode(r.place, order, r.function)
		_, errOffsets := binary.Encode(r.place[size:], order, slices.Concat(r.lists, r.blocks))
		err = errors.Join(err, errFunction, errOffsets)
	}
	return err
}

// readRecords also returns the memory after them. The blocks begin there, past some padding.
func readRecords(list []byte, count int) (records []*record, data []byte, err error) {
	end := 0
	for i := range count {
		start := int(order.Uint32(list[8*i+4:]))
		r := &record{place: list[start:]}
		size, errFunction := binary.Decode(r.place, order, &r.function)
		offsets := make([]uint32, r.Lists+uint32(r.Blocks))
		more, errOffsets := binary.Decode(r.place[size:], order, offsets)
		if err := errors.Join(errFunction, errOffsets); err != nil {
			return nil, nil, err
		}
		r.lists, r.blocks = offsets[:r.Lists], offsets[r.Lists:]
		records, end = append(records, r), start+size+more
	}
	return records, list[end:], nil
}

// A pool holds each piece once. Pieces that lie close together have offsets that compress better.
type pool struct {
	content []byte
	offsets map[string]uint32
}

func newPool(opening string) *pool { return &pool{[]byte(opening), map[string]uint32{}} }

func (p *pool) add(piece []byte) (offset uint32) {
	offset, found := p.offsets[string(piece)]
	if !found {
		offset = uint32(len(p.content))
		p.offsets[string(piece)] = offset
		p.content = append(p.content, piece...)
	}
	return offset
}

func (p *pool) replace(old []byte) { clear(old[copy(old, p.content):]) }

func eraseNames(records []*record, names []byte) {
	kept := newPool("\x00") // an offset of 0 is no name
	for _, r := range records {
		name := anyName
		if bytes.HasPrefix(names[r.Name:], []byte(inRuntime)) {
			name = inRuntime + anyName
		}
		r.Name, r.Unit, r.FirstLine = kept.add([]byte(name+"\x00")), 0, 0
	}
	kept.replace(names)
}

func eraseLists(records []*record, values []byte) {
	kept := newPool("\x00") // an offset of 0 is no list
	keep := func(offset uint32) uint32 {
		if offset == 0 {
			return 0
		}
		return kept.add(firstList(values[offset:]))
	}
	for _, r := range records {
		r.StackPointers, r.Files, r.Lines = keep(r.StackPointers), 0, 0
		for kind, offset := range r.lists {
			r.lists[kind] = 0
			if kind == stackMapIndexes || kind == panicBounds {
				r.lists[kind] = keep(offset)
			}
		}
	}
	kept.replace(values)
}

// firstList returns pairs of a change of value and a count of instructions, up to a change of 0 that is not the first.
func firstList(values []byte) []byte {
	in := wire.Reader{Rest: values}
	for isFirst := true; in.Number() != 0 || isFirst; isFirst = false {
		in.Number()
	}
	return values[:len(values)-len(in.Rest)]
}

// eraseBlocks takes each block to end where the next begins. So the last, whose end is unknown, stays where it is.
func eraseBlocks(records []*record, data []byte) error {
	var starts []uint32
	for _, r := range records {
		starts = append(starts, r.blocks...)
	}
	slices.Sort(starts)
	starts = slices.DeleteFunc(slices.Compact(starts), func(start uint32) bool { return start == noBlock })
	data, err := skipPadding(records, starts, data)
	if err != nil {
		return err
	}
	kept, last := newPool(""), starts[len(starts)-1]
	for _, r := range records {
		for kind, start := range r.blocks {
			if start >= last {
				continue
			}
			place, _ := slices.BinarySearch(starts, start)
			r.blocks[kind] = noBlock
			if slices.Contains([]int{argumentMaps, localMaps, stackObjects, deferredCalls}, kind) {
				r.blocks[kind] = kept.add(data[start:starts[place+1]]) // WebAssembly needs no alignment
			}
		}
	}
	kept.replace(data[:last])
	return nil
}

// skipPadding returns the data from its first block on. The linker aligns that to as much as any block needs, and
// the table does not say how much. Only at the right place is every stack map well formed.
func skipPadding(records []*record, starts []uint32, data []byte) ([]byte, error) {
	const mostAlignment = 32
	for padding := 0; padding < mostAlignment; padding += 4 {
		isMalformed := func(start uint32) bool {
			place, _ := slices.BinarySearch(starts, start)
			return place+1 < len(starts) && !isStackMap(data[padding:][start:starts[place+1]])
		}
		hasMalformedMap := func(r *record) bool {
			return slices.ContainsFunc(r.blocks[:min(len(r.blocks), localMaps+1)], isMalformed)
		}
		if !slices.ContainsFunc(records, hasMalformedMap) {
			return data[padding:], nil
		}
	}
	return nil, errors.New("the functions' data does not follow their records, as it does in Go 1.26 and later")
}

// isStackMap reports whether a block is a count of bitmaps, a count of the bits in each, and then the bitmaps.
func isStackMap(block []byte) bool {
	const counts = 8
	return len(block) >= counts && uint64(order.Uint32(block))*((uint64(order.Uint32(block[4:]))+7)/8) <= uint64(len(block)-counts)
}

package machine

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
)

// A Program is the kernels of one target.
type Program struct {
	Architecture string   // as Go names it
	Constraint   string   // on the builds that take the assembly
	Assembly     string   // the whole file, less the constraint
	Signatures   []string // in Go
}

// The program and the kernel under way. They are global so that a description need not pass them to every operation.
var (
	target     Target
	text       strings.Builder
	signatures []string
	constants  []byte
	current    *kernel
)

type kernel struct {
	parameters    []string
	code          []instruction
	frameSize     int
	usesConstants bool
	open          []*label // the blocks and loops that have begun and not ended
	labels        int
	shared        map[string]*register
}

// alignment is that of the frame and of the constants: a line of the cache.
const alignment = 64

// Write runs the descriptions of some kernels for a target.
func Write(t Target, describe func()) Program {
	target, signatures, constants = t, nil, nil
	text.Reset()
	describe()
	text.WriteString("\n")
	for offset := 0; offset < len(constants); offset += 8 {
		fmt.Fprintf(&text, "DATA %s+%d(SB)/8, $%#016x\n", t.traits().symbol, offset, binary.LittleEndian.Uint64(constants[offset:]))
	}
	fmt.Fprintf(&text, "GLOBL %s(SB), RODATA|NOPTR, $%d\n", t.traits().symbol, len(constants))
	return Program{t.traits().architecture, t.traits().constraint, "#include \"textflag.h\"\n" + t.heading() + text.String(), signatures}
}

// Kernel writes a function. Its parameters are those that the body asks for, in that order.
func Kernel(name string, body func()) {
	current = &kernel{shared: map[string]*register{}}
	body()
	lines := allocate(current)
	t := target.traits()
	if current.usesConstants && t.findConstants != "" {
		lines = append([]string{"\t" + t.findConstants}, lines...)
	}
	if current.frameSize > 0 {
		lines = append([]string{"\t" + t.findFrame}, lines...)
		current.frameSize = roundUp(current.frameSize, alignment) + alignment
	}
	signature := fmt.Sprintf("func %s(%s)", name, strings.Join(current.parameters, ", "))
	signatures = append(signatures, signature)
	fmt.Fprintf(&text, "\n// %s\nTEXT ·%s(SB), 0, $%d-%d\n", signature, name, current.frameSize, 8*len(current.parameters))
	fmt.Fprintf(&text, "%s\n\t%s\n", strings.Join(lines, "\n"), t.finish)
}

func parameter(name, goType string) *register {
	current.parameters = append(current.parameters, name+" "+goType)
	return target.argument(name, 8*(len(current.parameters)-1))
}

// Pointer adds a parameter that points to a T, and returns that T.
func Pointer[T any](name string) Place {
	return Place{base: parameter(name, "unsafe.Pointer"), layout: reflect.TypeFor[T]()}
}

// Number adds a parameter that is a uint64.
func Number(name string) Word { return Word{register: parameter(name, "uint64")} }

// Local returns a T on the stack. It holds anything at first.
func Local[T any]() Place {
	layout := reflect.TypeFor[T]()
	return Place{base: frame, offset: current.reserve(int(layout.Size())), layout: layout}
}

// Stored returns a T on the stack that holds a word, for the operations that read memory.
func Stored[T any](w Word) Place {
	p := Local[T]()
	p.Set(w)
	return p
}

// reserve returns the offset of some bytes in the frame, aligned so that a load can quickly follow a store.
func (k *kernel) reserve(size int) int {
	offset := roundUp(k.frameSize, min(size, alignment))
	k.frameSize = offset + size
	return offset
}

// Table returns constant memory that holds an array of numbers.
func Table[T any](array T) Place {
	data, err := binary.Append(nil, binary.LittleEndian, array)
	if err != nil {
		panic(err)
	}
	return As[T](constantBytes(data))
}

// constantBytes returns constant memory, which is shared with any that holds the same.
func constantBytes(data []byte) Place {
	current.usesConstants = true
	width, offset := target.traits().width, 0
	for offset < len(constants) && !bytes.HasPrefix(constants[offset:], data) {
		offset += width
	}
	if offset == len(constants) {
		constants = append(constants, data...)
		constants = append(constants, make([]byte, roundUp(len(data), width)-len(data))...)
	}
	return Place{base: constantsBase, offset: offset}
}

// Comment adds one to the assembly.
func Comment(words string) { effect("// %s", words) }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

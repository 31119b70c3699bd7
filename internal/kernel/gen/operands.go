package main

import (
	"reflect"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// begin starts a kernel whose one argument points to a T, and returns that T.
func begin[T any](name string) record {
	declare(name, NOSPLIT, "args *byte")
	return recordAt[T](Mem{Base: Load(Param("args"), GP64())})
}

// A record is a Go struct in memory, whose fields are found by name.
type record struct {
	Mem
	layout reflect.Type
}

func recordAt[T any](m Mem) record { return record{m, reflect.TypeFor[T]()} }

func (r record) field(path string) record {
	for name := range strings.SplitSeq(path, ".") {
		found, ok := r.layout.FieldByName(name)
		if !ok {
			panic(r.layout.String() + " has no field " + name)
		}
		for _, i := range found.Index {
			r = record{r.Offset(int(r.layout.Field(i).Offset)), r.layout.Field(i).Type}
		}
	}
	return r
}

// element returns one of an array's.
func (r record) element(i int) record {
	return record{r.Offset(i * int(r.layout.Elem().Size())), r.layout.Elem()}
}

// value returns a field, or the pointer of one that is a slice.
func (r record) value(path string) Mem { return r.field(path).Mem }

func (r record) length(slice string) Mem { return r.value(slice).Offset(8) }

func copyOf(from Op) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

func local(from Op) Mem {
	m := AllocLocal(8)
	MOVQ(from, m)
	return m
}

func element(base, index reg.Register, size uint8) Mem {
	return Mem{Base: base, Index: index, Scale: size}
}

// unsigned loads 32 bits into a whole register.
func unsigned(from Op) reg.GPVirtual {
	r := GP64()
	MOVL(from, r.As32())
	return r
}

// alignedLocal returns stack memory for n tiles, aligned so that a load can
// quickly follow a store.
func alignedLocal(n int) Mem {
	address := GP64()
	LEAQ(AllocLocal(64*n+64).Offset(63), address)
	ANDQ(I8(-64), address)
	return Mem{Base: address}
}

// table returns constant memory of so many words.
func table(name string, words int, word func(int) uint64) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i := range words {
		DATA(8*i, U64(word(i)))
	}
	return m
}

package machine

import (
	"fmt"
	"strings"
)

// A class says what a register holds.
type class int

const (
	words class = iota
	vectors
)

// A register is virtual: the allocator gives it one of the target's, or a slot in the frame.
type register struct {
	class    class
	variable bool // it is written more than once
}

// These two are not allocated: see [traits].
var frame, constantsBase = new(register), new(register)

// An instruction is a format for package fmt. Its operands are given to that, and then the register that it writes, if any.
// For a register, %v gives its name and %d its number.
type instruction struct {
	format   string
	operands []any // each is a *register that is read, a foldable, a Place, or a plain value
	writes   *register
	from     *register // if it is set, the register that is written must first hold this. With no format, that is all

	marks, jumpsTo *label
	stops          bool // the jump is always taken
	loops          int  // how many it lies in
}

// A foldable is an operand that the instruction can read straight from the frame.
type foldable struct{ *register }

// reads returns the registers that an instruction needs. Those that it may fold come last.
func (in *instruction) reads() (needed, foldables []*register) {
	add := func(r *register) {
		if r != nil && r != frame && r != constantsBase {
			needed = append(needed, r)
		}
	}
	add(in.from)
	for _, operand := range in.operands {
		switch operand := operand.(type) {
		case *register:
			add(operand)
		case Place:
			add(operand.base)
			add(operand.index)
		case foldable:
			foldables = append(foldables, operand.register)
		}
	}
	return needed, foldables
}

func emit(in instruction) {
	for _, l := range current.open {
		if l.isLoop {
			in.loops++
		}
	}
	if in.marks != nil || in.writes != nil && in.writes.variable {
		clear(current.shared)
	}
	current.code = append(current.code, in)
}

// effect adds an instruction that writes no register.
func effect(format string, operands ...any) { emit(instruction{format: format, operands: operands}) }

// result adds an instruction that writes a new register. It is dropped if nothing reads that.
func result(c class, format string, operands ...any) *register {
	r := &register{class: c}
	emit(instruction{format: format, operands: operands, writes: r})
	return r
}

// update is result for an instruction that changes a register in place. It is given a copy, if one is needed.
func update(from *register, format string, operands ...any) *register {
	r := &register{class: from.class}
	emit(instruction{format: format, operands: operands, writes: r, from: from})
	return r
}

// shared is result for a vector that is made from registers, but does not repeat an instruction whose result still holds.
func shared(format string, from ...any) *register {
	key := format + fmt.Sprintf(strings.Repeat(" %p", len(from)), from...)
	if current.shared[key] == nil {
		current.shared[key] = result(vectors, format, from...)
	}
	return current.shared[key]
}

func newVariable(from *register) *register {
	r := &register{class: from.class, variable: true}
	assign(r, from)
	return r
}

func assign(variable, from *register) {
	if variable == nil || !variable.variable {
		panic("only a variable can be set")
	}
	emit(instruction{writes: variable, from: from})
}

// snapshot returns a register that will keep what this one holds now.
func snapshot(r *register) *register {
	if r == nil || !r.variable {
		return r
	}
	return update(r, "")
}

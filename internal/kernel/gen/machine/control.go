package machine

import (
	"fmt"
	"slices"
)

// Branches are nested blocks and loops, since WebAssembly has no others.

// A Label is the end of a block, to which anything in the block may jump.
type Label = *label

type label struct {
	name   string
	isLoop bool // then jumps lead to its beginning
}

// A Condition compares two words. It is worked out where it is used.
type Condition struct {
	relation relation
	a        *register
	b        Word
}

type relation int

// Each of a pair is the other's opposite.
const (
	same relation = iota
	different
	below // without a sign
	notBelow
	less
	notLess
)

// Not returns the opposite.
func (c Condition) Not() Condition { return Condition{c.relation ^ 1, c.a, c.b} }

// One returns 1 if the condition holds, and otherwise 0, with no branch.
func (c Condition) One() Word { return Word{register: target.one(c)} }

// Pick returns one of two words, with no branch.
func (c Condition) Pick(ifSo, otherwise Word) Word {
	return Word{register: target.pick(c, ifSo.inRegister(), otherwise.inRegister())}
}

// nest writes a block or a loop.
func nest(isLoop bool, begin, end string, body func(*label)) {
	current.labels++
	l := &label{fmt.Sprint("label", current.labels), isLoop}
	boundary := func(format string, isMark bool) {
		in := instruction{format: format, operands: []any{l.name}}
		if isMark {
			in.marks = l
		}
		emit(in)
	}
	current.open = append(current.open, l)
	boundary(begin, isLoop)
	body(l)
	current.open = current.open[:len(current.open)-1]
	boundary(end, !isLoop)
}

// Block runs a body that may jump to its own end.
func Block(body func(end Label)) {
	nest(false, target.traits().beginBlock, target.traits().endBlock, body)
}

// Repeat runs a body once, and again for as long as it returns a condition that holds.
func Repeat(body func() (again Condition)) {
	nest(true, target.traits().beginLoop, target.traits().endLoop, func(l *label) { JumpIf(body(), l) })
}

// Forever runs a body again and again, until it jumps out.
func Forever(body func(end Label)) {
	Block(func(end Label) {
		nest(true, target.traits().beginLoop, target.traits().endLoop, func(l *label) {
			body(end)
			Jump(l)
		})
	})
}

// CountUp runs a body for each number from 0 to below a count, which is at least 1.
func CountUp(count Word, body func(i Word)) {
	i := Int(0).Variable()
	Repeat(func() Condition {
		body(i)
		i.Set(i.Plus(1))
		return i.Below(count)
	})
}

// If runs a body if a condition holds.
func If(c Condition, then func()) {
	Block(func(end Label) {
		JumpIf(c.Not(), end)
		then()
	})
}

// IfElse runs one of two bodies.
func IfElse(c Condition, then, otherwise func()) {
	Block(func(end Label) {
		If(c, func() {
			then()
			Jump(end)
		})
		otherwise()
	})
}

// Jump goes to a label.
func Jump(l Label) {
	emit(instruction{format: target.traits().jump, operands: []any{l.name, blocksTo(l)}, jumpsTo: l, stops: true})
}

// JumpIf goes to a label if a condition holds.
func JumpIf(c Condition, l Label) {
	in := target.branch(c, l.name, blocksTo(l))
	in.jumpsTo = l
	emit(in)
}

func blocksTo(l *label) int {
	i := slices.Index(current.open, l)
	if i < 0 {
		panic("a jump from outside its block")
	}
	return len(current.open) - 1 - i
}

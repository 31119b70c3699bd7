package machine

import "math/bits"

// A Word is 64 bits: a register, or a constant.
type Word struct {
	register *register
	constant int64
}

// Int returns a constant.
func Int(n int) Word { return Word{constant: int64(n)} }

// Bits returns a constant.
func Bits(set uint64) Word { return Word{constant: int64(set)} }

func (w Word) inRegister() *register {
	if w.register == nil {
		return target.number(w.constant)
	}
	return w.register
}

// Variable returns a copy that can be set.
func (w Word) Variable() Word { return Word{register: newVariable(w.inRegister())} }

// Set changes a variable.
func (w Word) Set(to Word) { assign(w.register, to.inRegister()) }

func (w Word) with(op operation, other Word) Word {
	if other == Int(0) && op != and && op != multiply {
		return Word{snapshot(w.register), w.constant}
	}
	return Word{register: target.arithmetic(op, w.inRegister(), other)}
}

// Add returns w + other.
func (w Word) Add(other Word) Word { return w.with(add, other) }

// Plus returns w + n.
func (w Word) Plus(n int) Word { return w.with(add, Int(n)) }

// Sub returns w - other.
func (w Word) Sub(other Word) Word { return w.with(subtract, other) }

// Mul returns w × other.
func (w Word) Mul(other Word) Word {
	if other.register == nil {
		return w.Times(int(other.constant))
	}
	return w.with(multiply, other)
}

// Times returns w × n.
func (w Word) Times(n int) Word {
	if n > 0 && n&(n-1) == 0 {
		return w.ShiftLeft(bits.TrailingZeros(uint(n)))
	}
	return w.with(multiply, Int(n))
}

// And returns w & other.
func (w Word) And(other Word) Word { return w.with(and, other) }

// Or returns w | other.
func (w Word) Or(other Word) Word { return w.with(or, other) }

// Xor returns w ^ other.
func (w Word) Xor(other Word) Word { return w.with(xor, other) }

// Not returns ^w.
func (w Word) Not() Word { return w.Xor(Int(-1)) }

// ShiftLeft returns w << n.
func (w Word) ShiftLeft(n int) Word { return w.with(shiftLeft, Int(n)) }

// ShiftRight returns w >> n, without a sign.
func (w Word) ShiftRight(n int) Word { return w.with(shiftRight, Int(n)) }

// Low returns the lowest n bits.
func (w Word) Low(n int) Word { return w.And(Bits(1<<n - 1)) }

// Clamp returns the number from 0 to most that is nearest to w, which has a sign. It has no branch.
func (w Word) Clamp(most int) Word {
	w = w.Less(Int(0)).Pick(Int(0), w)
	return w.Below(Int(most)).Pick(w, Int(most))
}

// Equals compares two words.
func (w Word) Equals(other Word) Condition { return Condition{same, w.inRegister(), other} }

// IsZero compares a word with 0.
func (w Word) IsZero() Condition { return w.Equals(Int(0)) }

// NotZero is the opposite of IsZero.
func (w Word) NotZero() Condition { return w.IsZero().Not() }

// Below compares two words that have no sign.
func (w Word) Below(other Word) Condition { return Condition{below, w.inRegister(), other} }

// Less compares two words that have a sign.
func (w Word) Less(other Word) Condition { return Condition{less, w.inRegister(), other} }

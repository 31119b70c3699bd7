package machine

// This file has the operations in which each lane of the result depends on that lane of the operands alone.

// with applies an operation to each pair of parts. The result has the lanes of v.
func (v Vector) with(op operation, other Vector) Vector {
	if len(other.parts) != len(v.parts) {
		panic("vectors of different sizes")
	}
	v = v.loadedIfRepeated()
	if op != shuffle || !target.traits().inlinesIndexes {
		other = other.loadedIfRepeated()
	}
	var made part
	return build(v.lane, v.Len(), func(i int) part {
		if i == 0 || v.parts[i] != v.parts[i-1] || other.parts[i] != other.parts[i-1] {
			made = apply(op, v.lane, v.parts[i], other.parts[i])
		}
		return made
	})
}

func apply(op operation, l Lane, a, b part) part {
	if simple, found := withZeros(op, l, a, b); found {
		return kept(simple)
	}
	if _, inMemory := a.(Place); inMemory && commutes(op, l) {
		a, b = b, a
	}
	return target.binary(op, l, a, b)
}

// loadedIfRepeated loads a constant once, if several parts are the same one.
func (v Vector) loadedIfRepeated() Vector {
	if _, inMemory := v.parts[0].(Place); inMemory && len(v.parts) > 1 && v.parts[0] == v.parts[1] {
		return v.Load()
	}
	return v
}

func commutes(op operation, l Lane) bool {
	switch op {
	case and, or, xor, add, multiply, multiplyLow, addSaturating, most, equal:
		return true
	case least:
		return !l.isReal
	default:
		return false
	}
}

// withZeros returns the result of an operation, if a part that is all zeros makes it one of the operands.
func withZeros(op operation, l Lane, a, b part) (simple part, found bool) {
	switch {
	case a != nil && b != nil || l.isReal && !op.isBitwise():
		return nil, false
	case op == and:
		return nil, true
	case op == andNot || op == subtractSaturating:
		return a, true
	case op == or || op == xor || op == add || op == addSaturating || op == most && !l.signed:
		if a == nil {
			return b, true
		}
		return a, true
	}
	return nil, false
}

// And returns v & other.
func (v Vector) And(other Vector) Vector { return v.with(and, other) }

// Or returns v | other.
func (v Vector) Or(other Vector) Vector { return v.with(or, other) }

// Xor returns v ^ other.
func (v Vector) Xor(other Vector) Vector { return v.with(xor, other) }

// Without returns v &^ other.
func (v Vector) Without(other Vector) Vector { return v.with(andNot, other) }

// Not returns ^v.
func (v Vector) Not() Vector { return All(v.lane, v.Len(), 1<<64-1).Xor(v) }

// Add returns v + other.
func (v Vector) Add(other Vector) Vector { return v.with(add, other) }

// Sub returns v - other.
func (v Vector) Sub(other Vector) Vector { return v.with(subtract, other) }

// Mul returns v × other, for lanes of 32 bits or real ones.
func (v Vector) Mul(other Vector) Vector { return v.with(multiply, other) }

// MulLow returns the products of the low halves of lanes of 64 bits, which count as having no sign.
func (v Vector) MulLow(other Vector) Vector { return v.with(multiplyLow, other) }

// Div returns v ÷ other, for real lanes.
func (v Vector) Div(other Vector) Vector { return v.with(divide, other) }

// AddSaturating returns v + other, but stops at the most that a lane holds.
func (v Vector) AddSaturating(other Vector) Vector { return v.with(addSaturating, other) }

// SubSaturating returns v - other, but stops at 0.
func (v Vector) SubSaturating(other Vector) Vector { return v.with(subtractSaturating, other) }

// Min returns the lesser lanes. Where v is a NaN that arithmetic has made, that is the other's.
func (v Vector) Min(other Vector) Vector {
	if v.lane == I64 { // which no target has an instruction for
		return v.Greater(other).Choose(other, v)
	}
	return v.with(least, other)
}

// Max returns the greater lanes.
func (v Vector) Max(other Vector) Vector {
	if v.lane == I64 {
		return v.Greater(other).Choose(v, other)
	}
	return v.with(most, other)
}

// Equal returns a mask of the lanes that have the same bits.
func (v Vector) Equal(other Vector) Vector { return v.As(v.lane.whole()).with(equal, other).As(v.lane) }

// Greater returns a mask of the lanes in which v is greater. They must have a sign, or be real.
func (v Vector) Greater(other Vector) Vector { return v.with(greater, other) }

// Abs returns the lanes without their signs.
func (v Vector) Abs() Vector {
	return v.each(func(p part) *register { return target.unary(absolute, v.lane, p) })
}

// Round returns the whole numbers that are nearest to real lanes.
func (v Vector) Round() Vector {
	return v.each(func(p part) *register { return target.unary(round, v.lane, p) })
}

// ShiftLeft shifts each lane by so many bits.
func (v Vector) ShiftLeft(bits int) Vector {
	return v.each(func(p part) *register { return target.shift(shiftLeft, v.lane, p, bits) })
}

// ShiftRight shifts each lane by so many bits, and fills in with 0.
func (v Vector) ShiftRight(bits int) Vector {
	return v.each(func(p part) *register { return target.shift(shiftRight, v.lane, p, bits) })
}

// ShiftLeftBy is ShiftLeft for a count in memory, which is the size of a lane and less than its bits.
func (v Vector) ShiftLeftBy(count Place) Vector {
	return v.each(target.shifter(shiftLeft, v.lane, count))
}

// ShiftRightBy is ShiftRight for a count in memory.
func (v Vector) ShiftRightBy(count Place) Vector {
	return v.each(target.shifter(shiftRight, v.lane, count))
}

// Flags is one bit of each lane of a vector.
type Flags struct {
	of    Vector
	bitOf func(lane int) int
}

// Flags returns the bit that a function names in each lane.
func (v Vector) Flags(bitOf func(lane int) int) Flags { return Flags{v, bitOf} }

// Keep returns the lanes of v whose flags are set, and those of most in the others. No lane that it keeps may be greater.
func (f Flags) Keep(v, most Vector) Vector {
	lane := f.of.lane
	if lane == U32 && !target.traits().blends {
		bits := Constant(lane, v.Len(), func(i int) uint64 { return 1 << f.bitOf(i) })
		return v.Or(f.of.And(bits).Equal(Zeros(lane, v.Len()))).Min(most)
	}
	return build(lane, v.Len(), func(i int) part {
		bits := make([]int, lane.PerRegister())
		for j := range bits {
			bits[j] = f.bitOf(i*len(bits) + j)
		}
		return target.hasBit(lane.whole(), f.of.parts[i], bits)
	}).Choose(v, most)
}

// Choose takes each lane from one of two vectors, as a mask says. The lanes have 4 bytes or 8.
func (v Vector) Choose(ifSet, otherwise Vector) Vector {
	return build(ifSet.lane, v.Len(), func(i int) part { return target.choose(v.lane, v.parts[i], ifSet.parts[i], otherwise.parts[i]) })
}

// constantPart returns one register's worth of constants.
func constantPart(l Lane, bitsOf func(lane int) uint64) part {
	return Constant(l, l.PerRegister(), bitsOf).parts[0]
}

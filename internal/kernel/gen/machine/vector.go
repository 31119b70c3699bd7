package machine

import (
	"encoding/binary"
	"slices"
)

// A Lane is the type of a vector's numbers.
type Lane struct {
	Size           int // in bytes
	signed, isReal bool
}

// The lanes.
var (
	U8  = Lane{Size: 1}
	U16 = Lane{Size: 2}
	I16 = Lane{Size: 2, signed: true}
	U32 = Lane{Size: 4}
	I32 = Lane{Size: 4, signed: true}
	I64 = Lane{Size: 8, signed: true}
	F64 = Lane{Size: 8, isReal: true}
)

// PerRegister returns how many lanes one of the target's registers has.
func (l Lane) PerRegister() int { return target.traits().width / l.Size }

// whole returns the lane of the same size that holds a whole number.
func (l Lane) whole() Lane { return Lane{Size: l.Size} }

// A Vector is some lanes, which take a multiple of 32 bytes. One that lies in memory is read anew by each
// operation on it. A mask is a vector whose lanes are all ones or all zeros.
type Vector struct {
	lane  Lane
	parts []part
}

// A part is one register's worth of a vector: a *register, a Place, or nil if it is known to be all zeros.
type part any

func inRegister(p part) *register {
	switch p := p.(type) {
	case *register:
		return p
	case Place:
		return target.load(p)
	}
	return target.zero()
}

// folded returns a part as an operand that may be in memory.
func folded(p part) any {
	if place, inMemory := p.(Place); inMemory {
		return place
	}
	return foldable{inRegister(p)}
}

// kept returns a part that nothing will change.
func kept(p part) part {
	if p == nil {
		return nil
	}
	return snapshot(inRegister(p))
}

func build(l Lane, count int, partAt func(i int) part) Vector {
	v := Vector{l, make([]part, count/l.PerRegister())}
	for i := range v.parts {
		v.parts[i] = partAt(i)
	}
	return v
}

// Vector returns so many lanes of memory.
func (p Place) Vector(l Lane, count int) Vector {
	return build(l, count, func(i int) part { return p.Offset(i * target.traits().width) })
}

// Repeat loads one lane into them all.
func (p Place) Repeat(l Lane, count int) Vector { return p.repeat(l.Size, l, count) }

// RepeatGroup loads 16 bytes, again and again.
func (p Place) RepeatGroup(l Lane, count int) Vector { return p.repeat(groupSize, l, count) }

func (p Place) repeat(size int, l Lane, count int) Vector {
	all := target.broadcast(p, size)
	return build(l, count, func(int) part { return all })
}

// Zeros returns a vector of them.
func Zeros(l Lane, count int) Vector { return build(l, count, func(int) part { return nil }) }

// All returns a constant whose lanes have the same bits.
func All(l Lane, count int, bits uint64) Vector {
	return Constant(l, count, func(int) uint64 { return bits })
}

// Constant returns a vector in constant memory, given the bits of each lane.
func Constant(l Lane, count int, bitsOf func(lane int) uint64) Vector {
	return build(l, count, func(i int) part {
		var data []byte
		for lane := range l.PerRegister() {
			data = append(data, binary.LittleEndian.AppendUint64(nil, bitsOf(i*l.PerRegister()+lane))[:l.Size]...)
		}
		return constantBytes(data)
	})
}

// Len returns the number of lanes.
func (v Vector) Len() int { return len(v.parts) * v.lane.PerRegister() }

// As returns the same bits, as other lanes.
func (v Vector) As(l Lane) Vector { return Vector{l, v.parts} }

// Slice returns some of the lanes, which must be whole registers. It shares them with v.
func (v Vector) Slice(first, count int) Vector {
	return Vector{v.lane, v.parts[first/v.lane.PerRegister():][:count/v.lane.PerRegister()]}
}

// each returns what an operation makes of each part, working it out once for parts that are the same.
func (v Vector) each(do func(part) *register) Vector {
	made := Vector{v.lane, make([]part, len(v.parts))}
	for i, p := range v.parts {
		if first := slices.Index(v.parts, p); first < i {
			made.parts[i] = made.parts[first]
		} else {
			made.parts[i] = do(p)
		}
	}
	return made
}

// Load returns the lanes as they are now, in registers.
func (v Vector) Load() Vector {
	return v.each(func(p part) *register { return snapshot(inRegister(p)) })
}

// Variable returns a copy that can be set.
func (v Vector) Variable() Vector {
	return build(v.lane, v.Len(), func(i int) part { return newVariable(inRegister(v.parts[i])) })
}

// Set changes a variable, or memory.
func (v Vector) Set(to Vector) {
	if to.parts[0] == nil {
		to = to.Load()
	}
	for i, p := range v.parts {
		if place, inMemory := p.(Place); inMemory {
			target.store(place, target.traits().width, to.parts[i])
		} else {
			variable, _ := p.(*register)
			assign(variable, inRegister(to.parts[i]))
		}
	}
}

// SetFirst stores the first lanes of a vector: 4, 8 or 16 bytes, as the place has.
func (p Place) SetFirst(v Vector) { target.store(p, p.Size(), v.parts[0]) }

// WithLane returns v with one lane loaded from memory.
func (v Vector) WithLane(lane int, p Place) Vector {
	return build(v.lane, v.Len(), func(i int) part {
		if i != lane/v.lane.PerRegister() {
			return kept(v.parts[i])
		}
		return target.insert(v.parts[i], p, v.lane.Size, lane%v.lane.PerRegister())
	})
}

// Gather loads a vector from pieces of 4, 8 or 16 bytes, all of one size.
func Gather(l Lane, count int, pieceAt func(i int) Place, size int) Vector {
	pieces := target.traits().width / size
	return build(l, count, func(i int) part {
		gathered := target.broadcast(pieceAt(i*pieces), size)
		for piece := 1; piece < pieces; piece++ {
			gathered = target.insert(gathered, pieceAt(i*pieces+piece), size, piece)
		}
		return gathered
	})
}

// Join returns the lanes of one vector followed by those of another. It shares them with both.
func Join(first, second Vector) Vector {
	return Vector{first.lane, slices.Concat(first.parts, second.parts)}
}

package machine

import "slices"

// This file has the operations that move lanes about.

// groupSize is the bytes of a group. Most shuffles keep to groups, since those of AVX2 do.
const groupSize = 16

// Nothing is the index that picks 0 in a shuffle.
const Nothing = 255

// Shuffle picks each byte from its own group of v. An index is below 16, or Nothing.
func (v Vector) Shuffle(indexes Vector) Vector { return v.As(U8).with(shuffle, indexes).As(v.lane) }

// Zip takes lanes from v and other in turn. The first result has the first half of each group, and the second the rest.
func (v Vector) Zip(other Vector) (low, high Vector) {
	whole := v.As(v.lane.whole())
	return whole.with(zipLow, other).As(v.lane), whole.with(zipHigh, other).As(v.lane)
}

// Unzip is the reverse of Zip, for lanes of 4 bytes or 8.
func (v Vector) Unzip(other Vector) (even, odd Vector) {
	if v.lane.Size == 8 {
		return v.Zip(other)
	}
	return v.with(evens, other), v.with(odds, other)
}

// SwapMiddleQuarters swaps the second 8 bytes of every 32 with the third.
func (v Vector) SwapMiddleQuarters() Vector {
	if target.traits().width > groupSize {
		return v.each(func(p part) *register { return target.unary(swapMiddleQuarters, I64, p) })
	}
	return build(v.lane, v.Len(), func(i int) part {
		return target.binary(zipLow+operation(i&1), I64, v.parts[i&^1], v.parts[i|1])
	})
}

// straddling returns a register's width from an offset in some parts, which may lie outside them.
func straddling(partAt func(i int) part, offset int) part {
	width := target.traits().width
	within := offset & (width - 1)
	first := (offset - within) / width
	if within == 0 {
		return kept(partAt(first))
	}
	a, b := partAt(first), partAt(first+1)
	if a == nil && b == nil {
		return nil
	}
	return target.straddle(a, b, within)
}

// moved returns a vector's bytes moved up by so many, given its parts and what lies beyond them.
func (v Vector) moved(bytes int, partAt func(i int) part) Vector {
	return build(v.lane, v.Len(), func(i int) part { return straddling(partAt, i*target.traits().width-bytes) })
}

// Slide moves the whole of v up by so many bytes, or down if that is negative, and fills in with 0.
func (v Vector) Slide(bytes int) Vector {
	return v.moved(bytes, func(i int) part {
		if i < 0 || i >= len(v.parts) {
			return nil
		}
		return v.parts[i]
	})
}

// Beside returns v moved up a lane, and down a lane. The lane that is left empty holds any of the others.
func (v Vector) Beside() (up, down Vector) {
	partAt := func(i int) part { return v.parts[min(max(i, 0), len(v.parts)-1)] }
	if target.traits().width > groupSize { // going round, the two results share their first instructions
		partAt = func(i int) part { return v.parts[(i+len(v.parts))%len(v.parts)] }
	}
	return v.moved(v.lane.Size, partAt), v.moved(-v.lane.Size, partAt)
}

// Transpose returns the columns of some rows, whose lanes have 4 bytes or 8.
func Transpose(rows []Vector) []Vector {
	lane := rows[0].lane
	columns, side := make([]Vector, rows[0].Len()), lane.PerRegister()
	for band := range slices.Chunk(rows, side) {
		for x := range band[0].parts {
			var block []part
			for _, row := range band {
				block = append(block, row.parts[x])
			}
			for i, p := range transposeBlock(block, lane.Size) {
				columns[x*side+i] = Vector{lane, append(columns[x*side+i].parts, p)}
			}
		}
	}
	return columns
}

// transposeBlock is for as many registers as each has lanes. It zips lanes, then pairs of them, and so on.
func transposeBlock(block []part, size int) []part {
	for distance := 1; distance < len(block); distance *= 2 {
		for i := range block {
			if j := i + distance; i&distance == 0 {
				a, b, l := inRegister(block[i]), inRegister(block[j]), Lane{Size: size * distance}
				block[i], block[j] = target.binary(zipLow, l, a, b), target.binary(zipHigh, l, a, b)
			}
		}
		for i := 0; size == 4 && distance == 2 && i < len(block); i += 4 { // those two steps leave the middle columns of a group swapped
			block[i+1], block[i+2] = block[i+2], block[i+1]
		}
	}
	return block
}

// Fold combines the halves of v, again and again, until so many lanes are left. They are the first of the result.
func (v Vector) Fold(combine func(a, b Vector) Vector, lanes int) Vector {
	for len(v.parts) > 1 {
		half := v.Len() / 2
		v = combine(v.Slice(0, half), v.Slice(half, half))
	}
	for bytes := target.traits().width / 2; bytes >= lanes*v.lane.Size; bytes /= 2 {
		if bytes == groupSize {
			v = combine(v, v.Slide(-bytes))
		} else {
			v = combine(v, v.Shuffle(Constant(U8, U8.PerRegister(), func(i int) uint64 { return uint64((i + bytes) % groupSize) })))
		}
	}
	return v
}

// Widen returns the same numbers in lanes of twice the size. None may be negative, and for F64 none may have its top bit set.
func (v Vector) Widen(to Lane) Vector {
	wide := Vector{lane: to}
	var low, high *register
	for i, p := range v.parts {
		if i == 0 || p != v.parts[i-1] {
			low, high = target.widen(v.lane, to, p)
		}
		wide.parts = append(wide.parts, low, high)
	}
	return wide
}

// LowHalves returns those of lanes of 64 bits.
func (v Vector) LowHalves() Vector { return Vector{U32, halved(evens, U32, v.parts)} }

// halved makes one part of every two, with an operation that takes half of a group from each.
func halved(op operation, l Lane, parts []part) (made []part) {
	for pair := range slices.Chunk(parts, 2) {
		both := target.binary(op, l, pair[0], pair[1])
		if target.traits().width > groupSize {
			both = target.unary(swapMiddleQuarters, I64, both)
		}
		made = append(made, both)
	}
	return made
}

// BitsOf returns a bit for each lane of some masks, which have 64 in all. It asks for them in order, and packs them as they come.
func BitsOf(masks int, maskAt func(i int) Vector) Word {
	waiting := map[int][]part{} // by the size of their lanes
	for i := range masks {
		mask := maskAt(i)
		waiting[mask.lane.Size] = append(waiting[mask.lane.Size], mask.parts...)
		for size := mask.lane.Size; size > 1 && len(waiting[size]) > 1; size /= 2 {
			waiting[size/2] = append(waiting[size/2], halved(pack, Lane{Size: min(size, 4)}, waiting[size])...)
			waiting[size] = nil
		}
	}
	return target.topBits(waiting[1])
}

// Any is the condition that v has a bit.
func (v Vector) Any() Condition {
	return target.anyOf(v.As(U8).Fold(Vector.Or, U8.PerRegister()).parts[0])
}

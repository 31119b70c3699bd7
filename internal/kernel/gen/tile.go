package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A tile is 64 bytes of registers or memory, in two parts. It holds a [kernel.ByteTile] or a [kernel.Block].
type tile []Op

type direction int

const (
	east direction = iota
	west
	south
	north
)

func (d direction) opposite() direction { return d ^ 1 }

// tiles supplies the operations on a tile. It keeps its constants in memory, because AVX2 has few registers.
type tiles struct {
	rowOfCell Mem // a shuffle that gives each cell its row's byte of a set
	bitOfCell Mem // each cell's bit within that byte
	zeros     Mem
}

func newTiles() tiles {
	return tiles{
		rowOfCell: table("rowOfCell", 8, func(row int) uint64 { return uint64(row) * 0x0101010101010101 }),
		bitOfCell: table("bitOfCell", 4, func(int) uint64 { return 0x8040201008040201 }),
		zeros:     table("zeros", 4, func(int) uint64 { return 0 }),
	}
}

func (tiles) registers() tile { return tile{YMM(), YMM()} }

func (tiles) at(m Mem) tile { return tile{m, m.Offset(32)} }

func (v tiles) assign(to, from tile) {
	for i := range to {
		VMOVDQU(from[i], to[i])
	}
}

func (v tiles) load(m Mem) tile {
	t := v.registers()
	v.assign(t, v.at(m))
	return t
}

// apply runs an instruction on each part. Only b may be in memory.
func (v tiles) apply(instruction func(...Op), a, b tile) tile {
	t := v.registers()
	for i := range t {
		instruction(b[i], a[i], t[i])
	}
	return t
}

func (v tiles) max(a tile, others ...tile) tile {
	for _, b := range others {
		a = v.apply(VPMAXUB, a, b)
	}
	return a
}

// pay subtracts, and stops at 0.
func (v tiles) pay(left, price tile) tile { return v.apply(VPSUBUSB, left, price) }

// repeat fills a tile from memory, with a broadcast instruction.
func (tiles) repeat(broadcast func(...Op), m Mem) tile {
	part := YMM()
	broadcast(m, part)
	return tile{part, part}
}

func (v tiles) constant(value uint8) tile { return v.repeat(VPBROADCASTQ, constantWord(value)) }

// constantWord returns eight bytes of memory that all hold a value.
func constantWord(value uint8) Mem {
	if _, ok := constants[value]; !ok {
		constants[value] = ConstData(fmt.Sprint("all", value), U64(uint64(value)*0x0101010101010101))
	}
	return constants[value]
}

var constants = map[uint8]Mem{}

// shift moves the cells of a tile of bytes n steps, and fills in with 0. A row is
// a 64-bit lane.
func (v tiles) shift(t tile, d direction, n int) tile {
	switch d {
	case east:
		return v.each(VPSLLQ, t, 8*n)
	case west:
		return v.each(VPSRLQ, t, 8*n)
	case south:
		return v.slide(t, 8*n)
	}
	return v.slide(t, -8*n)
}

// each runs an instruction that takes a number on each part.
func (v tiles) each(instruction func(...Op), t tile, n int) tile {
	result := v.registers()
	for i := range result {
		instruction(U8(n), t[i], result[i])
	}
	return result
}

// three adapts an instruction that has just one form.
func three(instruction func(a, b, c Op)) func(...Op) {
	return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
}

// slide moves the whole of t up the registers by a multiple of 4 bytes, or down if that is
// negative, and fills in with 0. It goes through the 16-byte lanes that straddle the parts.
func (v tiles) slide(t tile, bytes int) tile {
	made := map[int]Op{0: t[0], 32: t[1]}
	var partFrom func(offset int) Op
	partFrom = func(offset int) Op {
		if made[offset] != nil {
			return made[offset]
		}
		part, lane := YMM(), offset&^15
		switch {
		case offset <= -32 || offset >= 64:
			VPXOR(part, part, part)
		case offset == lane:
			VPERM2I128(U8(laneAt(lane)|laneAt(lane+16)<<4), t[1], t[0], part)
		default:
			VPALIGNR(U8(offset-lane), partFrom(lane), partFrom(lane+16), part)
		}
		made[offset] = part
		return part
	}
	return tile{partFrom(-bytes), partFrom(32 - bytes)}
}

// laneAt returns VPERM2I128's selector for the lane at an offset.
func laneAt(offset int) int {
	const zeros = 8
	if offset < 0 || offset >= 64 {
		return zeros
	}
	return offset / 16
}

func (v tiles) and(a, b tile) tile { return v.apply(three(VPAND), a, b) }
func (v tiles) or(a, b tile) tile  { return v.apply(three(VPOR), a, b) }
func (v tiles) xor(a, b tile) tile { return v.apply(three(VPXOR), a, b) }

// without returns a &^ b. Only a may be in memory.
func (v tiles) without(a, b tile) tile { return v.apply(three(VPANDN), b, a) }

// orBoth returns a | b&c.
func (v tiles) orBoth(a, b, c tile) tile { return v.or(v.and(b, c), a) }

// meet clears the zero flag if a and b share a bit.
func (v tiles) meet(a, b tile) { v.any(v.and(a, b)) }

// any clears the zero flag if t has a bit.
func (tiles) any(t tile) {
	both := YMM()
	VPOR(t[0], t[1], both)
	VPTEST(both, both)
}

// keep returns t where a set of cells, a bit each, has a cell, and 0 elsewhere.
func (v tiles) keep(t tile, cells Op) tile {
	rows, kept := YMM(), v.registers()
	if IsMem(cells) {
		VPBROADCASTQ(cells, rows)
	} else {
		VMOVQ(cells, rows.AsX())
		VPBROADCASTQ(rows.AsX(), rows)
	}
	for i, half := range kept {
		VPSHUFB(v.rowOfCell.Offset(32*i), rows, half)
		VPAND(v.bitOfCell, half, half)
		VPCMPEQB(v.bitOfCell, half, half)
		VPAND(t[i], half, half)
	}
	return kept
}

// above returns t where it exceeds the limit, and 0 elsewhere.
func (v tiles) above(t, limit tile) tile {
	kept := v.registers()
	for i, half := range kept {
		VPSUBUSB(limit[i], t[i], half)
		VPCMPEQB(v.zeros, half, half)
		VPANDN(t[i], half, half)
	}
	return kept
}

// exceeds clears the zero flag if any cell of a is greater than that of b.
func (v tiles) exceeds(a, b tile) { v.any(v.pay(a, b)) }

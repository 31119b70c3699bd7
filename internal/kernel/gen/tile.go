package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A tile is 64 bytes of registers or memory: one part for AVX-512, and two for
// AVX2. It holds a [kernel.ByteTile] or a [kernel.Block].
type tile []Op

type direction int

const (
	east direction = iota
	west
	south
	north
)

func (d direction) opposite() direction { return d ^ 1 }

// An instructionSet is the operations that differ between AVX2 and AVX-512.
type instructionSet interface {
	name() string
	// setUp loads constants, at the start of a kernel.
	setUp()
	registers() tile
	move(from, to Op)
	// halves loads a tile from two places.
	halves(first, second Mem) tile
	// slide moves the whole of t up the registers by a multiple of 4 bytes, or
	// down if that is negative, and fills in with 0.
	slide(t tile, bytes int) tile
	and(a, b tile) tile
	or(a, b tile) tile
	xor(a, b tile) tile
	// without returns a &^ b. Only a may be in memory.
	without(a, b tile) tile
	// orBoth returns a | b&c.
	orBoth(a, b, c tile) tile
	// orDiffering returns a | (b^c).
	orDiffering(a, b, c tile) tile
	// any clears the zero flag if t has a bit.
	any(t tile)
	// meet clears the zero flag if a and b share a bit.
	meet(a, b tile)
	// keep returns t where a set of cells, a bit each, has a cell, and 0 elsewhere.
	keep(t tile, cells Op) tile
	// above returns t where it exceeds the limit, and 0 elsewhere.
	above(t, limit tile) tile
	// exceeds clears the zero flag if any cell of a is greater than that of b.
	exceeds(a, b tile)
}

// tiles adds the operations that every set does alike.
type tiles struct{ instructionSet }

func (v tiles) at(m Mem) tile {
	t := v.registers()
	for i := range t {
		t[i] = m.Offset(i * 64 / len(t))
	}
	return t
}

func (v tiles) assign(to, from tile) {
	for i := range to {
		v.move(from[i], to[i])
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
func (v tiles) repeat(broadcast func(...Op), m Mem) tile {
	t := v.registers()
	broadcast(m, t[0])
	for i := range t {
		t[i] = t[0]
	}
	return t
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

package main

import (
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A tile is a Vector of 64 bytes. It holds a [kernel.ByteTile], a [kernel.Block] or [kernel.Layers].
const tileBytes = 64

func tileAt(p Place) Vector { return p.Vector(U8, tileBytes) }

func tileOfAll(value uint8) Vector { return All(U8, tileBytes, uint64(value)) }

func emptyTile() Vector { return Zeros(U8, tileBytes) }

// eachWord fills a tile with a word from memory.
func eachWord(p Place) Vector { return p.Repeat(I64, 8) }

// shifted moves the cells of a tile of bytes n steps, and fills in with 0. A row is a word.
func shifted(t Vector, d, n int) Vector {
	switch d {
	case east:
		return t.As(I64).ShiftLeft(8 * n).As(U8)
	case west:
		return t.As(I64).ShiftRight(8 * n).As(U8)
	case south:
		return t.Slide(8 * n)
	}
	return t.Slide(-8 * n)
}

// maskOf returns 255 for the cells of a set, which has a bit for each, and 0 for the rest.
func maskOf(cells Place) Vector {
	rowOfCell := Constant(U8, tileBytes, func(cell int) uint64 { return uint64(cell / 8) })
	bitOfCell := Constant(U8, tileBytes, func(cell int) uint64 { return 1 << (cell % 8) }).Load()
	return eachWord(cells).As(U8).Shuffle(rowOfCell).And(bitOfCell).Equal(bitOfCell)
}

// exceeds is the condition that any byte of a is greater than that of b.
func exceeds(a, b Vector) Condition { return a.SubSaturating(b).Any() }

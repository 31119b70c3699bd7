package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A row is a Vector of eight lengths, and a square is the rows of a patch or, once it is transposed, the columns.
type square [8]Vector

// The directions of package geom. The first four are also the sides.
const (
	east = iota
	west
	south
	north
	southEast
	northWest
	southWest
	northEast
)

// rows supplies the operations on rows of one kind of length.
type rows[L kernel.Lane] struct{}

// byKind returns the one of three choices that suits the lengths.
func byKind[L kernel.Lane, T any](narrow, wide, floating T) T {
	switch {
	case kernel.IsNarrow[L]():
		return narrow
	case kernel.IsReal[L]():
		return floating
	}
	return wide
}

func (rows[L]) name() string { return byKind[L]("Narrow", "Wide", "Real") }
func (rows[L]) lane() Lane   { return byKind[L](U32, I64, F64) }
func (r rows[L]) size() int  { return r.lane().Size }

// all returns a row of one length.
func (r rows[L]) all(length L) Vector {
	return All(r.lane(), 8, byKind[L](uint64(length), uint64(length), math.Float64bits(float64(length))))
}

func (r rows[L]) repeat(length Place) Vector { return length.Repeat(r.lane(), 8) }
func (r rows[L]) rowAt(p Place) Vector       { return p.Vector(r.lane(), 8) }

func (r rows[L]) squareAt(p Place) (s square) {
	for y := range s {
		s[y] = r.rowAt(p.Offset(8 * r.size() * y))
	}
	return s
}

// stepBefore returns a sheet shifted, so that each cell has the number of the one from which a step in some direction comes.
func (r rows[L]) stepBefore(sheet Place, d int) square {
	return r.squareAt(sheet.Offset(-r.size() * kernel.CellSteps[d]))
}

// rowFlags returns a function that gives one row of a set of cells.
func (r rows[L]) rowFlags(cells Place) func(y int) Flags {
	words := map[int]Vector{} // by their offsets: narrow lanes hold only four rows
	return func(y int) Flags {
		offset := y - y%r.size()
		if _, loaded := words[offset]; !loaded {
			words[offset] = r.repeat(cells.Offset(offset))
		}
		return words[offset].Flags(func(x int) int { return 8*(y-offset) + x })
	}
}

// columnFlags is rowFlags for columns.
func (r rows[L]) columnFlags(cells Place) func(x int) Flags {
	rowOfByte := Constant(U8, 8*r.size(), func(i int) uint64 { return uint64(i / r.size()) })
	bytes := cells.Repeat(I64, r.size()).Shuffle(rowOfByte).As(r.lane())
	return func(x int) Flags { return bytes.Flags(func(int) int { return x }) }
}

// times multiplies eight whole numbers, none of them negative, by a row.
func (r rows[L]) times(counts, factors Vector) Vector {
	if kernel.IsNarrow[L]() {
		return factors.Mul(counts)
	}
	wide := counts.Widen(r.lane())
	if kernel.IsReal[L]() {
		return wide.Mul(factors)
	}
	return wide.MulLow(factors.ShiftRight(32)).ShiftLeft(32).Add(wide.MulLow(factors))
}

// atMost returns a mask of the lanes in which a is no greater than b.
func (rows[L]) atMost(a, b Vector) Vector {
	a = a.Load()
	return a.Equal(a.Min(b))
}

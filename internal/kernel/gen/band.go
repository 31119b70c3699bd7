package main

import (
	"math"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A bandTile is one tile of a [kernel.Band], for one number of breaks left.
type bandTile struct {
	own    Place    // its lengths
	beside [4]Place // by direction, those of its neighbours
	floor  Place
}

// A neighbourhood is a tile and the four beside it.
type neighbourhood struct {
	args    Place
	numbers [5]Word // of their entries: by direction, and then its own
}

// eachTile gives each its first cell in an array of T.
func eachTile[T any](args Place, read func(n neighbourhood, first Word)) {
	first, tiles := Pointer[[8]T]("array"), args.Field("Tiles").Element(0)
	numbers, stride := tiles.Field("Numbers").At(args.Field("First").Get()), tiles.Field("Stride").Get()
	CountUp(args.Field("Count").Get(), func(i Word) {
		n, numbered := neighbourhood{args: args}, numbers.Skip(i)
		for d, step := range [5]Word{Int(1), Int(-1), stride, Int(0).Sub(stride), Int(0)} {
			n.numbers[d] = numbered.Skip(step).Get()
		}
		read(n, first.Skip(i).Address())
	})
}

// isEmpty is the condition that none of them has an entry.
func (n neighbourhood) isEmpty() Condition {
	return n.numbers[0].Or(n.numbers[1]).Or(n.numbers[2]).Or(n.numbers[3]).Or(n.numbers[4]).IsZero()
}

// tile looks up the entries. The look-ups that nothing uses are dropped.
func (n neighbourhood) tile() *bandTile {
	entries, left := n.args.Field("Tiles").Element(0).Field("Entries").Element(0), n.args.Field("Left").Get()
	own := entries.Skip(n.numbers[4])
	t := &bandTile{own: own.Field("Lengths").At(left), floor: own.Field("Floor")}
	for d := range t.beside {
		t.beside[d] = entries.Skip(n.numbers[d]).Field("Lengths").At(left)
	}
	return t
}

// leaving returns the same tile, with so many more breaks left.
func (t *bandTile) leaving(more Word) *bandTile {
	next := &bandTile{own: t.own.Skip(more), floor: t.floor}
	for d, lengths := range t.beside {
		next.beside[d] = lengths.Skip(more)
	}
	return next
}

// pairOf returns two rows of a tile, by their number from 0 to 3.
func pairOf(lengths Place, pair int) Vector {
	return lengths.Offset(2*lengthRowBytes*pair).Vector(U16, twoRows)
}

// rowsBeside returns, by direction, the lengths beside each cell of two rows.
func (t *bandTile) rowsBeside(pair int) [4]Vector {
	rowAt := func(y int) Place {
		switch y {
		case -1:
			return t.beside[north].Offset(7 * lengthRowBytes)
		case 8:
			return t.beside[south]
		}
		return t.own.Offset(y * lengthRowBytes)
	}
	rowsFrom := func(y int) Vector {
		return Gather(U16, twoRows, func(i int) Place { return rowAt(y + i) }, lengthRowBytes)
	}
	own := pairOf(t.own, pair).Load()
	return [4]Vector{
		east:  fromColumn(own, 1).Or(fromColumn(pairOf(t.beside[east], pair), -7)),
		west:  fromColumn(own, -1).Or(fromColumn(pairOf(t.beside[west], pair), 7)),
		south: rowsFrom(2*pair + 1),
		north: rowsFrom(2*pair - 1),
	}
}

// steppingOff returns the lengths of two rows, if the cells that are not floor step off.
func (t *bandTile) steppingOff(pair int, beside [4]Vector) Vector {
	best := beside[east].Max(beside[west]).Max(beside[south].Max(beside[north]))
	return best.SubSaturating(All(U16, twoRows, 1)).Without(maskOfTwoRows(t.floor.Offset(2 * pair))).Max(pairOf(t.own, pair))
}

// describeBandLengths describes the first form of [kernel.Band].
func describeBandLengths() {
	Kernel("bandLengths", func() {
		args := Pointer[kernel.Band]("args")
		eachTile[float64](args, func(n neighbourhood, first Word) {
			rowBytes := args.Field("Stride").Get().Times(8)
			IfElse(n.isEmpty(), func() {
				none := reals(math.Inf(1)).Load()
				for y, row := 0, first; y < 8; y, row = y+1, row.Add(rowBytes) {
					At[float64](row).Vector(F64, 8).Set(none)
				}
			}, func() {
				t := n.tile()
				lengths := t.own.Address().Variable()
				If(t.floor.Get().Not().Mul(args.Field("StepsOff").Get()).NotZero(), func() {
					t, stored := n.tile(), Local[kernel.LengthTile]()
					for pair := range 4 {
						pairOf(stored, pair).Set(t.steppingOff(pair, t.rowsBeside(pair)))
					}
					lengths.Set(stored.Address())
				})
				writeFloats(At[kernel.LengthTile](lengths), first, rowBytes)
			})
		})
	})
}

// writeFloats puts each length plus 1 in the last bits of the top half of a float64, where it adds to 2²⁰. Its top 16 bits are
// then those of 2²⁰, or of +Inf.
func writeFloats(lengths Place, first, rowBytes Word) {
	const base = 0x1p20
	finite, infinite := math.Float64bits(base)>>48, math.Float64bits(math.Inf(1))>>48
	tops, change := All(U16, twoRows, finite).Load(), All(U16, twoRows, finite^infinite).Load()
	excess, zeros := All(F64, 4, math.Float64bits(base+1)).Load(), Zeros(U16, twoRows).Load()
	for pair := range 4 {
		inverted := pairOf(lengths, pair).Load()
		var halves [2]Vector
		halves[0], halves[1] = zeros.Sub(inverted).Zip(inverted.Equal(zeros).And(change).Xor(tops))
		below := first.Add(rowBytes)
		for i, half := range halves {
			var quarters [2]Vector
			quarters[0], quarters[1] = zeros.As(U32).Zip(half)
			for j, quarter := range quarters {
				floats := quarter.As(F64).Sub(excess) // two for each row
				At[[4][2]float64](first).Element(2*i + j).SetFirst(floats)
				At[[4][2]float64](below).Element(2*i + j).SetFirst(floats.Slide(-16))
			}
		}
		first = below.Add(rowBytes)
	}
}

// describeBandSpent describes the second form.
func describeBandSpent() {
	Kernel("bandSpent", func() {
		args := Pointer[kernel.Band]("args")
		eachTile[int64](args, func(n neighbourhood, first Word) {
			shortest, breaks := Local[kernel.LengthTile](), Local[kernel.LengthTile]()
			breaks.Vector(U16, 64).Set(Zeros(U16, 64))
			more := args.Field("Breaks").Get().Sub(args.Field("Left").Get())
			Block(func(counted Label) {
				JumpIf(more.IsZero(), counted)
				JumpIf(n.isEmpty(), counted)
				t := n.tile()
				t.floor = Stored[uint64](t.floor.Get().Or(args.Field("StepsOff").Get().Plus(-1))) // all cells, if none steps off
				for pair := range 4 {
					pairOf(shortest, pair).Set(t.steppingOff(pair, t.rowsBeside(pair)))
				}
				CountUp(more, func(i Word) {
					next := t.leaving(i.Plus(1))
					for pair := range 4 {
						isAsShort := next.steppingOff(pair, next.rowsBeside(pair)).Equal(pairOf(shortest, pair))
						pairOf(breaks, pair).Set(pairOf(breaks, pair).Sub(isAsShort.Not()))
					}
				})
			})
			var wide rows[uint64]
			price, rowBytes := wide.repeat(args.Field("Price")), args.Field("Stride").Get().Times(8)
			CountUp(Int(4), func(pair Word) {
				counts := pairOf(breaks.SkipBy(pair, 2*lengthRowBytes), 0).Widen(U32)
				for row := range 2 {
					address := pair.Times(2).Plus(row).Mul(rowBytes).Add(first)
					wide.rowAt(At[int64](address)).Set(wide.times(counts.Slice(8*row, 8), price))
				}
			})
		})
	})
}

// describeBandNextCells describes the third form. It keeps each cell's step plus the map's width, which fits 16 bits.
func describeBandNextCells() {
	Kernel("bandNextCells", func() {
		args := Pointer[kernel.Band]("args")
		width, one := args.Field("Width").Repeat(U16, twoRows), All(U16, twoRows, 1)
		byDirection := Local[[4][twoRows]uint16]()
		for d, step := range [4]Vector{east: width.Add(one), west: width.Sub(one), south: width.Add(width), north: Zeros(U16, twoRows)} {
			pairOf(byDirection, d).Set(step)
		}
		columns := Constant(U32, 8, func(x int) uint64 { return uint64(x) })
		rowAbove := Local[[8]uint32]().Vector(U32, 8) // the numbers of the cells above a tile
		rowAbove.Set(args.Field("FirstCell").Repeat(U32, 8).Sub(args.Field("Width").Repeat(U32, 8)).Add(columns))

		eachTile[int32](args, func(n neighbourhood, first Word) {
			steps := Local[kernel.LengthTile]()
			steps.Vector(U16, 64).Set(args.Field("Width").Repeat(U16, 64))
			If(n.isEmpty().Not(), func() { n.tile().chooseSteps(args, steps, byDirection) })
			numbers, perRow, rowBytes := rowAbove.Load(), args.Field("Width").Repeat(U32, 8), args.Field("Stride").Get().Times(4)
			rowAbove.Set(numbers.Add(All(U32, 8, 8)))
			for pair := range 4 {
				wide := pairOf(steps, pair).Widen(U32)
				for row := range 2 {
					At[int32](first).Vector(U32, 8).Set(numbers.Add(wide.Slice(8*row, 8)))
					numbers, first = numbers.Add(perRow), first.Add(rowBytes)
				}
			}
		})
	})
}

// chooseSteps lets each move that begins a shortest route replace those that are less preferred.
func (t *bandTile) chooseSteps(args, steps, byDirection Place) {
	sought := Local[kernel.LengthTile]()
	choose := func(pair int, beside [4]Vector, length Vector) {
		chosen := pairOf(steps, pair).Load()
		for tried := 3; tried >= 0; tried-- {
			d := int(geom.NextToTry(kernel.FirstHeading, tried))
			chosen = chosen.Xor(pairOf(byDirection, d)).And(beside[d].Equal(length)).Xor(chosen)
		}
		pairOf(steps, pair).Set(chosen)
	}
	for pair := range 4 {
		beside := t.rowsBeside(pair)
		shorter := t.steppingOff(pair, beside).AddSaturating(All(U16, twoRows, 1))
		pairOf(sought, pair).Set(shorter)
		choose(pair, beside, shorter)
	}
	more := args.Field("Breaks").Get().Sub(args.Field("Left").Get())
	If(more.NotZero(), func() {
		CountUp(more, func(i Word) {
			next := t.leaving(i.Plus(1))
			for pair := range 4 {
				choose(pair, next.rowsBeside(pair), pairOf(sought, pair).Load())
			}
		})
	})
}

package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeLine describes [kernel.Line]. It takes two tiles at a time, whose rows are a group each.
func describeLine() {
	Kernel("line", func() {
		args, lanes := Pointer[kernel.Line]("args"), Pointer[[twoRows]uint32]("lanes").Address().Variable()
		tiles, y, last := args.Field("Tiles").Element(0), args.Field("Y").Get(), args.Field("Last").Get()
		numbers, entries, stride := tiles.Field("Numbers").Element(0), tiles.Field("Entries").Element(0), tiles.Field("Stride").Get()
		firstRow := args.Field("Left").Get().Times(8)
		// A source is where one row lies: in the tile so many on, at an offset in its lengths.
		type source struct{ step, offset Word }
		rowBeside := func(dy int) source {
			return source{y.Plus(dy + 8).ShiftRight(3).Plus(-1).Mul(stride), y.Plus(dy).Low(3).Add(firstRow).Times(lengthRowBytes)}
		}
		own, north, south := rowBeside(0).offset, rowBeside(-1), rowBeside(1)
		tile := args.Field("First").Get().Variable()
		Repeat(func() Condition {
			pair := [2]Word{tile, tile.Below(last).One().Add(tile)}
			entryOf := func(i int, step Word) Place { return entries.Skip(numbers.Skip(pair[i].Add(step)).Get()) }
			rowsOf := func(entryAt func(i int) Place, offset Word) Vector {
				return Gather(U16, twoRows, func(i int) Place { return entryAt(i).Field("Lengths").Element(0).SkipBy(offset, 1) }, lengthRowBytes)
			}
			rows := func(from source) Vector {
				return rowsOf(func(i int) Place { return entryOf(i, from.step) }, from.offset)
			}
			both := [2]Place{entryOf(0, Int(0)), entryOf(1, Int(0))}
			lengths := rowsOf(func(i int) Place { return both[i] }, own).Variable()
			floorOf := func(i int) Word { return As[uint8](both[i].Field("Floor")).Skip(y).Get() }
			notFloor := floorOf(1).ShiftLeft(8).Or(floorOf(0)).Xor(Int(math.MaxUint16)).Mul(args.Field("StepsOff").Get())
			If(notFloor.NotZero(), func() {
				stored := Stored[uint16](notFloor)
				toEast := fromColumn(lengths, 1).Or(fromColumn(rows(source{Int(1), own}), -7))
				toWest := fromColumn(lengths, -1).Or(fromColumn(rows(source{Int(-1), own}), 7))
				best := toEast.Max(toWest).Max(rows(north)).Max(rows(south))
				lengths.Set(best.SubSaturating(All(U16, twoRows, 1)).And(maskOfTwoRows(stored)).Max(lengths))
			})
			wide := lengths.Widen(U32)
			unreached := wide.Equal(Zeros(U32, twoRows)).ShiftRight(1)
			At[uint32](lanes).Vector(U32, twoRows).Set(wide.Xor(All(U32, twoRows, math.MaxUint16)).Or(unreached))
			lanes.Set(lanes.Plus(4 * twoRows))
			tile.Set(tile.Plus(2))
			return last.Below(tile).Not()
		})
	})
}

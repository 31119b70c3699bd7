package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeDescents describes [kernel.Descents].
func describeDescents() {
	const cells = 64
	Kernel("descents", func() {
		args := Pointer[kernel.Descents]("args")
		tile := func(i int) Vector { return args.Field("Tiles").Element(i).Element(0).Vector(U16, cells) }
		own, sought := tile(0), args.Field("Sought").Vector(U16, cells)
		beside := func(d int) Vector {
			switch other := tile(1 + d); d {
			case east:
				return fromColumn(own, 1).Or(fromColumn(other, -7))
			case west:
				return fromColumn(own, -1).Or(fromColumn(other, 7))
			case south:
				return own.Slide(-lengthRowBytes).Or(other.Slide(7 * lengthRowBytes))
			default:
				return own.Slide(lengthRowBytes).Or(other.Slide(-7 * lengthRowBytes))
			}
		}
		If(args.Field("IsFirst").Get().NotZero(), func() {
			one := All(U16, cells, 1)
			best := one.Max(beside(east)).Max(beside(west)).Max(beside(south)).Max(beside(north))
			isNotFloor := maskOf(args.Field("Floor")).Widen(U16).Equal(Zeros(U16, cells))
			sought.Set(best.And(isNotFloor).Or(own.AddSaturating(one).Without(isNotFloor)))
		})
		for d := range 4 {
			args.Field("Found").Element(d).Set(BitsOf(1, func(int) Vector { return beside(d).Equal(sought) }))
		}
	})
}

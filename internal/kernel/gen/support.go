package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeSupport describes one form of [kernel.Support].
func describeSupport[L kernel.Lane]() {
	var r rows[L]
	Kernel("support"+r.name(), func() {
		args, steps := Pointer[kernel.Support[L]]("args"), Pointer[kernel.Steps[L]]("steps")
		gathered := partsAt[L](Pointer[kernel.Parts[L]]("parts")).gatherWithMargins()
		lengths, horizon := r.squareAt(gathered), r.repeat(args.Field("Horizon"))
		args.Field("Within").Set(BitsOf(8, func(y int) Vector { return r.atMost(lengths[y], horizon) }))

		kept := reals(1).Sub(args.Field("Rounding").Repeat(F64, 8))
		var bytesBack [8]int64
		for d, step := range kernel.CellSteps {
			bytesBack[d] = int64(-step * r.size())
		}
		CountUp(Int(8), func(d Word) {
			slant, back := Table(kernel.SlantOf).At(d).Get(), Table(bytesBack).At(d).Get()
			before := r.squareAt(At[L](gathered.Address().Add(back)))
			tight := steps.Field("Open").At(d).Get().Variable()
			If(tight.NotZero(), func() {
				leaving, entering := r.squareAt(At[L](leavingSheet(steps, slant).Address().Add(back))), r.squareAt(enteringSheet(steps, slant, d))
				tight.Set(tight.And(BitsOf(8, func(y int) Vector {
					offered := leaving[y].Add(entering[y]).Add(before[y])
					if kernel.IsReal[L]() {
						offered = offered.Mul(kept).Max(before[y])
					}
					return r.atMost(offered, lengths[y])
				})))
			})
			args.Field("Tight").At(d).Set(tight)
			If(d.Low(1).IsZero(), func() {
				args.Field("Equal").At(d.ShiftRight(1)).Set(BitsOf(8, func(y int) Vector { return before[y].Equal(lengths[y]) }))
			})
		})
	})
}

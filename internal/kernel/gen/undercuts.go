package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeUndercuts describes one form of [kernel.Undercuts]. It leaves nonsense in the cells that either part lacks.
func describeUndercuts[L kernel.Lane]() {
	var r rows[L]
	Kernel("undercuts"+r.name(), func() {
		cells, own, ends := Pointer[uint64]("cells"), Pointer[kernel.Part[L]]("own"), Pointer[kernel.Part[L]]("ends")
		weights, down := r.squareAt(Pointer[kernel.Sheet[L]]("weights")), Number("down")
		noGain := BitsOf(8, func(y int) Vector {
			y %= kernel.Pitch
			end := ends.At(down.Plus(y).Clamp(kernel.Pitch - 1).Times(kernel.Pitch))
			return r.atMost(r.rowAt(end), r.rowAt(own.Element(kernel.Pitch*y)).Add(weights[y]))
		})
		cells.Set(noGain.Not())
	})
}

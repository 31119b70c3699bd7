package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeGreatestExcess describes [kernel.GreatestExcess], for two strips at a time.
func describeGreatestExcess() {
	Kernel("greatestExcess", func() {
		result, strips, less := Pointer[kernel.Strip]("most"), Pointer[[2]kernel.Strip]("strips"), Pointer[[2]kernel.Strip]("less")
		most := Zeros(U16, 16).Variable()
		CountUp(Number("pairs"), func(i Word) {
			offset := i.Times(strips.Size())
			most.Set(strips.SkipBy(offset, 1).Vector(U16, 16).SubSaturating(less.SkipBy(offset, 1).Vector(U16, 16)).Max(most))
		})
		result.SetFirst(most.Fold(Vector.Max, 8))
	})
}

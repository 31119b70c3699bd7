package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeSummarise describes what [kernel.Summary] does, for a row at a time.
func describeSummarise() {
	Kernel("summarise", func() {
		args := Pointer[kernel.SummaryLanes]("args")
		infinity := reals(math.Inf(1)).Load()
		least, most := infinity.Variable(), Zeros(F64, 8).Variable()
		fractions, allFinite := Zeros(F64, 8).Variable(), Zeros(F64, 8).Not().Variable()
		first := As[[8]float64](args.Field("Numbers").Element(0))
		CountUp(args.Field("Numbers").Len().Get().ShiftRight(3), func(i Word) {
			numbers := first.Skip(i).Vector(F64, 8).Load()
			isFinite := infinity.Greater(numbers)
			finite := numbers.And(isFinite) // and 0 for the others
			allFinite.Set(allFinite.And(isFinite))
			least.Set(finite.Or(infinity.Without(isFinite)).Min(least))
			most.Set(finite.Max(most))
			fractions.Set(finite.Round().Xor(finite).Or(fractions))
		})
		args.Field("Least").Vector(F64, 8).Set(least)
		args.Field("Most").Vector(F64, 8).Set(most)
		args.Field("Fractions").Vector(F64, 8).Set(fractions)
		args.Field("Finite").Vector(F64, 8).Set(allFinite)
	})
}

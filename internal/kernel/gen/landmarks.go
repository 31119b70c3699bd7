package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeGreatestExcess describes [kernel.GreatestExcess], for two strips at a time.
func describeGreatestExcess() {
	Kernel("greatestExcess", func() {
		result := Pointer[kernel.Strip]("most")
		strips, less := Pointer[kernel.Strip]("strips").Address().Variable(), Pointer[kernel.Strip]("less").Address().Variable()
		end, most := Number("pairs").Times(2*result.Size()).Add(strips), Zeros(U16, twoRows).Variable()
		Repeat(func() Condition {
			most.Set(At[uint16](strips).Vector(U16, twoRows).SubSaturating(At[uint16](less).Vector(U16, twoRows)).Max(most))
			strips.Set(strips.Plus(2 * result.Size()))
			less.Set(less.Plus(2 * result.Size()))
			return strips.Below(end)
		})
		result.SetFirst(most.Fold(Vector.Max, 8))
	})
}

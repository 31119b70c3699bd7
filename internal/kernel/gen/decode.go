package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeDecode describes [kernel.Decode], for a row at a time. Every whole number in it fits a float64.
func describeDecode() {
	Kernel("decode", func() {
		args, lengths, lanes := Pointer[kernel.Decode]("args"), Pointer[[8]float64]("lengths"), Pointer[[8]uint32]("lanes")
		count := Number("rows")
		field := func(name string) Vector { return args.Field(name).Repeat(F64, 8) }
		p, q, grain, perLength := field("P"), field("Q"), field("Grain"), field("PerLength")
		limit := args.Field("Limit").Repeat(U32, 8).Widen(F64)

		// eachRow describes a loop, given how it finds the lengths of some units.
		eachRow := func(lengthsOf func(units Vector) Vector) {
			CountUp(count, func(i Word) {
				units := lanes.Skip(i).Vector(U32, 8).Widen(F64)
				lengths.Skip(i).Vector(F64, 8).Set(units.Greater(limit).Choose(reals(math.Inf(1)), lengthsOf(units)))
			})
		}
		undivided := func() { eachRow(grain.Mul) }
		divided := func() { eachRow(func(units Vector) Vector { return units.Mul(grain).Div(perLength) }) }
		straight := func() {
			IfElse(As[uint64](args.Field("PerLength")).Get().Equals(Bits(math.Float64bits(1))), undivided, divided)
		}
		withDiagonals := func() {
			perP := reals(1).Div(p)
			eachRow(func(units Vector) Vector {
				product := units.Mul(q)
				remainder := product.Mul(perP).Round().Mul(p).Sub(product) // of -product, from -P/2 to P/2
				diagonals := remainder.Add(reals(0).Greater(remainder).And(p))
				straights := units.Sub(diagonals.Mul(q)).Mul(perP).Round()
				return straights.Mul(grain).Add(diagonals.Mul(grain).Mul(reals(math.Sqrt2))).Div(perLength)
			})
		}
		IfElse(As[uint64](args.Field("Q")).Get().IsZero(), straight, withDiagonals)
	})
}

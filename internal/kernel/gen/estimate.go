package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// estimates returns what [kernel.Estimate] describes, for each side.
func (x *relaxer[L]) estimates() (sums [4]Vector) {
	Comment("Estimate.")
	for side := range sums {
		sums[side] = x.rowAt(x.args.Field("Known").Element(side)).Variable()
	}
	combine := func(term Place, with func(sum, term Vector) Vector) {
		If(term.Field("Count").Get().NotZero(), func() {
			for side, least := range x.leastDistances(term) {
				sums[side].Set(with(sums[side], least))
			}
		})
	}
	combine(x.args.Field("Estimate.Added"), Vector.Add)
	combine(x.args.Field("Estimate.Subtracted"), Vector.Sub)
	return sums
}

// leastDistances works out a [kernel.Term] that has some, for each side.
func (x *relaxer[L]) leastDistances(term Place) []Vector {
	least, none := x.newSquare(), x.all(kernel.NoBound[L]()).Load()
	for _, row := range least[:4] {
		row.Set(none)
	}
	offsets := x.args.Field("EdgeCells").At(x.args.Field("Parity").Get())
	CountUp(term.Field("Count").Get(), func(i Word) {
		distance := term.Field("Distances").At(i)
		columns, rows := spanOf(distance, 0), spanOf(distance, 1)
		for side, row := range least[:4] {
			across := coordinates(x.args.Field("X")).Add(offsets.Element(side).Element(0).Vector(I32, 8))
			down := coordinates(x.args.Field("Y")).Add(offsets.Element(side).Element(1).Vector(I32, 8))
			dx, dy := columns.beyond(across).Variable(), rows.beyond(down).Variable()
			If(As[uint64](term.Field("Periods")).Get().NotZero(), func() {
				dx.Set(columns.beyondOnRing(across, term, 0))
				dy.Set(rows.beyondOnRing(down, term, 1))
			})
			zero := Zeros(I32, 8).Load()
			longer, shorter := dx.Max(dy).Max(zero).Variable(), dx.Min(dy).Max(zero)
			if x.diagonals {
				If(x.args.Field("Estimate.OnHexagons").Get().NotZero(), func() {
					longer.Set(longer.Max(spanOf(distance, 2).beyond(across.Add(down))))
				})
			}
			length := x.times(longer, x.repeat(distance.Field("PerLonger"))).Add(x.times(shorter, x.repeat(distance.Field("PerShorter"))))
			row.Set(length.Add(x.repeat(distance.Field("Base"))).Min(row))
		}
	})
	return least[:4]
}

func coordinates(p Place) Vector { return p.Repeat(I32, 8) }

// A span is a box's first and last coordinate along one axis.
type span struct{ first, last Vector }

func spanOf(distance Place, axis int) span {
	return span{coordinates(distance.Field("First").Element(axis)), coordinates(distance.Field("Last").Element(axis))}
}

// beyond returns how far some coordinates lie outside the span. Inside it, that is 0 or negative.
func (s span) beyond(at Vector) Vector { return s.first.Sub(at).Max(at.Sub(s.last)) }

// beyondOnRing is beyond for a term that has a period.
func (s span) beyondOnRing(at Vector, term Place, axis int) Vector {
	period, ring := coordinates(term.Field("Periods").Element(axis)), coordinates(term.Field("Rings").Element(axis))
	gap := s.beyond(at.Sub(period).As(U32).Min(at).As(I32))
	return gap.Min(ring.Sub(s.last).Add(s.first).Sub(gap))
}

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
	CountUp(term.Field("Count").Get(), func(i Word) {
		distance := term.Field("Distances").At(i)
		lower := func(side int, longer, shorter Vector) {
			length := x.times(longer, x.repeat(distance.Field("PerLonger"))).Add(x.times(shorter, x.repeat(distance.Field("PerShorter"))))
			least[side].Set(length.Add(x.repeat(distance.Field("Base"))).Min(least[side]))
		}
		onSquares := func() { x.gapsOnSquares(term, distance, lower) }
		if x.diagonals {
			IfElse(x.args.Field("Estimate.OnHexagons").Get().IsZero(), onSquares, func() { x.gapsOnHexagons(term, distance, lower) })
		} else {
			onSquares()
		}
	})
	return least[:4]
}

// gapsOnSquares gives each side's. Those are made of the gaps of the patch's eight columns, and of its eight rows.
func (x *relaxer[L]) gapsOnSquares(term, distance Place, use func(side int, longer, shorter Vector)) {
	counting := Constant(I32, 8, func(i int) uint64 { return uint64(i) })
	gaps := gapsAt(x.cellsAt(counting, counting), term, [2]span{spanOf(distance, 0), spanOf(distance, 1)})
	stored := Local[[2][8]int32]()
	for axis, along := range gaps {
		stored.Element(axis).Vector(I32, 8).Set(along)
	}
	for side := range 4 {
		axis, line := side/2, 7*(1-side%2)
		fixed, along := coordinates(stored.Element(axis).Element(line)), gaps[1-axis]
		use(side, fixed.Max(along), fixed.Min(along))
	}
}

func (x *relaxer[L]) gapsOnHexagons(term, distance Place, use func(side int, longer, shorter Vector)) {
	offsets, box := x.args.Field("EdgeCells").At(x.args.Field("Parity").Get()), [2]span{spanOf(distance, 0), spanOf(distance, 1)}
	for side := range 4 {
		at := x.cellsAt(offsets.Element(side).Element(0).Vector(I32, 8), offsets.Element(side).Element(1).Vector(I32, 8))
		gaps := gapsAt(at, term, box)
		use(side, gaps[0].Max(gaps[1]).Max(spanOf(distance, 2).beyond(at[0].Add(at[1]))), gaps[0].Min(gaps[1]))
	}
}

// cellsAt returns the x and the y of some cells, given their offsets from the patch's first.
func (x *relaxer[L]) cellsAt(across, down Vector) [2]Vector {
	return [2]Vector{coordinates(x.args.Field("X")).Add(across), coordinates(x.args.Field("Y")).Add(down)}
}

// gapsAt returns those between some cells and a box, across and down.
func gapsAt(at [2]Vector, term Place, box [2]span) (gaps [2]Vector) {
	for axis := range gaps {
		gaps[axis] = box[axis].beyond(at[axis]).Variable()
	}
	If(As[uint64](term.Field("Periods")).Get().NotZero(), func() {
		for axis, gap := range gaps {
			gap.Set(box[axis].beyondOnRing(at[axis], term, axis))
		}
	})
	zero := Zeros(I32, 8).Load()
	return [2]Vector{gaps[0].Max(zero), gaps[1].Max(zero)}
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

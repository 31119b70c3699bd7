package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A director describes one form of [kernel.Direct]. For each pair of directions it goes down the rows, with the steps
// from cells a to later cells b, and those back.
type director[L kernel.Lane] struct {
	rows[L]
	args Place
	pair Word
	// weights are variables: those of the unit's moves from a to b, and back.
	weights [2]Vector
	tobler  toblerStages
}

// A cursor goes down the rows of a window.
type cursor struct{ address, rowBytes Word }

func describeDirect[L kernel.Lane]() {
	var x director[L]
	Kernel("direct"+x.name(), func() {
		x.args = Pointer[kernel.Direct[L]]("args")
		steps := Pointer[kernel.Steps[L]]("steps")
		x.tobler = newToblerStages()
		CountUp(x.args.Field("Pairs").Get(), func(pair Word) {
			x.pair = pair
			x.writePair(steps.Field("Sheets"))
		})
	})
}

func (x *director[L]) when(flag string, then func()) { If(x.args.Field(flag).Get().NotZero(), then) }

func (x *director[L]) number(field string) Vector { return x.args.Field(field).Repeat(F64, 8) }

// cursorIn returns one for the cells b or, given how far back they lie, for the cells a.
func cursorIn(window Place, firstRow, down, across Word) cursor {
	rowBytes := window.Field("Width").Get().Times(8)
	first := window.Field("Numbers").Element(1).Address().Add(firstRow.Plus(1).Sub(down).Mul(rowBytes)).Sub(across.Times(8))
	return cursor{first.Variable(), rowBytes}
}

func (c cursor) next() Vector {
	row := At[float64](c.address).Vector(F64, 8).Load()
	c.address.Set(c.address.Add(c.rowBytes))
	return row
}

func (x *director[L]) writePair(sheets Place) {
	d, down := x.pair.Times(2), x.pair.NotZero().One() // no step down enters the first row
	across := Table([4]int64{1, 0, 1, -1}).At(x.pair).Get()
	backBytes, rowBytes := down.Times(8).Add(across).Times(x.size()), 8*x.size()
	newHeights := func() [2]cursor {
		return [2]cursor{cursorIn(x.args.Field("Heights"), down, down, across), cursorIn(x.args.Field("Heights"), down, Int(0), Int(0))}
	}
	x.when("IsTobler", func() {
		heights, perRise := newHeights(), x.args.Field("Doublings").At(x.pair).Repeat(F64, 8).Load()
		rowsFrom(down, func(y Word) { x.tobler.reduce(y, riseBetween(heights[0].next(), heights[1].next()).Mul(perRise)) })
		rowsFrom(down, x.tobler.sumSeries)
	})
	heights := newHeights()
	numbers := [2]cursor{cursorIn(x.args.Field("Numbers").At(d), down, down, across), cursorIn(x.args.Field("Numbers").At(d.Plus(1)), down, Int(0), Int(0))}

	// The second sheet is written from a little before its start. The first one's last rows then overwrite that.
	costs := sheets.At(x.args.Field("Costs").Get()).Address()
	onward, returning := sheets.At(d.Plus(kernel.OwnSheets)).Address(), sheets.At(d.Plus(kernel.OwnSheets+1)).Address().Sub(backBytes)
	isBackward := x.args.Field("Backward").Get().NotZero()
	targets := [2]Word{isBackward.Pick(returning, onward), isBackward.Pick(onward, returning)}

	rowsFrom(down, func(y Word) {
		offset := y.Times(rowBytes)
		x.takeCosts(At[L](costs.Add(offset).Sub(backBytes)), At[L](costs.Add(offset)))
		x.when("HasSlopes", func() { x.takeSlopes(y, heights[0].next(), heights[1].next()) })
		x.when("HasNumbers", func() {
			for i, weights := range x.weights {
				weights.Set(weights.Mul(numbers[i].next()))
			}
		})
		for i, weights := range x.weights {
			x.rowAt(At[L](targets[i].Add(offset))).Set(x.inLanes(weights))
		}
	})
}

// rowsFrom loops from one row of a patch to its last.
func rowsFrom(first Word, body func(y Word)) {
	y := first.Variable()
	Repeat(func() Condition {
		body(y)
		y.Set(y.Plus(1))
		return y.Below(Int(8))
	})
}

func (x *director[L]) takeCosts(a, b Place) {
	x.weights = [2]Vector{x.asReals(x.rowAt(b)).Variable(), x.asReals(x.rowAt(a)).Variable()}
	x.when("IsMean", func() {
		x.weights[0].Set(x.weights[0].Add(x.weights[1]))
		x.weights[1].Set(x.weights[0])
	})
	factor := x.args.Field("Factors").At(x.pair).Repeat(F64, 8)
	for _, weights := range x.weights {
		weights.Set(weights.Mul(factor))
	}
}

// takeSlopes is given the heights of the cells a and b.
func (x *director[L]) takeSlopes(y Word, a, b Vector) {
	rises := func() [2]Vector {
		rise := riseBetween(a, b)
		return [2]Vector{rise, rise.Xor(reals(math.Copysign(0, -1)))}
	}
	IfElse(x.args.Field("IsTobler").Get().NotZero(), func() {
		for i, factor := range x.tobler.factors(y) {
			x.weights[i].Set(x.weights[i].Mul(factor))
		}
	}, func() {
		both, perRise, perDrop := rises(), x.number("PerRise"), x.number("PerDrop")
		for i, weights := range x.weights {
			weights.Set(weights.Add(perRise.Mul(both[i]).Max(perDrop.Mul(both[1-i]))))
		}
	})
	x.when("IsLimited", func() {
		both, rounding := rises(), magnitudes(a).Add(magnitudes(b)).Mul(reals(kernel.RiseRounding))
		both = [2]Vector{both[0].Sub(rounding), both[1].Sub(rounding)}
		for i, weights := range x.weights {
			isTooSteep := both[i].Greater(x.number("MostRise")).Or(both[1-i].Greater(x.number("MostDrop")))
			weights.Set(isTooSteep.Choose(reals(math.Inf(1)), weights))
		}
	})
}

// wholeShifter, added to a number, leaves the nearest whole one in the low bits of the float64.
const wholeShifter = 0x1p52

func (x *director[L]) asReals(lanes Vector) Vector {
	switch {
	case kernel.IsNarrow[L]():
		return lanes.Widen(F64)
	case kernel.IsReal[L]():
		return lanes
	}
	return lanes.As(F64).Or(reals(wholeShifter)).Sub(reals(wholeShifter))
}

// inLanes converts some weights. Those that are not finite become Unreached.
func (x *director[L]) inLanes(weights Vector) Vector {
	infinity := reals(math.Inf(1))
	if kernel.IsReal[L]() {
		return weights.Min(infinity)
	}
	whole := weights.Min(x.number("Ceiling")).Add(reals(wholeShifter)).Xor(reals(wholeShifter))
	whole = infinity.Greater(weights).Choose(whole, All(F64, 8, uint64(kernel.Unreached[L]())))
	if kernel.IsNarrow[L]() {
		return whole.LowHalves()
	}
	return whole.As(I64)
}

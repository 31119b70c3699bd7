package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

func magnitudes(reals Vector) Vector { return reals.And(All(F64, 8, math.MaxInt64)) }

// riseBetween describes [kernel.Rise].
func riseBetween(from, to Vector) Vector {
	rise := to.Sub(from)
	return rise.And(reals(math.Inf(1)).Greater(magnitudes(rise)))
}

// toblerStages describes [kernel.Tobler] in three stages, with sheets for what each leaves to the next. Each goes down all the rows,
// since the whole is one chain of results, too long for a processor to overlap with the next row's.
type toblerStages struct{ doublings, shifted, x, even, odd Place }

func newToblerStages() toblerStages {
	s := Local[[5]kernel.Sheet[float64]]()
	return toblerStages{s.Element(0), s.Element(1), s.Element(2), s.Element(3), s.Element(4)}
}

func realRow(sheet Place, y Word) Vector { return As[[8][8]float64](sheet).At(y).Vector(F64, 8) }

func (t toblerStages) reduce(y Word, doublings Vector) {
	steepness := magnitudes(doublings).Min(reals(kernel.MostDoublings))
	shifted := steepness.Add(reals(kernel.ExponentShifter))
	realRow(t.doublings, y).Set(doublings)
	realRow(t.shifted, y).Set(shifted)
	realRow(t.x, y).Set(steepness.Sub(shifted.Sub(reals(kernel.ExponentShifter))))
}

func (t toblerStages) sumSeries(y Word) {
	x := realRow(t.x, y).Load()
	terms, square := &kernel.PowerSeries, x.Mul(x)
	even, odd := reals(terms[10]), reals(terms[11])
	for i := 8; i >= 0; i -= 2 {
		even, odd = square.Mul(even).Add(reals(terms[i])), square.Mul(odd).Add(reals(terms[i+1]))
	}
	realRow(t.even, y).Set(even)
	realRow(t.odd, y).Set(odd.Mul(x))
}

func (t toblerStages) factors(y Word) [2]Vector {
	even, odd := realRow(t.even, y).Load(), realRow(t.odd, y)
	power := realRow(t.shifted, y).As(I64).ShiftLeft(52)
	e, inverse := even.Add(odd).Mul(power.As(F64)), even.Sub(odd).Mul(All(I64, 8, 2*1023<<52).Sub(power).As(F64))
	uphill, downhill := e.Mul(reals(kernel.Level)), e.Mul(reals(1/kernel.Level)).Max(inverse.Mul(reals(kernel.Level)))
	rises := realRow(t.doublings, y).Greater(Zeros(F64, 8).Load())
	return [2]Vector{rises.Choose(uphill, downhill), rises.Choose(downhill, uphill)}
}

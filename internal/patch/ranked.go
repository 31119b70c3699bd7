package patch

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// Where a cell needs only one route, one plane serves a problem with prices too. A weight then holds both
// totals, as two digits of one number, and the total that counts first is the higher digit:
//
//	KeepCheapest  charges × Penalty + length, where Penalty is more than any route's length
//	KeepShortest  length + charges, where lengths are a Spread apart, which is more than any route's charges
//
// A float64 would lose the lower digit, so real lengths cannot be ranked.

// RankedKnows returns the features under which Ranked may have weights for some lanes.
func RankedKnows[L kernel.Lane]() model.Features {
	if kernel.IsReal[L]() {
		return Unpriced
	}
	return KnowsIn[L]()
}

// Ranked returns weights in which the lightest route is the answer, if the problem has such, and the lanes suit them.
func Ranked[L kernel.Lane](p *engine.Problem) (_ Weights[L], ok bool) {
	switch {
	case !Suits[L](p):
	case p.Features&model.AnyPrices == 0:
		return Unpenalised[L](p), true
	case kernel.IsReal[L]() || !PricesAreModest(p):
	case p.Question == engine.Cheapest && p.Keeping() == engine.KeepCheapest:
		return cheapestFirst[L](p)
	case p.Question == engine.Shortest && p.Keeping() == engine.KeepShortest:
		return shortestFirst[L](p)
	}
	return Weights[L]{}, false
}

// SuitsWithPrices reports whether a problem has prices, all modest, and lengths that suit the lanes.
func SuitsWithPrices[L kernel.Lane](p *engine.Problem) bool {
	return p.Features&model.AnyPrices != 0 && PricesAreModest(p) && Suits[L](p)
}

// PricesAreModest reports whether the sum along any route fits 64 bits, and each price 32.
func PricesAreModest(p *engine.Problem) bool {
	_, dearest := p.World.Prices(p.Features, p.Budget)
	return dearest <= 1<<31
}

func cheapestFirst[L kernel.Lane](p *engine.Problem) (_ Weights[L], ok bool) {
	w := Unpenalised[L](p)
	penalty := powerOfTwoAbove(float64(p.World.Cells()+1) * w.longestMove * w.PerLength())
	w.Keeping, w.Penalty = engine.KeepCheapest, w.Times(1, penalty)
	charges := w.mostCharges
	if kernel.IsNarrow[L]() { // which would often be tried in vain, unless they let a route tunnel a good way across the map
		charges = min(charges*float64(p.World.Width+p.World.Height)/4, float64(p.Budget/w.Charge))
	}
	return w, (max(charges, w.mostCharges)+1)*penalty < float64(w.Reach)
}

func shortestFirst[L kernel.Lane](p *engine.Problem) (_ Weights[L], ok bool) {
	w := Unpenalised[L](p)
	spread := powerOfTwoAbove(float64(p.World.Cells()) * w.mostCharges)
	if kernel.IsNarrow[L]() || spread*max(w.longestMove*w.PerLength(), length.DiagonalUnits) >= float64(kernel.Unreached[L]()) {
		return w, false
	}
	w = NewWeights[L](p, uint64(2*spread))
	w.Keeping, w.Penalty = engine.KeepShortest, 1
	return w, true
}

// PricesAlone returns weights in which no length counts, and the least weight of a route that is over the budget, or
// Reach if that is less. A charge outweighs two of the estimates that [RulerInCells] makes.
func PricesAlone(p *engine.Problem) (w Weights[uint32], tooDear uint32) {
	world := p.World
	charge, dearest := world.Prices(p.Features, p.Budget)
	w.Gauge, w.Charge = length.NewGauge[uint32](&length.Steps, 1, 1).Weightless(), max(charge, 1)
	w.mostCharges, w.Penalty = float64(dearest/w.Charge), uint32(4*(world.Width+world.Height+4*pitch))
	if charge == 0 || shortcut.CannotRunOut(world, p.Features, p.Budget) {
		tooDear, w.Penalty = w.Penalty, 0
		return w, tooDear
	}
	return w, min(w.Times(w.Penalty, float64(p.Budget/w.Charge)+1), w.Reach)
}

func powerOfTwoAbove(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, exponent)
}

// Horizon returns the greatest weight that counts in a problem, or Reach if that is less.
func (w *Weights[L]) Horizon(p *engine.Problem) L {
	return min(w.UpTo(p.Limit()), w.Paying(p.Budget))
}

// Paying returns a weight that no route within a budget passes, or Reach if that is less.
func (w *Weights[L]) Paying(budget int64) L {
	if w.Keeping == engine.KeepCheapest {
		return min(w.Times(w.Penalty, float64(budget/w.Charge)+1)-1, w.Reach)
	}
	return w.Reach
}

// labelOf splits the weight of a route, unless that is past a limit.
func (w *Weights[L]) labelOf(weight, limit L) Label[L] {
	switch whole := uint64(weight); {
	case weight > limit:
		return Label[L]{Units: kernel.Unreached[L]()}
	case w.Keeping == engine.KeepCheapest:
		return Label[L]{L(whole & (uint64(w.Penalty) - 1)), int64(whole>>bits.TrailingZeros64(uint64(w.Penalty))) * w.Charge}
	case w.Keeping == engine.KeepShortest:
		charges := whole & (uint64(w.Spread) - 1)
		return Label[L]{weight - L(charges), int64(charges) * w.Charge}
	}
	return Label[L]{Units: weight}
}

// Totals returns those of a route with some weight, within Reach.
func (w *Weights[L]) Totals(weight L) model.Totals {
	label := w.labelOf(weight, w.Reach)
	return model.Totals{Length: w.Length(label.Units), Spent: label.Spent}
}

// Spent returns what a route with some weight spends.
func (w *Weights[L]) Spent(weight L) int64 { return w.labelOf(weight, w.Reach).Spent }

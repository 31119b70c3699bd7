package patch

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// Weights turn a move into the one number that a search adds up: its length in the gauge's
// units, plus a penalty for each charge that it spends.
type Weights[L kernel.Lane] struct {
	length.Gauge[L]
	Penalty L
	Charge  int64 // divides every price
	// With either of the keepings that have one route for each cell, a weight can be split into both totals; see ranked.go.
	Keeping engine.Keeping

	longestMove float64 // as a length
	mean        bool    // a move takes the mean of two costs
	mostCharges float64 // of any move within the budget
}

// Suits reports whether a kind of lane is for a problem's kind of length, and the search knows its unit.
func Suits[L kernel.Lane](p *engine.Problem) bool {
	return length.Suits[L](&p.World.Scale) && HasFootings(p)
}

// KnowsIn returns those of [Knows] that a kind of lane may suit. Tobler's lengths are never whole.
func KnowsIn[L kernel.Lane]() model.Features {
	if kernel.IsReal[L]() {
		return Knows
	}
	return Knows &^ model.Tobler
}

// NewWeights returns those of a problem that suits the lanes, with no penalty. Exact lengths
// are kept a spread of units apart, which leaves the caller room to halve them, or to add small penalties.
func NewWeights[L kernel.Lane](p *engine.Problem, spread uint64) Weights[L] {
	w := p.World
	charge, dearest := w.Prices(p.Features, p.Budget)
	charge = max(charge, 1)
	weights := Weights[L]{Gauge: length.NewGauge[L](&w.Scale, spread, 1), Charge: charge, longestMove: w.LongestMove, mostCharges: float64(dearest / charge)}
	weights.mean = p.Features.Has(model.MeanCosts)
	// A penalty may be of any size, and the layer's bedrock weighs the ceiling.
	mayClamp := dearest > 0 || p.Features.Has(model.LayerBedrock) || !weights.HoldsMovesFrom(0)
	if (weights.mean || p.Features.Has(model.LargeBreaks)) && mayClamp {
		weights.Gauge = length.NewGauge[L](&w.Scale, spread, 2)
	}
	if p.Features&byEachStep != 0 && weights.isPastDirected() {
		weights.Gauge = length.NewGauge[L](&w.Scale, spread, uint64(kernel.Unreached[L]())/kernel.MostDirected)
	}
	return weights
}

// isPastDirected reports whether wide lanes must clamp sooner than they could, since [kernel.Direct] would round some move.
func (w *Weights[L]) isPastDirected() bool {
	return !kernel.IsReal[L]() && !kernel.IsNarrow[L]() && w.longestMove*w.PerLength() >= kernel.MostDirected
}

// Unpenalised returns weights that are lengths alone, for a problem in which nothing can be spent, or whose prices planes keep count of.
func Unpenalised[L kernel.Lane](p *engine.Problem) Weights[L] {
	if p.Features.Has(model.Diagonals) && !p.Features.Has(model.DiagonalFactor) {
		return NewWeights[L](p, 1) // the fraction for √2 gives every move hundreds of units
	}
	return NewWeights[L](p, 2) // a move could be one unit, which a search from both ends could not halve
}

// Of returns the weight of a move.
func (w *Weights[L]) Of(m *model.Move) L {
	return w.sum(w.Units(m.Length), w.ofPrice(float64(m.Price/uint64(w.Charge))))
}

func (w *Weights[L]) ofPrice(charges float64) L { return w.Times(w.Penalty, charges) }

// sum adds two weights, and clamps the result.
func (w *Weights[L]) sum(a, b L) L {
	if sum := a + b; sum < w.Ceiling { // which is quicker than min is for floats
		return sum
	}
	return w.Ceiling
}

// HoldsMovesFrom reports whether the lanes hold a length plus any move, so that none is clamped.
func (w *Weights[L]) HoldsMovesFrom(units L) bool {
	heaviest := float64(w.longestMove*w.PerLength()) + float64(w.mostCharges*float64(w.Penalty))
	return float64(units)+heaviest < float64(w.Ceiling)
}

// Covers reports whether the lanes hold every length up to a limit, given what [length.Gauge.UpTo] made of it.
// That is Reach if they do not.
func (w *Weights[L]) Covers(limit L) bool { return limit < w.Reach || kernel.IsReal[L]() }

// HoldsField reports whether the lanes have held every length that counts in a field that was searched up to
// a horizon, given the greatest that any cell has had.
func (w *Weights[L]) HoldsField(horizon, highest L) bool {
	// If the horizon is only as far as the lanes reach, then no cell may lie past it.
	return w.Covers(horizon) || w.HoldsMovesFrom(highest) && highest <= horizon
}

// SameAs reports whether two sets of weights count every move alike.
func (w *Weights[L]) SameAs(other *Weights[L]) bool {
	return w.SameUnits(&other.Gauge) && w.mean == other.mean && w.Keeping == other.Keeping &&
		w.Penalty == other.Penalty && (w.Penalty == 0 || w.Charge == other.Charge)
}

// MayHoldField returns false for lanes that cannot hold the heaviest move, since a field will nearly always take that move.
func (w *Weights[L]) MayHoldField(p *engine.Problem) bool {
	return w.HoldsMovesFrom(0) || w.Covers(w.Horizon(p))
}

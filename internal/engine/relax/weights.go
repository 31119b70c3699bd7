package relax

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// Weights turn a move into the one number that a search adds up: its length in the gauge's
// units, plus a penalty for what it spends.
type Weights struct {
	Gauge model.Gauge
	// Each Charge that is spent adds so many units. The zero values are for a problem with no price.
	Penalty      uint64
	Charge       int64 // divides every price
	DearestPrice int64 // of any move within the budget
}

// longestMove is the most units that a move may have in a lane.
func longestMove[L kernel.Lane]() uint64 { return uint64(kernel.Unreached[L]()) / 8 }

// Room returns the most units that a lane is sure to hold, even with one more move.
func Room[L kernel.Lane]() uint64 {
	return uint64(kernel.Unreached[L]()-kernel.Origin[L]()) - longestMove[L]() - 1
}

// Suit reports whether lanes of this size hold each move, and each estimate.
func Suit[L kernel.Lane](weights *Weights, p *engine.Problem) bool {
	w, perLength := p.World, weights.Gauge.PerLength()
	penalty := float64(float64(weights.Penalty) * float64(weights.DearestPrice/max(weights.Charge, 1)))
	if weights.Gauge.Exact && p.Features.Has(model.CostLayer) && w.LongestMove()*perLength >= 1<<53 {
		return false // a layer's numbers are multiplied as float64s
	}
	return float64(w.LongestMove()*perLength)+penalty < float64(longestMove[L]()) &&
		(p.Extent != engine.OneQuery || w.LeastCost()*perLength*float64(w.Width+w.Height+32) < float64(kernel.Unreached[L]()))
}

func (weights *Weights) penaltyOf(price int64) uint64 {
	if price == 0 {
		return 0
	}
	return uint64(price/weights.Charge) * weights.Penalty
}

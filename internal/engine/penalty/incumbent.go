package penalty

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
)

// An incumbent is the best route within the budget so far, and what it takes to beat that.
type incumbent[L kernel.Lane] struct {
	problem *engine.Problem
	weights *patch.Weights[L]
	found   bool
	totals  model.Totals
	steps   []model.Step
	// There is no route if none is found, and not only none that the lanes can hold.
	conclusive bool

	// A route beats it if its units are below shorter, or if they are below asShort and it spends fewer charges.
	shorter, asShort L
	charges          int64
}

func (b *incumbent[L]) reset(p *engine.Problem, weights *patch.Weights[L]) {
	limit := weights.UpTo(p.Limit())
	*b = incumbent[L]{problem: p, weights: weights, steps: b.steps, conclusive: weights.Covers(limit), shorter: weights.After(limit)}
}

// isEnough reports whether there is a route, and any will do.
func (b *incumbent[L]) isEnough() bool { return b.found && b.problem.Question == engine.Reachable }

// most returns a number of units that every route which could beat it is below.
func (b *incumbent[L]) most() L { return max(b.shorter, b.asShort) }

// offer makes a route the incumbent if it is better. The caller then sets the steps.
func (b *incumbent[L]) offer(t model.Totals) bool {
	scale, units := &b.weights.Scale, b.weights.Units(t.Length)
	if b.problem.Limit().Less(t.Length) || units > b.weights.Reach || b.found && !t.Precedes(b.totals, scale) {
		return false
	}
	b.found, b.totals, b.charges = true, t, t.Spent/b.weights.Charge
	b.shorter, b.asShort = units+1-min(b.weights.Spread, units+1), units+1 // the next shorter length is a spread less
	if kernel.IsReal[L]() {                                                // which have no spread
		b.shorter, b.asShort = L(float64(units)*(1-length.LeastGain)), b.weights.After(L(float64(units)*(1+length.BoundTie)))
	}
	return true
}

// addTo reports false if there is no route that the lanes can hold, but may be a longer one.
func (b *incumbent[L]) addTo(answer *engine.Answer) bool {
	if !b.found {
		return b.conclusive
	}
	p := b.problem
	copy(answer.Add(p.World.Scale.Float(b.totals.Length), b.totals.Spent, p.StepCount(len(b.steps)-1)), b.steps)
	answer.Straighten(p)
	return true
}

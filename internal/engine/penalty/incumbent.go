package penalty

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// An incumbent is the best route within the budget so far, and what it takes to beat that.
type incumbent struct {
	problem *engine.Problem
	gauge   *model.Gauge
	found   bool
	totals  model.Totals
	steps   []model.Step

	// A route matters if it has at most so many units. Where those are exact, it may also have
	// as many as the incumbent, if it spends less.
	mostUnits, tiedUnits int64
	tiedSpent            int64 // -1 if no tie matters
}

func (b *incumbent) reset(p *engine.Problem, gauge *model.Gauge) {
	b.problem, b.gauge, b.found, b.tiedSpent = p, gauge, false, -1
	b.mostUnits = int64(min(gauge.Covering(p.Limit()), gauge.Reach))
}

// offer makes a route the incumbent if it is better. The caller then sets the steps.
func (b *incumbent) offer(t model.Totals) bool {
	w := b.problem.World
	if b.problem.Limit().Less(t.Length) || b.gauge.Exact && b.gauge.Floor(t.Length) > b.gauge.Reach {
		return false
	}
	if b.found && !w.Shorter(t.Length, b.totals.Length) && (w.Shorter(b.totals.Length, t.Length) || t.Spent >= b.totals.Spent) {
		return false
	}
	b.found, b.totals = true, t
	if b.gauge.Exact {
		b.tiedUnits, b.tiedSpent = int64(b.gauge.Floor(t.Length)), t.Spent-1
		b.mostUnits = b.tiedUnits - int64(b.gauge.Spread())
	} else {
		b.mostUnits = min(b.mostUnits, int64(b.gauge.Covering(w.LastTie(t.Length))))
	}
	return true
}

// isAsGoodAs reports whether no route with at least these totals could take its place.
func (b *incumbent) isAsGoodAs(least model.Totals) bool {
	return b.found && least.Spent >= b.totals.Spent && !b.problem.World.Shorter(least.Length, b.totals.Length)
}

// addTo reports false if there is no route within the gauge's reach, but may be a longer one.
func (b *incumbent) addTo(answer *engine.Answer) bool {
	p := b.problem
	if !b.found || !b.gauge.Exact && b.gauge.Covering(b.totals.Length) >= b.gauge.Reach {
		return !b.found && uint64(b.mostUnits) != b.gauge.Reach
	}
	steps := answer.Add(p.World.Float(b.totals.Length), b.totals.Spent, p.StepCount(len(b.steps)-1))
	copy(steps, b.steps)
	p.World.Straighten(p.Features, steps)
	return true
}

// ruleOut records that no route exists at any length.
func (b *incumbent) ruleOut() { b.mostUnits = -1 }
